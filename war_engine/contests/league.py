"""All against all, on the same deals from both seats."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from operator import add
from typing import Any

import numpy as np
import pandas as pd

from war_engine.contests.entrants import key_of
from war_engine.contests.failures import Failure, failure_table, withdraw
from war_engine.contests.paired import Sums, differences, is_real, with_interval
from war_engine.contests.pairings import NO_WINNER, SEATS, pair, pairing_work, play_pairings
from war_engine.game.settings import Settings
from war_engine.results.presented import Presented
from war_engine.results.result import json_ready
from war_engine.running.bridge.batches import Counts, Stop
from war_engine.running.bridge.functions import FunctionError
from war_engine.strategies.strategy import Strategy


@dataclass(frozen=True)
class League:
    """What `runner.run` plays in chunks."""

    base: Settings  # gives the rules, the deal and the seed
    strategies: tuple[Strategy, ...]
    failures: tuple[Failure, ...] = ()

    @property
    def names(self) -> list[str]:
        return [key_of(strategy) for strategy in self.strategies]

    def strategy(self, name: str) -> Strategy:
        return self._by_name[name]

    def pairing(self, name: str, opponent: str) -> Settings:
        return pair(self.base, self.strategy(name), self.strategy(opponent))

    @cached_property
    def _by_name(self) -> dict[str, Strategy]:
        return dict(zip(self.names, self.strategies, strict=True))

    @cached_property
    def pairings(self) -> list[Settings]:
        return [pair(self.base, *names) for names in combinations(self.strategies, 2)]

    @property
    def worst_work(self) -> int:
        return sum(map(pairing_work, self.pairings))

    def without(self, error: FunctionError) -> "League":
        left = tuple(each for each in self.strategies if each.text != error.culprit)
        return League(self.base, left, withdraw(error, self.strategies, self.failures))

    def play(self, first: int, count: int, stop: Stop | None) -> "LeagueResult":
        half_points = {name: np.zeros(count, np.int64) for name in self.strategies}
        matches, no_winner, work = [], [], 0
        results = play_pairings(self.pairings, first, count, stop)
        for pairing, played in zip(self.pairings, results, strict=True):
            wins, losses = played.wins, played.losses
            half_points[pairing.strategies[0]] += SEATS + wins - losses
            half_points[pairing.strategies[1]] += SEATS + losses - wins
            matches.append(Sums.of([wins, losses], [pairing.exact_at] * 2))
            no_winner.append(played.no_winner)
            work += played.work
        # Everyone meets everyone, so one entrant's luck is in every score.
        is_lucky = any(pairing.has_chance_in_play for pairing in self.pairings)
        exact_at = [None if is_lucky else self.base.deck.deals] * len(half_points)
        points = Sums.of(list(half_points.values()), exact_at)
        return LeagueResult(self, work, points, tuple(matches), np.array(no_winner))


@dataclass(frozen=True, eq=False, repr=False)
class LeagueResult(Presented):
    job: League
    work: int
    _half_points: Sums  # by strategy
    _matches: tuple[Sums, ...]  # each pairing's wins and losses
    _no_winner: Counts  # by pairing

    def __add__(self, other: "LeagueResult") -> "LeagueResult":
        return LeagueResult(
            self.job,
            self.work + other.work,
            self._half_points + other._half_points,
            tuple(map(add, self._matches, other._matches)),
            self._no_winner + other._no_winner,
        )

    def __repr__(self) -> str:
        return f"LeagueResult(ranked={self.ranked}, games={self.games})"

    @property
    def games(self) -> int:
        """The deals, which is the games that each pairing played from each seat."""
        return self._half_points.deals

    @property
    def is_exact(self) -> bool:
        """Whether every deal was played with nothing left to chance. Then each low == high."""
        return self._half_points.is_exact(0)

    @property
    def comparisons(self) -> int:
        """Every two strategies are compared head to head, and again by score."""
        return 2 * len(self._matches)

    @property
    def ranked(self) -> list[str]:
        return list(self._places)

    @property
    def _places(self) -> dict[str, int]:
        order = np.argsort(-self._half_points.totals, kind="stable")
        return {self.job.names[index]: index for index in order}

    @property
    def _most_half_points(self) -> int:
        return 2 * SEATS * (len(self.job.strategies) - 1)

    def label(self, name: str) -> str:
        """An entrant as a person would say it. It may be anyone's words, so is never markup."""
        return self.job.strategy(name).label

    def pairings(self) -> pd.DataFrame:
        """A row for each strategy against each other. `edge` is the share won minus that lost."""
        rows = []
        matches = zip(self.job.pairings, self._matches, self._no_winner.tolist(), strict=True)
        for pairing, sums, no_winner in matches:
            for mine, theirs in ((0, 1), (1, 0)):
                edge = sums.difference(mine, theirs, SEATS, self.comparisons)
                rows.append(
                    {
                        "strategy": key_of(pairing.strategies[mine]),
                        "opponent": key_of(pairing.strategies[theirs]),
                        "games": SEATS * self.games,
                        "wins": sums.totals[mine],
                        "losses": sums.totals[theirs],
                        **dict(zip(NO_WINNER, no_winner, strict=True)),
                        **with_interval("win_rate", sums.share(mine, SEATS)),
                        **with_interval("edge", edge),
                        "edge_is_real": is_real(edge),
                    }
                )
        return pd.DataFrame(rows)

    def matrix(self) -> pd.DataFrame:
        """Each row's win rate against each column, in order of rank."""
        rates = self.pairings().pivot(index="strategy", columns="opponent", values="win_rate")
        return rates.loc[self.ranked, self.ranked]

    def ranking(self) -> pd.DataFrame:
        """Best first, by score: a win counts 1, and a game that nobody wins counts a half."""
        counts = self.pairings().groupby("strategy")[["games", "wins", "losses", *NO_WINNER]].sum()
        scores = [
            with_interval("score", self._half_points.share(index, self._most_half_points))
            for index in self._places.values()
        ]
        return counts.loc[self.ranked].reset_index().join(pd.DataFrame(scores))

    def differences(self) -> pd.DataFrame:
        """The gap in score between every two strategies, and whether it is real."""
        most = self._most_half_points
        return differences(self._half_points, self._places, most, self.comparisons)

    def failures(self) -> pd.DataFrame:
        """A row for each entrant that was withdrawn."""
        return failure_table(self.job.failures)

    def to_dict(self) -> dict[str, Any]:
        return json_ready(
            {
                "entrants": {key_of(each): each.body for each in self.job.strategies},
                "games": self.games,
                "ranking": self.ranking(),
                "failures": [failure._asdict() for failure in self.job.failures],
                "differences": self.differences(),
                "pairings": self.pairings(),
            }
        )
