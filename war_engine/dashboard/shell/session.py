"""What a page reads and edits: one visitor's settings, pins and page keys.

A key is either a setting (see flat_settings.py), which holds on every page, or one of the current
page's own keys. `get`, `put` and `bind` take both kinds.
"""

from typing import Any

from war_engine.dashboard.shell.binding import bind_to
from war_engine.dashboard.shell.state import PageKey, visitor_state
from war_engine.links.flat_settings import FlatSettings, complete, preset_settings, seats_for
from war_engine.links.pins import Pin, way_back

__all__ = ["PageKey", "bind_to"]  # for pages, beside what is defined here

SHOW = "show"  # Every page has this key: the name of a chart to show alone.


def get(key: str) -> Any:
    state = visitor_state()
    if key in state.flat:
        return state.flat[key]
    return state.values.get(key, state.keys[key].default)


def put(**values: Any) -> None:
    """Call this from a callback, or follow it with st.rerun()."""
    state = visitor_state()
    was = dict(state.flat)
    for key, value in values.items():
        if key == "preset":
            state.flat |= preset_settings(value) | seats_for(state.flat)
        elif key in state.flat:
            state.flat[key] = value
        else:
            state.values[key] = value
    if values.keys() & state.flat.keys() - {"games", "seed"}:
        state.before = way_back(state.before, was, state.flat)
    state.edited, state.is_first_view, state.problems = True, False, []


def edit_table(**values: Any) -> None:
    """Like `put`, for the table's own controls. No earlier table is offered after this."""
    put(**values)
    visitor_state().before = None


def bind(key: str) -> dict[str, Any]:
    """For a widget that edits this key: `st.slider("Seconds", 1, 9, **bind("seconds"))`."""
    return bind_to(key, get(key), lambda value: put(**{key: value}))


def current_page() -> str:
    return visitor_state().page


def flat_settings() -> FlatSettings:
    return dict(visitor_state().flat)


def pins() -> dict[str, Pin]:
    return dict(sorted(visitor_state().pins.items()))


def put_pin(key: str, pin: Pin | None) -> None:
    """Set a pin or, with None, remove it. Call this as you would `put`."""
    state = visitor_state()
    state.pins = {at: each for at, each in (state.pins | {key: pin}).items() if each}
    put()


def reset() -> None:
    state = visitor_state()
    state.values, state.last, state.pins = {}, {}, {}
    state.links_opened += 1
    state.scratch, state.resets = {}, state.resets + 1
    edit_table(**complete({}))


def scratch() -> dict[str, Any]:
    """What a page remembers outside the link, until a reset."""
    return visitor_state().scratch


def upload_key(name: str) -> str:
    """An uploader's key. Only a new key empties one, so a reset changes it."""
    return name + "+" * visitor_state().resets


def links_opened() -> int:
    """Counts links opened and resets. A script that keeps its own place must then give it up."""
    return visitor_state().links_opened


def note_press(key: str, value: Any = True) -> None:
    """From a callback. Streamlit would forget the press if this run were cut short by another."""
    visitor_state().presses[key] = value


def take_press(key: str) -> Any:
    return visitor_state().presses.pop(key, None)
