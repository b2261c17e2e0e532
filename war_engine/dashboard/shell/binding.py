"""Widgets that show the session's values, and tell an edit from a value that is only out of date.

With every action the browser sends all its widgets' values. If the server has just changed one, and
the browser has not yet heard, Streamlit takes the old value for an edit.
"""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from math import inf
from typing import Any
from zlib import crc32

import streamlit as st

_LONGEST_LAG_SECONDS = 5
_LONGEST_QUEUE_SECONDS = 1  # A new run drops whatever the last has not yet sent.


@dataclass
class _Widgets:
    replaced: list[tuple[float, str, Any]] = field(default_factory=list)  # when, key, old value
    ambiguous: list[Callable[[], None]] = field(default_factory=list)  # edits back to such a value
    is_edited: bool = False
    sent: dict[str, float] = field(default_factory=dict)  # when each was set; inf if it is due
    drawn: set[str] = field(default_factory=set)  # Any other would start from its default.


def _widgets() -> _Widgets:
    return st.session_state.setdefault("widgets", _Widgets())


def _unfinished() -> dict[str, Callable[[], None]]:
    return st.session_state.setdefault("unfinished_edits", {})


def store_interrupted_edits() -> None:
    """Store any edit whose run was cut short. Streamlit reports a change only once."""
    unfinished = _unfinished()
    for key, on_change in [*unfinished.items()]:
        with suppress(Exception):  # It may have failed instead, and that has been shown.
            on_change()
        unfinished.pop(key, None)


def bind_to(
    name: str, value: Any, store: Callable[[Any], None], labels: Sequence[str] = ()
) -> dict[str, Any]:
    """A widget's `key` and `on_change`, so that it shows this value and stores a new one.

    Give its `labels` if they can change: the browser would send an old one as a new value.
    """
    key, state = (
        f"widget_{name}" + f"_{crc32(repr(labels).encode())}" * bool(labels),
        st.session_state,
    )
    if key in state and state[key] != value:
        _widgets().replaced.append((time.monotonic(), key, state[key]))
    is_due = key not in _widgets().drawn or _widgets().sent.get(key) == inf
    if key not in state or state[key] != value or is_due:
        state[key], _widgets().sent[key] = value, time.monotonic()

    unfinished = _unfinished()

    def on_change() -> None:
        unfinished[key] = on_change  # Any use of the state may end this run.
        widgets, since = _widgets(), time.monotonic() - _LONGEST_LAG_SECONDS
        widgets.sent.pop(key, None)
        # Streamlit also reports the unchanged value of a widget that the last run took away.
        olds = [value, *(old for at, its, old in widgets.replaced if at > since and its == key)]
        if state[key] in olds:
            widgets.ambiguous.append(partial(store, state[key]))
        else:
            widgets.is_edited = True
            store(state[key])
        unfinished.pop(key, None)

    return {"key": key, "on_change": on_change}


def note_edit() -> None:
    """From the callback of a widget that cannot be bound, such as an uploader."""
    _widgets().is_edited = True


def resolve_ambiguous_edits(has_other_cause: bool, drawn: set[str]) -> None:
    """Store a widget's return to its old value, but only if nothing else explains this run.

    One action starts a run. If there was another, the browser had merely not heard the new value.
    """
    widgets, since = _widgets(), time.monotonic() - _LONGEST_LAG_SECONDS
    lately = time.monotonic() - _LONGEST_QUEUE_SECONDS
    st.session_state["widgets"] = _Widgets(
        replaced=[each for each in widgets.replaced if each[0] > since],
        sent={key: inf for key, at in widgets.sent.items() if at > lately},
        drawn=drawn,
    )
    if len(widgets.ambiguous) == 1 and not (has_other_cause or widgets.is_edited):
        widgets.ambiguous[0]()
