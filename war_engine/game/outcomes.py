"""The four ways a game can turn out, and the reasons for them."""

from collections.abc import Iterable
from enum import IntEnum, StrEnum


class Outcome(StrEnum):
    WIN = "win"
    DRAW = "draw"
    ENDLESS = "endless"
    UNFINISHED = "unfinished"


class Ending(IntEnum):
    """Why a game stopped."""

    ALL_CARDS = 0
    ENOUGH_WARS = 1
    MOST_CARDS = 2
    ALL_OUT = 3
    SHORT_OF_CARDS = 4
    EQUAL_PILES = 5
    REPEATED = 6
    ROUND_LIMIT = 7

    @property
    def outcome(self) -> Outcome:
        if self <= Ending.MOST_CARDS:
            return Outcome.WIN
        if self <= Ending.EQUAL_PILES:
            return Outcome.DRAW
        return Outcome.ENDLESS if self == Ending.REPEATED else Outcome.UNFINISHED


def games_with(outcome: Outcome, by_ending: Iterable[int]) -> int:
    counts = zip(Ending, by_ending, strict=True)
    return sum(int(games) for ending, games in counts if ending.outcome == outcome)
