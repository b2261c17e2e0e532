"""The one test of whether two figures differ.

Leaving one group of deals out of both runs at a time (the jackknife) gives the error of their
difference. The luck of the deal cancels in it, whether the runs share all deals, some or none.
"""

from collections.abc import Hashable, Mapping
from math import comb, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from war_engine.results.estimates import (
    FEWEST_FOR_AN_ERROR,
    SURE_DOUBT,
    UNKNOWN,
    Estimate,
    Z,
    bonferroni_z,
    student,
)
from war_engine.running.bridge.batches import GROUPS

_ROUNDING = 1e-12


class Measurement(NamedTuple):
    """A figure, with what is needed to compare it with another."""

    value: float
    scatter: NDArray[np.float64]  # by group; its squares add up to the figure's variance
    unshared: float  # more variance, which no other figure shares
    groups: int  # that have games in them

    @classmethod
    def of(cls, value: float, without_each: Any, games: Any, deals: int) -> "Measurement":
        """From the figure without each group, and the games in each."""
        scatter = (without_each - without_each.mean()) * sqrt((GROUPS - 1) / GROUPS)
        # One imagined deal that differs keeps a rare difference from looking certain.
        return cls(float(value), scatter, 1 / max(1, deals) ** 2, int(np.count_nonzero(games)))

    @classmethod
    def unpaired(cls, figure: Estimate) -> "Measurement":
        """For a figure that is exact, or is no ratio of sums, such as a median."""
        error = (figure.high - figure.low) / (2 * Z)
        return cls(figure.value, np.zeros(GROUPS), error**2, GROUPS)

    @property
    def estimate(self) -> Estimate:
        """The figure alone, with its 95% interval."""
        if self.groups < 2:
            return UNKNOWN._replace(value=self.value)
        margin = sqrt(self.scatter @ self.scatter + self.unshared) * student(Z, self.groups - 1)
        return Estimate(self.value, self.value - margin, self.value + margin)


class Gaps:
    """Each figure minus each other, as `gaps[one, other]`.

    The intervals of all the `comparisons` that are shown (by default every pair) hold together with
    99% confidence, by Bonferroni's rule. A gap is real if its interval excludes zero.
    """

    def __init__(
        self,
        measurements: Mapping[Any, Measurement],
        comparisons: int = 0,
        doubt: float = SURE_DOUBT,
    ) -> None:
        self._places = {key: place for place, key in enumerate(measurements)}
        values, scatters, unshared, groups = map(np.array, zip(*measurements.values(), strict=True))
        shared, groups = scatters @ scatters.T, np.minimum.outer(groups, groups)
        alone = shared.diagonal() + unshared
        errors = np.sqrt(np.maximum(0, np.add.outer(alone, alone) - 2 * shared))
        z = bonferroni_z(comparisons or comb(len(measurements), 2) or 1, doubt)
        freedom = np.where(groups < FEWEST_FOR_AN_ERROR, np.nan, groups - 1)
        self._sizes, self._margins = (
            np.subtract.outer(values, values),
            errors * student(z, freedom),
        )
        self._sizes[abs(self._sizes) < _ROUNDING] = 0

    def __getitem__(self, keys: tuple[Hashable, Hashable]) -> Estimate:
        at = self._places[keys[0]], self._places[keys[1]]
        size, margin = float(self._sizes[at]), float(self._margins[at])
        return Estimate(size, size - margin, size + margin)

    def close_to(self, key: Hashable) -> list[Any]:
        """The others that these games cannot tell from it."""
        return [other for other in self._places if other != key and not is_real(self[key, other])]

    @property
    def widest(self) -> tuple[Any, Any] | None:
        """The higher and the lower of the widest real gap, if any is real."""
        real, keys = np.where(self._sizes > self._margins, self._sizes, 0), list(self._places)
        higher, lower = divmod(int(real.argmax()), len(keys))
        return (keys[higher], keys[lower]) if real.any() else None


def gap(one: Measurement, other: Measurement, comparisons: int = 1) -> Estimate:
    return Gaps({0: one, 1: other}, comparisons)[0, 1]


def is_real(gap: Estimate) -> bool:
    return gap.low > 0 or gap.high < 0
