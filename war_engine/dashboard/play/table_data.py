"""What the Play table is sent. It holds no card that player 1 may not see, nor the game number."""

from typing import Any

from war_engine.dashboard.card_table.captions import Narrator
from war_engine.dashboard.card_table.frames import FrameMaker, banner
from war_engine.dashboard.play.hints import hint_text
from war_engine.single_game.played_game import PlayedGame


def play_data(game: PlayedGame) -> dict[str, Any]:
    """The frames of the latest move, and the pot if it waits for its order."""
    maker = FrameMaker(Narrator(game.settings, playing=True))
    start = game.latest[0].before if game.latest else game.tracer.position
    frames = [maker.opening(game.latest[0].number - 1 if game.latest else 0, start)]
    for round in game.latest:
        frames += maker.frames(round)
    pot = None
    if game.awaits_order:
        frames.pop()
        pot = maker.texts((laid.card for laid in game.latest[-1].to_take), in_view=True)
    if game.result:
        frames[-1]["caption"] += " " + maker.narrator.ended(game.result)
    hint, deck = game.hint(), game.settings.deck
    return {
        "table": maker.table(start),
        "frames": frames,
        "pot": pot,
        "hint": hint and {"order": hint.order, "text": hint_text(hint, deck)},
        "watcher": "an ace watcher" if deck.strongest == deck.ace else "a card watcher",
        "canUndo": game.was_finished,
        "banner": banner(game.result, maker.narrator) if game.result else "",
    }
