"""The reasons on three pages, and a teacher's link."""

import json
import re

import pytest

from tests.helpers.pages import open_page
from war_engine import simulate
from war_engine.dashboard.display.text import plain
from war_engine.questions.why import words
from war_engine.questions.winners.surprises import SURPRISES
from war_engine.running.bridge import batches


def metas(app):
    return [json.loads(each.proto.spec)["layout"]["meta"] for each in app.get("plotly_chart")]


def said(app):
    return " ".join(each.value for each in (*app.main.markdown, *app.main.caption))


def test_the_overview_explains_only_strategies_that_differ():
    assert "of its wars" not in said(open_page("overview", "games=100&p1=HL&p2=HL"))
    result = simulate(None, ["random", "high_first"], games=3000)
    for link, player in ("", 2), ("&why=1", 1), ("&why=5", 2):
        text = said(open_page("overview", "games=3000&p2=high_first" + link))
        assert plain(words.wars_sentence(result.pots(player))) in text
        assert plain(words.captures_sentence(result.pots(player))) in text


@pytest.mark.parametrize(
    ("page", "link", "rivals"),
    [
        ("compare", "deals=200&strategies=counter,HL&why=2", ["random"]),
        (
            "compare",
            "deals=200&strategies=counter,HL,random&why=2&view=league",
            ["counter", "random"],
        ),
        ("build", "games=200&recipe=HL&opponent=low_first", ["low_first"]),
    ],
)
def test_an_entrant_is_explained_from_all_the_games_that_it_played(page, link, rivals):
    (meta,) = metas(open_page(page, link + "&show=why"))
    wars = sum(
        simulate(None, seats, games=200).wars_by_rank(seats.index("HL") + 1)["wars"]
        for rival in rivals
        for seats in (["HL", rival], [rival, "HL"])
    )
    assert re.findall(r"of ([\d,]+) war", meta["csv"]) == [f"{count:,}" for count in wars]
    assert meta["source"].startswith(f"{400 * len(rivals)} games, from both seats.")


@pytest.mark.parametrize("view", ["opponent", "league"])
def test_why_stays_with_its_entrant_when_another_is_unticked(view):
    def explained():
        (box,) = (each for each in app.selectbox if each.label == "Explain")
        return box.options[box.value - 1]

    def untick(place):
        ticked = app.button_group(key="widget_strategies")
        ticked.unselect(ticked.value[place]).run()

    link = f"strategies=HL,HLL,LLH,HHL&view={view}"
    app = open_page("compare", f"ranks=4&suits=2&round_limit=200&deals=20&why=2&{link}")
    before = explained()
    untick(0)
    assert explained() == before
    untick(0)
    assert "why" not in app.query_params


def test_reasons_past_the_work_limit_leave_the_rest_of_the_page(monkeypatch):
    monkeypatch.setenv("WAR_LAB_WORK_SECONDS", "1")
    monkeypatch.setattr(batches, "_COUNTING_WORK", 1000)
    batches.play_work.cache_clear()
    app = open_page("overview", "ranks=5&suits=2&deal=every&p1=HL&p2=seat_order&round_limit=201")
    assert "Counting the wars of these games is past" in said(app)
    assert "New to War?" in [each.value for each in app.header]


def surprises_answered(app):
    shown = "".join(each.proto.body for each in app.get("html"))
    return [name for name, surprise in SURPRISES.items() if surprise.words in shown]


@pytest.mark.parametrize(
    ("keys", "usual"), [("guessed=true", ["aces"]), ("ask=none", [*SURPRISES])]
)
def test_no_surprise_is_answered_beside_settings_that_it_was_not_played_under(keys, usual):
    app = open_page("overview", f"games=100&{keys}")
    assert surprises_answered(app) == usual
    for preset, answered in ("one_down", []), ("no_shuffle", ["endless"]):
        (box,) = (each for each in app.sidebar.selectbox if each.label == "Preset")
        assert surprises_answered(box.set_value(preset).run()) == answered
        linked = open_page("overview", f"games=100&{keys}&preset={preset}")
        assert surprises_answered(linked) == answered


def test_the_next_question_follows_a_surprise_that_was_explored():
    app = open_page("overview", "games=100&guessed=true")
    for label in "Explore these games", "Next question":
        next(each for each in app.button if each.label == label).click().run()
    assert SURPRISES["sort"].question in said(app)
    assert not app.session_state["session"].flat["hands"]


def test_a_teachers_link_holds_back_every_figure_until_these_settings_are_guessed():
    def guess():
        app.slider(key="widget_guess").set_value(20).run()
        next(each for each in app.button if each.label == "That's my guess").click().run()

    app = open_page("overview", "games=2000&p1=high_first&ask=this&a=face_down%3D1&settle=true")
    for _ in range(2):
        assert not metas(app)
        assert "%" not in said(app)
        guess()
        assert "You guessed 20%: too low." in said(app)
        assert len(metas(app)) == 8
        app.checkbox(key="widget_ace_high").set_value(
            not app.checkbox("widget_ace_high").value
        ).run()
