"""Gets a server's kernel ready: a partial build for the first page, and then all the rest."""

import threading

from war_engine.game.rules import Rules
from war_engine.game.settings import Settings, make_settings
from war_engine.running.bridge.batches import play_batch
from war_engine.running.bridge.builds import compile_in_background
from war_engine.running.bridge.tracing import Tracer


def _play_a_game() -> None:
    """With a template and a last card that fights, so that its build serves most links."""
    play_batch(make_settings(Rules(short_war="last_card"), ["HL", "random"]), 0, 1)


def _use_every_entry() -> None:
    _play_a_game()
    Tracer.deal(Settings(), 0).skip_to(1)


def warm_up(before_any_visitor: bool = False) -> None:
    """With a visitor already there, their own page asks for the build that it needs."""
    compile_in_background(_use_every_entry)
    if before_any_visitor:
        threading.Thread(target=_play_a_game, daemon=True).start()
