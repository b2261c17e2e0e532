"""One game as plain text: a line for each round."""

from collections.abc import Iterator

from war_engine.game.cards import hand_text
from war_engine.game.events import PickedUp, RanOut, Round, Shuffled
from war_engine.game.words import counted
from war_engine.settings import Settings
from war_engine.single_game.game_log import laid_by_player, removed_text
from war_engine.single_game.replays import Game


def text_lines(game: Game) -> Iterator[str]:
    """The deal, a line for each round, and the result."""
    for player, hand in enumerate(game.hand_texts, start=1):
        yield f"Player {player} is dealt {hand}"
    yield "Top cards come first. Face-down cards are in brackets."
    for round in game:
        yield _round_line(round, game.settings)
    yield game.summary


def _round_line(round: Round, settings: Settings) -> str:
    numbered, parts = settings.deck.numbered, []
    for event in round.events:
        if isinstance(event, PickedUp):
            parts.append(f"P{event.player} picks up the side pile")
        elif isinstance(event, Shuffled):
            parts.append(f"P{event.player} shuffles to {hand_text(event.hand, numbered)}")
    laid = enumerate(laid_by_player(round, numbered), start=1)
    parts.append(", ".join(f"P{player} lays {cards}" for player, cards in laid if cards))
    parts.extend(f"P{player} forces a tie" for player in round.forced_by)
    if round.depth:
        parts.append(f"war with {counted(round.depth, 'tie')}")
    for event in round.events:
        if isinstance(event, RanOut):
            parts.extend(f"P{player} runs out" for player in event.players)
    if round.removed:
        parts.append(f"out of the game: {removed_text(round, numbered)}")
    took = round.took
    parts.append(f"P{took.player} takes {hand_text(took.cards, numbered)}" if took else "no taker")
    parts.append("piles " + " ".join(map(str, round.after.held)))
    if settings.rules.is_one_pass:
        parts.append("scores " + " ".join(str(len(pile)) for pile in round.after.side_piles))
    if settings.rules.removes_cards:
        parts.append(f"{round.after.gone} gone")
    return f"Round {round.number}: " + "; ".join(parts)
