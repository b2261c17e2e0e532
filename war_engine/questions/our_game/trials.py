"""Trying one set of settings after another, where each try decides the next."""

from dataclasses import replace

from war_engine.questions.house_rules.grids import Tallied
from war_engine.results.lineup import Entry
from war_engine.results.result import Result
from war_engine.running.runner import Resources
from war_engine.settings import Settings

_PARTS = 25  # A try may spend one part of the budget that is left.


class Trials:
    """A try that is past the budget gives None."""

    def __init__(self, resources: Resources, most_games: int) -> None:
        self._resources, self._left, self._most_games = resources, resources.budget, most_games
        self.refused = 0

    def search(self, settings: Settings, games: int) -> Result | None:
        """On other games than a check's, so that a lucky choice cannot pass its own check."""
        return self.check(replace(settings, seed=settings.seed ^ 1), games)

    def check(self, settings: Settings, games: int) -> Result | None:
        """On the games that every other page plays for these settings."""
        lineup = Tallied((Entry(0, settings, swaps_seats=False),))
        part = self._left and max(1, self._left // _PARTS)
        resources = replace(self._resources, budget=part)
        ((_, found),) = lineup.in_turn(min(games, self._most_games), resources)
        if self._left and part:
            self._left = max(0, self._left - (part if isinstance(found, str) else found.work))
        if isinstance(found, str):
            self.refused += 1
            return None
        return Result(settings, found.counts[0])
