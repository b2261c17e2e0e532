"""Who wins, and how much the aces matter."""

import pandas as pd
import plotly.graph_objects as go

from war_engine.answers import overlays
from war_engine.answers.figures import (
    MOST_LABELLED_COLUMNS,
    RATE_AXIS,
    Trace,
    ace_bars,
    ace_details,
    error_bars,
    figure,
    guide,
    labelled_bars,
    plain,
    titled,
)
from war_engine.answers.names import shortened
from war_engine.answers.numbers import percent, rounded_percent, spoken_percent
from war_engine.answers.palette import NO_WINNER_COLOURS, SCENARIO_COLOURS, seat_colours
from war_engine.answers.settings_words import player_names
from war_engine.game.words import capitalised
from war_engine.questions.winners import words
from war_engine.results.estimates import Estimate, estimates
from war_engine.results.pooled import Pooled
from war_engine.results.result import Result
from war_engine.results.scenarios import Scenario, Scenarios, as_list

_LONGEST_NAME = 18  # With the seat and the rate, that fills a third of the page.
_HEIGHT = 320


def _seat_rows(result: Result) -> pd.DataFrame:
    pooled, players = Pooled.of(result), len(result.wins)
    labels = [
        f"{name} · {shortened(strategy.label, _LONGEST_NAME)}"
        for name, strategy in zip(
            player_names(result.settings), result.settings.strategies, strict=True
        )
    ] + [outcome.capitalize() for outcome in NO_WINNER_COLOURS]
    colours = [*seat_colours(result.settings.strategies), *NO_WINNER_COLOURS.values()]
    rows = []
    for place, (_, games, *interval) in enumerate(pooled.outcomes().to_numpy().tolist()):
        if games or place < players:
            rate, label = Estimate(*interval), labels[place]
            said = spoken_percent(rate, pooled.equal_share if place < players else 0.5)
            details = f"{plain(label)}: {percent(rate)}"
            rows.append((*rate, label, f"<b>{said}</b>", colours[place], details))
    columns = "value", "low", "high", "label", "figure", "colour", "details"
    return pd.DataFrame(rows, columns=columns)


def _scenario_row(scenario: Scenario) -> pd.DataFrame:
    """Player 1's row, whose hover tells of the other outcomes."""
    seats, colour = _seat_rows(scenario.result), SCENARIO_COLOURS[scenario.pin]
    details = "<br>".join([overlays.label(scenario), *seats["details"]])
    return seats[:1].assign(
        label=shortened(scenario.label, overlays.LONGEST_LABEL), colour=colour, details=details
    )


def _wins_title(scenarios: Scenarios) -> str:
    if len(shown := as_list(scenarios)) == 1:
        return words.edge_sentence(shown[0].result)
    return f"Player 1 wins {overlays.for_each(shown, lambda it: words.spoken_win_rate(it, 1))}"


def _aces_title(scenarios: Scenarios) -> str:
    if len(shown := as_list(scenarios)) == 1:
        return words.ace_range_sentence(shown[0].result) or words.aces_sentence(shown[0].result)
    return f"An ace adds {overlays.for_each(shown, lambda it: words.ace_points(it.tally.sums))}"


@titled(_wins_title)
def win_rates(scenarios: Scenarios) -> go.Figure:
    """A bar for each outcome of one scenario, or for player 1 in each of several."""
    now, *pinned = shown = as_list(scenarios)
    table = pd.concat(map(_scenario_row, shown)) if pinned else _seat_rows(now.result)
    x = {"title": "Player 1 wins" if pinned else "Share of all games", **RATE_AXIS}
    return labelled_bars(table, x, row=60)


def _ace_line(scenario: Scenario, table: pd.DataFrame) -> Trace:
    line = overlays.line(scenario, table["aces"], table["rate"], ace_details(table), marker=8)
    return line | {"error_y": error_bars(table) | {"color": SCENARIO_COLOURS[scenario.pin]}}


@titled(_aces_title)
def ace_advantage(scenarios: Scenarios) -> go.Figure:
    """Bars for one scenario, or a line for each of several."""
    shown = as_list(scenarios)
    now, *pinned = results = [Pooled.of(each.result) for each in shown]
    tables = [result.by_aces() for result in results]
    most = max(table["aces"].max() for table in tables)
    who = "player 1" if pinned else plain(now.settings.player())
    x_axis = {"title": f"Aces dealt to {who}", "dtick": most // MOST_LABELLED_COLUMNS + 1}
    y_axis = {"title": f"{capitalised(who)} wins", **RATE_AXIS}
    layout, equal_share = overlays.with_legend(shown, _HEIGHT), now.equal_share
    if pinned:
        is_shared = all(abs(each.equal_share - equal_share) < 0.005 for each in pinned)
        guides = [guide("no edge", y=equal_share)] if is_shared else []
        lines = [*map(_ace_line, shown, tables)]
        return figure(lines, x_axis | {"zeroline": False}, y_axis, guides=guides, **layout)
    table = tables[0]
    rates = [*map(rounded_percent, estimates(table), table["equal"])]
    traces = ace_bars(table, seat_colours(now.settings.strategies)[0], ace_details(table), rates)
    for labels in traces[1:]:  # A figure that the line would strike through goes above it.
        labels["y"] = [equal_share if 0 < equal_share - y < 0.08 else y for y in labels["y"]]
    # Its name goes in the legend, because any place on the line can be a bar's figure.
    no_edge = guide("", y=equal_share) | {"name": f"No edge: {equal_share:.0%}", "showlegend": True}
    bars = [trace | {"showlegend": False} for trace in traces]
    return figure(bars, x_axis, y_axis, guides=[no_edge], showlegend=True, **layout)
