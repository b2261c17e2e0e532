"""A line of threads for a few places, served by rank."""

import threading
import time
from collections.abc import Callable
from math import inf
from typing import Self


class RankedLine:
    """A place held for longer than `lease` seconds stops counting, so nobody blocks the rest.

    While `gives_way()` is true, one ticket is called in each lease: the line slows but never stops.
    """

    def __init__(
        self, places: int, lease: float = inf, gives_way: Callable[[], bool] = bool
    ) -> None:
        self._places, self._lease, self._gives_way = places, lease, gives_way
        self._lock = threading.Lock()
        self._waiting: list[Ticket] = []
        self._called_at: dict[Ticket, float] = {}
        self._last_call = -inf

    @property
    def is_busy(self) -> bool:
        with self._lock:
            return bool(self._waiting or self._taken())

    def join(self, rank: float = 0) -> "Ticket":
        """The lowest rank goes first, and the earliest among equals."""
        ticket = Ticket(self, rank)
        with self._lock:
            self._waiting.append(ticket)
            self._waiting.sort(key=lambda each: each.rank)
        self.advance()
        return ticket

    def ahead_of(self, ticket: "Ticket") -> int:
        with self._lock:
            return self._waiting.index(ticket) if ticket in self._waiting else 0

    def remove(self, ticket: "Ticket") -> None:
        with self._lock:
            self._called_at.pop(ticket, None)
            if ticket in self._waiting:
                self._waiting.remove(ticket)
        self.advance()

    def advance(self) -> None:
        gives_way = self._gives_way()
        with self._lock:
            while self._waiting and self._taken() < self._places:
                now = time.monotonic()
                if gives_way and now - self._last_call < self._lease:
                    return
                ticket = self._waiting.pop(0)
                self._called_at[ticket] = self._last_call = now
                ticket.called.set()

    def _taken(self) -> int:
        since = time.monotonic() - self._lease
        return sum(called > since for called in self._called_at.values())


class Ticket:
    """Leaving its `with` block gives up the place, or the wait for one."""

    def __init__(self, line: RankedLine, rank: float) -> None:
        self._line, self.rank = line, rank
        self.called = threading.Event()

    def wait(self, seconds: float) -> bool:
        if not self.called.wait(seconds):
            self._line.advance()  # A lease may have run out.
        return self.called.is_set()

    def leave(self) -> None:
        self._line.remove(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.leave()
