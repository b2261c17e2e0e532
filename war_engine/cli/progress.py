"""A progress bar on standard error, for runs long enough to need one."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from war_engine.running.batches import is_compiled

Item = TypeVar("Item")

_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1
_WIDTH = 30


def with_progress(items: Iterable[Item], fraction: Callable[[Item], float]) -> Iterator[Item]:
    """Pass the items on. Only a terminal gets the bar."""
    if not sys.stderr.isatty():
        yield from items
        return
    show_at = time.monotonic() + _QUIET_SECONDS
    try:
        if not is_compiled():
            _show("Loading the engine (the first start compiles it)...")
        for item in items:
            if time.monotonic() >= show_at:
                done = min(1.0, fraction(item))
                _show(f"[{'#' * round(done * _WIDTH):.<{_WIDTH}}] {done:.0%}")
                show_at = time.monotonic() + _REDRAW_SECONDS
            yield item
    finally:
        _show("")


def _show(line: str) -> None:
    print(f"\r{line:<60}\r", end="", file=sys.stderr, flush=True)
