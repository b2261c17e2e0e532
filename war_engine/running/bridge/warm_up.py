"""Gets a server's kernel ready: a partial build for the first page, and then all the rest.

What a compiler holds is freed only when its process ends, so children compile the whole build.
"""

import gc
import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from war_engine.game.rules import Rules
from war_engine.kernel import cache, entries
from war_engine.running import allocator
from war_engine.running.bridge.batches import play_batch
from war_engine.running.bridge.builds import compile_in_background
from war_engine.running.bridge.tracing import Tracer
from war_engine.settings import Settings, make_settings


def _play_a_game() -> None:
    """With a template and a last card that fights, so that its build serves most links."""
    play_batch(make_settings(Rules(short_war="last_card"), ["HL", "random"]), 0, 1)


def _trace_a_round() -> None:
    Tracer.deal(Settings(), 0).skip_to(1)


_USES = {"play_games": _play_a_game, "trace_rounds": _trace_a_round}


def _compile_in_a_child(name: str) -> None:
    home = Path(__file__).parents[3]  # A host may run us from a clone, not installed.
    command = [sys.executable, "-m", __name__, name]
    with subprocess.Popen(command, cwd=home, stdin=subprocess.PIPE) as child:
        child.wait()


def _end_with_the_parent() -> None:
    """The system closes the parent's end of our standard input, however the parent ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _use_every_entry() -> None:
    allocator.keep_giving_back_free_memory()  # Not sooner: it would slow the first chart.
    for name, use in _USES.items():
        gc.collect()  # of what partial builds left
        if cache.FOLDER and not getattr(entries, name)._cache.is_saved:
            with suppress(OSError):  # If the child saves nothing, `use` compiles it here.
                _compile_in_a_child(name)
        use()


def warm_up(before_any_visitor: bool = False) -> None:
    """With a visitor already there, their own page asks for the build that it needs."""
    allocator.share_one_heap()
    compile_in_background(_use_every_entry)
    if before_any_visitor:
        threading.Thread(target=_play_a_game, daemon=True).start()


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):  # Ctrl-C reaches a server's children too.
        threading.Thread(target=_end_with_the_parent, daemon=True).start()
        allocator.keep_giving_back_free_memory()
        _USES[sys.argv[1]]()
