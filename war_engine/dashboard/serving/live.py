"""Long work on a page: a progress bar, and charts that settle as the results arrive."""

import gc
import time
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache, partial
from itertools import count
from typing import Any, TypeVar

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from war_engine.dashboard.serving import limits, turns
from war_engine.dashboard.serving.scheduler import Scheduler
from war_engine.dashboard.serving.store import Run, Store
from war_engine.dashboard.serving.waiting import COMPILING, MEANWHILE
from war_engine.dashboard.widgets import text
from war_engine.game.settings import Settings
from war_engine.links.flat_settings import command, from_settings
from war_engine.results.remembering import remembered, remembering
from war_engine.results.result import Result
from war_engine.results.simulation import Simulation
from war_engine.results.tally import Tally
from war_engine.running.bridge.batches import StoppedError
from war_engine.running.bridge.builds import is_compiled
from war_engine.running.bridge.warm_up import warm_up
from war_engine.running.cores import cores
from war_engine.running.runner import FirstGames, Job, Progress, TooManyDealsError

Snapshot = TypeVar("Snapshot")

_QUIET_SECONDS = 0.4  # Quicker runs go straight to their final result.
_POLL_SECONDS = 0.2
_REDRAW_SECONDS = 0.7
_CROWDED_REDRAW_SECONDS = 5

_interim: ContextVar[int] = ContextVar("interim", default=0)
_interims = count(1)
# The latest snapshot, from which a chart learns its settings and games.
last_followed: ContextVar[object] = ContextVar("last_followed", default=None)


@st.cache_resource(show_spinner=False)
def _store() -> Store:
    if runtime.exists():
        warm_up()
    scheduler = Scheduler(cores(), lambda: turns.DRAWING.is_busy)
    return Store(limits.read(limits.CACHE_MB) * 2**20, scheduler)


@cache
def _freeze_loaded_code() -> None:
    """Once the kernel is loaded, spare every later collection a walk over Numba's objects."""
    gc.collect()
    gc.freeze()


def is_settling() -> bool:
    """Whether the result being drawn is an interim one. Draw widgets only when it is not."""
    return _interim.get() > 0


def unique(key: str) -> str:
    """Streamlit allows a key once a run, and each interim result draws the same things again."""
    return f"{key}-interim{_interim.get()}" if is_settling() else key


def follow(
    job: Job[Snapshot],
    draw: Callable[[Snapshot], None] | None = None,
    status: Callable[[Snapshot], tuple[float, str]] | None = None,
    *,
    is_extra: bool = False,
    one_of: int = 1,
    local_command: str | None = None,
) -> Snapshot:
    """Run the job in the background, drawing interim snapshots and then the final one.

    Visitors with equal jobs share one run and its cached result. A job may not call Streamlit.
    `status` gives the progress bar's fraction and words. A changed control or a closed tab ends
    the script at its next Streamlit call, which stops the work. Work that comes after the page's
    answer `is_extra`, and waits behind other visitors' answers. A job that is `one_of` several
    gets an equal part of the work limit.

    A snapshot that `is_biased` is never drawn. If every deal is past that limit, the page
    ends with `local_command`, or else the command that simulates those deals.
    """
    bar, area = st.empty(), st.empty()

    def draw_interim(latest: Snapshot) -> None:
        token = _interim.set(next(_interims))
        last_followed.set(latest)
        try:
            with area.container(), remembering(None):
                if draw:
                    draw(latest)
        finally:
            _interim.reset(token)

    def show_progress(latest: Snapshot | None) -> None:
        fraction, words = 0.0, "Playing…" if is_compiled() else COMPILING
        if latest is not None and status:
            fraction, words = status(latest)
        bar.progress(min(1.0, fraction), words)
        if latest is None and not is_compiled():
            area.info(MEANWHILE)

    with _store().join(job, limits.work_budget() // one_of, is_extra) as shared:
        if not shared.over.is_set():
            if is_extra:
                turns.step_back()
            _wait_for(shared, show_progress, draw_interim if draw else None)
    if is_compiled():
        _freeze_loaded_code()
    bar.empty()
    if shared.error or not draw:
        area.empty()
    if shared.error:
        if isinstance(shared.error, TooManyDealsError):
            _refuse(shared.error.settings, local_command)
        with text.function_failures():
            raise shared.error
    last_followed.set(shared.latest)
    if draw:
        with area.container():
            draw(shared.latest)
    return shared.latest


def _refuse(settings: Settings, local_command: str | None) -> None:
    st.warning(
        f"**All {settings.deck.deals:,} deals are too many for this server.** Playing only some "
        "would give a biased answer. Use fewer ranks or suits, or play them all on your own "
        "computer:"
    )
    words = local_command or command("simulate", from_settings(settings))
    st.code(words, language="sh", wrap_lines=True)
    st.stop()


def _wait_for(
    shared: Run, show_progress: Callable[[Any], None], draw_interim: Callable[[Any], None] | None
) -> None:
    """Others draw meanwhile. Interim results are rare while another's answer is on its way."""
    turns.give_up_turn()
    shared.over.wait(_QUIET_SECONDS)
    shown, drawn, redraw_at, started = shared, None, 0.0, time.monotonic()
    while not shared.over.is_set():
        turns.end_if_unwanted()
        if (latest := shared.latest) is not shown or latest is None:
            show_progress(shown := latest)
        is_crowded = turns.DRAWING.is_busy or (
            _store().scheduler.light.is_busy and _store().followed > 1
        )
        due = max(redraw_at, started) + is_crowded * _CROWDED_REDRAW_SECONDS
        is_fit = latest is not drawn and not getattr(latest, "is_biased", False)
        is_due = draw_interim and is_fit and (now := time.monotonic()) >= due
        if draw_interim and is_due and turns.INTERIMS.try_to_draw(partial(draw_interim, latest)):
            # Draw less often as the figures stop moving.
            drawn, redraw_at = latest, now + max(_REDRAW_SECONDS, (now - started) / 2)
        shared.over.wait(_POLL_SECONDS)
    turns.take_turn()


def simulation(
    settings: Settings,
    games: int,
    draw: Callable[[Result], None] | None = None,
    one_of: int = 1,
    *,
    is_extra: bool = False,
) -> Result:
    """Follow a simulation. It has fewer games than asked for only at the work limit."""

    def status(progress: Progress[Tally]) -> tuple[float, str]:
        played, planned = progress.total.games, progress.planned(games)
        return played / planned, f"Played {played:,} of {planned:,} games…"

    def result(progress: Progress[Tally]) -> Result:
        last_followed.set(latest := _result(progress.total, settings))
        return latest

    job = FirstGames(Simulation(settings), games)
    draw_latest = (lambda progress: draw(result(progress))) if draw else None
    return result(follow(job, draw_latest, status, is_extra=is_extra, one_of=one_of))


@remembered
def _result(tally: Tally, settings: Settings) -> Result:
    """One object for all of a run's visitors, so that they share what is drawn from it."""
    return Result(settings, tally)


def download(job: Job[str]) -> Callable[[], str]:
    """A download button's contents: made on the click, and abandoned if the visitor leaves."""
    store, budget, script = _store(), limits.work_budget(), get_script_run_ctx()
    visitor = script.session_id if script else ""

    def contents() -> str:
        with store.join(job, budget) as shared:
            while not shared.over.wait(_POLL_SECONDS):
                if not runtime.get_instance().is_active_session(visitor):
                    raise StoppedError("the visitor left before the download was ready")
        if shared.error:
            raise shared.error
        return shared.latest

    return contents
