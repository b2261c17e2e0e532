"""How counts and estimates are written: in full for tables and hovers, spoken for sentences."""

from collections.abc import Callable
from math import ceil, floor, isclose, isfinite, log10

import pandas as pd

from war_engine.game.words import counted
from war_engine.results.estimates import Estimate, estimates

# Margins, in percentage points, up to which a rate is said plainly, and with "about".
_PLAIN, _ABOUT = 1.0, 7.5
_VAGUE = 0.3  # a margin past this share of its figure is said as a range


def exact_count(count: int, among: int) -> str:
    return f"exactly {count:,} of {among:,}"


def number(estimate: Estimate, unit: str = "", places: int = 1) -> str:
    """'235.7 ± 1.2', with more places if the margin needs them. A lopsided interval is a range."""
    value, low, high = estimate
    if not isfinite(value):
        return "–"
    if not isfinite(low + high):
        return f"{value:,.{places}f}{unit} (too few games for an interval)"
    if low == high:
        if 0 < abs(value) < 1:  # A rare thing must not be rounded to never.
            places = max(places, -floor(log10(abs(value))))
        if unit == "%" and 99 < value < 100:
            places = max(places, -floor(log10(100 - value)))
        return f"{value:,.{places}f}{unit}"
    places = _places(estimate, places)
    if estimate.margin > 1.5 * min(high - value, value - low):
        return f"{value:,.{places}f}{unit} ({low:,.{places}f} to {high:,.{places}f})"
    return f"{value:,.{places}f}{unit} ± {estimate.margin:,.{places}f}"


def _places(estimate: Estimate, fewest: int) -> int:
    """As many as show the margin."""
    return min(6, max(fewest, -floor(log10(estimate.margin) + 1e-9)))


def with_range(figure: str, estimate: Estimate, places: int = 1) -> str:
    """'63% (62.2 to 63.0)': for a table, the figure that its sentence gives, then the interval."""
    value, low, high = estimate
    if not isfinite(value):
        return "–"
    if not isfinite(low + high):
        return f"{figure} (too few games for an interval)"
    if low == high:
        return figure
    places = _places(estimate, places)
    return f"{figure} ({low:,.{places}f} to {high:,.{places}f})"


def table_percent(estimate: Estimate, even: float = 0.5) -> str:
    figure = rounded_percent(estimate, even) if isfinite(estimate.value) else ""
    return with_range(figure, estimate.scaled(100))


def percent(estimate: Estimate) -> str:
    """'58.3% ± 0.3'"""
    return number(estimate.scaled(100), "%")


def quantile_text(estimate: Estimate, places: int = 0) -> str:
    """'180 (179 to 183)'. Its interval runs between lengths that came up, so it is no ±."""
    return with_range(f"{estimate.value:,.{places}f}", estimate, places)


def rate_texts(table: pd.DataFrame) -> list[str]:
    return [*map(percent, estimates(table))]


def rate_details(table: pd.DataFrame, noun: str) -> list[str]:
    """'58.3% ± 0.3 of 1,000 hands', for a table that counts them as its `games`."""
    rows = zip(rate_texts(table), table["games"], strict=True)
    return [f"{rate} of {counted(games, noun)}" for rate, games in rows]


def rounded_percent(estimate: Estimate, even: float = 0.5) -> str:
    """The one rounding of a rate, for its sentence, its table and its chart.

    It is never rounded to 0 or 100%. An exact rate has a decimal, and one that is clearly not the
    `even` share gets the digits that tell the two apart.
    """
    value, low, high = points = estimate.scaled(100)
    step = 0.1 if low == high else 1.0
    if low < high and points.margin <= _PLAIN and not low - 1e-9 <= 100 * even <= high + 1e-9:
        while _rounded(value, step) == _rounded(100 * even, step) and step > 1e-6:
            step /= 10
    return f"{_rate_digits(value, step)}%"


def spoken_percent(estimate: Estimate, even: float = 0.5) -> str:
    """'63%', and as games get fewer 'about 63%', then 'between 40% and 85%'.

    Only an exact rate (low == high) is ever '0%' or '100%'. Others are 'under 0.1%' and so on.
    """
    value, low, high = points = estimate.scaled(100)
    if not isfinite(value):
        return "an unknown share"
    figure, room = rounded_percent(estimate, even), min(value, 100 - value)
    if not isfinite(low + high):
        return f"roughly {figure}"
    if low == high:
        return figure
    if points.margin > min(_ABOUT, room / 2):
        return _rate_range(low, high)
    return f"about {figure}" if room < 1 or points.margin > _PLAIN else figure


