"""The Build page keeps what a visitor typed."""

from urllib.parse import parse_qs, urlencode

import pytest

from tests.helpers.page_parts import follow, said
from tests.helpers.pages import answer, open_page
from war_engine import compare

QUICK = "games=100&ranks=4&suits=2&round_limit=200"


def stored(app):
    return app.session_state["session"].values.get("recipe")


def test_bad_typing_stays_in_its_box_and_is_never_sent():
    app = open_page("build", f"{QUICK}&recipe=war: H; beind: L; H")
    box = "widget_recipe_text"
    assert app.text_area(key=box).value == "war: H; beind: L; H"
    assert "row 2" in app.main.error[0].value
    assert app.button(key="seat").disabled

    app.button(key="row0_remove").click().run()
    assert app.text_area(key=box).value == "behind: high_first; random"
    assert app.main.code[0].value == "war: H; beind: L; H"

    app.text_area(key=box).set_value("war: H; behind: L; H").run()
    assert not (app.main.error or app.main.code)
    app.text_input(key="widget_row1_letters").set_value("HXL").run()
    app.text_input(key="widget_recipe_name").set_value("n" * 25).run()
    assert app.text_input(key="widget_row1_letters").value == "HXL"
    assert (len(app.main.error), stored(app)) == (2, "war: H; behind: L; H")

    app.text_input(key="widget_row1_letters").set_value("hhl").run()
    assert app.text_input(key="widget_recipe_name").value == "n" * 25
    app.text_input(key="widget_recipe_name").set_value("=1+1").run()
    app.button(key="seat").click().run()
    assert app.session_state["session"].flat["p1"] == "=1+1 = war: H; behind: HHL; H"


@pytest.mark.parametrize(
    ("page", "keys", "opponent"),
    [("build", {}, "random"), ("search", {"length": "2", "budget": "20000"}, "low_first")],
)
def test_compare_takes_the_entrant_on_the_terms_that_it_was_measured_on(page, keys, opponent):
    app = open_page(page, f"{QUICK}&{urlencode(keys)}&opponent={opponent}")
    had = "strategies=HLL,LLH&unticked=LHL&opponent=HHL&view=league&deals=7&why=2"
    app.session_state["session"].last["compare"] = parse_qs(had)
    app.button(key="compare").click().run()
    arrived = app.session_state["session"].values
    assert arrived.pop("strategies")[1:] == ("HLL", "LLH")
    assert arrived == {"opponent": opponent, "deals": 100, "unticked": ("LHL",)}


def test_an_improvement_is_a_search_and_changes_the_recipe_only_when_it_is_opened():
    app = open_page("build", "games=2000&recipe=Ana = low_first")
    mark = compare(None, ["high_first", "L"], games=2000).against.win_rate("high_first").value
    assert f"The mark to beat is plain High first, which wins about {mark:.0%}." in answer(app)
    assert "Ana wins" in said(app)  # in Why
    app = open_page("build", "games=2000&recipe=Ana = low_first&improve=true")
    assert (app.title[0].value, stored(app)) == ("What is the best strategy?", "Ana = low_first")
    assert answer(app).startswith("One small change gains")
    edited = stored(follow(app, "Open it in Build"))
    assert edited.startswith("Ana = ") and edited != "Ana = low_first"


@pytest.mark.parametrize(
    ("page", "key", "charts"),
    [("build", "rank", 1), ("build", "memory", 1), ("overview", "settle", 2)],
)
def test_a_folded_part_is_worked_out_only_once_it_is_opened(page, key, charts):
    folded, opened = (open_page(page, f"{QUICK}&{key}={each}") for each in ("false", "true"))
    assert len(opened.get("plotly_chart")) == len(folded.get("plotly_chart")) + charts
