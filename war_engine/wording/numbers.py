"""How counts and estimates are written."""

from math import floor, isfinite, log10, nan

import pandas as pd

from war_engine.results.estimates import Estimate


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def number(estimate: Estimate, unit: str = "", places: int = 1) -> str:
    """'235.7 ± 1.2', with more places if the margin needs them. A lopsided interval is a range."""
    value, low, high = estimate
    if not isfinite(value):
        return "–"
    if not isfinite(low + high):
        return f"{value:,.{places}f}{unit} (too few games for an interval)"
    if low == high:
        return f"{value:,.{places}f}{unit}"
    places = min(6, max(places, -floor(log10(estimate.margin) + 1e-9)))
    if estimate.margin > 1.5 * min(high - value, value - low):
        return f"{value:,.{places}f}{unit} ({low:,.{places}f} to {high:,.{places}f})"
    return f"{value:,.{places}f}{unit} ± {estimate.margin:,.{places}f}"


def percent(estimate: Estimate) -> str:
    """'58.3% ± 0.3'"""
    return number(estimate.scaled(100), "%")


def quantile_text(estimate: Estimate, places: int = 0) -> str:
    """'180 ± 2'. Its interval moves in whole steps, so the wider side stands for both."""
    value, low, high = estimate
    margin = estimate.margin if isfinite(low + high) else nan
    return number(Estimate(value, value - margin, value + margin), places=places)


def rate_texts(table: pd.DataFrame) -> list[str]:
    return [percent(Estimate(*row)) for row in table[["rate", "low", "high"]].to_numpy()]
