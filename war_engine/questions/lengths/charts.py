"""How long games last."""

from math import isfinite, lcm, log10
from typing import Any

import numpy as np
import pandas as pd

from war_engine.answers import overlays
from war_engine.answers.chart_data import bounds
from war_engine.answers.figures import (
    PERCENT_TICKS,
    Figure,
    Trace,
    band,
    error_bars,
    figure,
    guide,
    rate_trace,
    titled,
)
from war_engine.answers.numbers import pace, rate_texts, spoken_count
from war_engine.answers.palette import NEUTRAL, faded
from war_engine.game.words import counted
from war_engine.questions import lengths
from war_engine.questions.lengths import words
from war_engine.results.estimates import Histogram, estimates
from war_engine.results.result import Result
from war_engine.results.scenarios import Scenario, Scenarios, as_list

_SHARE_AXIS = {"title": "Share of games that ended", "tickformat": PERCENT_TICKS}
_MARKS = {"median": 0.5, "1 in 20": 0.95}
_MOST_BARS = 12
_HISTOGRAM_HEIGHT = 320
_THIN = {"width": 0, "thickness": 1}  # whiskers


def _count_axis(title: str, table: pd.DataFrame) -> dict[str, Any]:
    """Plotly would put ticks between whole numbers on a short axis."""
    return {"title": title} | ({"dtick": 1} if table["last"].iloc[-1] < _MOST_BARS else {})


def _bars(table: pd.DataFrame, measure: str) -> Trace:
    """A click on a bar reports its first and last length."""
    spans = np.column_stack([table["first"], table["last"]]).tolist()
    names = [f"{first:,}" if first == last else f"{first:,} to {last:,}" for first, last in spans]
    rows = zip(names, rate_texts(table), table["games"], strict=True)
    details = (f"{name} {measure}: {rate}, {counted(games, 'game')}" for name, rate, games in rows)
    bars = rate_trace("bar", (table["first"] + table["last"]) / 2, table, details, NEUTRAL)
    return bars | {"customdata": spans, "error_y": bars["error_y"] | _THIN}


def with_lengths(scenarios: Scenarios) -> list[Scenario]:
    """Those in which some game ended. A histogram of several has a trace for each, in order."""
    return [each for each in as_list(scenarios) if each.result.tally.rounds.size]


def _bin_multiple(scenarios: Scenarios, measure: str) -> int:
    """Plays can come in step with the cards that a war lays, as well as in twos."""
    laid = (each.result.settings.rules.face_down + 1 for each in as_list(scenarios))
    return 2 if measure == "rounds" else lcm(2, *laid)


def _histograms(scenarios: Scenarios, measure: str) -> list[Histogram]:
    return [getattr(each.result.tally, measure) for each in with_lengths(scenarios)]


def _overlaid(scenarios: Scenarios, traces: list[Trace]) -> list[Trace]:
    """Bars for one scenario. Several would hide each other, so each is a line along its tops."""
    if len(as_list(scenarios)) == 1:
        return traces
    return [
        overlays.line(each, bars["x"], bars["y"], bars["hovertext"])
        | {"customdata": bars["customdata"], "error_y": bars["error_y"]}
        for each, bars in zip(with_lengths(scenarios), traces, strict=True)
    ]


def _marks(scenarios: Scenarios, measure: str) -> dict[str, float]:
    """The lengths that the sentences give. Several scenarios have none."""
    (first, *others), marks = as_list(scenarios), {}
    for name, share in _MARKS.items():
        marks[name] = lengths.quantile_of_all(first.result, share, measure).value
    return {name: at for name, at in marks.items() if isfinite(at) and not others}


def _lengths_title(scenarios: Scenarios, measure: str = "rounds") -> str:
    if len(shown := as_list(scenarios)) == 1:
        return words.length_sentence(shown[0].result, measure)
    return f"A typical game takes {overlays.for_each(shown, lambda it: words.typical(it, measure))}"


