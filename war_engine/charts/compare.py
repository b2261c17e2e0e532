"""Strategies and rules side by side."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from war_engine.charts.base import Trace, error_bars, figure, guide, hover, plain
from war_engine.charts.palette import NEUTRAL, NO_WINNER_COLOURS, PLAYER_COLOURS
from war_engine.contests.duels import DuelResult
from war_engine.contests.league import LeagueResult
from war_engine.contests.paired import estimate
from war_engine.contests.pairings import NO_WINNER
from war_engine.results.estimates import share_of
from war_engine.results.remembering import remembered
from war_engine.wording.names import short_labels
from war_engine.wording.numbers import counted, percent, quantile_text, rate_texts, spoken_percent
from war_engine.wording.verdicts import edge_word, no_winner_text, points, unwon_share

_LENGTH_BINS = 30
_UNSAID = ("", "ahead")  # Most strategies are ahead, and their bars show it.
_LONGEST_NAME, _LONGEST_IN_HOVER = 21, 32
_HEAT = [[0, "#E9A23B"], [0.5, "#F1EFE8"], [1, "#5FA6DD"]]  # light enough for dark text
_INK = "#1F2724"
_MARK = {"color": "#4A505A", "width": 2}
_LEGEND_BELOW = {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom", "x": 0}


def _line(index: int) -> dict[str, Any]:
    """Past the palette's end, the colours come round again with dashes."""
    turn, colour = divmod(index, len(PLAYER_COLOURS))
    return {"color": PLAYER_COLOURS[colour], "dash": "dash" if turn else "solid", "width": 2}


def _intervals(table: pd.DataFrame, name: str) -> dict[str, Any]:
    return error_bars(table.assign(low=table[f"{name}_low"], high=table[f"{name}_high"]), name)


def _short(result: DuelResult | LeagueResult, name: str, longest: int = _LONGEST_NAME) -> str:
    """A label as text, with a strategy's cut to fit a phone."""
    if isinstance(result, DuelResult) and result.job.varies != "strategy":
        return result.label(name)
    return plain(short_labels(result, longest)[name])


def _labelled_bars(
    table: pd.DataFrame, name: str, texts: list[str], style: Trace, x: dict[str, Any], **more: Any
) -> go.Figure:
    """A bar a row, with its words above it, where a phone has room for them."""
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": table[name].tolist(),
        "y": list(range(len(table))),
        "width": 0.36,
        "error_x": _intervals(table, name),
        "showlegend": False,
    }
    place = {"x": 0, "xref": "paper", "xanchor": "left", "yanchor": "bottom", "showarrow": False}
    words = [
        place | {"y": row - 0.18, "text": text, "font": {"size": 14}}
        for row, text in enumerate(texts)
    ]
    y = {"visible": False, "range": [len(table) - 0.6, -0.75]}
    return figure([bars | style], x, y, height=90 + 48 * len(table), annotations=words, **more)


def _share_bars(
    table: pd.DataFrame, name: str, texts: list[str], colours: list[str], title: str
) -> go.Figure:
    counts = [
        f"{percent(estimate(row, name))}: {row['wins']:,} won, {row['losses']:,} lost"
        for row in table.to_dict("records")
    ]
    # One long line would run through the words.
    halfway = [
        {"type": "line", "x0": 0.5, "x1": 0.5, "y0": row - 0.2, "y1": row + 0.3, "line": _MARK}
        for row in range(len(table))
    ]
    x = {"title": f"{title} (the mark is half)", "tickformat": ".0%", "range": [0, 1.06]}
    style = {"marker": {"color": colours}, **hover(counts)}
    return _labelled_bars(table, name, texts, style, x, guides=halfway, barmode="stack")


