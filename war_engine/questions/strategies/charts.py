"""Strategies side by side."""

from typing import Any

import pandas as pd

from war_engine.answers.figures import (
    HEAT_AXIS,
    HEAT_FONT,
    LABEL_WIDTH,
    Bar,
    Figure,
    Trace,
    ace_details,
    cell_figures,
    figure,
    guide,
    hover,
    labelled_bars,
    plain,
    titled,
    trace,
    unseen_markers,
)
from war_engine.answers.names import short_labels
from war_engine.answers.numbers import percent, quantile_text, spoken_count, spoken_percent
from war_engine.answers.palette import INK, NO_WINNER_COLOURS, strategy_colour
from war_engine.questions.strategies.duels import DuelResult
from war_engine.questions.strategies.league import LeagueResult
from war_engine.questions.strategies.words import (
    aces_sentence,
    against_sentence,
    beaten_sentence,
    edge_word,
    league_sentence,
    league_source,
    lengths_sentence,
    no_winner_text,
    unwon_share,
)
from war_engine.results.entrants import key_of
from war_engine.results.estimates import estimate
from war_engine.results.lineup import NO_WINNER, Scores

_UNSAID = ("", "ahead")  # Most strategies are ahead, and their bars show it.
_LONGEST_NAME, _LONGEST_IN_HOVER = 21, 32
_HEAT = [[0, "#E9A23B"], [0.5, "#F1EFE8"], [1, "#5FA6DD"]]  # light enough for dark text
_MARK = {"color": "#4A505A", "width": 2}
_LEGEND_BELOW = {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom", "x": 0}


def _colours(result: Scores) -> dict[str, str]:
    return {key_of(each): strategy_colour(each) for each in result.job.entrants}


def _short(result: Scores, name: str, longest: int = _LONGEST_NAME) -> str:
    """A label as text, cut to fit a phone."""
    return plain(short_labels(result, longest)[name])


def _share_bars(
    result: Scores, table: pd.DataFrame, name: str, notes: list[str], title: str, *more: Trace
) -> Figure:
    """A bar for the estimate `name` in each row of the ranking."""
    bars, labels, colours = list[Bar](), short_labels(result, LABEL_WIDTH), _colours(result)
    for key, row, note in zip(result.ranked, table.to_dict("records"), notes, strict=True):
        place = f"{len(bars) + 1}. " * isinstance(result, LeagueResult)
        share = estimate(row, name)
        details = f"{percent(share)}: {row['wins']:,} won, {row['losses']:,} lost"
        bars.append(
            Bar(place + labels[key], share, spoken_percent(share), colours[key], details, note)
        )
    # One long line would run through the words.
    halfway = [
        {"type": "line", "x0": 0.5, "x1": 0.5, "y0": row - 0.18, "y1": row + 0.26, "line": _MARK}
        for row in range(len(bars))
    ]
    x = {"title": f"{title} (the mark is half)", "tickformat": ".0%", "range": [0, 1.06]}
    legend = _LEGEND_BELOW | {"traceorder": "normal"}
    return labelled_bars(bars, x, *more, guides=halfway, showlegend=bool(more), legend=legend)


@titled(against_sentence)
def win_rates(result: DuelResult) -> Figure:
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


@titled(league_sentence, league_source)
def league_scores(result: LeagueResult) -> Figure:
    return _share_bars(result, result.ranking(), "score", [""] * len(result.names), "Score")


@titled(aces_sentence)
def ace_ranges(result: DuelResult) -> Figure:
    """A row for each strategy, with a numbered dot for each hand."""
    table, traces, colours = result.by_aces(), [], _colours(result)
    for place, name in enumerate(result.ranked):
        rows, colour = table[table[result.job.column] == name], colours[name]
        dots = trace("lines+markers+text", rows["rate"], [place] * len(rows), ace_details(rows))
        dots |= {"name": _short(result, name), "text": [*rows["aces"]], "textfont": {"color": INK}}
        traces.append(dots | {"line": {"color": colour}, "marker": {"color": colour, "size": 17}})
    names = {"tickvals": [*range(len(traces))], "ticktext": [each["name"] for each in traces]}
    return figure(
        traces,
        {"title": "Games won, by aces dealt", "tickformat": ".0%", "range": [-0.04, 1.04]},
        names | {"range": [len(traces) - 0.5, -0.5], "zeroline": False},
        height=100 + 48 * len(traces),
        guides=[guide("half", x=0.5)],
        data=table,
    )


@titled(lengths_sentence)
def typical_lengths(result: DuelResult) -> Figure:
    """Needs a game that ended."""
    bars, labels, colours = [], short_labels(result, LABEL_WIDTH), _colours(result)
    for row in result.ranking().dropna(subset="median_rounds").to_dict("records"):
        key, median = row[result.job.column], estimate(row, "median_rounds")
        details = f"{quantile_text(median)} rounds"
        bars.append(Bar(labels[key], median, spoken_count(median, "round"), colours[key], details))
    return labelled_bars(bars, {"title": "Median rounds of the games that ended"})


@titled(beaten_sentence, league_source)
def heat_map(result: LeagueResult) -> Figure:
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
