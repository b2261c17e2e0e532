"""Running someone's code on a thread that can be given up if it loops, sleeps or waits."""

import ctypes
import io
import sys
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from queue import SimpleQueue
from typing import Any, NoReturn, TypeVar

Made = TypeVar("Made")

_TICK_SECONDS = 0.05
_GRACE_SECONDS = 0.2

_idle: list["_Worker"] = []
_waiting_for: list[Callable[[], str]] = []


class OutOfTimeError(Exception):
    pass


class _Interruption(BaseException):
    """Passes through `except Exception`."""


class _Parking(BaseException):
    """For a loop that catches everything: making the exception never returns."""

    def __init__(self) -> None:
        threading.Event().wait()


class WaitsForInputError(EOFError):
    pass


class _NoInput(io.TextIOBase):
    """A thread left reading the real input would abort Python as it exits."""

    def read(self, size: int | None = -1) -> NoReturn:
        raise WaitsForInputError("it waits for input")

    readline = read


class _Worker(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="war-function", daemon=True)
        self.tasks: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self.start()

    def run(self) -> None:
        try:
            for task, future in iter(self.tasks.get, None):
                try:
                    future.set_result(task())
                except BaseException as error:
                    future.set_exception(error)
        except _Interruption:
            pass

    def give_up(self) -> None:
        """A sleeping thread is left asleep. One that spins would slow every other."""
        self.tasks.put(None)
        for kind in _Interruption, _Parking:
            if self.is_alive():
                ident = ctypes.c_ulong(self.ident or 0)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(kind))
                self.join(_GRACE_SECONDS)


def waited_for() -> str:
    """What was going on when the process was interrupted, if it was someone's code."""
    return _waiting_for[-1]() if _waiting_for else ""


def within(
    seconds: float | None,
    task: Callable[[], Made],
    step: Callable[[], Hashable],
    doing: Callable[[], str],
) -> Made:
    """Raises OutOfTimeError if `step` gives the same for so long. It gives None between steps.

    Time is counted in ticks, so a computer that was asleep has used none.
    """
    if seconds is None or isinstance(threading.current_thread(), _Worker):
        return task()
    future: Future[Made] = Future()
    stdin, sys.stdin = sys.stdin, _NoInput()
    (worker := _idle.pop() if _idle else _Worker()).tasks.put((task, future))
    _waiting_for[:] = [doing]
    try:
        last, ticks = None, 0
        while wait([future], _TICK_SECONDS).not_done:
            last, before = step(), last
            ticks = ticks + 1 if last is not None and last == before else 0
            if ticks * _TICK_SECONDS >= seconds:
                late = OutOfTimeError(doing())
                worker.give_up()
                _waiting_for.clear()
                raise late
    finally:
        sys.stdin = stdin
    _waiting_for.clear()
    _idle.append(worker)
    return future.result()
