"""Which build of the kernel plays: the whole one, or a partial one until that has been compiled.

A partial build holds only what its games need, and no fast path. Its games are the same.
"""

import sys
import threading
import time
from collections.abc import Callable, Iterable
from typing import Any, ClassVar

from war_engine.kernel import entries
from war_engine.kernel.jit import NEEDS, partial_build

# Compiling slows every page, so it waits for a lull in the first visitors' games, or this long.
_LULL_SECONDS, _LONGEST_WAIT_SECONDS = 3, 10
# In a traced game, a person may shuffle.
TRACED = "tracing", "shufflers"

_saved: set[Any] = set()


class _Partials:
    """Partial builds play only while a thread is seeing to the whole build."""

    compiler: threading.Thread | None = None
    last_used = 0.0
    made: ClassVar[dict[tuple[Any, frozenset[str]], Any]] = {}  # by entry and needs


def build_for(entry: Any, setup: Any, needs: Iterable[str] = ()) -> Any:
    """What to call in place of this entry, for games with this setup and these further needs."""
    is_compiling = _Partials.compiler not in (None, threading.current_thread())
    if not is_compiling or entry.signatures or entry._cache.is_saved:
        return entry
    in_setup = {need for need in NEEDS if need in setup.dtype.names and setup[need]}
    wanted = frozenset({*in_setup, *needs, *(TRACED if setup["askers"] else ())})
    _Partials.last_used = time.monotonic()
    for (its_entry, its_needs), made in _Partials.made.copy().items():
        if its_entry is entry and wanted <= its_needs:
            return made
    return _Partials.made.setdefault((entry, wanted), partial_build(entry, wanted))


def is_saved(entry: Any) -> bool:
    """Whether another process could load its whole build. A yes is kept, since looking is slow."""
    if entry not in _saved and entry._cache.is_saved:
        _saved.add(entry)
    return entry in _saved


def is_compiled() -> bool:
    """Whether this process has played, so that compiling or loading the kernel is behind it."""
    builds: list[Any] = [entries.play_games, *_Partials.made.copy().values()]
    return any(build.signatures for build in builds)


def compile_in_background(use_every_entry: Callable[[], object]) -> None:
    def compile_in_a_lull() -> None:
        while not is_compiled():
            time.sleep(0.2)
        latest = time.monotonic() + _LONGEST_WAIT_SECONDS
        _Partials.last_used = time.monotonic()
        while time.monotonic() < min(latest, _Partials.last_used + _LULL_SECONDS):
            time.sleep(0.2)
            if not all(each.signatures for each in _Partials.made.copy().values()):
                _Partials.last_used = time.monotonic()  # Someone is waiting for one.
        usual = sys.getswitchinterval()
        # Otherwise a page waits 5 ms for the compiler after each file or socket that it touches.
        sys.setswitchinterval(usual / 20)
        try:
            use_every_entry()
        finally:
            sys.setswitchinterval(usual)

    if _Partials.compiler is None:
        _Partials.compiler = threading.Thread(target=compile_in_a_lull, daemon=True)
        _Partials.compiler.start()
