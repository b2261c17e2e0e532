"""Visitors' scripts take turns, so that a crowd cannot starve the thread that serves sockets."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from math import inf

import streamlit as st

from war_engine.dashboard.serving import limits
from war_engine.dashboard.serving.line import RankedLine, Ticket
from war_engine.results.remembering import remembering

_POLL_SECONDS = 0.25
_INTERIMS_SHARE = 0.2  # of the server's time, at most

# Python runs one thread at a time, so a second place would only slow the first.
DRAWING = RankedLine(places=1, lease=1.0)


@dataclass
class _Visit:
    admission: Ticket
    rank: float  # Pages that were begun first are finished first.
    turn: Ticket | None = None


_visit: ContextVar[_Visit | None] = ContextVar("visit", default=None)


@cache
def admissions(most: int) -> RankedLine:
    return RankedLine(most)


def end_if_unwanted() -> None:
    """Streamlit ends a script whose visitor has moved on when it next reads the session's state."""
    st.session_state.get("anything")


@contextmanager
def visit() -> Iterator[None]:
    """Run a script in its turn. Past the host's limit, say that the visitor is waiting."""
    most = limits.VISITORS.default
    with suppress(ValueError):  # The page reports it.
        most = limits.read(limits.VISITORS)
    line, notice = admissions(most), st.empty()
    with line.join() as admission, remembering():
        while not admission.wait(_POLL_SECONDS):
            notice.info(
                f"War Lab is busy, and you are waiting: number {line.ahead_of(admission) + 1:,} "
                "in line. This page will open by itself.",
                icon=":material/hourglass_top:",
            )
        notice.empty()
        token = _visit.set(_Visit(admission, time.monotonic()))
        try:
            take_turn()
            yield
        finally:
            give_up_turn()
            _visit.reset(token)


def give_up_turn() -> None:
    """Call this before waiting, and `take_turn` before drawing again."""
    if (current := _visit.get()) and current.turn:
        current.turn.leave()


def take_turn() -> None:
    if current := _visit.get():
        current.turn = DRAWING.join(current.rank)
        while not current.turn.wait(_POLL_SECONDS):
            end_if_unwanted()


def pause(seconds: float) -> None:
    """Let others draw for so long, unless the visitor acts first."""
    give_up_turn()
    for _ in range(round(seconds / _POLL_SECONDS)):
        time.sleep(_POLL_SECONDS)
        end_if_unwanted()
    take_turn()


class _Interims:
    """Interim results fill spare moments only, or a crowd's would hold up their own games."""

    def __init__(self) -> None:
        self._not_before = 0.0

    def try_to_draw(self, draw: Callable[[], None]) -> bool:
        began = time.monotonic()
        if DRAWING.is_busy or began < self._not_before:
            return False
        take_turn()
        draw()
        give_up_turn()
        self._not_before = began + (time.monotonic() - began) / _INTERIMS_SHARE
        return True


INTERIMS = _Interims()


def step_back() -> None:
    """This visitor has their answer: let the next one in, and draw the rest after everyone's."""
    if current := _visit.get():
        current.admission.leave()
        current.rank = inf
