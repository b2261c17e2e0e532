"""Reading a log's `piles:` and `winner:` lines into games."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from war_engine.game.cards import Hand, card_words, hand_text, parse_hands
from war_engine.game.events import Position
from war_engine.game.rules import MAX_PLAYERS

_PILES = re.compile("piles:", re.IGNORECASE)
_WINNER = re.compile(r"(?<!round )winner:\s*([0-9]{1,3}|none|draw)\W*$", re.IGNORECASE)
_SCORE = re.compile(r"score\W*([0-9]{1,6})\W*$", re.IGNORECASE)
_WINNINGS = re.compile(r"piles:.*(\+|score)", re.IGNORECASE)
CONTAINER = re.compile(r"\b(deque|list|array|queue)(?=[(\[])", re.IGNORECASE)  # as in deque([2])


class Piles(NamedTuple):
    """One player's cards."""

    hand: Hand
    won: Hand = ()
    score: int | None = None


class PilesLine(NamedTuple):
    number: int
    piles: tuple[Piles, ...]

    def turned_over(self) -> "PilesLine":
        turned = (Piles(hand[::-1], won[::-1], score) for hand, won, score in self.piles)
        return PilesLine(self.number, tuple(turned))


class LoggedGame(NamedTuple):
    lines: list[PilesLine]
    winner: int | None = None  # 0 for nobody, and None if the log does not say
    winner_line: int = 0


class PilesLog(NamedTuple):
    games: list[LoggedGame]
    unended: int  # the last line's number, if it may have been cut off
    shows_winnings: bool  # as won piles or scores


def has_piles(text: str) -> bool:
    return bool(_PILES.search(text))


def piles_of(position: Position) -> tuple[Piles, ...]:
    return tuple(map(Piles, position.hands, position.side_piles))


def piles_text(piles: tuple[Piles, ...], numbered: bool, has_won_piles: bool = False) -> str:
    """As a program prints them after `piles:`."""
    return " | ".join(
        hand_text(hand, numbered)
        + f" + {hand_text(won, numbered)}".rstrip() * bool(won or has_won_piles)
        + f" score {score}" * (score is not None)
        for hand, won, score in piles
    )


def read_piles(text: str) -> PilesLog:
    games, lines = list[LoggedGame](), list[PilesLine]()
    rows = text.splitlines()
    unended = 0 if text.rstrip(" ").endswith(("\r", "\n")) else len(rows)
    for number, row in enumerate(rows, start=1):
        if found := _PILES.search(row):
            try:
                line = _read_line(number, row[found.end() :], lines)
            except ValueError:
                if number == unended and lines:
                    break
                raise
            # A program may name the winner first, and then print the piles as they ended.
            is_late = games and not lines and not all(each.hand for each in line.piles)
            (games[-1].lines if is_late else lines).append(line)
        elif lines and (found := _WINNER.search(row)):
            games.append(LoggedGame(lines, int(found[1]) if found[1].isdigit() else 0, number))
            lines = []
    shows_winnings = bool(_WINNINGS.search(text))
    is_closed = text.rstrip().endswith(tuple("])}")) and not shows_winnings
    return PilesLog(
        games + [LoggedGame(lines)] * bool(lines), 0 if is_closed else unended, shows_winnings
    )


def _read_line(number: int, text: str, earlier: list[PilesLine]) -> PilesLine:
    parts = CONTAINER.sub("", text).split("|")
    players = len(earlier[0].piles) if earlier else min(max(len(parts), 2), MAX_PLAYERS)
    if len(parts) != players:
        raise ValueError(f"line {number:,} must have {players} players' cards, with | between them")
    piles = []
    for seat, part in enumerate(parts, start=1):
        score = _SCORE.search(part)
        hand, _, won = part[: score.start() if score else None].partition("+")
        whose = f"line {number:,}, player {seat}"
        piles.append(Piles(_cards(hand, whose), _cards(won, whose), score and int(score[1])))
    if not earlier:  # Only the whole deal shows a 1 beside face cards, or too many cards.
        bare = (_SCORE.sub("", part).replace("+", " ") for part in parts)
        parse_hands([(f"line {number:,}", " ".join(bare))])
    return PilesLine(number, tuple(piles))


def _cards(text: str, whose: str) -> Hand:
    with suppress(ValueError):  # Mostly each word is a card, and a log repeats the same few.
        return tuple([card for word in text.split() for card in _read(word, "")])
    return _read(text, whose)


@lru_cache(maxsize=2048)
def _read(text: str, whose: str) -> Hand:
    return parse_hands([(whose, text)])[0] if card_words(text) else ()
