"""Long work on a page: a progress bar, and charts that settle as the results arrive."""

import gc
import time
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache, cached_property, partial
from itertools import count
from typing import Any, NoReturn, TypeVar

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from war_engine.dashboard.display import saved, text
from war_engine.dashboard.serving import limits, turns
from war_engine.dashboard.serving.scheduler import Scheduler
from war_engine.dashboard.serving.store import Run, Store
from war_engine.links.flat_settings import command, from_settings
from war_engine.results.remembering import remembered, remembering
from war_engine.results.result import Result
from war_engine.results.tally import Simulation, Tally
from war_engine.running.bridge.batches import CORES
from war_engine.running.bridge.builds import is_compiled
from war_engine.running.bridge.warm_up import warm_up
from war_engine.running.runner import FirstGames, Job, Progress, TooManyDealsError, WorkLimitError
from war_engine.running.stop import StoppedError
from war_engine.settings import Settings

Snapshot = TypeVar("Snapshot")

_QUIET_SECONDS = 0.4  # Quicker runs go straight to their final result.
_POLL_SECONDS = 0.2
_REDRAW_SECONDS = 0.7
_CROWDED_REDRAW_SECONDS = 5
COMPILING = "Getting the game engine ready. Only a server's first visitor waits for this…"
MEANWHILE = (
    "**While you wait: is War all luck?** Each player turns up a card, and the higher takes both. "
    "A tie starts a war, with more cards at stake. You never choose which card to play.\n\n"
    "But you do choose the order in which won cards go back under your pile, and that decides "
    "which cards meet next time round. If nobody ever mixes them, a game can repeat for ever."
)

_interim: ContextVar[int] = ContextVar("interim", default=0)
_interims = count(1)


@st.cache_resource(show_spinner=False)
def _store() -> Store:
    if runtime.exists():
        warm_up()
    scheduler = Scheduler(CORES, lambda: turns.DRAWING.is_busy)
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
    share: float = 1,
    local_command: str | None = None,
) -> Snapshot:
    """Run the job in the background, drawing interim snapshots and then the final one.

    Visitors with equal jobs share one run and its cached result. A job may not call Streamlit.
    `status` gives the progress bar's fraction and words. A changed control or a closed tab ends
    the script at its next Streamlit call, which stops the work. Work that comes after the page's
    answer `is_extra`, and waits behind other visitors' answers. A job gets its `share` of the work
    limit. It is refused at twice that, so a page's shares must add up to less than 1.5.

    A snapshot that `is_biased` is never drawn. A refusal ends the page, with `local_command`.
    """
    if local_command and not is_extra:
        saved.command(local_command)
    try:
        return _follow(job, draw, status, is_extra, share)
    except WorkLimitError as error:
        _refuse(error, local_command)


def extra(job: Job[Snapshot], share: float, can_wait: bool = True) -> Snapshot | None:
    """For a part that the page can do without. None if it is past the work limit."""
    try:
        return _follow(job, None, None, can_wait, share)
    except WorkLimitError:
        return None


class Place:
    """Like `st.empty`, but what the last run drew here stays until this run has something."""

    def __init__(self, holder: Any = None) -> None:
        self._holder = holder or st.container()

    @cached_property
    def area(self) -> Any:
        return self._holder.empty()


def _follow(
    job: Job[Snapshot],
    draw: Callable[[Snapshot], None] | None,
    status: Callable[[Snapshot], tuple[float, str]] | None,
    is_extra: bool,
    share: float,
) -> Snapshot:
    bar, place = st.empty(), Place()

    def draw_interim(latest: Snapshot) -> None:
        token = _interim.set(next(_interims))
        try:
            with place.area.container(), remembering(False):
                if draw:
                    draw(latest)
        finally:
            _interim.reset(token)

    def show_progress(latest: Snapshot | None) -> None:
        fraction, words = 0.0, "Playing…" if is_compiled() else COMPILING
        if latest is not None and status:
            fraction, words = status(latest)
        elif isinstance(latest, Progress) and isinstance(job, FirstGames):
            played, planned = latest.total.games, latest.planned(job.games)
            unit = "games" if isinstance(job.playable, Simulation) else "deals"
            fraction, words = played / planned, f"Played {played:,} of {planned:,} {unit}…"
        bar.progress(min(1.0, fraction), words)
        if latest is None and not is_compiled():
            place.area.info(MEANWHILE)

    with _store().join(job, int(limits.work_budget() * share), is_extra) as shared:
        if not shared.over.is_set():
            if is_extra:
                turns.step_back()
            _wait_for(shared, show_progress, draw_interim if draw else None)
    if is_compiled():
        _freeze_loaded_code()
    bar.empty()
    if shared.error or not draw:
        place.area.empty()
    if shared.error:
        with text.function_failures():
            raise shared.error
    if draw:
        with place.area.container():
            draw(shared.latest)
    return shared.latest


def _refuse(error: WorkLimitError, local_command: str | None) -> NoReturn:
    words = (
        "**These games are too long for this server.** Leaving out the longest would give a biased "
        "answer. Try a lower round limit"
    )
    if isinstance(error, TooManyDealsError):
        words = (
            f"**All {error.deals:,} deals are too many for this server.** Playing only some "
            "would give a biased answer. Use fewer ranks or suits"
        )
    ending = ", or play them all on your own computer:" if local_command else "."
    text.past_limit(words + ending, local_command)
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
    share: float = 1,
) -> Result:
    """Follow a simulation. It has fewer games than asked for only at the work limit."""

    def draw_latest(progress: Progress[Tally]) -> None:
        if draw:
            draw(_result(progress.total, settings))

    job = FirstGames(Simulation(settings), games)
    local = command("simulate", from_settings(settings) | {"games": games})
    found = follow(job, draw and draw_latest, share=share, local_command=local)
    return _result(found.total, settings)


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
