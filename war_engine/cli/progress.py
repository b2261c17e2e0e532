"""A progress bar on standard error, for runs long enough to need one."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

from tqdm import tqdm

from war_engine.running.bridge.builds import is_compiled

Item = TypeVar("Item")

_QUIET_SECONDS = 0.5
_LOADING = "Loading the engine (the first start compiles it)..."
_BAR = "{percentage:3.0f}%|{bar}| {remaining} left"


def with_progress(items: Iterable[Item], fraction: Callable[[Item], float]) -> Iterator[Item]:
    """Pass the items on. Only a terminal gets the bar, which is what `disable=None` means."""
    items = iter(items)
    if not is_compiled():
        with tqdm(bar_format=_LOADING, disable=None, leave=False):
            yield from islice(items, 1)
    with tqdm(total=1, bar_format=_BAR, delay=_QUIET_SECONDS, disable=None, leave=False) as bar:
        for item in items:
            bar.update(min(1.0, fraction(item)) - bar.n)
            yield item
