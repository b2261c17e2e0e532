"""The switch that ends batches, and the count of the work that they have done."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from war_engine.kernel.whole_game import EFFORT, STOP


class StoppedError(Exception):
    """The work was abandoned on request."""


class Stop:
    """A switch that ends running batches, even in the middle of a game."""

    def __init__(self, whole: "Stop | None" = None) -> None:
        self._whole: Stop = whole or self
        self._lock: threading.Lock = whole._lock if whole else threading.Lock()
        self._switches: tuple[Stop, ...] = (self,)  # this one, and those that set it too
        self._running: dict[int, tuple[NDArray[np.int64], int, Stop]] = {}
        self._finished_work = 0
        self._is_set = False

    @property
    def is_set(self) -> bool:
        return any(switch._is_set for switch in self._switches)

    def set(self) -> None:
        with self._lock:
            self._is_set = True
            for meter, _, switch in self._whole._running.values():
                meter[STOP] = switch.is_set

    def part(self) -> "Stop":
        """A switch that this one sets too, but which can be set alone."""
        part = Stop(self._whole)
        part._switches += self._switches
        return part

    @property
    def work(self) -> int:
        """Of the whole and all its parts, with that of abandoned and unfinished batches."""
        with self._lock:
            running = self._whole._running.values()
            unfinished = sum(int(meter[EFFORT]) * a_play for meter, a_play, _ in running)
            return self._whole._finished_work + unfinished

    @contextmanager
    def meter(self, a_play: int = 0, dealing: int = 0) -> Iterator[NDArray[np.int64]]:
        """Around one batch, given the work of a play and of all its deals."""
        meter = np.zeros(2, np.int64)
        with self._lock:
            meter[STOP] = self.is_set
            self._whole._running[id(meter)] = meter, a_play, self
        try:
            yield meter
        finally:
            with self._lock:
                del self._whole._running[id(meter)]
                self._whole._finished_work += int(meter[EFFORT]) * a_play + dealing
        if meter[STOP]:
            raise StoppedError
