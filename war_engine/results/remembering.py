"""Figures and sentences that are made once for all who look at the same result."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

Subject = TypeVar("Subject")
View = ParamSpec("View")
Made = TypeVar("Made")


class Memory:
    """The most recently used of what `remembered` functions made."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._lock = threading.Lock()
        self._made: OrderedDict[Hashable, tuple[object, Any]] = OrderedDict()

    def recall(self, subject: object, view: Hashable, make: Callable[[], Made]) -> Made:
        key = id(subject), view
        with self._lock:
            if key in self._made:
                self._made.move_to_end(key)
                return self._made[key][1]
        made = make()
        with self._lock:
            self._made[key] = subject, made  # Holding the subject keeps its id from being reused.
            if len(self._made) > self._most:
                self._made.popitem(last=False)
        return made


_memory: ContextVar[Memory | None] = ContextVar("memory", default=None)


@contextmanager
def remembering(memory: Memory | None) -> Iterator[None]:
    token = _memory.set(memory)
    try:
        yield
    finally:
        _memory.reset(token)


def remembered(
    function: Callable[Concatenate[Subject, View], Made],
) -> Callable[Concatenate[Subject, View], Made]:
    """For a pure function of a result and hashable options. Callers must not change what it gives.

    It has no effect outside `remembering`, so library users always get an object of their own.
    """

    @wraps(function)
    def recall(subject: Subject, /, *options: View.args, **named: View.kwargs) -> Made:
        if (memory := _memory.get()) is None:
            return function(subject, *options, **named)
        view = function, options, tuple(named.items())
        return memory.recall(subject, view, lambda: function(subject, *options, **named))

    return recall