def _still_title(scenarios: Scenarios, seconds_a_play: int = 3, _bedtime: int = 0) -> str:
    if len(shown := as_list(scenarios)) == 1:
        return words.minutes_sentence(shown[0].result, seconds_a_play / 60)
    times = overlays.for_each(shown, lambda it: words.typical(it, "plays", seconds_a_play / 60))
    return f"A typical game takes {times}"


@titled(_lengths_title)
def length_histogram(scenarios: Scenarios, measure: str = "rounds") -> Figure:
    histograms, multiple = _histograms(scenarios, measure), _bin_multiple(scenarios, measure)
    edges = max((lengths.linear_edges(each, multiple) for each in histograms), key=max)
    tables = [lengths.binned(histogram, edges) for histogram in histograms]
    beyond = sum(each.size for each in histograms) - sum(each["games"].sum() for each in tables)
    title = f"Length in {measure}"
    if beyond:
        longest = max(histogram.values[-1] for histogram in histograms)
        title += f"<br>({beyond:,} longer, up to {longest:,})"
    marks = [guide(name, x=at) for name, at in _marks(scenarios, measure).items()]
    if marks[1:] and marks[1]["x0"] - marks[0]["x0"] < 0.25 * tables[0]["last"].iloc[-1]:
        marks.pop()  # The two labels would collide.
    if marks and marks[0]["x0"] > 0.7 * tables[0]["last"].iloc[-1]:
        marks[0]["label"]["xanchor"] = "right"  # It would run off the chart.
    return figure(
        _overlaid(scenarios, [_bars(table, measure) for table in tables]),
        _count_axis(title, tables[0]),
        _SHARE_AXIS | {"rangemode": "tozero"},
        guides=marks,
        bargap=0.08,
        **overlays.with_legend(as_list(scenarios), _HISTOGRAM_HEIGHT),
    )


def _log_bars(table: pd.DataFrame, measure: str) -> Trace:
    """Plotly's own log axis cannot size bars, so this draws logarithms on a linear one."""
    left, right = np.log10(table["first"] - 0.5), np.log10(table["last"] + 0.5)
    scaled = table[["rate", "low", "high"]].div(right - left, axis=0)
    return _bars(table, measure) | {
        "x": ((left + right) / 2).tolist(),
        "y": table["density"].tolist(),
        "width": (0.92 * (right - left)).tolist(),
        "error_y": error_bars(estimates(scaled)) | _THIN,
    }


@titled(_lengths_title)
def log_length_histogram(scenarios: Scenarios, measure: str = "rounds") -> Figure:
    histograms, multiple = _histograms(scenarios, measure), _bin_multiple(scenarios, measure)
    tables = [lengths.log_bins(histogram, multiple) for histogram in histograms]
    ticks = [step * 10**power for power in range(9) for step in (1, 3)]
    x_axis = {"tickvals": np.log10(ticks).tolist(), "ticktext": [f"{tick:,}" for tick in ticks]}
    marks = [guide(name, x=log10(at)) for name, at in _marks(scenarios, measure).items()]
    return figure(
        _overlaid(scenarios, [_log_bars(table, measure) for table in tables]),
        {"title": f"Length in {measure} (log scale)", **x_axis},
        {"title": "How common (area is share of games)", "showticklabels": False},
        guides=marks[:1],
        data=overlays.stacked(with_lengths(scenarios), tables),
        **overlays.with_legend(as_list(scenarios), _HISTOGRAM_HEIGHT),
    )


