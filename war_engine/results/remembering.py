"""Figures and sentences that are made once for all who look at the same result."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

Subject = TypeVar("Subject")
View = ParamSpec("View")
Made = TypeVar("Made")

_is_on = ContextVar("remembering", default=False)


class _ByIdentity:
    """A cache key for a result, which may hold arrays and so have no hash or equality."""

    def __init__(self, subject: object) -> None:
        self.subject = subject

    def __hash__(self) -> int:
        return id(self.subject)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByIdentity) and other.subject is self.subject


@lru_cache(maxsize=256)  # One cache for all functions, so that one number bounds the memory.
def _made(function: Callable[..., Any], key: _ByIdentity, /, *options: Any, **named: Any) -> Any:
    return function(key.subject, *options, **named)


@contextmanager
def remembering(is_on: bool = True) -> Iterator[None]:
    token = _is_on.set(is_on)
    try:
        yield
    finally:
        _is_on.reset(token)


def remembered(
    function: Callable[Concatenate[Subject, View], Made],
) -> Callable[Concatenate[Subject, View], Made]:
    """For a pure function of a result and hashable options. Callers must not change what it gives.

    It has no effect outside `remembering`, so library users always get an object of their own.
    """

    @wraps(function)
    def recall(subject: Subject, /, *options: View.args, **named: View.kwargs) -> Made:
        if _is_on.get():
            return _made(function, _ByIdentity(subject), *options, **named)  # type: ignore[arg-type]
        return function(subject, *options, **named)

    return recall
