"""Compare, Search and Vary: their answers, their controls and where they lead."""

import pytest
import streamlit as st

from tests.helpers.page_parts import address, click_chart, downloads, figures, press, said
from tests.helpers.pages import open_page
from war_engine import Rules
from war_engine.dashboard.serving import live
from war_engine.questions.best_strategy.template_search import search
from war_engine.questions.best_strategy.words import search_sentence
from war_engine.questions.strategies.tournament import compare
from war_engine.questions.strategies.words import against_sentence
from war_engine.running.runner import Resources

FEW = Rules(ranks=4)
SEARCH = "ranks=4&length=3&budget=20000&games=200"


def add(app, text):
    app.text_input(key="entry_strategy").set_value(text)
    press(app, "Add")


def test_compare_opens_with_an_answer_and_a_table_to_download():
    with downloads() as files:
        app = open_page("compare", "ranks=4&deals=100")
    expected = compare(FEW, games=100).against
    assert against_sentence(expected) in said(app)
    assert "Sorts the pot, highest card first." in str(
        [each.proto for each in app.get("html")]
    ) + said(app)
    assert list(files["war-strategies.csv"].wins) == list(expected.ranking().wins)


def test_entrants_are_typed_unticked_and_ticked_again():
    app = open_page("compare", "ranks=4&strategies=low_first,random&deals=100&opponent=HL")
    add(app, "high,high,high,low")
    assert address(app)["strategies"] == "low_first,random,HHHL"
    assert "against HL" in said(app)
    add(app, "**HXL**")
    assert "unknown strategy '**HXL**'" in app.error[0].value

    app.button_group(key="widget_strategies").set_value(["random"]).run()
    assert "choose 2 to 12 strategies" in app.error[0].value
    assert address(app)["unticked"] == "HHHL"
    app = open_page("compare", address(app))
    app.button_group(key="widget_strategies").select("HHHL").run()
    assert (address(app)["strategies"], list(app.error)) == ("random,HHHL", [])


def test_the_leagues_ranking_downloads_and_a_cell_opens_its_pairing():
    with downloads() as files:
        app = open_page(
            "compare", "view=league&strategies=%3D1%2B1 = L,H&deals=1000&face_down=1&games=100"
        )
    assert "against the whole field" in said(app)
    ranking = files["war-ranking.csv"]
    assert list(ranking.strategy) == ["H", "'=1+1"]
    assert ranking.score.is_monotonic_decreasing
    click_chart(app, "heat", 1, 0)  # on the diagonal
    assert app.title[0].value == "Which strategy wins most?"
    click_chart(app, "heat", 2, figures(app)[0]["data"][2]["y"].index(0))
    assert app.title[0].value == "Who wins at War?"
    assert address(app) == {
        "face_down": "1",
        "p1": "H",
        "p2": "=1+1 = L",
        "games": "100",
        "seed": "1",
    }


@pytest.mark.parametrize(
    ("name", "query", "message"),
    [
        ("compare", "players=3", "needs two players"),
        ("play", "players=3", "needs two players"),
        ("watch", "ranks=4&game=-4", "game must be a whole number from 0"),
        ("watch", "ranks=4&round=9999999", "This game has no round 9,999,999"),
    ],
)
def test_what_a_page_cannot_do_is_said(name, query, message):
    assert message in said(open_page(name, query))


def test_a_searchs_winner_goes_to_the_sidebar_and_to_compare():
    app, found = open_page("search", SEARCH), search(FEW, length=3, budget=20_000, games=200)
    assert search_sentence(found) in said(app)
    press(app, "Use it as player 1")
    assert address(app)["p1"] == found.winner
    assert app.button(key="seat").label == "It is player 1's strategy on the other pages"
    press(app, "Compare it with others")
    assert address(app)["strategies"].startswith(f"{found.winner},")
    assert address(app)["ranks"] == "4"


def test_stop_measures_the_leader_so_far_and_so_does_its_link(monkeypatch):
    def only_begin(job, draw, status, **_):
        first = next(each for each in job.snapshots(Resources()) if each.games)
        status(first)
        draw(first)
        st.stop()

    with monkeypatch.context() as racing:
        racing.setattr(live, "follow", only_begin)
        racing.setattr(live, "is_settling", lambda: True)
        app = open_page("search", SEARCH)
    assert "leads so far" in said(app)
    press(app, "Stop")
    assert "This search was stopped early" in said(app)
    assert "against a random player it wins" in said(app)
    assert "Left in at the stop" in str(figures(app))
    assert 0 < int(address(app)["stopped"]) < 20_000
    assert said(open_page("search", address(app))) == said(app)


def test_a_search_past_the_limit_gives_the_command(monkeypatch):
    monkeypatch.setenv("WAR_LAB_WORK_SECONDS", "1")
    app = open_page("search", "ranks=32&suits=16&opponent=shuffler")
    assert "past the work limit" in said(app)
    assert app.code[0].value.startswith("war search --ranks 32 --suits 16")


def test_varys_questions_answer_in_one_click_and_a_cell_opens():
    app = open_page("vary", "each=2000&x=jokers&x_values=0,1&games=100")
    for button, words in [
        ("When does high first pay?", "with 1 card face down"),
        ("How does length grow with the deck?", "to the power 1.9"),
        ("Add ranks instead", "to the power 2."),
        ("Do more players finish sooner?", "“Players”"),
    ]:
        press(app, button)
        assert words in said(app)
    assert address(app) == {"each": "2000", "games": "100", "seed": "1"}

    app.selectbox(key="widget_each").set_value(100)
    app.selectbox(key="widget_y").set_value("ace_high").run()
    click_chart(app, "vary", len(figures(app)[0]["data"]) - 1, 3)
    assert address(app) == {"players": "3", "ace_high": "false", "games": "100", "seed": "1"}
