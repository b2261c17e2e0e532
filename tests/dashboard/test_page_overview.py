"""The Overview: its figures, its sidebar, its surprises and its pins."""

from urllib.parse import parse_qs

from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx

from tests.helpers.page_parts import address, figures, link, press, said, saved
from tests.helpers.pages import open_page
from war_engine import PRESETS, Rules, replay, simulate
from war_engine.answers.numbers import spoken_percent
from war_engine.dashboard.overview import welcome
from war_engine.dashboard.shell import page
from war_engine.questions.lengths.words import length_sentence
from war_engine.questions.winners.surprises import SURPRISES
from war_engine.questions.winners.words import edge_sentence
from war_engine.results.estimates import wilson

NO_SHUFFLE = PRESETS["no_shuffle"]
# Each surprise's title -> its link, and the same scenario in Python.
SCENARIOS = {
    "Just four aces": (
        {"hands": "A A A A|rest", "shuffle_hands": "true"},
        {"hands": ["A A A A", "rest"], "shuffle_hands": True},
    ),
    "Sort your winnings": ({"p1": "high_first"}, {"strategies": ["high_first", "random"]}),
    "Count the cards": ({"p1": "counter"}, {"strategies": ["counter", "random"]}),
    "The endless game": (
        {"preset": "no_shuffle"},
        {"rules": NO_SHUFFLE.rules, "strategies": NO_SHUFFLE.strategies},
    ),
}


def saved_text(app):
    return str(saved(app, "main"))


def shows(app, result):
    assert said(app).count(edge_sentence(result)) == 1
    assert said(app).count(length_sentence(result)) == 1


def test_the_sidebar_changes_the_numbers_and_the_address():
    app = open_page("overview", "games=200&seed=5&jokers=2&face_down=x")
    shows(app, simulate(Rules(jokers=2), games=200, seed=5))
    assert len(figures(app)) == 3
    app.slider(key="widget_face_down").set_value(1).run()
    shows(app, simulate(Rules(jokers=2, face_down=1), games=200, seed=5))
    assert "Customised" in str(
        [each.value for each in (*app.sidebar.caption, *app.sidebar.markdown)]
    )
    assert address(app) == {"face_down": "1", "jokers": "2", "games": "200", "seed": "5"}

    app.selectbox(key="widget_preset").set_value("two_down").run()
    template = app.text_input(key="widget_p1_template")
    assert template.value == "HLL"
    template.set_value("high, high, low").run()
    shows(app, simulate(PRESETS["two_down"].rules, ["HHL", "random"], 200, 5))
    assert address(app) == {"preset": "two_down", "p1": "HHL", "games": "200", "seed": "5"}


def test_each_surprise_is_guessed_in_turn_and_then_opens_its_games(monkeypatch):
    monkeypatch.setattr(welcome, "GAMES", few := 400)
    monkeypatch.setattr(welcome, "_results", {})
    app, shares = open_page("overview", "games=100"), {}
    for surprise in SURPRISES.values():
        assert surprise.question in said(app)
        assert surprise.words not in said(app) + saved_text(app)
        app.slider(key="widget_guess").set_value(100)
        press(app, "That's my guess")
        played = simulate(**SCENARIOS[surprise.title][1], games=few)
        share = wilson(played.endless if "endless" in surprise.title else played.wins[0], few)
        shares[surprise.title] = spoken_percent(share)
        told = f"{spoken_percent(share)} {surprise.words}".lower()
        assert told in [each.value.lower() for each in app.header]
        assert told in saved_text(app).lower()
        assert "You guessed 100%: too high." in said(app)
        assert "Your guess: 100%" in str(figures(app))
        assert address(app).items() >= {"guess": "100", "guessed": "true"}.items()
        press(app, "See all four" if len(shares) == len(SURPRISES) else "Next question")

    for title, (keys, arguments) in SCENARIOS.items():
        press(app, title)
        cards = "".join(each.proto.body for each in app.get("html"))
        assert f'open"><b>{shares[title]}</b>' in cards
        shows(app, simulate(**arguments, games=100))
        assert address(app).items() >= (keys | {"ask": "none"}).items()


def test_a_class_question_is_saved_with_no_figure_until_it_is_answered():
    app = open_page("overview", "games=100&hands=A+A+A+A|rest&shuffle_hands=true&ask=this")
    assert SURPRISES["aces"].question in saved_text(app)
    assert "%" not in saved_text(app)
    press(app, "That's my guess")
    truth = simulate(**SCENARIOS["Just four aces"][1], games=100).win_rate(1)
    assert f"{spoken_percent(truth)} of these games are won" in saved_text(app).lower()


def test_only_a_newcomer_meets_the_surprises_first():
    def is_first(app):
        return "New to War?" not in [each.value for each in app.header]

    app = open_page("overview", "")
    press(app, "Skip to the answers")
    assert is_first(app)
    assert address(app) == {"seed": "1", "ask": "none"}
    assert not is_first(open_page("overview", "games=100&ranks=4"))


def test_watch_it_happen_opens_a_war_of_aces():
    name, query = link(open_page("overview", "p1=high_first&games=3000"), "Watch it happen")
    keys = {key: text for key, (text,) in parse_qs(query).items()}
    game = replay(None, ["high_first", "random"], game=int(keys.get("game", 0)))
    shown = next(game.stream(int(keys["round"]) - 1))
    assert (name, keys["p1"], keys["step"]) == ("watch", "high_first", "1")
    assert ([laid.card.rank for laid in shown.plays[0].cards], shown.took.player) == ([14, 14], 1)


def test_a_pin_is_drawn_too_and_goes_along_to_other_pages():
    app = open_page("overview", "face_down=2&games=2000&a=face_down%3D1")
    names = [trace["name"].replace("<br>", " ") for trace in figures(app)[2]["data"]]
    assert names == ["Standard, 2 cards face down", "One card down"]
    assert parse_qs(link(app, "More on game length")[1])["a"] == ["face_down=1"]


def test_a_long_run_settles_in_sight_and_ends_when_the_script_is_stopped(monkeypatch):
    """The run is far too long to finish, and nothing but an interim answer stops it."""
    monkeypatch.setenv("WAR_LAB_WORK_SECONDS", "1000000")
    bars, answers, progress = [], [], DeltaGenerator.progress

    def note_bar(bar, fraction, words):
        bars.append(words)
        return progress(bar, fraction, words)

    def note_answer(answer):
        answers.append(answer)
        get_script_run_ctx().script_requests.request_stop()

    monkeypatch.setattr(DeltaGenerator, "progress", note_bar)
    monkeypatch.setattr(page, "show", note_answer)
    open_page("overview", "games=1000000000000&ranks=4&seed=63")
    assert len(answers) == 1
    assert any(words.endswith("of 1,000,000,000,000 games…") for words in bars)
