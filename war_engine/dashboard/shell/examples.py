"""The way back, when an example or a button has replaced the visitor's settings or table."""

from typing import Any

from war_engine.dashboard.shell.session import edit_table, flat_settings, put
from war_engine.dashboard.shell.state import visitor_state
from war_engine.links.flat_settings import changes, is_playable
from war_engine.links.pins import Pin, fits_a_link


def try_example(**values: Any) -> None:
    """Like `put`, for a button that replaces the visitor's settings. They can be put back."""
    state = visitor_state()
    before = state.before or Pin(flat_settings())
    put(**values)
    state.before = before if is_playable(before.flat) and fits_a_link(before) else None


def replaced_settings() -> Pin | None:
    """The settings from before, if the visitor may want them back.

    They may if they had changed more than the games and seed, or if the example plays every deal.
    """
    state = visitor_state()
    if not state.before or (mine := state.before.beside(state.flat)) == state.flat:
        return None
    is_wanted = changes(mine).keys() - {"games", "seed"} or state.flat["deal"] == "every"
    return state.before if is_wanted else None


def put_settings_back() -> None:
    if before := replaced_settings():
        edit_table(**before.beside(flat_settings()))
