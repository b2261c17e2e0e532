"""Pairings side by side on the same deals: strategies against one opponent, or sets of rules."""

from dataclasses import dataclass, fields, replace
from math import comb, nan, sqrt
from operator import add
from typing import Any

import numpy as np
import pandas as pd

from war_engine.contests.axes import VARIABLE, value_label
from war_engine.contests.failures import Failure, failure_table, withdraw
from war_engine.contests.paired import Sums, differences, is_real, share, with_interval
from war_engine.contests.pairings import NO_WINNER, SEATS, Played, pairing_work, play_pairings
from war_engine.game.settings import Settings
from war_engine.results.estimates import UNKNOWN, Estimate, Histogram, Z, share_of
from war_engine.results.presented import Presented
from war_engine.results.result import json_ready
from war_engine.running.bridge.batches import Counts, Stop
from war_engine.running.bridge.functions import FunctionError

_LENGTHS = ("rounds", "plays", "wars")


@dataclass(frozen=True)
class Duels:
    """What `runner.run` plays in chunks. Each entry is a name and its pairing."""

    varies: str  # what the names are: "strategy", "preset" or a rule
    entries: tuple[tuple[str, Settings], ...]
    failures: tuple[Failure, ...] = ()

    @property
    def pairings(self) -> list[Settings]:
        return [pairing for _, pairing in self.entries]

    def without(self, error: FunctionError) -> "Duels":
        """Nothing can go on without the opponent, or without the strategy of a sweep."""
        if self.varies != "strategy" or self.pairings[0].strategies[1].text == error.culprit:
            raise error
        failures = withdraw(error, [each.strategies[0] for each in self.pairings], self.failures)
        left = tuple(entry for entry in self.entries if entry[0] != failures[-1].strategy)
        return Duels(self.varies, left, failures)

    @property
    def worst_work(self) -> int:
        return sum(pairing_work(pairing) for _, pairing in self.entries)

    def play(self, first: int, count: int, stop: Stop | None) -> "DuelResult":
        scores, details, work = [], [], 0
        results = play_pairings(self.pairings, first, count, stop)
        for pairing, played in zip(self.pairings, results, strict=True):
            scores += [played.wins, played.losses]
            details.append(_Details.of(pairing, played))
            work += played.work
        exact_at = [pairing.exact_at for pairing in self.pairings for _ in ("wins", "losses")]
        return DuelResult(self, work, Sums.of(scores, exact_at), tuple(details))


@dataclass(frozen=True, eq=False)
class _Details:
    """One entry's counts over both seats."""

    no_winner: Counts
    rounds: Histogram  # of the games that ended
    length: Sums  # games that ended, and each of their _LENGTHS
    ace_slope: Sums  # the top and bottom of a least-squares slope
    by_aces: Counts  # [aces held, deals / games / half wins / half wins squared]

    @classmethod
    def of(cls, pairing: Settings, played: Played) -> "_Details":
        ended = np.array([batch.ended for batch in played])
        lengths = np.array([[batch.records[name] for batch in played] for name in _LENGTHS])
        all_aces = pairing.deck.copies[pairing.deck.ace]
        aces = played.home.records["aces"]
        won_home, won_away = played.won_by_seat
        more_aces = 2 * aces - all_aces  # than the same strategy holds from the other seat
        return cls(
            played.no_winner,
            Histogram.of(lengths[0][ended]),
            Sums.of(
                [ended.sum(axis=0), *(lengths * ended).sum(axis=1)],
                [pairing.exact_at] * (1 + len(_LENGTHS)),
            ),
            Sums.of([more_aces * (won_home - won_away), more_aces**2], [pairing.exact_at] * 2),
            _by_aces(aces, all_aces, won_home, won_away),
        )

    def __add__(self, other: "_Details") -> "_Details":
        return _Details(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))


def _by_aces(aces: Counts, all_aces: int, won_home: Counts, won_away: Counts) -> Counts:
    """With the aces split evenly, both games of a deal fall in one row, as one observation."""
    even = 2 * aces == all_aces
    held = np.concatenate([aces[even], aces[~even], all_aces - aces[~even]])
    halves = np.concatenate([(won_home + won_away)[even], 2 * won_home[~even], 2 * won_away[~even]])
    games = 1 + (2 * held == all_aces)
    columns = (None, games, halves, halves**2)
    return np.array([np.bincount(held, each, all_aces + 1) for each in columns], np.int64).T


def _median(rounds: Histogram) -> Estimate:
    """Its interval takes a deal's two games as one, which errs on the wide side."""
    if not rounds.size:
        return UNKNOWN
    if rounds.is_exact:
        return rounds.quantile(0.5)
    spread = Z * sqrt(0.25 * SEATS / rounds.size)
    shares = (0.5, 0.5 - spread, 0.5 + spread)
    return Estimate(*(rounds.quantile(at).value if 0 < at < 1 else nan for at in shares))


