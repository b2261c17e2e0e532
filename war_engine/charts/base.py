"""What every figure shares. Text and background colours are left to the theme."""

import re
from collections.abc import Sequence
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from war_engine.charts.palette import GUIDE, faded
from war_engine.wording.spreadsheets import table_csv

Trace = dict[str, Any]

MOST_LABELLED_COLUMNS = 9
RATE_AXIS = {"tickformat": ".0%", "range": [0, 1.08]}


def plain(words: str) -> str:
    """A label or hover that reads as these words.

    Plotly reads tags, entities, $maths$ and %{fields}, and Streamlit takes #000001 for a colour.
    """
    return re.sub("[<>&$#{]", lambda sign: f"&#{ord(sign[0])};", words)


def figure(
    traces: Sequence[Any],
    x: dict[str, Any],
    y: dict[str, Any],
    *,
    height: int = 320,
    data: pd.DataFrame | None = None,
    guides: Sequence[dict[str, Any]] = (),
    **layout: Any,
) -> go.Figure:
    """Zooming is off, so that a finger on a chart scrolls the page.

    A saved CSV is read off the traces. Give `data` if they lack the true values or intervals.
    """
    axis = {"fixedrange": True, "automargin": True}
    shared = {
        "xaxis": axis | x,
        "yaxis": axis | y,
        "height": height,
        "shapes": list(guides),
        "margin": {"l": 8, "r": 8, "t": 24, "b": 8},
        "showlegend": False,
        "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom", "x": 0},
        "dragmode": False,
    }
    drawn = go.Figure(list(traces), shared | layout)
    return drawn if data is None else with_data(drawn, data)


def with_data(drawn: go.Figure, data: pd.DataFrame) -> go.Figure:
    """The figure, with this table as the CSV that it saves."""
    return drawn.update_layout(meta={"csv": table_csv(data)})


def guide(text: str, *, x: float | None = None, y: float | None = None) -> dict[str, Any]:
    """A labelled dotted line across the plot, upright at `x` or level at `y`."""
    line = {"type": "line", "line": {"color": GUIDE, "width": 1.5, "dash": "dot"}}
    label = {"text": text, "font": {"size": 12}, "textangle": 0, "xanchor": "left"}
    if x is not None:
        place = {"x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper"}
        return line | place | {"label": label | {"textposition": "end", "yanchor": "bottom"}}
    place = {"y0": y, "y1": y, "x0": 0, "x1": 1, "xref": "paper"}
    return line | place | {"label": label | {"textposition": "start", "yanchor": "bottom"}}


def error_bars(table: pd.DataFrame, value: str = "rate") -> dict[str, Any]:
    """For a table with columns `low` and `high`."""
    return {
        "array": (table["high"] - table[value]).tolist(),
        "arrayminus": (table[value] - table["low"]).tolist(),
        "color": GUIDE,
        "thickness": 1.5,
        "width": 4,
    }


def band(x: Sequence[float], table: pd.DataFrame, colour: str) -> Trace:
    """The area between a table's `low` and `high`."""
    return {
        "type": "scatter",
        "mode": "none",
        "x": [*x, *x[::-1]],
        "y": [*table["high"], *table["low"][::-1]],
        "fill": "toself",
        "fillcolor": faded(colour, 0.25),
        "hoverinfo": "skip",
        "showlegend": False,
    }


def hover(texts: Sequence[str]) -> Trace:
    return {"hovertext": list(texts), "hovertemplate": "%{hovertext}<extra></extra>"}


def ace_bars(
    table: pd.DataFrame, colour: str, details: Sequence[str], labels: Sequence[str]
) -> list[Trace]:
    """A bar for each number of aces, with its label above the whisker if there is room."""
    aces = table["aces"].tolist()
    bars = {
        "type": "bar",
        "x": aces,
        "y": table["rate"].tolist(),
        "width": 0.7,
        "marker": {"color": colour},
        "error_y": error_bars(table),
        **hover(details),
    }
    words = {
        "type": "scatter",
        "mode": "text",
        "x": aces,
        "y": table["high"].tolist(),
        "text": [f"<b>{label}</b>" for label in labels],
        "textposition": "top center",
        "hoverinfo": "skip",
    }
    return [bars, words] if len(table) <= MOST_LABELLED_COLUMNS else [bars]