def win_rates(result: DuelResult, table: pd.DataFrame) -> go.Figure:
    """For the result's `ranking()` or `table()`. Games that nobody won follow each bar in grey."""
    varies = result.job.varies
    texts = [
        f"{_short(result, row[varies])}: <b>{spoken_percent(estimate(row, 'win_rate'))}</b>"
        + "".join(f", {note}" for note in (edge_word(row), unwon_share(row)) if note not in _UNSAID)
        for row in table.to_dict("records")
    ]
    colours = [_line(result.names.index(name))["color"] for name in table[varies]]
    if varies != "strategy":
        colours = [NEUTRAL] * len(table)
    chart = _share_bars(table, "win_rate", texts, colours, "Share of all games won")
    for column, outcome in NO_WINNER.items():
        if table[column].any():
            chart.add_bar(
                name=column.capitalize(),
                x=(table[column] / table["games"]).tolist(),
                y=list(range(len(table))),
                orientation="h",
                width=0.36,
                marker_color=NO_WINNER_COLOURS[outcome],
                **hover([f"{column.capitalize()}: {count:,}" for count in table[column]]),
            ).update_layout(showlegend=True, legend=_LEGEND_BELOW | {"traceorder": "normal"})
    return chart


@remembered
def league_scores(result: LeagueResult) -> go.Figure:
    table = result.ranking()
    texts = [
        f"{place}. {_short(result, row['strategy'])}: "
        f"<b>{spoken_percent(estimate(row, 'score'))}</b>"
        for place, row in enumerate(table.to_dict("records"), start=1)
    ]
    colours = [_line(result.job.names.index(name))["color"] for name in table["strategy"]]
    return _share_bars(table, "score", texts, colours, "Score")


def _curve(result: DuelResult, name: str, x: Any, y: Any, details: list[str]) -> Trace:
    title = _short(result, name, _LONGEST_IN_HOVER)
    return {
        "type": "scatter",
        "mode": "lines",
        "name": _short(result, name),
        "x": list(x),
        "y": list(y),
        "line": _line(result.names.index(name)),
        **hover([f"{title}<br>{detail}" for detail in details]),
    }


def _overlay(traces: list[Trace], x: dict[str, Any], y: dict[str, Any], **more: Any) -> go.Figure:
    return figure(traces, x, y, height=400, showlegend=True, legend=_LEGEND_BELOW, **more)


