"""Runs that visitors share. A run goes on while anyone watches it, and its result is kept."""

import pickle
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from war_engine.running.batches import Stop, StoppedError

Produce = Callable[[Stop], Iterable[Any]]

# Objects take more room than their pickles, which matters most for the smallest.
_OVERHEAD_BYTES = 16_000


class Run:
    def __init__(self) -> None:
        self.latest: Any = None
        self.error: Exception | None = None
        self.over = threading.Event()
        self.complete = False
        self.stop = Stop()
        self.watchers = 0
        self.size = _OVERHEAD_BYTES


class Store:
    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._lock = threading.Lock()
        self._runs: OrderedDict[Hashable, Run] = OrderedDict()

    @contextmanager
    def watch(self, key: Hashable, produce: Produce) -> Iterator[Run]:
        """Join the run with this key, or start it. The last watcher to leave stops it."""
        with self._lock:
            run = self._runs.get(key)
            if run is None or (run.stop.is_set and not run.complete):
                run = self._runs[key] = Run()
                threading.Thread(target=self._drive, args=(run, produce), daemon=True).start()
            self._runs.move_to_end(key)
            run.watchers += 1
        try:
            yield run
        finally:
            with self._lock:
                run.watchers -= 1
                if not run.watchers:
                    run.stop.set()
                self._trim()

    def snapshots(self) -> list[tuple[Any, Any]]:
        """The key and latest result of every run, finished or not."""
        with self._lock:
            return [(key, run.latest) for key, run in self._runs.items() if run.latest is not None]

    def _drive(self, run: Run, produce: Produce) -> None:
        try:
            for snapshot in produce(run.stop):
                run.latest = snapshot
                if run.stop.is_set:
                    raise StoppedError
            run.complete = True
        except Exception as error:  # Raised again for whoever is still watching.
            run.error = error.with_traceback(None) if isinstance(error, StoppedError) else error
        finally:
            run.over.set()
        run.size += len(pickle.dumps(run.latest))
        with self._lock:
            self._trim()

    def _trim(self) -> None:
        excess = sum(run.size for run in self._runs.values()) - self._most_bytes
        for key, run in list(self._runs.items()):
            if excess <= 0:
                break
            if not run.watchers:
                excess -= self._runs.pop(key).size
