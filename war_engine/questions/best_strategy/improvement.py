"""Recipes against one opponent: how they do, and whether a small edit does better."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from war_engine.questions.best_strategy.edits import edits
from war_engine.questions.best_strategy.race import (
    FEWEST_GAMES,
    RACING_SHARE,
    Races,
    games_a_candidate,
)
from war_engine.results.lineup import Entry, Lineup, Scores
from war_engine.results.pairings import pair
from war_engine.results.sums import Side
from war_engine.running.bridge.batches import stream_key
from war_engine.running.runner import Resources, check_affordable, run
from war_engine.settings import Settings
from war_engine.strategies.strategy import Strategy

_LARGEST_FIELD = 128
_MOST_FRESH_DEALS = 50_000
_RACE_GAMES_A_FRESH_DEAL = 8


class Trial(Lineup):
    """Strategies against one opponent, by number, with how often each clause was used."""

    @classmethod
    def of(cls, *pairings: Settings) -> "Trial":
        numbered = enumerate(pairings)
        return cls(tuple(Entry(at, each, each.strategies[0].label) for at, each in numbered))

    def counted(self, entry: Entry, sides: Sequence[Side]) -> Any:
        return sum(side.batch.clause_uses[side.seat] for side in sides)


@dataclass(frozen=True)
class Attempt:
    """An improvement at one moment. `fresh` has the recipe and then `best`, once racing is over."""

    best: Strategy
    tried: int
    games_raced: int
    done: float  # the share of the job
    is_limited: bool  # whether a work limit made the race smaller
    fresh: Scores | None = None

    @property
    def is_better(self) -> bool:
        return self.fresh is not None and self.fresh.gaps[1, 0].low > 0


@dataclass(frozen=True)
class Improvement:
    """The job of racing a recipe's edits, then playing the best and the recipe on fresh deals."""

    pairing: Settings  # the recipe, then its opponent
    deals: int

    @classmethod
    def of(cls, pairing: Settings, games: int) -> "Improvement":
        """Its size follows the number of games that the visitor asked for, up to a point."""
        return cls(pairing, min(games, _MOST_FRESH_DEALS))

    def snapshots(self, resources: Resources) -> Iterator[Attempt]:
        recipe, opponent = self.pairing.strategies
        check_affordable(Trial.of(self.pairing, self.pairing), resources.share(1 - RACING_SHARE))
        wanted = max(FEWEST_GAMES, _RACE_GAMES_A_FRESH_DEAL * self.deals)
        bold, fine = (sorted(kind, key=self._random_rank) for kind in edits(recipe))
        races = Races(self.pairing, wanted, [recipe, *fine[:3]], resources)
        room = min(_LARGEST_FIELD, races.budget // games_a_candidate(_LARGEST_FIELD))
        field = {each.text: each for each in (bold + fine)[:room]}
        for placings in races.race(list(field.values()), races.budget):
            now = Attempt(
                best=field[placings.ranked[0]],
                tried=len(races.tried),
                games_raced=races.games,
                done=RACING_SHARE * races.games / races.budget,
                is_limited=races.budget < wanted or races.ran_out,
            )
            yield now
        trial = Trial.of(self.pairing, pair(self.pairing, now.best, opponent))
        for progress in run(trial, self.deals, resources.share(1 - RACING_SHARE)):
            measured = progress.total.games / progress.planned(self.deals)
            done = RACING_SHARE + (1 - RACING_SHARE) * measured
            yield replace(now, done=done, fresh=progress.total)

    def _random_rank(self, edit: Strategy) -> int:
        return stream_key(self.pairing.seed, *edit.text.encode())
