"""Gives tasks to workers, watches them, and kills one that passes a limit."""

import os
import pickle
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import RawArray, current_process
from multiprocessing.reduction import ForkingPickler
from pathlib import Path
from queue import Empty, LifoQueue
from typing import Any, TypeVar

import psutil
from loky.backend import get_context
from loky.backend.utils import kill_process_tree

from war_engine.kernel.whole_game import EFFORT, STOP
from war_engine.running.stop import StoppedError
from war_engine.running.workers import inside
from war_engine.strategies.functions import Limits

Reply = TypeVar("Reply")
Doing = Callable[[Any], str]  # in words, from a worker's board

_TICK_SECONDS = 0.05
_TICKS_TO_STOP = 6  # A batch usually ends sooner, which saves starting another worker.

_STARTER = ThreadPoolExecutor(1, "war-starter")  # On Linux a worker ends with this thread.
_busy: dict["_Process", Doing] = {}
_waited = threading.local()


class KilledError(ValueError):
    def __init__(self, fault: str, board: Any, is_late: bool = False) -> None:
        super().__init__(fault)
        self.board, self.is_late = list(board), is_late


class _SharedBoard:
    """Only multiprocessing's own pickler can hand shared memory to a process that is starting."""

    def __init__(self) -> None:
        self.array = RawArray("q", inside.BOARD_SIZE)

    def __reduce__(self) -> tuple[Any, ...]:
        return pickle.loads, (bytes(ForkingPickler.dumps(self.array)),)


class _Process:
    def __init__(self) -> None:
        context = get_context("loky")  # Unlike Python's own, it does not run __main__ again.
        board, (self.pipe, theirs) = _SharedBoard(), context.Pipe()
        self.board = memoryview(board.array).cast("B").cast("q")
        self.process = context.Process(
            target=inside.serve,
            args=(theirs, board, os.getpid()),
            daemon=True,
            env={"OPENBLAS_NUM_THREADS": "1"},  # Each thread's buffers would count as memory.
        )
        current_process().daemon = False  # Or a Dask worker could have no children.
        _STARTER.submit(self.process.start).result()
        theirs.close()

    def ask(self, task: object, limits: Limits, meter: Any) -> Any:
        """Time is counted in ticks, so a computer that was asleep has used none."""
        board = self.board
        ticks = stopping = step = board[STOP] = board[EFFORT] = board[inside.STEP] = 0
        with suppress(EOFError, OSError, psutil.Error):  # It has ended.
            self.pipe.send(task)
            while self._growth() <= limits.megabytes * 2**20:
                has_replied = self.pipe.poll(_TICK_SECONDS)
                board[STOP], meter[EFFORT] = meter[STOP], board[EFFORT]
                if has_replied:
                    return self.pipe.recv()
                if (stopping := stopping + meter[STOP]) > _TICKS_TO_STOP:
                    raise StoppedError
                ticks, step = (ticks + 1) * (step == board[inside.STEP]), board[inside.STEP]
                turns = board[inside.TURNS]
                if 0 < (seconds := turns * (limits.call or 0)) <= ticks * _TICK_SECONDS:
                    late = "did not answer within" if turns == 1 else "was still running after"
                    unit = "second" + "s" * (seconds != 1)
                    raise KilledError(f"it {late} {seconds:g} {unit} (--time-limit)", board, True)
            board[inside.IS_FULL] = True
        if board[inside.IS_FULL]:
            raise KilledError(f"it needs over {limits.megabytes:,} MB (--memory-limit)", board)
        raise KilledError("it ended or crashed its process", board)

    def _growth(self) -> int:
        before = sys.platform != "linux" and self.board[inside.OWN_BYTES]  # See `inside.load`.
        return before and psutil.Process(self.process.pid).memory_info().rss - before

    def kill(self) -> None:
        if _busy.pop(self, None) and self.process.is_alive():
            kill_process_tree(self.process)


class Pool:
    """Workers start when first needed, and end when they have been idle for a while."""

    def __init__(self, size: int) -> None:
        self._idle: LifoQueue[_Process | None] = LifoQueue()
        for _ in range(size):
            self._idle.put(None)

    def call(
        self, task: Callable[[], Reply], limits: Limits, doing: Doing, meter: Any = None
    ) -> Reply:
        meter = [0, 0] if meter is None else meter
        used, began, rested = self._take(meter), time.monotonic(), None
        try:
            while not rested:
                _busy[worker := used or _Process()] = doing
                try:
                    reply, rested = worker.ask((Path.cwd(), task), limits, meter), worker
                except Exception as error:  # Ctrl-C leaves it to `kill_busy_workers`.
                    worker.kill()
                    if not (used and isinstance(error, KilledError)) or error.is_late:
                        raise
                    used = None  # It may have retired, or other entries may have filled it.
            _busy.pop(rested, None)
        finally:
            self._idle.put(rested)
            _waited.seconds = seconds_waited() + time.monotonic() - began
        if isinstance(reply, Exception):
            raise reply
        return reply

    def _take(self, meter: Any) -> _Process | None:
        while not meter[STOP]:
            with suppress(Empty):
                return self._idle.get(timeout=_TICK_SECONDS)
        raise StoppedError


def seconds_waited() -> float:
    """For workers, by this thread. Its own processor time leaves that out."""
    return getattr(_waited, "seconds", 0.0)


def kill_busy_workers() -> str:
    """For a command that is about to end. Returns what one of them was doing, if anything."""
    _STARTER.shutdown(wait=False)
    busy = _busy.copy()
    doing = [words(worker.board) for worker, words in busy.items() if worker.board[inside.STEP]]
    for worker in busy:
        worker.kill()
    return next(iter(doing), "")