@dataclass(frozen=True, eq=False, repr=False)
class DuelResult(Presented):
    """Rates are over all games, from both seats. Lengths are over the games that ended."""

    job: Duels
    work: int
    _scores: Sums  # each entry's wins, then its losses
    _details: tuple[_Details, ...]

    def __add__(self, other: "DuelResult") -> "DuelResult":
        details = tuple(map(add, self._details, other._details))
        return DuelResult(self.job, self.work + other.work, self._scores + other._scores, details)

    def __repr__(self) -> str:
        return f"DuelResult({self.job.varies}={self.names}, games={self.games})"

    @property
    def games(self) -> int:
        """The deals, which is the games that each entry played from each seat."""
        return self._scores.deals

    @property
    def names(self) -> list[str]:
        return [name for name, _ in self.job.entries]

    @property
    def opponent(self) -> str:
        return self.job.entries[0][1].strategies[1].text

    @property
    def ranked(self) -> list[str]:
        return sorted(self.names, key=lambda name: -self._scores.totals[self._wins(name)])

    @property
    def comparisons(self) -> int:
        """Each entry against its opponent, and against every other entry."""
        return len(self.names) + comb(len(self.names), 2)

    @property
    def opponent_label(self) -> str:
        return self.job.entries[0][1].strategies[1].label

    def label(self, name: str) -> str:
        """An entry as a person would say it. It may be anyone's words, so is never markup."""
        if self.job.varies in VARIABLE:
            return value_label(self.job.varies, name)
        return dict(self.job.entries)[name].strategies[0].label

    def _wins(self, name: str) -> int:
        return 2 * self.names.index(name)

    @property
    def is_exact(self) -> bool:
        """Whether every deal was played with nothing left to chance. Then each low == high."""
        return all(map(self._is_exact, self.names))

    def _is_exact(self, name: str) -> bool:
        return self._scores.is_exact(self._wins(name))

    def _of(self, name: str) -> _Details:
        return self._details[self.names.index(name)]

    def win_rate(self, name: str) -> Estimate:
        return self._scores.share(self._wins(name), SEATS)

    def edge(self, name: str) -> Estimate:
        """The share won minus the share lost, allowing for the number of comparisons."""
        wins = self._wins(name)
        return self._scores.difference(wins, wins + 1, SEATS, self.comparisons)

    def rounds(self, name: str) -> Histogram:
        return replace(self._of(name).rounds, is_exact=self._is_exact(name))

    def per_ace(self, name: str) -> Estimate:
        return self._of(name).ace_slope.ratio(0, 1)

    def means(self, name: str) -> list[Estimate]:
        """The mean rounds, plays and wars."""
        return [self._of(name).length.ratio(at + 1, 0) for at in range(len(_LENGTHS))]

    def no_winner_shares(self, name: str) -> list[Estimate]:
        """The intervals take a deal's two games as one, which errs on the wide side."""
        counts = self._of(name).no_winner.tolist()
        return [share_of(count / SEATS, self.games, self._is_exact(name)) for count in counts]

    def ranking(self) -> pd.DataFrame:
        """A row for each entry, the highest win rate first."""
        return pd.DataFrame([self._row(name) for name in self.ranked])

    def table(self) -> pd.DataFrame:
        """The same rows, in the order that the entries were given."""
        return pd.DataFrame([self._row(name) for name in self.names])

    def _row(self, name: str) -> dict[str, Any]:
        details, wins = self._of(name), self._wins(name)
        return {
            self.job.varies: name,
            "games": SEATS * self.games,
            "wins": self._scores.totals[wins],
            "losses": self._scores.totals[wins + 1],
            **dict(zip(NO_WINNER, details.no_winner.tolist(), strict=True)),
            **with_interval("win_rate", self.win_rate(name)),
            **with_interval("edge", self.edge(name)),
            "edge_is_real": is_real(self.edge(name)),
            **with_interval("per_ace", self.per_ace(name)),
            **with_interval("mean_rounds", self.means(name)[0]),
            **with_interval("median_rounds", _median(self.rounds(name))),
        }

    def differences(self) -> pd.DataFrame:
        """The gap in win rate between every two entries, and whether it is real."""
        ranked = {name: self._wins(name) for name in self.ranked}
        return differences(self._scores, ranked, SEATS, self.comparisons)

    def by_aces(self) -> pd.DataFrame:
        """Each entry's win rate by the aces it was dealt. Hands that never came up have no row."""
        rows = [
            (name, aces, games, *share(deals, halves, squares, 2, self._is_exact(name)))
            for name in self.names
            for aces, (deals, games, halves, squares) in enumerate(self._of(name).by_aces.tolist())
            if deals
        ]
        return pd.DataFrame(rows, columns=[self.job.varies, "aces", "games", "rate", "low", "high"])

    def failures(self) -> pd.DataFrame:
        """A row for each entrant that was withdrawn."""
        return failure_table(self.job.failures)

    def to_dict(self) -> dict[str, Any]:
        return json_ready(
            {
                "varies": self.job.varies,
                "settings": {name: pairing.to_dict() for name, pairing in self.job.entries},
                "games": self.games,
                "ranking": self.ranking(),
                "failures": [failure._asdict() for failure in self.job.failures],
                "differences": self.differences(),
                "by_aces": self.by_aces(),
            }
        )