@remembered
def ace_curves(result: DuelResult) -> go.Figure:
    table, traces = result.by_aces(), []
    for name in result.names:
        rows = table[table[result.job.varies] == name]
        details = [
            f"{counted(aces, 'ace')}: wins {rate} of {counted(games, 'game')}"
            for aces, rate, games in zip(rows["aces"], rate_texts(rows), rows["games"], strict=True)
        ]
        curve = _curve(result, name, rows["aces"], rows["rate"], details)
        whiskers = error_bars(rows) | {"color": curve["line"]["color"]}
        traces.append(curve | {"mode": "lines+markers", "error_y": whiskers})
    return _overlay(
        traces,
        {"title": "Aces dealt to the strategy", "dtick": 1 + int(table["aces"].max()) // 10},
        {"title": "It wins", "tickformat": ".0%", "range": [0, 1.03]},
        guides=[guide("half", y=0.5)],
    )


@remembered
def length_curves(result: DuelResult) -> go.Figure:
    """The share of games in each stretch of lengths. Needs a game that ended."""
    lengths = {name: result.rounds(name) for name in result.names if result.rounds(name).size}
    reach = max(rounds.quantile(0.95).value for rounds in lengths.values())
    # Even lengths are much commoner than odd ones, so every bin holds as many of each.
    width = 2 * int(np.ceil(reach / (2 * _LENGTH_BINS)))
    edges = np.arange(0, int(reach) + width, width)
    traces, rows = [], []
    for name, rounds in lengths.items():
        counts = np.diff(rounds.at_most(edges))
        # A deal's two games count as one in the interval, which errs on the wide side.
        shares = [share_of(count / 2, rounds.size / 2, rounds.is_exact) for count in counts]
        details = [
            f"{end - width + 1:,} to {end:,} rounds: {percent(share)}"
            for end, share in zip(edges[1:], shares, strict=True)
        ]
        rows += [
            (result.label(name), end - width + 1, end, *share)
            for end, share in zip(edges[1:], shares, strict=True)
        ]
        middles = edges[1:] - (width - 1) / 2
        curve = _curve(result, name, middles, counts / rounds.size, details)
        traces.append(curve | {"mode": "lines" if len(counts) > 1 else "markers"})
    return _overlay(
        traces,
        {"title": f"Length in rounds, in steps of {width:,}"},
        {"title": "Share of games that ended", "tickformat": ".1~%", "rangemode": "tozero"},
        data=pd.DataFrame(rows, columns=["strategy", "first", "last", "rate", "low", "high"]),
    )


def _by_value(result: DuelResult, name: str, title: str, texts: list[str], **x: Any) -> go.Figure:
    table, varies = result.table(), result.job.varies
    words = [
        f"{result.label(value)}: <b>{text}</b>"
        for value, text in zip(table[varies], texts, strict=True)
    ]
    bars = {"marker": {"color": NEUTRAL}, "hoverinfo": "skip"}
    return _labelled_bars(table, name, words, bars, {"title": title, "rangemode": "tozero", **x})


@remembered
def ace_worth(result: DuelResult) -> go.Figure:
    rows = result.table().to_dict("records")
    texts = [points(estimate(row, "per_ace")) for row in rows]
    return _by_value(result, "per_ace", "Win chance that an ace adds", texts, tickformat=".0%")


@remembered
def median_lengths(result: DuelResult) -> go.Figure:
    rows = result.table().to_dict("records")
    texts = [f"{quantile_text(estimate(row, 'median_rounds'))} rounds" for row in rows]
    return _by_value(result, "median_rounds", "Median rounds (games that ended)", texts)


@remembered
def heat_map(result: LeagueResult) -> go.Figure:
    """A click's `y` and `x` are the places in the ranking of the strategy and its opponent."""
    ranked, rows = result.ranked, result.pairings().to_dict("records")
    edges: list[list[float | None]] = [[None] * len(ranked) for _ in ranked]
    x, y = ([ranked.index(row[side]) for row in rows] for side in ("opponent", "strategy"))
    for row, across, down in zip(rows, x, y, strict=True):
        edges[down][across] = row["edge"]
    reach = max(0.1, *(row["edge"] for row in rows))
    colours = {"type": "heatmap", "z": edges, "zmin": -reach, "zmax": reach, "colorscale": _HEAT}
    # Plotly reports no clicks on a heat map, so an unseen marker lies in the middle of each cell,
    # blank ones too. The nearest marker is then always that of the cell under the pointer.
    unseen = {"type": "scatter", "marker": {"size": 6, "color": "rgba(0,0,0,0)"}}
    diagonal = unseen | {
        "mode": "markers",
        "x": list(range(len(ranked))),
        "y": list(range(len(ranked))),
        **hover(
            [f"{_short(result, name, _LONGEST_IN_HOVER)} does not play itself" for name in ranked]
        ),
    }
    cells = unseen | {
        "mode": "markers+text",
        "x": x,
        "y": y,
        "text": [_cell_text(row) for row in rows],
        "textfont": {"color": _INK, "size": 14 if len(ranked) <= 7 else 10},
        "unselected": {"textfont": {"color": _INK}},
        **hover([_cell_details(result, row) for row in rows]),
    }
    axis = {
        "tickvals": list(range(len(ranked))),
        "ticktext": [_short(result, name) for name in ranked],
        "showgrid": False,
        "zeroline": False,
    }
    return figure(
        [
            colours | {"showscale": False, "xgap": 2, "ygap": 2, "hoverinfo": "skip"},
            diagonal,
            cells,
        ],
        axis | {"title": "Against", "side": "top", "range": [-0.5, len(ranked) - 0.5]},
        axis | {"range": [len(ranked) - 0.5, -0.5]},
        height=140 + 44 * len(ranked),
        hoverdistance=-1,
        data=result.pairings(),
    )


def _cell_text(row: Any) -> str:
    text = f"{100 * row['win_rate']:.0f}{'*' if no_winner_text(row) else ''}"
    return f"<b>{text}</b>" if row["edge_is_real"] else f"({text})"


def _cell_details(result: LeagueResult, row: Any) -> str:
    strategy, opponent = (
        _short(result, row[side], _LONGEST_IN_HOVER) for side in ("strategy", "opponent")
    )
    lines = (
        strategy
        + ("<br>" if len(strategy + opponent) > _LONGEST_IN_HOVER else " ")
        + f"against {opponent}",
        f"wins {percent(estimate(row, 'win_rate'))}: {edge_word(row)}",
        no_winner_text(row) and f"of {row['games']:,} games, {no_winner_text(row)}",
    )
    return "<br>".join(filter(None, lines))
