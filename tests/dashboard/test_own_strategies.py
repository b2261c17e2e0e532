"""Recipes, names and the host's functions, on every page."""

import json
import re
from html import unescape
from urllib.parse import parse_qs

import pytest

from tests.helpers.pages import open_page
from war_engine.answers.names import told_apart
from war_engine.dashboard.shell.navigation import PAGE_NAMES
from war_engine.links.query import read_list, write_list
from war_engine.strategies.functions import OFFERED, function_strategy

QUICK = "games=50&ranks=4&suits=2&round_limit=200"
NAME = '<i>*Z*,"$z$"'
NAMED = f"{NAME} = war: HL; L"
OWN_KEYS = {
    "compare": {"deals": "20", "strategies": write_list([NAMED, "HL"]), "opponent": NAMED},
    "build": {"recipe": NAMED, "opponent": NAMED},
    "search": {"length": "1", "budget": "20000", "opponent": NAMED},
    "vary": {"each": "10", "x_values": "2,3"},
}
SEATED_PAGES = [name for name in PAGE_NAMES if name != "published"]  # It has its own strategies.


def opened(name, **keys):
    return open_page(name, parse_qs(QUICK) | {key: [text] for key, text in keys.items()})


@pytest.fixture
def offer(monkeypatch):
    def offer(name, function):
        strategy = function_strategy(function, name)
        monkeypatch.setitem(OFFERED, strategy.text, strategy)
        return strategy.text

    return offer


def markdown(app):
    blocks = (*app.markdown, *app.caption, *app.warning, *app.info, *app.header, *app.subheader)
    pills = [option for group in app.get("button_group") for option in group.options]
    return [each.value for each in blocks] + [each.label for each in app.button] + pills


@pytest.mark.parametrize(
    ("name", "view"),
    [*((name, {}) for name in SEATED_PAGES), ("compare", {"view": "league"})],
)
def test_a_name_is_never_markup(name, view, offer, monkeypatch):
    monkeypatch.setenv("WAR_LAB_WORK_SECONDS", "2")

    def keep(pot, view):
        return pot

    keep.__doc__ = NAME
    function = f"{NAME}2 = {offer('keep', keep)}"
    app = opened(name, p1=NAMED, p2=function, **OWN_KEYS.get(name, {}), **view)
    assert not app.error and not any("left out" in each.value for each in app.warning)
    for text in markdown(app):
        assert not re.search(r"(?<!\\)(<i|\*Z|\$z)", text), text
    figures = [json.loads(chart.proto.spec) for chart in app.get("plotly_chart")]
    for figure in figures:
        figure["layout"].pop("meta", None)  # The CSV to save, which is never drawn.
    drawn = [json.dumps(figure) for figure in figures]
    for spec in drawn:
        assert not re.search(r"<i>|\$z", spec)
    if name in ("overview", "compare"):
        assert json.dumps(NAME)[1:-1] in unescape(drawn[0])
        assert any(NAME in re.sub(r"\\(.)", r"\1", text) for text in markdown(app))


def test_a_list_in_a_link_keeps_every_item_whole():
    for items in [(), ("a,b", "c\\", "\\,", '"d"', ""), ("", ",")]:
        assert read_list(write_list(items)) == items
    assert read_list('"H,L",counter') == ('"H', 'L"', "counter")
    assert read_list(r"Ana\, again = HHL,a\b = L") == ("Ana, again = HHL", r"a\b = L")


def test_labels_that_would_read_the_same_are_numbered():
    labels = ["A", "A (2)", "A", "x" * 9 + "1" + "y" * 9, "x" * 9 + "2" + "y" * 9]
    assert told_apart(labels, 7) == ["A", "A (2)", "A (3)", "xxxx…yy", "xxxx…yy (2)"]


def test_a_long_label_is_cut_between_its_words():
    label = "Standard, 3 players, low cards winning, High first"
    assert told_apart([label]) == ["Standard, 3 players, low cards…High first"]


def test_the_sidebar_takes_a_recipe_and_keeps_bad_typing(offer):
    text = offer("keep", lambda pot, view: pot)
    app = opened("watch", p1="HHL")
    app.text_input(key="widget_p1_template").set_value("wra: H; L").run()
    assert "'wra' cannot stand" in app.sidebar.error[0].value
    assert app.text_input(key="widget_p1_template").value == "wra: H; L"
    app.text_input(key="widget_p1_template").set_value("Mine=WAR:h;l").run()
    app.selectbox(key="widget_p2").set_value(text).run()
    assert not app.error and not app.exception
    assert "Strategies: Mine against keep." in app.main.caption[0].value


def test_compare_refuses_a_name_that_is_taken_and_keeps_the_typing():
    app = opened("compare", deals="100", strategies="Ana = H,HL")
    app.text_input(key="entry_strategy").set_value("Ana = L")
    next(button for button in app.button if button.label == "Add").click().run()
    assert "two strategies are called 'Ana'" in app.error[0].value
    assert app.text_input(key="entry_strategy").value == "Ana = L"


@pytest.mark.parametrize("name", ["overview", "deal", "length", "watch", "compare", "search"])
def test_a_function_that_fails_gets_one_plain_message(name, offer):
    text = offer("broken", lambda pot, view: 1 / 0)
    keys = OWN_KEYS[name] | {"opponent": text} if name in OWN_KEYS else {"p1": text}
    app = opened(name, **keys)
    (error,) = app.error
    game = "a trial game" if name == "search" else "game"
    assert f"the function 'broken' failed in {game}" in error.value
    assert not app.code


@pytest.mark.parametrize("view", ["opponent", "league"])
def test_compare_withdraws_a_function_that_fails_and_goes_on(view, offer):
    text = offer("broken", lambda pot, view: 1 / 0)
    app = opened("compare", view=view, deals="100", strategies=f"H,{text},L")
    (withdrawn,) = app.warning
    assert "Withdrawn: the function 'broken' failed" in withdrawn.value
    assert len(app.dataframe[-1].value) == 2 and not app.error
    app = opened("compare", view=view, deals="100", strategies=f"H,{text}")
    assert "too few strategies are left" in app.error[0].value


def test_a_function_that_fails_ends_a_played_game(offer):
    text = offer("broken", lambda pot, view: [])
    app = opened("play", p1=text, p2=text, hands="A 2|3 4")  # A random deal may end untaken.
    seated = app.session_state["play_session"]
    seated.receive({"turn": seated.turn, "move": "round"})
    app.run()
    assert "the function 'broken' failed" in app.error[0].value
    next(button for button in app.button if button.label == "Deal a new game").click().run()
    assert not app.error and not app.exception
