"""Strategies side by side."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from war_engine.answers.figures import (
    HEAT_AXIS,
    HEAT_FONT,
    LABEL_WIDTH,
    Trace,
    ace_details,
    cell_figures,
    error_bars,
    figure,
    guide,
    hover,
    labelled_bars,
    plain,
    titled,
    unseen_markers,
)
from war_engine.answers.names import short_labels
from war_engine.answers.numbers import percent, spoken_percent
from war_engine.answers.palette import NO_WINNER_COLOURS, PLAYER_COLOURS
from war_engine.questions.strategies.duels import DuelResult
from war_engine.questions.strategies.league import LeagueResult
from war_engine.questions.strategies.words import (
    edge_word,
    league_source,
    no_winner_text,
    unwon_share,
)
from war_engine.results.estimates import estimate, share_of
from war_engine.results.lineup import NO_WINNER, Scores

_LENGTH_BINS = 30
_UNSAID = ("", "ahead")  # Most strategies are ahead, and their bars show it.
_LONGEST_NAME, _LONGEST_IN_HOVER = 21, 32
_HEAT = [[0, "#E9A23B"], [0.5, "#F1EFE8"], [1, "#5FA6DD"]]  # light enough for dark text
_MARK = {"color": "#4A505A", "width": 2}
_LEGEND_BELOW = {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom", "x": 0}


def _line(index: int) -> dict[str, Any]:
    """Past the palette's end, the colours come round again with dashes."""
    turn, colour = divmod(index, len(PLAYER_COLOURS))
    return {"color": PLAYER_COLOURS[colour], "dash": "dash" if turn else "solid", "width": 2}


def _short(result: Scores, name: str, longest: int = _LONGEST_NAME) -> str:
    """A label as text, cut to fit a phone."""
    return plain(short_labels(result, longest)[name])


def _share_bars(
    result: Scores, table: pd.DataFrame, name: str, notes: list[str], title: str, *more: Trace
) -> go.Figure:
    """A bar for the estimate `name` in each row of a table whose first column is the key."""
    keys, shares = table.iloc[:, 0], [estimate(row, name) for row in table.to_dict("records")]
    counts = zip(shares, table["wins"], table["losses"], strict=True)
    rows = table.assign(
        label=keys.map(short_labels(result, LABEL_WIDTH)),
        value=table[name],
        low=table[f"{name}_low"],
        high=table[f"{name}_high"],
        colour=[_line(result.names.index(key))["color"] for key in keys],
        figure=[f"<b>{spoken_percent(a)}</b>{b}" for a, b in zip(shares, notes, strict=True)],
        details=[f"{percent(share)}: {won:,} won, {lost:,} lost" for share, won, lost in counts],
    )
    if isinstance(result, LeagueResult):
        rows["label"] = [f"{place}. {label}" for place, label in enumerate(rows["label"], start=1)]
    # One long line would run through the words.
    halfway = [
        {"type": "line", "x0": 0.5, "x1": 0.5, "y0": row - 0.18, "y1": row + 0.26, "line": _MARK}
        for row in range(len(rows))
    ]
    x = {"title": f"{title} (the mark is half)", "tickformat": ".0%", "range": [0, 1.06]}
    legend = _LEGEND_BELOW | {"traceorder": "normal"}
    return labelled_bars(rows, x, *more, guides=halfway, showlegend=bool(more), legend=legend)


@titled("Win rates")
def win_rates(result: DuelResult) -> go.Figure:
    """Games that nobody won follow each bar in grey."""
    table = result.ranking()
    unwon = (unwon_share(result.sums[name]) for name in result.ranked)
    notes = [
        "".join(f", {note}" for note in said if note not in _UNSAID)
        for said in zip(map(edge_word, table.to_dict("records")), unwon, strict=True)
    ]
    greys = [
        {"name": column.capitalize(), "x": (table[column] / table["games"]).tolist()}
        | {"marker": {"color": colour}}
        | hover([f"{column.capitalize()}: {count:,}" for count in table[column]])
        for column, colour in zip(NO_WINNER, NO_WINNER_COLOURS.values(), strict=True)
        if table[column].any()
    ]
    return _share_bars(result, table, "win_rate", notes, "Share of all games won", *greys)


@titled("Each strategy's score", league_source)
def league_scores(result: LeagueResult) -> go.Figure:
    return _share_bars(result, result.ranking(), "score", [""] * len(result.names), "Score")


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


@titled("Each strategy's win rate by aces dealt")
def ace_curves(result: DuelResult) -> go.Figure:
    table, traces = result.by_aces(), []
    for name in result.names:
        rows = table[table[result.job.column] == name]
        curve = _curve(result, name, rows["aces"], rows["rate"], ace_details(rows))
        whiskers = error_bars(rows) | {"color": curve["line"]["color"]}
        traces.append(curve | {"mode": "lines+markers", "error_y": whiskers})
    return _overlay(
        traces,
        {"title": "Aces dealt to the strategy", "dtick": 1 + int(table["aces"].max()) // 10},
        {"title": "It wins", "tickformat": ".0%", "range": [0, 1.03]},
        guides=[guide("half", y=0.5)],
    )


@titled("Each strategy's game lengths")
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


@titled("The percentage that each row wins against each column", league_source)
def heat_map(result: LeagueResult) -> go.Figure:
    """A click's `y` and `x` are the places in the ranking of the strategy and its opponent."""
    ranked, rows = result.ranked, result.pairings().to_dict("records")
    edges: list[list[float | None]] = [[None] * len(ranked) for _ in ranked]
    x, y = ([ranked.index(row[side]) for row in rows] for side in ("opponent", "strategy"))
    texts = [[""] * len(ranked) for _ in ranked]
    for row, across, down in zip(rows, x, y, strict=True):
        edges[down][across], texts[down][across] = row["edge"], _cell_text(row)
    reach = max(0.1, *(row["edge"] for row in rows))
    colours = {"type": "heatmap", "z": edges, "zmin": -reach, "zmax": reach, "colorscale": _HEAT}
    # The blank cells have markers too, so that the nearest is always in the cell under the pointer.
    alone = [f"{_short(result, name, _LONGEST_IN_HOVER)} does not play itself" for name in ranked]
    diagonal = unseen_markers(range(len(ranked)), range(len(ranked)), alone)
    cells = unseen_markers(x, y, [_cell_details(result, row) for row in rows])
    colours |= cell_figures(texts)
    axis = {
        "tickvals": list(range(len(ranked))),
        "ticktext": [_short(result, name) for name in ranked],
        **HEAT_AXIS,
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
        font=HEAT_FONT,
        data=result.pairings(),
    )


def _cell_text(row: Any) -> str:
    text = f"{100 * row['win_rate']:.0f}{'*' if no_winner_text(row) else ''}"
    return text if row["edge_is_real"] else f"({text})"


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
