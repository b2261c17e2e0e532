"""Intervals for scores that come a deal at a time.

Two games on one deal are not independent, so the deal is the sampling unit. Sums are exact
integers, which makes a result the same however its deals were split into chunks.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from math import nan, sqrt
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from war_engine.results.estimates import UNKNOWN, Estimate, Z, around, bonferroni_z, exactly


@dataclass(frozen=True, eq=False)
class Sums:
    """The sums and cross-products of several scores, over the same deals."""

    deals: int
    totals: NDArray[Any]
    products: NDArray[Any]
    exact_at: tuple[int | None, ...] = ()  # each score's `Settings.exact_at`

    @classmethod
    def of(cls, scores: Sequence[NDArray[Any]], exact_at: Sequence[int | None] = ()) -> "Sums":
        rows = np.array(scores, np.int64)
        # A chunk's sums fit 64 bits. A run's may not, so they go on as Python integers.
        totals, products = rows.sum(axis=1).astype(object), (rows @ rows.T).astype(object)
        return cls(rows.shape[1], totals, products, tuple(exact_at))

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(
            self.deals + other.deals,
            self.totals + other.totals,
            self.products + other.products,
            self.exact_at,
        )

    def is_exact(self, *indices: int) -> bool:
        return bool(self.exact_at) and all(self.exact_at[at] == self.deals for at in indices)

    def share(self, index: int, most: int) -> Estimate:
        """The mean of a score from 0 to `most`, as a share of `most`."""
        total, squares = self.totals[index], self.products[index, index]
        return share(self.deals, total, squares, most, self.is_exact(index))

    def difference(self, first: int, second: int, most: int, comparisons: int = 1) -> Estimate:
        """One share minus another.

        With 99% confidence the intervals of all `comparisons` hold at once (Bonferroni).
        """
        total = self.totals[first] - self.totals[second]
        if self.is_exact(first, second):
            return exactly(total / most / self.deals)
        squares = (
            self.products[first, first]
            - 2 * self.products[first, second]
            + self.products[second, second]
        )
        z = bonferroni_z(comparisons)
        return _bounded_mean(self.deals, total / most, squares / most**2, -1, z)

    def ratio(self, top: int, bottom: int) -> Estimate:
        """One total over another, by the delta method."""
        above, below = self.totals[top], self.totals[bottom]
        if not below:
            return UNKNOWN
        if self.is_exact(top, bottom):
            return exactly(above / below)
        scatter = (
            self.products[top, top] * below**2
            - 2 * self.products[top, bottom] * above * below
            + self.products[bottom, bottom] * above**2
        )
        error = sqrt(scatter * self.deals / (self.deals - 1)) / below**2 if self.deals > 1 else nan
        return around(above / below, error)


def share(deals: int, total: int, squares: int, most: int, is_exact: bool = False) -> Estimate:
    """The mean of a score from 0 to `most`, as a share, given its sum and its sum of squares."""
    if is_exact:
        return exactly(total / most / deals)
    return _bounded_mean(deals, total / most, squares / most**2, 0, Z)


def _bounded_mean(deals: int, total: float, squares: float, lowest: int, z: float) -> Estimate:
    """Agresti and Coull's interval, for any score from `lowest` to 1.

    It adds z²/2 imagined deals at each extreme, so a few deals, or deals that all score alike,
    never look certain.
    """
    extra, count = z * z / 2, deals + z * z
    centre = (total + extra * (1 + lowest)) / count
    variance = (squares + extra * (1 + lowest**2)) / count - centre**2
    margin = z * sqrt(variance / count)
    return Estimate(total / deals, max(float(lowest), centre - margin), min(1.0, centre + margin))


def is_real(difference: Estimate) -> bool:
    return difference.low > 0 or difference.high < 0


def differences(sums: Sums, ranked: dict[str, int], most: int, comparisons: int) -> pd.DataFrame:
    """Every gap between two of these scores, given as name -> index with the best first."""
    rows = []
    for ahead, behind in combinations(ranked, 2):
        gap = sums.difference(ranked[ahead], ranked[behind], most, comparisons)
        rows.append((ahead, behind, *gap, is_real(gap)))
    return pd.DataFrame(rows, columns=["ahead", "behind", "difference", "low", "high", "real"])


def with_interval(name: str, estimate: Estimate) -> dict[str, float]:
    """An estimate as three columns of a table."""
    return {name: estimate.value, f"{name}_low": estimate.low, f"{name}_high": estimate.high}


def estimate(row: Any, name: str) -> Estimate:
    """The estimate that `with_interval` put in this row."""
    return Estimate(row[name], row[f"{name}_low"], row[f"{name}_high"])
