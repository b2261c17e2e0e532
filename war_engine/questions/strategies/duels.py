"""Strategies against one opponent, on the same deals from both seats."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import nan, sqrt
from typing import Any

import numpy as np
import pandas as pd

from war_engine.results.estimates import UNKNOWN, Estimate, Histogram, Z, with_interval
from war_engine.results.lineup import NO_WINNER, Entry, Lineup, Scores
from war_engine.results.pairings import SEATS
from war_engine.results.sums import ACE_ADVANTAGE, ALL_COLUMNS, Side, share
from war_engine.running.bridge.batches import Counts
from war_engine.strategies.strategy import Strategy


@dataclass(frozen=True, eq=False)
class _Details:
    """One entry's counts over both seats."""

    rounds: Histogram  # of the games that ended
    by_aces: Counts  # [aces held, deals / games / half wins / half wins squared]

    def __add__(self, other: "_Details") -> "_Details":
        return _Details(self.rounds + other.rounds, self.by_aces + other.by_aces)


def _by_aces(home: Side, away: Side, all_aces: int) -> Counts:
    """With the aces split evenly, both games of a deal fall in one row, as one observation."""
    even, at_home, when_away = home.aces == away.aces, 1 * home.won, 1 * away.won
    held = np.concatenate([home.aces[even], home.aces[~even], away.aces[~even]])
    halves = np.concatenate([(at_home + when_away)[even], 2 * at_home[~even], 2 * when_away[~even]])
    columns = (None, 1 + (2 * held == all_aces), halves, halves**2)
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


class DuelResult(Scores):
    """Rates are over all games, from both seats. Lengths are over the games that ended."""

    job: "Duels"

    def __repr__(self) -> str:
        return f"DuelResult({self.job.column}={self.names}, games={self.games})"

    @property
    def rival(self) -> Strategy:
        return self.job.pairings[0].strategies[1]

    @property
    def opponent(self) -> str:
        return self.rival.text

    def rounds(self, name: str) -> Histogram:
        return replace(self.counts[name].rounds, is_exact=self.sums[name].is_exact)

    def ranking(self) -> pd.DataFrame:
        """A row for each entry, the highest win rate first."""
        return self.table(self.ranked)

    def table(self, names: Sequence[str] = ()) -> pd.DataFrame:
        """The same rows, in this order or else as the entries were given."""
        return pd.DataFrame([self._rows[name] for name in names or self.names])

    @cached_property
    def _rows(self) -> dict[str, dict[str, Any]]:
        return {name: self._row(name) for name in self.names}

    def _row(self, name: str) -> dict[str, Any]:
        sums = self.sums[name]
        return {
            self.job.column: name,
            **{count: sums[count] for count in ("games", "wins", "losses", *NO_WINNER)},
            **with_interval("win_rate", sums.win_rate),
            **self.edge_columns(name),
            **with_interval("per_ace", sums.measurement(ACE_ADVANTAGE).estimate),
            **with_interval("mean_rounds", sums.measurement("rounds").estimate),
            **with_interval("median_rounds", _median(self.rounds(name))),
        }

    def by_aces(self) -> pd.DataFrame:
        """Each entry's win rate by the aces it was dealt. Hands that never came up have no row."""
        rows = [
            (name, aces, games, *share(deals, halves, squares, 2, self.sums[name].is_exact))
            for name, details in self.counts.items()
            for aces, (deals, games, halves, squares) in enumerate(details.by_aces.tolist())
            if deals
        ]
        return pd.DataFrame(rows, columns=[self.job.column, "aces", "games", "rate", "low", "high"])

    def to_dict(self) -> dict[str, Any]:
        settings = {entry.key: entry.settings.to_dict() for entry in self.job.entries}
        opening = {"varies": self.job.column, "settings": settings}
        return self._as_dict(opening, self.ranking(), by_aces=self.by_aces())


@dataclass(frozen=True)
class Duels(Lineup):
    column: str = "strategy"  # what its tables call the keys

    columns, scores = ALL_COLUMNS, DuelResult

    def counted(self, entry: Entry, sides: Sequence[Side]) -> _Details:
        deck, (home, away) = entry.settings.deck, sides
        rounds = np.concatenate([side.batch.records["rounds"][side.batch.ended] for side in sides])
        return _Details(Histogram.of(rounds), _by_aces(home, away, deck.copies[deck.ace]))
