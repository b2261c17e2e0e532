"""How long games last."""

from collections.abc import Sequence
from math import isfinite, log10
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from war_engine.charts.base import Trace, band, error_bars, figure, guide, hover
from war_engine.charts.palette import GUIDE, NEUTRAL, faded
from war_engine.questions import lengths
from war_engine.questions.shortening import UNCHANGED, Variant
from war_engine.results.estimates import Histogram
from war_engine.results.remembering import remembered
from war_engine.results.result import Result
from war_engine.wording.length_sentences import no_median_reason
from war_engine.wording.numbers import counted, quantile_text, rate_texts

_SHARE_AXIS = {"title": "Share of games that ended", "tickformat": ".1~%"}
_MARKS = {"median": 0.5, "1 in 20": 0.95}
_MOST_BARS = 12


def _bin_multiple(result: Result, measure: str) -> int:
    """Plays can come in step with the cards that a war lays, as well as in twos."""
    return 2 if measure == "rounds" else int(np.lcm(2, result.settings.rules.face_down + 1))


def _count_axis(title: str, table: pd.DataFrame) -> dict[str, Any]:
    """Plotly would put ticks between whole numbers on a short axis."""
    return {"title": title} | ({"dtick": 1} if table["last"].iloc[-1] < _MOST_BARS else {})


def _bars(table: pd.DataFrame, measure: str) -> Trace:
    """A click on a bar reports its first and last length."""
    spans = table[["first", "last"]].to_numpy().tolist()
    names = [f"{first:,}" if first == last else f"{first:,} to {last:,}" for first, last in spans]
    details = zip(names, rate_texts(table), table["games"], strict=True)
    return {
        "type": "bar",
        "x": ((table["first"] + table["last"]) / 2).tolist(),
        "y": table["rate"].tolist(),
        "customdata": spans,
        "marker": {"color": NEUTRAL},
        "error_y": error_bars(table) | {"width": 0, "thickness": 1},
        **hover([f"{name} {measure}: {rate}, {counted(n, 'game')}" for name, rate, n in details]),
    }


@remembered
def length_histogram(result: Result, measure: str = "rounds") -> go.Figure:
    histogram: Histogram = getattr(result.tally, measure)
    table = lengths.linear_bins(histogram, _bin_multiple(result, measure))
    beyond = histogram.size - int(table["games"].sum())
    title = f"Length in {measure}"
    if beyond:
        title += f"<br>({beyond:,} longer, up to {histogram.values[-1]:,}, not drawn)"
    marks = [guide(name, x=histogram.quantile(share).value) for name, share in _MARKS.items()]
    if marks[1]["x0"] - marks[0]["x0"] < 0.15 * table["last"].iloc[-1]:
        marks.pop()  # The two labels would collide.
    bars = [_bars(table, measure)]
    return figure(
        bars, _count_axis(title, table), _SHARE_AXIS, guides=marks, bargap=0.08, height=340
    )


@remembered
def log_length_histogram(result: Result, measure: str = "rounds") -> go.Figure:
    histogram: Histogram = getattr(result.tally, measure)
    table = lengths.log_bins(histogram, _bin_multiple(result, measure))
    # Plotly's own log axis cannot size bars, so this draws logarithms on a linear one.
    left, right = np.log10(table["first"] - 0.5), np.log10(table["last"] + 0.5)
    scaled = table[["rate", "low", "high"]].div(right - left, axis=0)
    bars = _bars(table, measure) | {
        "x": ((left + right) / 2).tolist(),
        "y": table["density"].tolist(),
        "width": (0.92 * (right - left)).tolist(),
        "error_y": error_bars(scaled) | {"width": 0, "thickness": 1},
    }
    ticks = [step * 10**power for power in range(9) for step in (1, 3)]
    x_axis = {"tickvals": np.log10(ticks).tolist(), "ticktext": [f"{tick:,}" for tick in ticks]}
    return figure(
        [bars],
        {"title": f"Length in {measure} (log scale)", **x_axis},
        {"title": "How common (area is share of games)", "showticklabels": False},
        guides=[guide("median", x=log10(histogram.quantile(0.5).value))],
        data=table,
        height=340,
    )


