"""Hands as they stand in a file, and the players that their labels name."""

import re
import unicodedata
from typing import NamedTuple

from war_engine.game.options import quoted

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
PLAYER = re.compile(
    r"(?:player|hand|deck|pile|seat|spieler|joueur|jugador|p)[ _#-]{0,3}"
    rf"([0-9]{{1,3}}|{'|'.join(_NUMBERS)})(?![^\W_])(?:['’]s)?(?:[ _](?:hand|cards|deck))?",
    re.IGNORECASE,
)


_DECK = re.compile(r"\b(deck|pack|\w*shuffl\w+|mixed|before|after)\b", re.IGNORECASE)
_OWNED = re.compile(r"['’]s\b|\b(hands|players?|deals?|my|your)\b", re.IGNORECASE)


def names_a_deck(label: str) -> bool:
    """'Shuffled deck' does, and "Ann's deck" or 'Deck 2' is a hand."""
    return bool(_DECK.search(label)) and not (_OWNED.search(label) or PLAYER.search(label))


class Written(NamedTuple):
    label: str
    text: str
    where: str
    game: int = 0  # where the file itself marks off its games


def joined(label: str, lines: list[tuple[int, str]]) -> Written:
    first, last = lines[0][0], lines[-1][0]
    where = f"line {first}" if first == last else f"lines {first}–{last}"
    return Written(label, " ".join(text for _, text in lines), where)


def player_key(label: str) -> str:
    """The same for 'Zoë' and 'zoe ', or for 'P1' and 'Player 1'."""
    number = player_number(label)
    if number is not None and (label.isdigit() or PLAYER.fullmatch(label)):
        return str(number)
    return (
        "".join(filter(str.isalnum, unicodedata.normalize("NFKD", label[:99].casefold()))) or label
    )


def in_seat_order(hands: list[Written]) -> list[Written]:
    """Hands labelled with player numbers go by those numbers; others go as they were written."""
    keys = [player_key(hand.label) for hand in hands]
    for at, hand in enumerate(hands):
        if hand.label and keys[at] in keys[:at]:
            raise ValueError(f"{hand.where}: {quoted(hand.label)} has a hand already")
    numbers = [number for hand in hands if (number := player_number(hand.label)) is not None]
    if len(numbers) < len(hands):
        for seat, hand in enumerate(hands, start=1):
            if player_number(hand.label) not in (None, seat):
                raise ValueError(
                    f"{hand.where}: {quoted(hand.label)} is hand {seat}: number every hand or none"
                )
        return hands
    lowest = min(1, *numbers)
    for at, (hand, number) in enumerate(zip(hands, numbers, strict=True)):
        if number in numbers[:at]:
            raise ValueError(f"{hand.where}: {quoted(hand.label)} has a hand already")
        if number >= lowest + len(hands):
            raise ValueError(
                f"{hand.where}: {quoted(hand.label)} is one of only {len(hands)} hands: number the "
                "players from 1 without gaps"
            )
    return [hand for _, hand in sorted(zip(numbers, hands, strict=True))]


def player_number(label: str) -> int | None:
    match = PLAYER.search(label)
    number = match[1].lower() if match else label
    if number in _NUMBERS:
        return _NUMBERS.index(number)
    return int(number) if re.fullmatch("[0-9]{1,3}", number) else None
