"""How the win chance grows with the strength of the hand: a fitted curve, and bands of strength."""

from math import ceil, comb, log10
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from war_engine.game.deals import Deal
from war_engine.results.estimates import Z
from war_engine.results.pooled import Pooled
from war_engine.results.result import Result, with_rates

Floats = NDArray[np.float64]

_NEWTON_STEPS = 50
_FEWEST_GAMES = 30
_BANDS = 12
_THIN_MARGIN = 0.1


class StrengthCurve(NamedTuple):
    """The log-odds of winning are a straight line in the strength: a logistic curve."""

    line: Floats  # intercept and slope
    covariance: Floats

    def at(self, strengths: Any) -> pd.DataFrame:
        points = _with_ones(strengths)
        odds = points @ self.line
        margin = Z * np.sqrt(((points @ self.covariance) * points).sum(axis=1))
        curves = {"rate": odds, "low": odds - margin, "high": odds + margin}
        return pd.DataFrame({name: _logistic(curve) for name, curve in curves.items()})


def _with_ones(strengths: Any) -> Floats:
    return np.column_stack([np.ones(len(strengths)), strengths])


def _logistic(odds: Floats) -> Floats:
    return (1 + np.tanh(odds / 2)) / 2


def fit_strength(table: pd.DataFrame) -> StrengthCurve | None:
    """The likeliest curve through `Result.by_strength()`, or None if the games fix no curve."""
    strengths, games, wins = table[["strength", "games", "wins"]].to_numpy(float).T
    won, lost = strengths[wins > 0], strengths[wins < games]
    if games.sum() < _FEWEST_GAMES or not (won.size and lost.size):
        return None
    if won.min() >= lost.max() or lost.min() >= won.max():
        return None  # A step fits better than any curve.
    points, line = _with_ones(strengths), np.zeros(2)
    for _ in range(_NEWTON_STEPS):
        rates = _logistic(points @ line)
        variances = np.maximum(games * rates * (1 - rates), 1e-12)
        covariance = np.linalg.pinv(points.T * variances @ points)
        misses = wins - games * rates
        step = covariance @ (misses @ points)
        line = line + step
        if np.abs(step).max() < 1e-9:
            # Where the points stray from the curve by more than chance, its band widens.
            scatter = (misses**2 / variances).sum() / max(1, len(games) - 2)
            return StrengthCurve(line, covariance * max(1, scatter))
    return None


def strength_fit(result: Result) -> StrengthCurve | None:
    """Through the hands of all like seats. Two hands of one game say no more than one does."""
    pooled = Pooled.of(result)
    curve = fit_strength(pooled.by_strength()) if result.games >= _FEWEST_GAMES else None
    return curve and curve._replace(covariance=curve.covariance * pooled.hands_a_game)


def is_shuffle(deal: Deal) -> bool:
    """Whether player 1's hand is drawn at random from the whole deck."""
    return deal.hands is None and deal.deal != "balanced" and deal.counts.keys() <= {"cards"}


def ace_chances(result: Result) -> pd.DataFrame:
    """How often player 1 is dealt each number of aces: by arithmetic, if the deal is a shuffle."""
    deck, deal = result.settings.deck, result.settings.deal
    if not is_shuffle(deal):
        seen = Pooled.of(result).by_aces()
        is_exact = len(seen) == 1 and deal.deal == "balanced"
        shares = seen["games"] / seen["games"].sum()
        return with_rates({"aces": seen["aces"]}, shares * result.games, result.games, is_exact)
    cards, aces, hand = len(deck.cards), deck.copies[deck.ace], deck.hand_sizes[0]
    held = range(max(0, hand + aces - cards), min(aces, hand) + 1)
    shares = [comb(aces, n) * comb(cards - aces, hand - n) / comb(cards, hand) for n in held]
    return with_rates({"aces": held}, shares, 1, is_exact=True)


def is_thin(table: pd.DataFrame) -> pd.Series:
    """Which rows have too few games for their rate to be within 10 points."""
    return (table["high"] - table["rate"] > _THIN_MARGIN) | (
        table["rate"] - table["low"] > _THIN_MARGIN
    )


def band_width(result: Result) -> int:
    """The smallest of 1, 2, 5, 10, 20 … that covers the strengths seen in about a dozen bands."""
    strengths = result.by_strength()["strength"]
    least = max(1.0, (strengths.max() - strengths.min()) / _BANDS)
    power = 10 ** (ceil(log10(least)) - 1)
    return round(next(step * power for step in (2, 5, 10) if step * power >= least))


def by_aces_and_band(result: Result) -> pd.DataFrame:
    """Player 1's wins by aces and by `band`, which runs from that strength up to the next band."""
    cells, width = result.by_aces_and_strength(), band_width(result)
    cells["band"] = (cells["strength"] // width * width).astype(int)
    table = cells.groupby(["aces", "band"])[["games", "wins"]].sum().reset_index()
    return with_rates(table, table["wins"], table["games"], result.is_exact)
