"""Where a recipe stands among the built-in strategies."""

from collections.abc import Mapping

import pandas as pd
import plotly.graph_objects as go

from war_engine.charts.base import error_bars, figure, hover
from war_engine.charts.palette import GUIDE, PLAYER_COLOURS, faded
from war_engine.results.estimates import Estimate
from war_engine.wording.numbers import rate_texts

_YOURS = "<b>Your recipe</b>"


def ladder(rate: Estimate, rivals: Mapping[str, Estimate]) -> go.Figure:
    table = pd.DataFrame(
        [rate, *rivals.values()], index=[_YOURS, *rivals], columns=["rate", "low", "high"]
    ).sort_values("rate", ascending=False, kind="stable")
    names = table.index.tolist()
    colours = [PLAYER_COLOURS[0] if name == _YOURS else faded(GUIDE, 0.45) for name in names]
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": table["rate"].tolist(),
        "y": names,
        "marker": {"color": colours},
        "error_x": error_bars(table),
        **hover(rate_texts(table)),
    }
    figures = {
        "type": "scatter",
        "mode": "text",
        "x": table["high"].tolist(),
        "y": names,
        "text": [f" {value:.1%}" for value in table["rate"]],
        "textposition": "middle right",
        "cliponaxis": False,
        "hoverinfo": "skip",
    }
    return figure(
        [bars, figures],
        {"title": "Games won", "tickformat": ".0%", "range": [0, 1.2], "tickvals": [0, 0.5, 1]},
        {"range": [len(names) - 0.5, -0.5], "dtick": 1},
        height=80 + 24 * len(names),
    )
