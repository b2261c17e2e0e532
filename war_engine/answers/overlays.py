"""What charts of several scenarios share: a colour, a line and a legend entry for each."""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd

from war_engine.answers.figures import LABEL_WIDTH, Trace, trace, wrapped
from war_engine.answers.names import shortened
from war_engine.answers.palette import SCENARIO_COLOURS
from war_engine.game.words import listed
from war_engine.results.result import Result
from war_engine.results.scenarios import Scenario

LONGEST_LABEL = 200  # Only a long recipe with no name comes near it.
_LEGEND_ROW = 18
# Lines differ in more than colour, and one that lies on another still shows.
_DASHES = {"": "solid", "a": "dash", "b": "dot", "c": "dashdot"}


def label(scenario: Scenario) -> str:
    """It is wrapped and not cut, since its last words may be all that tells it from another."""
    return wrapped(shortened(scenario.label, LONGEST_LABEL), LABEL_WIDTH)


def for_each(scenarios: Sequence[Scenario], say: Callable[[Result], str]) -> str:
    """'63% (Standard) and 51% (One pass)'"""
    return listed(f"{say(each.result)} ({shortened(each.label)})" for each in scenarios)


def line(scenario: Scenario, x: Any, y: Any, details: Sequence[str], marker: int = 4) -> Trace:
    colour = SCENARIO_COLOURS[scenario.pin]
    heading = f"{label(scenario)}<br>" if scenario.label else ""
    mode, hovers = "lines+markers" if marker else "lines", (heading + each for each in details)
    stroke = {"color": colour, "width": 2.5, "dash": _DASHES[scenario.pin]}
    dots = {"color": colour, "size": marker}
    return trace(mode, x, y, hovers, name=label(scenario), line=stroke, marker=dots)


def stacked(scenarios: Sequence[Scenario], tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """A chart's data: each scenario's table, with its label if it has one."""
    pairs = zip(scenarios, tables, strict=True)
    labelled = [table.assign(scenario=each.label) if each.label else table for each, table in pairs]
    return pd.concat(labelled, ignore_index=True)


def with_legend(scenarios: Sequence[Scenario], height: int) -> dict[str, Any]:
    """The layout that lists several scenarios above a plot of this height."""
    if len(scenarios) == 1:
        return {"height": height}
    room = sum(2 + _LEGEND_ROW * (1 + label(each).count("<br>")) for each in scenarios)
    place = {"x": 0, "y": 1.08, "yanchor": "bottom", "maxheight": 20 + room}
    return {
        "height": height + room,
        "showlegend": True,
        "legend": place | {"bgcolor": "rgba(0,0,0,0)", "font": {"size": 11}},
        "margin": {"t": 32 + room},
    }
