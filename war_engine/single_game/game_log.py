"""A round written down: as an entry of the JSON log, and as a row of a table."""

from collections.abc import Sequence
from typing import Any

from war_engine.game.cards import card_text, hand_text
from war_engine.game.events import PickedUp, Position, Round, Shuffled
from war_engine.game.rules import Rules, WarCard, Winnings


def laid_by_player(round: Round, numbered: bool) -> list[str]:
    """A face-down card is written in brackets."""
    laid: list[list[str]] = [[] for _ in round.after.hands]
    for play in round.plays:
        for player, card, is_face_up in play.cards:
            text = card_text(card, numbered)
            laid[player - 1].append(text if is_face_up else f"({text})")
    return [" ".join(cards) for cards in laid]


def removed_text(round: Round, numbered: bool) -> str:
    """The cards that left the game, in seat order."""
    cards = sorted(round.removed.cards, key=lambda laid: laid.player) if round.removed else []
    return hand_text(tuple(laid.card for laid in cards), numbered)


def log_entry(round: Round, numbered: bool) -> dict[str, Any]:
    """Keys with nothing to say are left out, to keep long games small."""
    took = round.took
    extras = {
        "ties": round.depth,
        "picked_up": [event.player for event in round.events if isinstance(event, PickedUp)],
        "shuffled": [event.player for event in round.events if isinstance(event, Shuffled)],
        "forced": round.forced_by,
        "removed": removed_text(round, numbered),
    }
    return {
        "round": round.number,
        "laid": laid_by_player(round, numbered),
        "taker": took.player if took else None,
        "order": hand_text(took.cards, numbered) if took else "",
        "held": round.after.held,
    } | {key: value for key, value in extras.items() if value}


def rule_columns(rules: Rules) -> list[str]:
    """The columns that only some rules need."""
    needed = {"forced": rules.war_card != WarCard.NONE, "removed": rules.removes_cards}
    return [name for name, is_needed in needed.items() if is_needed]


def pile_columns(rules: Rules) -> list[str]:
    kinds = ("pile",) if rules.winnings == Winnings.UNDER else ("pile", "side")
    return [f"p{seat + 1}_{kind}" for kind in kinds for seat in range(rules.players)]


def pile_cells(position: Position, numbered: bool) -> dict[str, str]:
    return {
        f"p{player}_{kind}": hand_text(pile, numbered)
        for kind, piles in (("pile", position.hands), ("side", position.side_piles))
        for player, pile in enumerate(piles, start=1)
    }


def log_columns(players: int, extras: Sequence[str] = ()) -> list[str]:
    laid, held = ([f"p{seat + 1}_{name}" for seat in range(players)] for name in ("laid", "held"))
    return ["round", *laid, "plays", "ties", "taker", "order", *held, *extras]


def log_row(round: Round, numbered: bool, extras: Sequence[str] = ()) -> list[Any]:
    entry = log_entry(round, numbered)
    middle = len(round.plays), round.depth, entry["taker"], entry["order"]
    cells = {"forced": " ".join(map(str, round.forced_by)), "removed": entry.get("removed", "")}
    if not cells.keys() >= set(extras):
        cells |= pile_cells(round.after, numbered)
    return [round.number, *entry["laid"], *middle, *entry["held"], *map(cells.get, extras)]
