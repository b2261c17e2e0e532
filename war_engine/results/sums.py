"""Sums over fixed groups of deals, which add up and keep runs paired without keeping any game.

Deal N is in group N mod 128 in every run. Where two runs share their deals, so do their groups.
All sums are whole numbers, so a result is the same however its deals were split into chunks.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from math import sqrt
from operator import add, or_
from typing import Any, NamedTuple

import numpy as np

from war_engine.game.outcomes import Ending
from war_engine.results.estimates import Estimate, Z, exactly, mean_length
from war_engine.results.gaps import Measurement
from war_engine.results.like_seats import seats_like
from war_engine.running.bridge.batches import GROUPS, Batch, Counts
from war_engine.settings import Settings

LENGTHS = "rounds", "plays", "wars"  # These are means over the games that ended.
ACE_ADVANTAGE = "ace_advantage"
POOLED = POOLED_WINS, _LIKE_SEATS = "pooled_wins", "like_seats"  # see pooled.py


class Side(NamedTuple):
    """A batch of games as one seat saw them."""

    batch: Batch
    seat: int
    won: Any
    aces: Counts
    like_seats: tuple[int, ...]

    @classmethod
    def of(cls, settings: Settings, batch: Batch, seat: int = 0) -> "Side":
        """Any seat but the first needs a game of two players, since its aces are inferred."""
        deck, aces = settings.deck, batch.records["aces"]
        held = deck.copies[deck.ace] - aces if seat else aces
        if deck.cards_out:
            held = batch.records["all_aces"] >> 8 * seat & 0xFF
        return cls(batch, seat, batch.records["winner"] == seat, held, seats_like(settings, seat))

    @property
    def like_seat_won(self) -> Any:
        return reduce(or_, (self.batch.records["winner"] == seat for seat in self.like_seats))

    def where_ended(self, length: str) -> Counts:
        return self.batch.records[length] * self.batch.ended


_COLUMNS: dict[str, Callable[[Side], Any]] = {
    "games": lambda side: 1,
    "wins": lambda side: side.won,
    POOLED_WINS: lambda side: side.like_seat_won,
    _LIKE_SEATS: lambda side: len(side.like_seats),
    "losses": lambda side: (side.batch.records["winner"] >= 0) & ~side.won,
    "draws": lambda side: (side.batch.records["winner"] < 0) & side.batch.ended,
    "endless": lambda side: side.batch.records["ending"] == Ending.REPEATED,
    "unfinished": lambda side: side.batch.records["ending"] == Ending.ROUND_LIMIT,
    "aces": lambda side: side.aces,
    "aces_squared": lambda side: side.aces * side.aces,
    "aces_in_wins": lambda side: side.aces * side.won,
    "ended": lambda side: side.batch.ended,
    "rounds": lambda side: side.where_ended("rounds"),
    "plays": lambda side: side.where_ended("plays"),
    "wars": lambda side: side.where_ended("wars"),
}
ALL_COLUMNS = tuple(_COLUMNS)


def by_deal(sides: Sequence[Side], names: Iterable[str]) -> dict[str, Any]:
    """Two games on one deal are not independent, so they are added into one observation."""
    start = [np.int64(0)] * (len(sides) > 1)  # True + True must be 2.
    return {name: reduce(add, [*start, *map(_COLUMNS[name], sides)]) for name in names}


@dataclass(frozen=True, eq=False)
class Sums:
    names: tuple[str, ...]
    by_group: Counts  # a row for each name
    deals: int
    wins_squared: int  # deal by deal
    exact_at: int | None = None  # as in Settings
    has_no_chance: bool = False

    @classmethod
    def of(cls, first: int, columns: Mapping[str, Any], settings: Settings | None = None) -> "Sums":
        """`columns` have a number for each deal from `first` on, and include games and wins."""
        wins, start = columns["wins"], first % GROUPS
        end = start + len(wins)
        padded = np.zeros(end + -end % GROUPS, np.int64)
        by_group = np.empty((len(columns), GROUPS), np.int64)
        for row, column in zip(by_group, columns.values(), strict=True):
            padded[start:end] = column
            padded.reshape(-1, GROUPS).sum(axis=0, out=row)
        squares = int(np.count_nonzero(wins) if wins.dtype == bool else wins @ wins)
        certainty = (settings.exact_at, settings.has_no_chance) if settings else (None, False)
        return cls(tuple(columns), by_group, len(wins), squares, *certainty)

    def __add__(self, other: "Sums") -> "Sums":
        deals, squares = self.deals + other.deals, self.wins_squared + other.wins_squared
        by_group = self.by_group + other.by_group
        return Sums(self.names, by_group, deals, squares, self.exact_at, self.has_no_chance)

    def __getitem__(self, name: str) -> int:
        return int(self.by_group[self.names.index(name)].sum())

    @property
    def is_exact(self) -> bool:
        return self.deals == self.exact_at or self.has_no_chance

    @property
    def win_rate(self) -> Estimate:
        most = self["games"] // self.deals
        return share(self.deals, self["wins"], self.wins_squared, most, self.is_exact)

    def measurement(self, figure: str) -> Measurement:
        """A column's share of all games, the mean of one of LENGTHS, or the ACE_ADVANTAGE."""
        among = "ended" if figure in LENGTHS else _LIKE_SEATS if figure == POOLED_WINS else "games"
        total = self.by_group.sum(axis=1, dtype=float, keepdims=True)
        sums = dict(zip(self.names, np.hstack([total, total - self.by_group]), strict=True))
        with np.errstate(divide="ignore", invalid="ignore"):
            values = _ace_slope(sums) if figure == ACE_ADVANTAGE else sums[figure] / sums[among]
        if self.is_exact:
            return Measurement.unpaired(exactly(float(values[0])))
        counts = self.by_group[self.names.index(among)]
        return Measurement.of(values[0], values[1:], counts, min(self.deals, self[among]))

    def mean(self, length: str) -> Estimate:
        measured = self.measurement(length)
        if self.is_exact:
            return measured.estimate
        error = sqrt(measured.scatter @ measured.scatter)
        return mean_length(measured.value, error, min(self.deals, self["ended"]))


def _ace_slope(sums: Mapping[str, Any]) -> Any:
    """The win chance that one more ace adds: the least-squares slope of winning on aces."""
    spread = sums["games"] * sums["aces_squared"] - sums["aces"] ** 2
    slope = (sums["games"] * sums["aces_in_wins"] - sums["aces"] * sums["wins"]) / spread
    return np.where(spread > 1e-9 * sums["aces"] ** 2, slope, np.nan)


def share(deals: int, total: int, squares: int, most: int, is_exact: bool) -> Estimate:
    """The mean of a score from 0 to `most`, as a share, with Agresti and Coull's interval.

    That adds z²/2 imagined deals at each extreme, so a few deals never look certain.
    """
    if is_exact:
        return exactly(total / most / deals)
    extra, count = Z * Z / 2, deals + Z * Z
    centre = (total / most + extra) / count
    margin = Z * sqrt(((squares / most**2 + extra) / count - centre**2) / count)
    return Estimate(total / most / deals, max(0.0, centre - margin), min(1.0, centre + margin))
