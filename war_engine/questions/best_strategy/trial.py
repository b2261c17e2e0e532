"""How a recipe does against one opponent."""

from collections.abc import Sequence
from typing import Any

from war_engine.results.lineup import Entry, Lineup
from war_engine.results.sums import Side
from war_engine.settings import Settings


class Trial(Lineup):
    """Strategies against one opponent, by number, with how often each clause was used."""

    @classmethod
    def of(cls, *pairings: Settings) -> "Trial":
        numbered = enumerate(pairings)
        return cls(tuple(Entry(at, each, each.strategies[0].label) for at, each in numbered))

    def counted(self, entry: Entry, sides: Sequence[Side]) -> Any:
        return sum(side.batch.clause_uses[side.seat] for side in sides)
