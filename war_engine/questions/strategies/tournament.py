"""Strategies compared: against one opponent, and all against all."""

import warnings
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import Any, Unpack

import pandas as pd

from war_engine.game.rules import Rules
from war_engine.questions.strategies.duels import DuelResult, Duels
from war_engine.questions.strategies.league import League, LeagueResult
from war_engine.results.entrants import key_of, read_entrants, with_unique_text
from war_engine.results.lineup import Entry, earliest_failure
from war_engine.results.pairings import check_two_players, pair
from war_engine.results.presented import Presented
from war_engine.running.bridge.functions import FunctionError
from war_engine.running.runner import Resources, last, run
from war_engine.running.stop import Stop
from war_engine.settings import (
    GAMES,
    SEED,
    DealArguments,
    Settings,
    lists_deal_arguments,
    make_settings,
)
from war_engine.strategies.reading import read_strategy
from war_engine.strategies.strategy import AnyStrategy, Strategy

MOST = 12
DEFAULT_STRATEGIES = ("counter", "HHL", "mine_first", "high_first", "random", "low_first")
DEALS = replace(
    GAMES, help="Each pairing plays this many deals, once from each seat.", default=10_000
)


def read_selection(strategies: object) -> tuple[Strategy, ...]:
    """The entrants on a page, which has room for only a few."""
    return read_entrants(strategies, MOST)


def against(base: Settings, strategies: object, opponent: AnyStrategy) -> Duels:
    """Each strategy against one opponent, under these settings' rules, deal and seed."""
    check_two_players(base, "a comparison")
    chosen = read_entrants(strategies)
    rival = with_unique_text(read_strategy(opponent), chosen)
    entries = (Entry(key_of(each), pair(base, each, rival), each.label) for each in chosen)
    return Duels(tuple(entries), chosen)


@dataclass(frozen=True, eq=False)
class Comparison(Presented):
    """Two views of the same deals. Each has `ranking()` and `differences()`."""

    against: DuelResult
    league: LeagueResult

    def __add__(self, other: "Comparison") -> "Comparison":
        return Comparison(self.against + other.against, self.league + other.league)

    @property
    def games(self) -> int:
        """The deals, which is the games that each pairing played from each seat."""
        return self.against.games

    @property
    def work(self) -> int:
        return self.against.work + self.league.work

    def failures(self) -> pd.DataFrame:
        """A row for each entrant that was withdrawn."""
        return self.league.failures()

    def to_dict(self) -> dict[str, Any]:
        return {
            "strategies": self.against.names,
            "opponent": self.against.opponent,
            "games": self.games,
            "failures": [failure._asdict() for failure in self.league.job.failures],
            "against": self.against.to_dict(),
            "league": self.league.to_dict(),
        }


@dataclass(frozen=True)
class Tournament:
    """What `runner.run` plays in chunks."""

    duels: Duels
    league: League

    @classmethod
    def of(cls, base: Settings, strategies: object, opponent: AnyStrategy) -> "Tournament":
        chosen = read_entrants(strategies)
        return cls(against(base, chosen, opponent), League.of(base, chosen))

    @property
    def worst_work(self) -> int:
        return self.duels.worst_work + self.league.worst_work

    @property
    def pairings(self) -> list[Settings]:
        return self.duels.pairings + self.league.pairings

    def without(self, error: FunctionError) -> "Tournament":
        return Tournament(self.duels.without(error), self.league.without(error))

    def play(self, first: int, count: int, stop: Stop | None) -> Comparison:
        try:
            duels = self.duels.play(first, count, stop)
        except FunctionError as failure:
            earliest = earliest_failure(failure, self.league.entries, first, stop)
            raise earliest from earliest.__cause__
        return Comparison(duels, self.league.play(first, count, stop))


@lists_deal_arguments
def compare(
    rules: Rules | None = None,
    strategies: Sequence[AnyStrategy] | Mapping[str, AnyStrategy] = DEFAULT_STRATEGIES,
    *,
    opponent: AnyStrategy = "random",
    games: int = DEALS.default,
    seed: int = SEED.default,
    threads: int | None = None,
    executor: Executor | None = None,
    **dealing: Unpack[DealArguments],
) -> Comparison:
    """Play 2 to 64 strategies, as a list or a dict by name, against `opponent` and each other.

    Every pairing plays deals 0 to `games` - 1 of this seed, once from each seat. An entrant whose
    function fails is withdrawn with a warning, and listed in the result's `failures()`.
    """
    base = make_settings(rules, None, seed, **dealing)
    job = Tournament.of(base, strategies, opponent)
    result = last(run(job, DEALS.check(games), Resources(threads, executor))).total
    for failure in result.league.job.failures:
        warnings.warn(f"withdrawn: {failure.message}", stacklevel=2)
    return result
