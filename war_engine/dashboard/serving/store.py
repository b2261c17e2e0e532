"""Runs that visitors share. A run goes on while anyone waits for it, and its result is kept."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from war_engine.dashboard.serving.scheduler import Lane, Scheduler
from war_engine.running.bridge.batches import CORES
from war_engine.running.pickling import pickled_size
from war_engine.running.runner import FirstGames, Job, Resources, WorkLimitError
from war_engine.running.stop import Stop, StoppedError

_Start = Callable[[Resources], Iterator[Any]]

# Objects take more room than their pickles, which matters most for the smallest.
_OVERHEAD_BYTES = 16_000
_EXPECTED = StoppedError, WorkLimitError


class Run:
    def __init__(self) -> None:
        self.latest: Any = None
        self.error: Exception | None = None
        self.over = threading.Event()
        self.complete = False
        self.stop = Stop()
        self.followers = 0
        self.size = _OVERHEAD_BYTES

    @property
    def has_failed(self) -> bool:
        """Then it is not kept, because its traceback holds all that it was working on."""
        return self.error is not None and not isinstance(self.error, _EXPECTED)

    @property
    def is_abandoned(self) -> bool:
        """A refusal is kept like a result, since it took as much work."""
        return self.stop.is_set and not (self.complete or isinstance(self.error, WorkLimitError))


class Store:
    def __init__(self, most_bytes: int, scheduler: Scheduler | None = None) -> None:
        self.scheduler = scheduler or Scheduler(CORES)
        self._most_bytes = most_bytes
        self._lock = threading.Lock()
        # The last used comes last. An OrderedDict would hash every job again to list them.
        self._runs: dict[tuple[Job[Any], int | None], Run] = {}

    @property
    def followed(self) -> int:
        """How many runs somebody is waiting for."""
        with self._lock:
            return sum(run.followers > 0 for run in self._runs.values())

    @contextmanager
    def join(
        self, job: Job[Any], budget: int | None = None, is_extra: bool = False
    ) -> Iterator[Run]:
        """Join the run of this job and budget, or start it. The last follower to leave stops it."""
        with self._lock:
            key = self._key(job, budget)
            run = self._runs.get(key)
            if run is None or run.is_abandoned:
                # Asked before a stopped run is replaced, so that its games are not played again.
                start = self._starter(job, budget)
                run = self._runs[key] = Run()
                lane = Lane(self.scheduler, is_extra)
                resources = Resources(budget=budget, stop=run.stop, lane=lane)
                threading.Thread(
                    target=self._drive, args=(job, run, start, resources), daemon=True
                ).start()
            self._runs[key] = self._runs.pop(key)
            run.followers += 1
        try:
            yield run
        finally:
            with self._lock:
                run.followers -= 1
                if not run.followers:
                    run.stop.set()
                self._trim()

    def _key(self, job: Job[Any], budget: int | None) -> tuple[Job[Any], int | None]:
        """Games that were all played under one budget need not be played again under another."""
        if isinstance(job, FirstGames) and (job, budget) not in self._runs:
            for key, run in self._runs.items():
                if run.complete and key[0] == job and run.latest.total.games == job.games:
                    return key
        return job, budget

    def _starter(self, job: Job[Any], budget: int | None) -> _Start:
        """Numbered games go on from the furthest that any run got, finished or not."""
        if not isinstance(job, FirstGames):
            return job.snapshots
        earlier = [
            progress
            for (other, its_budget), run in self._runs.items()
            if isinstance(other, FirstGames)
            and (other.playable, its_budget) == (job.playable, budget)
            and (progress := run.latest)
            and progress.total.games <= job.games
        ]
        resume = max(earlier, key=lambda progress: progress.total.games, default=None)
        return partial(job.snapshots, resume=resume)

    def _drive(self, job: Job[Any], run: Run, start: _Start, resources: Resources) -> None:
        try:
            for snapshot in start(resources):
                run.latest = snapshot
                if run.stop.is_set:
                    raise StoppedError
            run.complete = True
        except Exception as error:  # Raised again for whoever is still waiting.
            run.error = error.with_traceback(None) if isinstance(error, _EXPECTED) else error
        finally:
            run.over.set()
        run.size += pickled_size((job, run.latest))  # A job may hold a whole log.
        with self._lock:
            self._trim()

    def _trim(self) -> None:
        excess = sum(run.size for run in self._runs.values()) - self._most_bytes
        for key, run in list(self._runs.items()):
            if not run.followers and (excess > 0 or run.has_failed):
                excess -= self._runs.pop(key).size
