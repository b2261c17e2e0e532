"""Who wins, and how much the aces matter."""

from collections.abc import Callable, Sequence

import pandas as pd

from war_engine.answers import overlays
from war_engine.answers.figures import (
    MOST_LABELLED_COLUMNS,
    RATE_AXIS,
    Bar,
    Figure,
    Trace,
    ace_bars,
    ace_details,
    error_bars,
    figure,
    guide,
    labelled_bars,
    level_in_legend,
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
from war_engine.settings import Settings

_LONGEST_NAME = 18  # With the seat and the rate, that fills a third of the page.
_HEIGHT = 320


def outcome_bars(
    settings: Settings,
    rates: Sequence[Estimate],
    equal_share: float,
    in_full: Callable[[Estimate], str],
) -> list[Bar]:
    """A bar for each player's rate, and then for each way of having no winner that came up."""
    seats = zip(player_names(settings), settings.strategies, strict=True)
    labels = [f"{name} · {shortened(strategy.label, _LONGEST_NAME)}" for name, strategy in seats]
    labels += map(str.capitalize, NO_WINNER_COLOURS)
    colours = [*seat_colours(settings.strategies), *NO_WINNER_COLOURS.values()]
    bars = []
    for place, (label, rate, colour) in enumerate(zip(labels, rates, colours, strict=True)):
        if (is_player := place < settings.rules.players) or rate.value:
            said = spoken_percent(rate, equal_share if is_player else 0.5)
            bars.append(Bar(label, rate, said, colour, f"{plain(label)}: {in_full(rate)}"))
    return bars


def _seat_bars(result: Result) -> list[Bar]:
    pooled = Pooled.of(result)
    return outcome_bars(result.settings, pooled.outcome_rates(), pooled.equal_share, percent)


def _scenario_bar(scenario: Scenario) -> Bar:
    """Player 1's bar, whose hover tells of the other outcomes."""
    seats, label = _seat_bars(scenario.result), shortened(scenario.label, overlays.LONGEST_LABEL)
    details = "<br>".join([overlays.label(scenario), *(each.details for each in seats)])
    return seats[0]._replace(label=label, colour=SCENARIO_COLOURS[scenario.pin], details=details)


def _wins_title(scenarios: Scenarios) -> str:
    if len(shown := as_list(scenarios)) == 1:
        return words.edge_sentence(shown[0].result)
    return f"Player 1 wins {overlays.for_each(shown, lambda it: words.spoken_win_rate(it, 1))}"


def _aces_title(scenarios: Scenarios) -> str:
    if len(shown := as_list(scenarios)) == 1:
        return words.ace_range_sentence(shown[0].result) or words.aces_sentence(shown[0].result)
    return f"An ace adds {overlays.for_each(shown, lambda it: words.ace_points(it.tally.sums))}"


@titled(_wins_title)
def win_rates(scenarios: Scenarios) -> Figure:
    """A bar for each outcome of one scenario, or for player 1 in each of several."""
    now, *pinned = shown = as_list(scenarios)
    bars = [*map(_scenario_bar, shown)] if pinned else _seat_bars(now.result)
    x = {"title": "Player 1 wins" if pinned else "Share of all games", **RATE_AXIS}
    return labelled_bars(bars, x, row=60)


def _ace_line(scenario: Scenario, table: pd.DataFrame) -> Trace:
    line = overlays.line(scenario, table["aces"], table["rate"], ace_details(table), marker=8)
    return line | {
        "error_y": error_bars(estimates(table)) | {"color": SCENARIO_COLOURS[scenario.pin]}
    }


@titled(_aces_title)
def ace_advantage(scenarios: Scenarios) -> Figure:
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
    no_edge = level_in_legend(f"No edge: {equal_share:.0%}", equal_share)
    bars = [each | {"showlegend": False} for each in traces]
    return figure(bars, x_axis, y_axis, guides=[no_edge], showlegend=True, **layout)