@titled(lambda shown, measure="rounds": words.even_sentence(with_lengths(shown)[0].result, measure))
def odd_and_even(scenarios: Scenarios, measure: str = "rounds") -> Figure:
    histograms = _histograms(scenarios, measure)
    edges = lengths.single_edges(histograms[0])
    table, *_ = tables = [lengths.binned(histogram, edges) for histogram in histograms]
    x_axis = {"title": f"Exact length in {measure} (a stretch of common lengths)"}
    layout = overlays.with_legend(as_list(scenarios), _HISTOGRAM_HEIGHT)
    layout["showlegend"] = True
    if len(as_list(scenarios)) > 1:
        traces = _overlaid(scenarios, [_bars(each, measure) for each in tables])
    else:
        traces = [
            _bars(table[table["first"] % 2 == parity], measure)
            | {"name": name, "width": 0.85, "marker": {"color": colour}}
            for parity, name, colour in ((0, "Even", NEUTRAL), (1, "Odd", faded(NEUTRAL, 0.45)))
        ]
    return figure(traces, x_axis, _SHARE_AXIS, barmode="overlay", **layout)


def _not_over(scenarios: Scenarios) -> str:
    """A game that the round limit stopped has not ended, but it is not going either."""
    is_stopped = any(each.result.unfinished for each in as_list(scenarios))
    return "not ended" if is_stopped else "still going"


@titled(_still_title)
def still_playing(scenarios: Scenarios, seconds_a_play: int = 3, bedtime: int = 0) -> Figure:
    """Over minutes, with a line at `bedtime` if there is one."""
    shown, last_play = as_list(scenarios), 60 * bedtime // seconds_a_play
    tails = [histogram.quantile(0.99).value for histogram in _histograms(shown, "plays")]
    reach = max([*tails, 1.2 * last_play])
    plays = np.union1d(np.linspace(0, reach, 200).round(), [last_play]).astype(np.int64)
    x, traces = (plays * seconds_a_play / 60).tolist(), []
    for scenario in shown:
        table = lengths.still_playing(scenario.result, "plays", plays)
        details = [
            f"After {minutes:,.1f} minutes: {rate} {_not_over(shown)}"
            for minutes, rate in zip(x, rate_texts(table), strict=True)
        ]
        line = overlays.line(scenario, x, table["rate"], details, marker=0)
        if len(shown) == 1:
            line["line"]["color"] = NEUTRAL
        traces += [band(x, table, line["line"]["color"]), line | bounds(table)]
    return figure(
        traces,
        {"title": f"Minutes, {pace(seconds_a_play)}", "rangemode": "tozero"},
        {"title": f"Games {_not_over(shown)}", "tickformat": ".0%", "range": [0, 1.02]},
        guides=[guide("bedtime", x=bedtime)] * bool(bedtime),
        **overlays.with_legend(shown, 340),
    )


@titled(lambda result: f"The average game has {spoken_count(result.mean('wars'), 'war')}")
def wars_a_game(result: Result) -> Figure:
    table = lengths.count_bins(result.tally.wars)
    return figure(
        [_bars(table, "wars")], _count_axis("Wars in a game", table), _SHARE_AXIS, bargap=0.08
    )


def _commonest(table: pd.DataFrame, value: str, count: str, x: str, y: str) -> Figure:
    table = table.nlargest(_MOST_BARS, count).sort_values(value)
    rows = zip(rate_texts(table), table[count], strict=True)
    details = (f"{rate}: {number:,} {count}" for rate, number in rows)
    bars = rate_trace("bar", table[value].map("{:,}".format), table, details, NEUTRAL)
    return figure(
        [bars], {"title": x, "type": "category"}, {"title": y, "tickformat": PERCENT_TICKS}
    )


@titled(words.tie_again_sentence)
def war_depths(result: Result) -> Figure:
    chart = _commonest(result.war_depths(), "depth", "wars", "Ties in a row", "Share of wars (log)")
    return chart.update_yaxes(type="log", dtick=1)


def _loop_title(result: Result) -> str:
    loops = result.tally.periods
    commonest = counted(int(loops.values[loops.counts.argmax()]), "round")
    return f"The commonest loop in these endless games is {commonest} long"


@titled(_loop_title)
def periods(result: Result) -> Figure:
    x = "Rounds in the loop (the commonest)"
    return _commonest(result.periods(), "period", "games", x, "Share of endless games")
