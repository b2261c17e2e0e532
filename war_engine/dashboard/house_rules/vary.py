"""The Vary page's own link keys, its ready-made questions, and the controls that make its job."""

from dataclasses import replace
from typing import Any

import streamlit as st

from war_engine.dashboard.shell import examples, scope, session
from war_engine.dashboard.widgets.controls import count_control, option_buttons, option_control
from war_engine.dashboard.widgets.value_pickers import (
    UNTICKED,
    values_control,
    values_key,
)
from war_engine.game.presets import PRESET
from war_engine.links.flat_settings import NO_DEAL, command
from war_engine.links.query import write_list
from war_engine.questions.house_rules.axes import SETTING, Axis
from war_engine.questions.house_rules.grids import CELL_GAMES, LOG, SWAP_SEATS, Grid
from war_engine.questions.house_rules.measures import MEASURE, SECONDS
from war_engine.settings import Settings

_NOTHING = "none"
X = replace(SETTING, name="x", label="Vary", default="players")
Y = replace(
    SETTING,
    name="y",
    label="And also",
    help="A second setting makes a heat map.",
    default=_NOTHING,
    labels={_NOTHING: "Nothing else", **SETTING.labels},
)
SHOWN = replace(MEASURE, default="rounds")
# Every cell plays this many, so the sidebar's number of games would be slow.
EACH = replace(CELL_GAMES, name="each")
_OF_A_QUESTION = X, Y, SHOWN, LOG, SECONDS, SWAP_SEATS, values_key(X), values_key(Y)
KEYS = *_OF_A_QUESTION, EACH, UNTICKED

# Below an ordinary deck's four suits, the curve bends away from a power law.
_BY_DECK = {
    "suits": {"x": "suits", "x_values": ("4", "6", "8", "12", "16"), "log": "both"},
    "ranks": {"x": "ranks", "x_values": ("7", "9", "13", "18", "26", "39"), "log": "both"},
}
QUESTIONS: dict[str, dict[str, Any]] = {
    "Do more players finish sooner?": {"x": "players"},
    "How does length grow with the deck?": _BY_DECK["suits"],
    "When does high first pay?": {"x": "face_down", "measure": "win_rate", "p1": "high_first"},
}


def _open_question(keys: dict[str, Any]) -> None:
    """Under the standard rules, so that one question's settings never linger in the next."""
    defaults = {key.name: key.default for key in _OF_A_QUESTION}
    examples.try_example(**NO_DEAL, preset=PRESET.default, **defaults | keys)


def questions() -> None:
    with st.container(horizontal=True):
        for question, keys in QUESTIONS.items():
            st.button(question, on_click=_open_question, args=(keys,))


def other_way_to_grow() -> None:
    """A deck grows by suits or by ranks, and the two give different exponents."""
    other = next(name for name in _BY_DECK if name != session.get(X.name))
    st.button(f"Add {other} instead", on_click=lambda: session.put(**_BY_DECK[other]))


def choose_grid(base: Settings) -> Grid:
    """Draw the controls. Raises a ValueError that says what is wrong with the choice."""
    x, y = session.get(X.name), session.get(Y.name)
    scope.hide_in_sidebar(x, y)
    first, second = st.columns(2, gap="large")
    with first:
        option_control(X, lambda name: session.put(x=name, x_values=None))
        chosen = [(x, values_control(x, "x_values"))]
    with second:
        option_control(Y, lambda name: session.put(y=name, y_values=None))
        if y != _NOTHING:
            chosen.append(chosen[0] if y == x else (y, values_control(y, "y_values")))
    with st.container(horizontal=True, gap="medium", vertical_alignment="bottom"):
        option_buttons(LOG)
        count_control(EACH, width=180)
        option_control(SWAP_SEATS)
        if session.get(SHOWN.name) == "minutes":
            option_control(SECONDS)
    axes = [Axis.parse(*axis) for axis in chosen]
    return Grid.of(base, axes, session.get(EACH.name), session.get(SWAP_SEATS.name))


def local_command(grid: Grid) -> str:
    """The command that runs the same job with no limit."""
    words = ["--games", str(grid.games), "--measure", session.get(SHOWN.name)]
    words += ["--seconds", str(session.get(SECONDS.name)), *["--swap-seats"] * grid.swap_seats]
    words += [f"{axis.name}={write_list(axis.texts)}" for axis in grid.axes]
    return command("vary", session.flat_settings(), *words, without=("games",))
