"""Win rate against memory."""

import pandas as pd
import plotly.graph_objects as go

from war_engine.charts.base import RATE_AXIS, error_bars, figure, guide, hover
from war_engine.charts.palette import PLAYER_COLOURS
from war_engine.contests.duels import DuelResult
from war_engine.game.cards import rank_text
from war_engine.wording.numbers import percent


def win_rate_by_memory(result: DuelResult) -> go.Figure:
    counts = [int(name) for name in result.names]
    rates = [result.win_rate(name) for name in result.names]
    table = pd.DataFrame(rates, columns=["rate", "low", "high"])
    deck = result.job.entries[0][1].deck
    weakest = [rank_text(rank, deck.numbered) for rank in reversed(deck.powers)]
    ticks = ["none", *(weakest[count - 1] for count in counts[1:-1]), "all"]
    labels = [pairing.strategies[0].label for _, pairing in result.job.entries]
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
