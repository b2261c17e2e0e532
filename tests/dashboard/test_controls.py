"""Controls do what they say, also as the second thing that a visitor touches."""

import random
from collections import Counter

import pytest
from streamlit.testing.v1.element_tree import Widget

from tests.helpers.pages import open_page
from war_engine.dashboard.shell.navigation import PAGE_NAMES

# Short games, and few of them.
QUICK = "games=100&ranks=4&suits=2&round_limit=200"
OWN_KEYS = {
    "compare": "&deals=100&strategies=HHL,HL,random",
    "vary": "&each=20&x_values=2,3",
    "search": "&length=2&budget=20000",
    "build": "&recipe=has A and pot > 2: HL; random",
}
PRESSED = ("button", "download_button")
CHOICES = ("selectbox", "multiselect", "radio", "select_slider", "button_group")
UNMOVABLE = ("file_uploader",)
WITHOUT_WIDGETS = "overview", "play", "published"  # Play's table is a script of its own.


pytestmark = pytest.mark.usefixtures("small_limit")


def controls(block):
    found = (each for each in block if isinstance(each, Widget) and not each.disabled)
    return {
        (each.type, each.key or each.label): each for each in found if each.type not in UNMOVABLE
    }


def is_view(control):
    return control.type == "button_group" and not isinstance(control.value, list)


def move(control, rng):
    """To a near value, which keeps the work small."""
    if control.type in PRESSED:
        control.click()
    elif control.type in ("checkbox", "toggle"):
        control.set_value(not control.value)
    elif control.type in ("slider", "number_input"):
        now = control.min if control.value is None else control.value
        step = control.step if control.max is None or now < control.max else -control.step
        control.set_value(type(now)(now + step))
    elif control.type in ("text_input", "text_area"):
        control.set_value(
            rng.choice([t for t in ("HHLH", "3", "A K\n2 3", "?") if t != control.value])
        )
    elif control.type == "menu_button":
        control.click_index(rng.randrange(len(control.options)))
    elif isinstance(control.value, list):
        control.set_value(control.value[1:] if control.value else control.options[:1])
    else:
        value = control.value
        now = -1 if value is None else control.options.index(str(control.format_func(value)))
        label = control.options[(now + 1) % len(control.options)]
        # AppTest takes a label for every other kind of choice.
        is_number = control.type == "select_slider" and isinstance(value, int)
        control.set_value(int(label.replace(",", "")) if is_number else label)


def use(app, control, rng):
    """A browser goes on sending the label that it shows, so no other control may take one away."""
    others = (each for each in controls(app).values() if each is not control)
    offered = {each.id: each.options for each in others if each.type in CHOICES}
    before = control.value
    move(control, rng)
    assert control.value != before or control.type in ("menu_button",), control.label
    app.run()
    assert not app.exception, control.label
    for each in controls(app).values():
        if each.id in offered and not each.proto.set_value:
            assert set(offered[each.id]) <= set(each.options), f"{control.label}, then {each.label}"


def move_all(name, area, rng):
    """Each control in turn, including those that appear, so that each follows another."""
    query = QUICK + OWN_KEYS.get(name, "")
    app, moves = open_page(name, query), Counter()
    title = app.title[0].value
    while waiting := [
        key
        for key, each in controls(getattr(app, area)).items()
        if moves[key] < (len(each.options) if is_view(each) else 1)
    ]:
        shown = controls(app)
        # Buttons and views can take other controls away, so they come last.
        key = min(waiting, key=lambda key: (is_view(shown[key]), key[0] in PRESSED, rng.random()))
        moves[key] += 1
        assert moves.total() < 200, "new controls keep appearing"
        use(app, shown[key], rng)
        has_left = app.title[0].value != title
        if has_left or app.session_state["session"].flat["games"] > 1000:
            app = open_page(name, query)
    if moves:
        use(app, app.sidebar.number_input(key="widget_seed"), rng)
    return moves


@pytest.mark.slow
@pytest.mark.parametrize("name", PAGE_NAMES)
def test_every_control_of_a_page_can_follow_another(name):
    moves = move_all(name, "main", random.Random(name))
    assert bool(moves) == (name not in WITHOUT_WIDGETS)


@pytest.mark.slow
def test_every_control_of_the_sidebar_can_follow_another():
    assert len(move_all("watch", "sidebar", random.Random(1))) > 15


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception


def said(app):
    return " ".join(each.value for each in (*app.main.caption, *app.main.markdown))


def players(app):
    return app.slider(key="widget_players")


def test_hands_for_other_players_leave_the_page_usable():
    app = open_page("deal", "games=100&hands=A K|2 3")
    players(app).set_value(3).run()
    assert not app.exception
    assert "2 hands but 3 players" in app.sidebar.error[0].value
    assert app.main.header
    press(app, "Remove the deal")
    assert (players(app).value, list(app.error)) == (3, [])


def test_hands_set_the_players_only_while_they_last():
    app = open_page("deal", "games=100&hands=A K|2 3|4 5")
    app.selectbox(key="widget_preset").set_value("one_down").run()
    assert "Rules: One card down. 3 players." in said(app)
    press(app, "Remove the deal")
    assert players(app).value == 2

    press(app, "Try four aces against the other 48")
    players(app).set_value(4).run()
    assert "Set hands of 4, 16, 16 and 16 cards" in said(app)
    app.text_area(key="deal_hands").set_value("A K\n2 3\n4 5")
    press(app, "Deal these hands")
    assert players(app).value == 3
    press(app, "Remove the deal")
    assert players(app).value == 4


def test_compare_adds_exactly_what_was_typed_or_says_why_not():
    app = open_page("compare", "deals=100&ranks=5&strategies=HL,HLL&aces=4")
    assert "each strategy has that seat in half of its games" in said(app)
    assert "Player 1 is dealt" not in said(app)
    for typed, message in [("LH", ""), ("LH", "already chosen"), ("x", "unknown"), ("", "type")]:
        app.text_input(key="entry_strategy").set_value(typed)
        press(app, "Add")
        assert app.session_state["widget_strategies"] == ["HL", "HLL", "LH"]
        assert [message in error.value for error in app.error] == [True] * bool(message)
        assert app.text_input(key="entry_strategy").value == (typed if message else "")


def test_a_ranking_by_wins_owns_up_to_draws():
    app = open_page("compare", "deals=300&strategies=high_first,low_first&short_war=draw")
    assert "% draws" in said(app)
    assert "some games have no winner: High first has" in said(app)


def test_a_stop_holds_until_the_search_changes():
    app = open_page("search", "games=100&length=2&budget=20000&stopped=5000")
    assert "Stopped early" in said(app)
    press(app, "Use it as player 1")
    assert "Stopped early" in said(app)
    app.slider(key="widget_length").set_value(3).run()
    assert "all that have up to 3 letters" in said(app)
    assert "stopped" not in app.query_params
