"""Long work on a page: a progress bar, and charts that settle as the results arrive."""

import time
from collections.abc import Callable
from contextvars import ContextVar
from itertools import count
from typing import TypeVar

import streamlit as st

from war_engine.dashboard import limits
from war_engine.dashboard.store import Store
from war_engine.game.settings import Settings
from war_engine.results.result import Result
from war_engine.results.simulation import Simulation
from war_engine.results.tally import Tally
from war_engine.running.batches import is_compiled
from war_engine.running.runner import FirstGames, Job, Progress

Snapshot = TypeVar("Snapshot")

_QUIET_SECONDS = 0.4  # Quicker runs go straight to their final result.
_POLL_SECONDS = 0.2
_REDRAW_SECONDS = 0.7
_COMPILING = "Compiling the game engine. Only the first start has to wait for this…"

_draft: ContextVar[int] = ContextVar("draft", default=0)
_drafts = count(1)


@st.cache_resource(show_spinner=False)
def _store() -> Store:
    return Store(limits.read(limits.CACHE_MB) * 2**20)


def is_settling() -> bool:
    """Whether the result being drawn is a draft. Draw widgets only when it is not."""
    return _draft.get() > 0


def unique(key: str) -> str:
    """Streamlit allows a key once a run, and each draft draws the same things again."""
    return f"{key}-draft{_draft.get()}" if is_settling() else key


def follow(
    job: Job[Snapshot],
    draw: Callable[[Snapshot], None] | None = None,
    status: Callable[[Snapshot], tuple[float, str]] | None = None,
) -> Snapshot:
    """Run the job in the background, drawing drafts as they come and then the final snapshot.

    Visitors with equal jobs share one run and its cached result. A job may not call Streamlit.
    `status` gives the progress bar's fraction and words. A changed control or a closed tab ends
    the script at its next Streamlit call, which stops the work.
    """
    bar, area = st.empty(), st.empty()
    with _store().watch(job, limits.work_budget()) as shared:
        shared.over.wait(_QUIET_SECONDS)
        drawn, redraw_at, started = None, 0.0, time.monotonic()
        while not shared.over.is_set():
            latest = shared.latest
            fraction, words = 0.0, "Playing…" if is_compiled() else _COMPILING
            if latest is not None and status:
                fraction, words = status(latest)
            bar.progress(min(1.0, fraction), words)
            if draw and latest is not drawn and (began := time.monotonic()) >= redraw_at:
                token = _draft.set(next(_drafts))
                try:
                    with area.container():
                        draw(latest)
                finally:
                    _draft.reset(token)
                # Draw less often on a busy server, and as the figures stop moving.
                drawing = time.monotonic() - began
                redraw_at = began + max(_REDRAW_SECONDS, 5 * drawing, (began - started) / 2)
                drawn = latest
            shared.over.wait(_POLL_SECONDS)
    bar.empty()
    if shared.error:
        raise shared.error
    if draw:
        with area.container():
            draw(shared.latest)
    return shared.latest


def simulation(
    settings: Settings, games: int, draw: Callable[[Result], None] | None = None
) -> Result:
    """Follow a simulation. It has fewer games than asked for only at the work limit."""

    def status(progress: Progress[Tally]) -> tuple[float, str]:
        played, planned = progress.total.games, progress.planned(games)
        return played / planned, f"Played {played:,} of {planned:,} games…"

    final = follow(
        FirstGames(Simulation(settings), games),
        (lambda progress: draw(Result(settings, progress.total))) if draw else None,
        status,
    )
    return Result(settings, final.total)
