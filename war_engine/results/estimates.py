"""Estimates with 95% intervals, and the histograms that they come from."""

from dataclasses import dataclass
from math import ceil, exp, floor, nan, sqrt
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Z = NormalDist().inv_cdf(0.975)
# People try many settings, so calling something real takes 99% confidence.
SURE_DOUBT = 0.01
FEWEST_FOR_AN_ERROR = 30  # With fewer samples, an error that comes from their scatter is a guess.
_FEWEST_FOR_A_SPREAD = 1000  # Its error comes from the fourth moment, which settles slowly.


def bonferroni_z(comparisons: int, doubt: float = SURE_DOUBT, sides: int = 2) -> float:
    """The z at which the chance of any false alarm among all the comparisons is at most `doubt`."""
    return -NormalDist().inv_cdf(doubt / sides / comparisons)


Z_SURE = bonferroni_z(1)


class Estimate(NamedTuple):
    """A figure and its interval. Any of the three is NaN if there are too few games to say."""

    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return max(self.high - self.value, self.value - self.low)

    def scaled(self, factor: float) -> "Estimate":
        return Estimate(self.value * factor, self.low * factor, self.high * factor)


UNKNOWN = Estimate(nan, nan, nan)


def exactly(value: float) -> Estimate:
    return Estimate(value, value, value)


def with_interval(name: str, estimate: Estimate) -> dict[str, float]:
    """An estimate as three columns of a table."""
    return {name: estimate.value, f"{name}_low": estimate.low, f"{name}_high": estimate.high}


def estimate(row: Any, name: str) -> Estimate:
    """The estimate that `with_interval` put in this row."""
    return Estimate(row[name], row[f"{name}_low"], row[f"{name}_high"])


def estimates(table: Any, column: str = "rate") -> list[Estimate]:
    """From this column of a table, with its `low` and `high`."""
    return [*map(Estimate, table[column], table["low"], table["high"])]


def around(value: float, standard_error: float) -> Estimate:
    return Estimate(value, value - Z * standard_error, value + Z * standard_error)


def student(z: float, freedom: Any) -> Any:
    """Student's t at the same confidence as z, by Fisher's expansion."""
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)


def mean_length(mean: float, error: float, games: int) -> Estimate:
    """Lengths have a long tail, which a few games mostly miss.

    So this is Student's interval for the logarithm, with one imagined game of twice the mean.
    """
    if games < 3 or (not error and games < FEWEST_FOR_AN_ERROR):
        return UNKNOWN._replace(value=mean)
    if not error:
        return exactly(mean)
    factor = exp(student(Z, games - 1) * sqrt((error / mean) ** 2 + 1 / games**2))
    return Estimate(mean, mean / factor, mean * factor)


def wilson(successes: float, trials: float, z: float = Z) -> Estimate:
    if not trials:
        return UNKNOWN
    rate, spread = successes / trials, z * z / trials
    centre = (rate + spread / 2) / (1 + spread)
    half = sqrt(spread * rate * (1 - rate) + spread**2 / 4) / (1 + spread)
    low = 0.0 if successes == 0 else centre - half
    return Estimate(rate, low, 1.0 if successes == trials else centre + half)


def share_of(successes: float, trials: float, is_exact: bool, z: float = Z) -> Estimate:
    """It `is_exact` where the trials are all that there are, not a sample."""
    return exactly(successes / trials) if is_exact and trials else wilson(successes, trials, z)


@dataclass(frozen=True, eq=False)
class Histogram:
    """How often each whole number came up. Only the values that did are kept, in order."""

    values: NDArray[np.int64]
    counts: NDArray[np.int64]
    is_exact: bool = False  # It counts all that there are, so its figures have no intervals.

    @classmethod
    def of(cls, samples: NDArray[np.int64]) -> "Histogram":
        if samples.size and samples.max() > 1 << 16:
            return cls(*np.unique(samples, return_counts=True))
        return cls.of_counts(np.bincount(samples))

    @classmethod
    def of_counts(cls, counts: NDArray[np.int64]) -> "Histogram":
        values = np.flatnonzero(counts)
        return cls(values, counts[values])

    def __add__(self, other: "Histogram") -> "Histogram":
        values = np.concatenate([self.values, other.values])
        order = values.argsort(kind="stable")
        values, counts = values[order], np.concatenate([self.counts, other.counts])[order]
        (starts,) = (values != np.concatenate([[-1], values[:-1]])).nonzero()
        return Histogram(values[starts], np.add.reduceat(counts, starts))

    @property
    def size(self) -> int:
        return int(self.counts.sum())

    @property
    def total(self) -> int:
        return int(self.values @ self.counts)

    @property
    def sd(self) -> float:
        freedom = self.size - (not self.is_exact)
        if freedom < 1:
            return nan
        return sqrt((self.values - self.total / self.size) ** 2 @ self.counts / freedom)

    def share(self, count: int) -> Estimate:
        return share_of(count, self.size, self.is_exact)

    @property
    def spread(self) -> Estimate:
        """The standard deviation."""
        if self.is_exact:
            return exactly(self.sd)
        if self.size < _FEWEST_FOR_A_SPREAD:
            return UNKNOWN._replace(value=self.sd)
        squares = (self.values - self.total / self.size) ** 2
        variance = np.average(squares, weights=self.counts)
        scatter = sqrt(np.average((squares - variance) ** 2, weights=self.counts) / self.size)
        return around(self.sd, scatter and scatter / (2 * self.sd))

    @property
    def mean(self) -> Estimate:
        if not self.size:
            return UNKNOWN
        if self.is_exact:
            return exactly(self.total / self.size)
        return mean_length(self.total / self.size, self.sd / sqrt(self.size), self.size)

    def quantile(self, share: float) -> Estimate:
        """The least value that this share of the samples do not exceed, exactly.

        The interval runs between two order statistics, so it assumes nothing about the shape.
        """
        if not 0 <= share <= 1:
            raise ValueError(f"a quantile's share must be from 0 to 1, not {share}")
        size, reached = self.size, self.counts.cumsum()
        middle, spread = round(size * share, 6), Z * sqrt(size * share * (1 - share))
        ranks = max(1, ceil(middle)), floor(middle - spread), ceil(middle + spread) + 1
        if self.is_exact:
            ranks = ranks[0], ranks[0], ranks[0]
        return Estimate(
            *(
                float(self.values[reached.searchsorted(rank)]) if 1 <= rank <= size else nan
                for rank in ranks
            )
        )

    def at_most(self, limits: NDArray[np.int64]) -> NDArray[np.int64]:
        """How many samples do not exceed each limit."""
        return np.append(0, self.counts.cumsum())[self.values.searchsorted(limits, side="right")]
