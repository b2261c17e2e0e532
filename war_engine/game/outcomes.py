"""The four ways a game can turn out."""

from enum import StrEnum


class Outcome(StrEnum):
    WIN = "win"
    DRAW = "draw"
    ENDLESS = "endless"
    UNFINISHED = "unfinished"


# Indexed by the kernel's ending code.
OUTCOME_OF_ENDING = (
    *[Outcome.WIN] * 3,
    *[Outcome.DRAW] * 3,
    Outcome.ENDLESS,
    Outcome.UNFINISHED,
)