def _rate_range(low: float, high: float) -> str:
    least, most = _rate_digits(max(low, 0), how=floor), _rate_digits(min(high, 100), how=ceil)
    if least == "0" and most == "100":
        return "an unknown share"
    if least == "0" or high < 1:
        return f"under {most}%"
    if most == "100" or low > 99:
        return f"over {least}%"
    return f"between {least}% and {most}%"


def _rate_digits(points: float, step: float = 1, how: Callable[[float], int] = round) -> str:
    """In finer steps near 0 and 100, so that it never rounds to either."""
    room = min(points, 100 - points)
    if 0 < room < step:
        step = _power_below(room)
    return _digits(points, step, how)


def spoken_number(estimate: Estimate) -> str:
    """'about 11', or with few games 'between 8 and 15'. An exact whole number is just that."""
    value, low, high = estimate
    if not isfinite(value):
        return "an unknown number of"
    step = _power_below(abs(value) or 1) / 10  # two digits
    if not isfinite(low + high):
        return f"roughly {_digits(value, step)}"
    if low == high:
        step = min(step, 0.1)
        return "about " * (not isclose(_rounded(value, step), value)) + _digits(value, step)
    if estimate.margin > _VAGUE * abs(value):
        step = _power_below((high - low) / 5)
        # An interval that stops short of zero must not be rounded out to it.
        least, most = (
            _digits(end, min(step, _power_below(abs(end) or step)), how)
            for end, how in ((low, floor), (high, ceil))
        )
        return f"between {least} and {most}"
    return f"about {_digits(value, max(step, _power_below(3 * estimate.margin)))}"


def rounded_number(estimate: Estimate) -> str:
    """The same figure for a table: '11', or '8 to 15'."""
    return as_span(spoken_number(estimate)).removeprefix("about ")


def spoken_count(estimate: Estimate, noun: str) -> str:
    said = spoken_number(estimate)
    return f"{said} {noun}{'' if said in ('1', 'about 1') else 's'}"


def as_span(spoken: str) -> str:
    """'2 to 9' for 'between 2 and 9', which reads badly after 'by' and in a table."""
    return spoken.removeprefix("between ").replace(" and ", " to ")


def spoken_points(gap: Estimate) -> str:
    """A difference between two rates: 'about 7 points'."""
    said = as_span(spoken_number(gap.scaled(100)))
    return f"{said} point{'' if said in ('1', 'about 1') else 's'}"


def spoken_minutes(minutes: Estimate) -> str:
    """'about 11 minutes', or in seconds or hours where a person would use those."""
    size, unit = 1.0, "minute"
    if minutes.value < 1:
        size, unit = 1 / 60, "second"
    elif minutes.value >= 180:
        size, unit = 60, "hour"
    return spoken_count(minutes.scaled(1 / size), unit)


def times_as_long(ratio: float) -> str:
    """'twice as long', '20% longer'. The ratio is at least 1."""
    if ratio < 1.75:
        return f"{_digits(100 * (ratio - 1), _power_below(max(ratio - 1, 1e-4) * 30))}% longer"
    times = _digits(ratio, 0.1 if ratio < 3 else _power_below(ratio / 3))
    return "twice as long" if times == "2" else f"{times} times as long"


def pace(seconds: float) -> str:
    return f"at {counted(round(seconds), 'second')} a play"


def _power_below(size: float) -> float:
    return 10.0 ** max(-12, floor(log10(size) + 1e-9))


def _rounded(value: float, step: float, how: Callable[[float], int] = round) -> float:
    return how(round(value / step, 9)) * step


def _digits(value: float, step: float, how: Callable[[float], int] = round) -> str:
    text = f"{_rounded(value, step, how):,.{max(0, -floor(log10(step) + 1e-9))}f}"
    return (text.rstrip("0").rstrip(".") if "." in text else text).replace("-", "\N{MINUS SIGN}")
