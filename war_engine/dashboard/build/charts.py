"""Where a recipe stands among the built-in strategies, and win rate against memory."""

import pandas as pd
import plotly.graph_objects as go

from war_engine.charts.base import RATE_AXIS, captioned, error_bars, figure, guide, hover, titled
from war_engine.charts.chart_data import SAVED
from war_engine.charts.palette import GUIDE, PLAYER_COLOURS, faded
from war_engine.contests.lineup import Scores
from war_engine.game.cards import rank_text
from war_engine.wording.numbers import percent, rate_texts
from war_engine.wording.sources import terms

_YOURS = "<b>Your recipe</b>"


def ladder(recipe: Scores, rivals: Scores) -> go.Figure:
    table = pd.DataFrame(
        [recipe.win_rate(0), *map(rivals.win_rate, rivals.names)],
        index=[_YOURS, *rivals.job.labels.values()],
        columns=["rate", "low", "high"],
    ).sort_values("rate", ascending=False, kind="stable")
    names = table.index.tolist()
    colours = [PLAYER_COLOURS[0] if name == _YOURS else faded(GUIDE, 0.45) for name in names]
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": table["rate"].tolist(),
        "y": names,
        "marker": {"color": colours},
        SAVED: {"y": [name.replace(_YOURS, "Your recipe") for name in names]},
        "error_x": error_bars(table),
        **hover(rate_texts(table)),
    }
    figures = {
        "type": "scatter",
        "mode": "text",
        "x": table["high"].tolist(),
        "y": names,
        "text": [f" {value:.1%}" for value in table["rate"]],
        "textposition": "middle right",
        "cliponaxis": False,
        "hoverinfo": "skip",
    }
    drawn = figure(
        [bars, figures],
        {"title": "Games won", "tickformat": ".0%", "range": [0, 1.2], "tickvals": [0, 0.5, 1]},
        {"range": [len(names) - 0.5, -0.5], "dtick": 1},
        height=80 + 24 * len(names),
    )
    count = f"{2 * recipe.games:,} games for the recipe and {2 * rivals.games:,} for each other"
    source = f"{count}, from both seats. {terms(recipe.job.pairings, swaps_seats=True)}"
    return captioned(drawn, "Win rates against this opponent", source)


@titled("Win rate by the cards remembered")
def win_rate_by_memory(result: Scores) -> go.Figure:
    rates = [result.win_rate(name) for name in result.names]
    table = pd.DataFrame(rates, columns=["rate", "low", "high"])
    deck = result.job.pairings[0].deck
    weakest = [rank_text(rank, deck.numbered) for rank in reversed(deck.powers)]
    ticks = ["none", *(weakest[count - 1] for count in result.names[1:-1]), "all"]
    labels = result.job.labels.values()
    line = {
        "type": "scatter",
        "mode": "lines+markers+text",
        "x": ticks,
        "y": table["rate"].tolist(),
        "text": [f"{rate:.0%}" for rate in table["rate"]],
        "textposition": "top center",
        "line": {"color": PLAYER_COLOURS[0]},
        "error_y": error_bars(table),
        **hover([f"{label}: {percent(rate)}" for label, rate in zip(labels, rates, strict=True)]),
    }
    return figure(
        [line],
        {"title": "Cards remembered: this rank and stronger", "type": "category"},
        {"title": "Wins against a random player", **RATE_AXIS},
        guides=[guide("half", y=0.5)],
    )
