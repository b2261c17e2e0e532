"""Who wins, and how much the aces matter."""

import plotly.graph_objects as go

from war_engine.charts.base import (
    MOST_LABELLED_COLUMNS,
    RATE_AXIS,
    ace_bars,
    error_bars,
    figure,
    guide,
    hover,
    plain,
)
from war_engine.charts.palette import NO_WINNER_COLOURS, PLAYER_COLOURS
from war_engine.results.remembering import remembered
from war_engine.results.result import Result
from war_engine.wording.names import shortened
from war_engine.wording.numbers import counted, rate_texts

_LONGEST_NAME = 21  # With the seat and the rate, that fills a phone's width.


@remembered
def win_rates(result: Result) -> go.Figure:
    table, players = result.outcomes(), len(result.wins)
    table["label"] = [
        f"Player {seat} · {plain(shortened(strategy.label, _LONGEST_NAME))}"
        for seat, strategy in enumerate(result.settings.strategies, start=1)
    ] + [outcome.capitalize() for outcome in NO_WINNER_COLOURS]
    table["colour"] = [*PLAYER_COLOURS[:players], *NO_WINNER_COLOURS.values()]
    table = table[(table.index < players) | (table["games"] > 0)]
    rates = rate_texts(table)
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": table["rate"].tolist(),
        "y": list(range(len(table))),
        "width": 0.4,
        "marker": {"color": table["colour"].tolist()},
        "error_x": error_bars(table),
        **hover([counted(games, "game") for games in table["games"]]),
    }
    # Labels sit above their bars, where a phone has room for them.
    labels = [
        {"x": 0, "y": row - 0.2, "xanchor": "left", "yanchor": "bottom", "showarrow": False}
        | {"text": f"{label}: <b>{rate}</b>", "font": {"size": 14}}
        for row, (label, rate) in enumerate(zip(table["label"], rates, strict=True))
    ]
    return figure(
        [bars],
        {"title": "Share of all games", "tickformat": ".0%", "range": [0, 1.02]},
        {"visible": False, "range": [len(table) - 0.6, -0.7]},
        height=80 + 58 * len(table),
        annotations=labels,
    )


@remembered
def ace_advantage(result: Result) -> go.Figure:
    table = result.by_aces()
    aces, games = table["aces"].tolist(), table["games"].tolist()
    details = [
        f"{counted(held, 'ace')}: wins {rate} of {counted(count, 'game')}"
        for held, rate, count in zip(aces, rate_texts(table), games, strict=True)
    ]
    traces = ace_bars(table, PLAYER_COLOURS[0], details, [f"{rate:.1%}" for rate in table["rate"]])
    x_axis = {"title": "Aces dealt to player 1"}
    ticks = {}
    if len(table) <= MOST_LABELLED_COLUMNS:
        texts = [
            f"<b>{held}</b><br>{count:,}<br>games" for held, count in zip(aces, games, strict=True)
        ]
        ticks = {"tickvals": aces, "ticktext": texts, "tickangle": 0}
    equal_share = sum(result.wins) / result.games / len(result.wins)
    for labels in traces[1:]:  # A figure that the line would strike through goes above it.
        labels["y"] = [equal_share if 0 < equal_share - y < 0.08 else y for y in labels["y"]]
    # Its name goes in the legend, because any place on the line can be a bar's figure.
    no_edge = guide("", y=equal_share) | {"name": f"No edge: {equal_share:.0%}", "showlegend": True}
    return figure(
        [trace | {"showlegend": False} for trace in traces],
        x_axis | ticks,
        {"title": "Player 1 wins", **RATE_AXIS},
        guides=[no_edge],
        showlegend=True,
        height=340,
    )
