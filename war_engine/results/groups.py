"""Sums over fixed groups of games, by which two runs are paired without keeping any game.

Game N is in group N mod 128 in every run. Where two runs share their deals, so do their groups,
and the luck of the deal cancels in a difference. Leaving out one group at a time (the jackknife)
gives that difference's error, whether the runs share all their deals, some or none.
"""

from collections.abc import Callable
from math import isfinite, sqrt
from typing import Any, NamedTuple

import numpy as np

from war_engine.results.estimates import UNKNOWN, Z_SURE, Estimate, Z
from war_engine.running.bridge.batches import Batch, Counts

GROUPS = 128
_FEWEST_GROUPS = 30


class Sums(NamedTuple):
    """Wins and aces are player 1's. Rounds are those of the games that ended."""

    games: Any
    wins: Any
    aces: Any
    aces_squared: Any
    aces_in_wins: Any
    ended: Any
    rounds: Any


def group_sums(batch: Batch) -> Counts:
    """A row for each of `Sums`, and a column for each group."""
    won, aces, ended = batch.records["winner"] == 0, batch.records["aces"], batch.ended
    start = batch.first % GROUPS
    end = start + len(won)
    columns = Sums(1, won, aces, aces * aces, aces * won, ended, batch.records["rounds"] * ended)
    padded = np.zeros(end + -end % GROUPS, np.int64)
    sums = []
    for column in columns:
        padded[start:end] = column
        sums.append(padded.reshape(-1, GROUPS).sum(axis=0))
    return np.array(sums)


def win_rate(sums: Sums) -> Any:
    return sums.wins / sums.games


def ace_worth(sums: Sums) -> Any:
    """The win chance that one more ace adds: the least-squares slope of winning on aces."""
    spread = sums.games * sums.aces_squared - sums.aces**2
    slope = (sums.games * sums.aces_in_wins - sums.aces * sums.wins) / spread
    return np.where(spread > 1e-9 * sums.aces**2, slope, np.nan)


def mean_rounds(sums: Sums) -> Any:
    return sums.rounds / sums.ended


class Change(NamedTuple):
    """A figure in two runs. `gap` has a 95% interval; `is_real` takes 99% confidence."""

    before: float
    after: float
    gap: Estimate
    is_real: bool


def change(figure: Callable[[Sums], Any], before: Counts, after: Counts) -> Change:
    """How a figure differs between two runs, given each one's `group_sums`."""
    wholes, scatters, counts = [], [], []
    with np.errstate(divide="ignore", invalid="ignore"):
        for groups in (before, after):
            total = groups.sum(axis=1, dtype=float)
            wholes.append(float(figure(Sums(*total))))
            scatters.append(figure(Sums(*(total[:, None] - groups))) - wholes[-1])
            sums = Sums(*groups)
            counts.append(sums.ended if figure is mean_rounds else sums.games)
    gap, filled = wholes[1] - wholes[0], min(map(np.count_nonzero, counts))
    # Two imagined games that differ keep a rare difference from looking certain.
    unseen = 2 / float(min(map(np.sum, counts)) or 1) ** 2
    error = sqrt(np.var(scatters[1] - scatters[0]) * (GROUPS - 1) + unseen)
    if filled < _FEWEST_GROUPS or not isfinite(error):
        return Change(wholes[0], wholes[1], UNKNOWN._replace(value=gap), False)
    margin, sure = (error * _student(z, int(filled) - 1) for z in (Z, Z_SURE))
    return Change(wholes[0], wholes[1], Estimate(gap, gap - margin, gap + margin), abs(gap) > sure)


def _student(z: float, freedom: int) -> float:
    """Student's t at the same confidence as z, by Fisher's expansion."""
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
