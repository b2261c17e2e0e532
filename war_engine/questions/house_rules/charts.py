"""A measure along one setting, or over two. A point's number is that of its cell."""

from itertools import repeat
from math import isfinite, log10
from typing import Any

import pandas as pd

from war_engine.answers.figures import (
    HEAT_AXIS,
    HEAT_FONT,
    MOST_LABELLED_COLUMNS,
    PERCENT_TICKS,
    Bar,
    Figure,
    band,
    cell_figures,
    figure,
    labelled_bars,
    plain,
    titled,
    trace,
    unseen_markers,
    wrapped,
)
from war_engine.answers.palette import NEUTRAL, seat_colours, strategy_colour
from war_engine.questions.house_rules import trends, words
from war_engine.questions.house_rules.axes import STRATEGY, Axis
from war_engine.questions.house_rules.grids import GridResult
from war_engine.questions.house_rules.measures import LENGTHS
from war_engine.results.estimates import estimates
from war_engine.settings import with_names

_HEAT = [[0, "#F1EFE8"], [1, "#4A9AD8"]]  # light enough for dark text
_HOVER_WIDTH, _TICK_WIDTH = 36, 16
_MOST_TICKS, _MOST_LABELLED_ROWS = 13, 20


@titled(trends.chart_title, words.source)
def grid_chart(result: GridResult, measure: str, log: str, seconds: int) -> Figure:
    """A line for numbers, bars for choices, and a heat map for two settings."""
    columns = [*result.job.names, "games", measure, f"{measure}_low", f"{measure}_high"]
    data = result.table(seconds)[[*columns, "blank_because"]]
    table = pd.DataFrame(result.estimates(measure, seconds))
    table["details"] = _details(result, measure, seconds)
    is_log = log in ("y", "both") and table["value"].min() > 0
    scale = {
        "title": plain(words.title(result.job, measure, seconds)),
        "type": "log" if is_log else "linear",
    }
    scale["tickformat"] = ",~r" if measure in LENGTHS else PERCENT_TICKS
    first, *others = result.job.axes
    if others:
        drawn = _heat_map(first, others[0], table, measure, is_log, scale["title"], data)
        across, up = (plain(with_names(it.label, result.job.base.names)) for it in result.job.axes)
        return drawn.update_layout(xaxis_title=across, yaxis_title=up)
    own = seat_colours(result.job.base.strategies)[0]
    colour = own if measure in ("win_rate", "ace_advantage") else NEUTRAL
    if is_log:
        scale["dtick"] = "D2" if table["value"].max() > 5 * table["value"].min() else "D1"
        table["low"] = table["low"].where(table["low"] > 0, table["value"])
    else:
        scale["rangemode"] = "tozero"
    if first.is_ordered:
        return _line(first, table, colour, scale, log in ("x", "both"), data)
    colours = map(strategy_colour, first.values) if first.name == STRATEGY else repeat(colour)
    sizes = estimates(table, "value")
    figures = (words.brief(measure, size.value) or "–" for size in sizes)
    labels = words.value_labels(first, _HOVER_WIDTH)
    return labelled_bars(
        [*map(Bar, labels, sizes, figures, colours, table["details"])], scale, data=data
    )


def _details(result: GridResult, measure: str, seconds: int) -> list[str]:
    grid, details, title = result.job, [], words.title(result.job, measure, seconds)
    phrases, estimates = words.cell_phrases(grid, _HOVER_WIDTH), result.estimates(measure, seconds)
    for cell, phrase, estimate in zip(result.cells, phrases, estimates, strict=True):
        lines = [phrase, f"Blank: {words.why_blank(cell, measure)}"]
        if isfinite(estimate.value):
            lines[1] = f"{title}: {words.in_full(measure, estimate)}"
            if unended := words.unended_share(cell, measure):
                lines.append(f"{unended:.0%} of games did not end")
        details.append("<br>".join(wrapped(line, _HOVER_WIDTH) for line in lines))
    return details


def _line(
    axis: Axis,
    table: pd.DataFrame,
    colour: str,
    y: dict[str, Any],
    wants_log: bool,
    data: pd.DataFrame,
) -> Figure:
    """Off has no place on a scale, so values that include it are spaced evenly."""
    places = list(axis.values if axis.is_numeric else range(len(axis.values)))
    is_log = wants_log and axis.is_numeric and places[0] > 0
    x: dict[str, Any] = {"title": axis.label, "type": "log" if is_log else "linear"}
    if len(places) <= _MOST_TICKS or not axis.is_numeric:
        x |= {"tickvals": places, "ticktext": axis.labels}
    known = table.assign(place=places).dropna()
    runs = (known.index.to_series().diff() != 1).cumsum()  # A blank breaks the band.
    bands = [band(run["place"].tolist(), run, colour) for _, run in known.groupby(runs)]
    line = trace("lines+markers", places, table["value"], table["details"])
    line["line"] = {"color": colour, "width": 2}
    line["marker"] = {"size": 10 if len(places) <= _MOST_TICKS else 5}
    return figure([*bands, line], x, y, height=380, hoverdistance=40, data=data)


def _ticks(axis: Axis) -> dict[str, Any]:
    step = 1 + (len(axis.values) - 1) // (2 * _MOST_TICKS) if axis.is_ordered else 1
    labels = [wrapped(label, _TICK_WIDTH) for label in words.value_labels(axis, 2 * _TICK_WIDTH)]
    return {
        "title": axis.label,
        "tickvals": list(range(0, len(labels), step)),
        "ticktext": labels[::step],
        "range": [-0.5, len(labels) - 0.5],
        **HEAT_AXIS,
    }


def _heat_map(
    across: Axis,
    up: Axis,
    table: pd.DataFrame,
    measure: str,
    is_log: bool,
    title: str,
    data: pd.DataFrame,
) -> Figure:
    columns, rows, values = len(across.values), len(up.values), table["value"].tolist()
    shades = [(log10(at) if is_log else at) if isfinite(at) else None for at in values]
    known = [shade for shade in shades if shade is not None] or [0]
    ends = sorted({min(known), max(known)})
    colours = {
        "type": "heatmap",
        "z": [shades[row::rows] for row in range(rows)],
        "colorscale": _HEAT,
        "colorbar": {
            "orientation": "h",
            "thickness": 10,
            "len": 0.7,
            "outlinewidth": 0,
            "title": {"text": title, "side": "top", "font": {"size": 13}},
            "tickfont": {"size": 13},
            "tickvals": ends,
            "ticktext": [words.brief(measure, 10**end if is_log else end) for end in ends],
        },
        "xgap": 2,
        "ygap": 2,
        "hoverinfo": "skip",
    }
    has_room = columns <= MOST_LABELLED_COLUMNS and rows <= _MOST_LABELLED_ROWS
    x, y = zip(*(divmod(at, rows) for at in range(len(values))), strict=True)
    cells = unseen_markers(x, y, table["details"].tolist())
    if has_room:
        texts = [words.brief(measure, value) for value in values]
        colours |= cell_figures([texts[row::rows] for row in range(rows)])
    height = 170 + min(44 * rows, 660)
    return figure(
        [colours, cells],
        _ticks(across),
        _ticks(up),
        height=height,
        hoverdistance=-1,
        data=data,
        font=HEAT_FONT,
    )
