"""What charts of several scenarios share: a colour, a line and a legend entry for each."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from war_engine.charts.base import Trace, hover, plain
from war_engine.charts.palette import SCENARIO_COLOURS
from war_engine.results.scenarios import Scenario
from war_engine.wording.names import clipped

_LONGEST_LABEL = 34  # fits a third of the page, or a phone
_LONGEST_IN_HOVER = 48
_LEGEND_ROW = 20
# Lines differ in more than colour, and one that lies on another still shows.
_DASHES = {"": "solid", "a": "dash", "b": "dot", "c": "dashdot"}


def label(scenario: Scenario, longest: int = _LONGEST_LABEL) -> str:
    return plain(clipped(scenario.label, longest))


def line(scenario: Scenario, x: Any, y: Any, details: Sequence[str], marker: int = 4) -> Trace:
    colour = SCENARIO_COLOURS[scenario.pin]
    heading = f"{label(scenario, _LONGEST_IN_HOVER)}<br>" if scenario.label else ""
    return {
        "type": "scatter",
        "mode": "lines+markers" if marker else "lines",
        "name": label(scenario),
        "x": list(x),
        "y": list(y),
        "line": {"color": colour, "width": 2.5, "dash": _DASHES[scenario.pin]},
        "marker": {"color": colour, "size": marker},
        **hover([heading + detail for detail in details]),
    }


def stacked(scenarios: Sequence[Scenario], tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """A chart's data: each scenario's table, with its label if it has one."""
    pairs = zip(scenarios, tables, strict=True)
    labelled = [table.assign(scenario=each.label) if each.label else table for each, table in pairs]
    return pd.concat(labelled, ignore_index=True)


def with_legend(scenarios: Sequence[Scenario], height: int) -> dict[str, Any]:
    """The layout that lists several scenarios above a plot of this height."""
    if len(scenarios) == 1:
        return {"height": height}
    room = _LEGEND_ROW * len(scenarios)
    place = {"x": 0, "y": 1.08, "yanchor": "bottom"}
    return {
        "height": height + room,
        "showlegend": True,
        "legend": place | {"bgcolor": "rgba(0,0,0,0)", "font": {"size": 11}},
        "margin": {"l": 8, "r": 8, "t": 32 + room, "b": 8},
    }
