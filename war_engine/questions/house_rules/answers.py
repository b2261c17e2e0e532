"""What varying one or two settings shows: a headline, a chart and a table."""

from functools import partial
from math import isfinite

import pandas as pd

from war_engine.answers.answer import Answer, Chart, Table
from war_engine.answers.numbers import with_range
from war_engine.game.words import counted
from war_engine.questions.house_rules import trends, words
from war_engine.questions.house_rules.axes import STRATEGY
from war_engine.questions.house_rules.charts import grid_chart
from war_engine.questions.house_rules.grids import GridResult
from war_engine.questions.house_rules.measures import LENGTHS
from war_engine.results.estimates import Estimate
from war_engine.results.remembering import remembered


@remembered
def finding(result: GridResult, measure: str, seconds: int) -> Answer:
    said, remarks = trends.sentences(result, measure, seconds)
    return Answer((remarks,), " ".join(said), played=result.job.playable)


def picture(result: GridResult, measure: str, log: str, seconds: int) -> Answer:
    chart = Chart("vary", partial(grid_chart, result, measure, log, seconds))
    return Answer((chart,), played=result.job.playable)


@remembered
def numbers(result: GridResult, measure: str, seconds: int) -> Answer:
    """A row for each cell."""
    grid, rows = result.job, []
    labels = [dict(zip(axis.values, words.value_labels(axis), strict=True)) for axis in grid.axes]
    for cell, estimate in zip(result.cells, result.estimates(measure, seconds), strict=True):
        unended = words.unended_share(cell, measure)
        note = f"{unended:.0%} did not end" if unended else ""
        rows.append(
            {axis.label: labels[at][cell.values[at]] for at, axis in enumerate(grid.axes)}
            | {
                words.title(grid, measure, seconds): _table_text(measure, estimate),
                "Games": f"{cell.games * (1 + grid.plays_both_seats(cell.settings)):,}",
                "Note": note if isfinite(estimate.value) else words.why_blank(cell, measure),
            }
        )
    table = pd.DataFrame(rows)
    shown = Table(table if table["Note"].any() else table.drop(columns="Note"))
    return Answer((shown,), title="The numbers", method=_method(result), played=grid.playable)


def _table_text(measure: str, estimate: Estimate) -> str:
    figure = words.brief(measure, estimate.value)
    if measure == "ace_advantage":
        figure = figure.replace("%", " points")
    return with_range(figure, estimate.scaled(1 if measure in LENGTHS else 100))


def _method(result: GridResult) -> str:
    grid = result.job
    games = counted(grid.games, "deal" if grid.measures_strategy else "game")
    parts = [f"Each cell plays {'up to ' * result.is_cut_short}{games}. Intervals are 95%."]
    if grid.base.deck.deals:
        parts = [
            "Each cell plays every deal of its deck. A figure is exact where nothing is left to "
            "chance, and otherwise has a 95% interval."
        ]
    if grid.swap_seats:
        parts.append("Player 1's strategy plays each deal from both seats against player 2's.")
    elif STRATEGY in grid.names:
        parts.append(
            "With two players, the strategy plays each deal from both seats against player 2's. "
            "With more, it stays in seat 1."
        )
    if "preset" in grid.names and grid.swap_seats:
        parts.append("Each preset brings its rules, but not its strategies.")
    elif "preset" in grid.names:
        parts.append("Each preset brings its own strategies, unless the strategy is varied too.")
    if "players" in grid.names and not grid.swap_seats:
        parts.append("Seats that are added play as the last player does.")
    return " ".join([*parts, "Rounds, minutes and wars are averages over the games that ended."])
