"""Shares a server's cores among its visitors' runs: light work first, the rest in what is left."""

import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from typing import Any, TypeVar

from war_engine.dashboard.serving.line import RankedLine
from war_engine.running.stop import Stop, StoppedError
from war_engine.running.workers.pool import seconds_waited

Item = TypeVar("Item")

_LIGHT_SECONDS = 1.0
_LONG_SECONDS = 10.0  # Longer runs all count as this long, so that they take turns.
_LEASE_SECONDS = 0.5  # One game cannot be paused, and may take far longer than a chunk should.
_POLL_SECONDS = 0.1
_MOST_THREADS = 1024


def _lower_priority() -> None:
    if sys.platform == "linux":  # Elsewhere this would slow the whole process, not one thread.
        with suppress(OSError):
            os.nice(10)


class Scheduler:
    """`is_drawing` tells of other urgent work in the process, which long runs also give way to."""

    def __init__(self, cores: int, is_drawing: Callable[[], bool] = bool) -> None:
        # A spare place keeps the cores busy while a chunk waits for Python's lock.
        self.light = RankedLine(cores + 1, _LEASE_SECONDS)
        self.heavy = RankedLine(cores, _LEASE_SECONDS, lambda: self.light.is_busy or is_drawing())
        self.light_pool = ThreadPoolExecutor(_MOST_THREADS, "war-light")
        self.heavy_pool = ThreadPoolExecutor(_MOST_THREADS, "war-heavy", _lower_priority)
        self.arrivals = count()


class Lane:
    """One run's way to the cores. An extra is a run that no page's answer depends on."""

    def __init__(self, scheduler: Scheduler, is_extra: bool = False) -> None:
        self._scheduler, self._is_extra = scheduler, is_extra
        self._arrival = next(scheduler.arrivals)
        self._spent = 0.0

    def submit(
        self, expected: float, stop: Stop, function: Callable[..., Item], *arguments: Any
    ) -> Future[Item]:
        """function(*arguments, stop) in its turn. The whole run is `expected` to take seconds."""
        scheduler = self._scheduler
        size = _LONG_SECONDS if self._is_extra else min(expected, _LONG_SECONDS)
        if max(size, self._spent) < _LIGHT_SECONDS:
            # In order of arrival, so that one page is drawn while the next is counted.
            pool, line, rank = scheduler.light_pool, scheduler.light, float(self._arrival)
        else:
            pool, line, rank = scheduler.heavy_pool, scheduler.heavy, size + self._spent

        def in_turn() -> Item:
            with line.join(rank) as ticket:
                while not (stop.is_set or ticket.wait(_POLL_SECONDS)):
                    pass
                if stop.is_set:
                    raise StoppedError
                began = time.thread_time() + seconds_waited()
                try:
                    return function(*arguments, stop)
                finally:
                    self._spent += time.thread_time() + seconds_waited() - began

        return pool.submit(in_turn)