@remembered
def odd_and_even(result: Result, measure: str = "rounds") -> go.Figure:
    table = lengths.single_lengths(getattr(result.tally, measure))
    traces = [
        _bars(table[table["first"] % 2 == parity], measure)
        | {"name": name, "width": 0.85, "marker": {"color": colour}}
        for parity, name, colour in ((0, "Even", NEUTRAL), (1, "Odd", faded(NEUTRAL, 0.45)))
    ]
    x_axis = {"title": f"Exact length in {measure} (a stretch of common lengths)"}
    return figure(traces, x_axis, _SHARE_AXIS, showlegend=True, barmode="overlay", height=340)


@remembered
def still_playing(result: Result, seconds_a_play: int = 3, bedtime: int = 20) -> go.Figure:
    """Over minutes, with a line at `bedtime`. Needs a game that ended."""
    last_play = 60 * bedtime // seconds_a_play
    reach = max(result.tally.plays.quantile(0.99).value, 1.2 * last_play)
    plays = np.union1d(np.linspace(0, reach, 200).round(), [last_play]).astype(np.int64)
    table = lengths.still_playing(result, "plays", plays)
    x = (plays * seconds_a_play / 60).tolist()
    details = zip(x, rate_texts(table), strict=True)
    line = {
        "type": "scatter",
        "mode": "lines",
        "x": x,
        "y": table["rate"].tolist(),
        "line": {"color": NEUTRAL, "width": 2.5},
        **hover([f"After {minutes:,.1f} minutes: {rate} still going" for minutes, rate in details]),
    }
    return figure(
        [band(x, table, NEUTRAL), line],
        {"title": "Minutes of play", "rangemode": "tozero"},
        {"title": "Games still going", "tickformat": ".0%", "range": [0, 1.02]},
        guides=[guide("bedtime", x=bedtime)],
        height=340,
    )


@remembered
def wars_a_game(result: Result) -> go.Figure:
    table = lengths.count_bins(result.tally.wars)
    return figure(
        [_bars(table, "wars")], _count_axis("Wars in a game", table), _SHARE_AXIS, bargap=0.08
    )


def _commonest(table: pd.DataFrame, value: str, count: str, x: str, y: str) -> go.Figure:
    table = table.nlargest(_MOST_BARS, count).sort_values(value)
    details = zip(rate_texts(table), table[count], strict=True)
    bars = {
        "type": "bar",
        "x": [f"{number:,}" for number in table[value]],
        "y": table["rate"].tolist(),
        "marker": {"color": NEUTRAL},
        "error_y": error_bars(table),
        **hover([f"{rate}: {number:,} {count}" for rate, number in details]),
    }
    return figure([bars], {"title": x, "type": "category"}, {"title": y, "tickformat": ".4~%"})


@remembered
def war_depths(result: Result) -> go.Figure:
    chart = _commonest(result.war_depths(), "depth", "wars", "Ties in a row", "Share of wars (log)")
    return chart.update_yaxes(type="log", dtick=1)


@remembered
def periods(result: Result) -> go.Figure:
    x = "Rounds in the loop (the commonest)"
    return _commonest(result.periods(), "period", "games", x, "Share of endless games")


@remembered
def rule_changes(variants: Sequence[Variant], minutes_a_play: float) -> go.Figure:
    minutes = [variant.median_plays.scaled(minutes_a_play) for variant in variants]
    table = pd.DataFrame(minutes)
    labels = [
        variant.label
        + (
            ""
            if isfinite(variant.median_plays.value)
            else f"<br>(most {no_median_reason([variant])})"
        )
        for variant in variants
    ]
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": table["value"].tolist(),
        "y": labels,
        "marker": {"color": [GUIDE if row.label == UNCHANGED else NEUTRAL for row in variants]},
        "error_x": error_bars(table, "value"),
        **hover([f"{quantile_text(median, 1)} minutes" for median in minutes]),
    }
    ticks = [f"<b>{label}</b>" if label.startswith(UNCHANGED) else label for label in labels]
    return figure(
        [bars],
        {"title": "Minutes for half of all games to end"},
        {"autorange": "reversed", "tickvals": labels, "ticktext": ticks},
        height=90 + 32 * len(variants),
    )
