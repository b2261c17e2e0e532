"""A search's leaderboard."""

import plotly.graph_objects as go

from war_engine.charts.base import error_bars, figure, hover, titled
from war_engine.charts.chart_data import SAVED
from war_engine.charts.palette import GUIDE, PLAYER_COLOURS
from war_engine.contests.template_search import Standings
from war_engine.wording.numbers import counted, rate_texts


@titled("The leading templates' win rates")
def leaderboard(standings: Standings) -> go.Figure:
    table = standings.leaderboard()
    table["text"] = rate_texts(table)
    leaders = "Left in at the stop" if standings.is_cut_short else "Still racing"
    kinds = {
        True: ("Winner" if standings.is_finished else leaders, PLAYER_COLOURS[0]),
        False: ("Dropped out", GUIDE),
    }
    traces = []
    for racing, (name, colour) in kinds.items():
        rows = table[table["racing"] == racing]
        details = zip(rows["text"], rows["games"], strict=True)
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": name,
                "x": rows["rate"].tolist(),
                "y": rows.index.tolist(),
                "marker": {
                    "color": colour,
                    "size": 11,
                    "symbol": "circle" if racing else "diamond",
                },
                SAVED: {"y": rows["template"].tolist()},
                "error_x": error_bars(rows),
                **hover([f"{rate} of {counted(games, 'game')}" for rate, games in details]),
            }
        )
    font = {"family": "monospace", "size": 14 if table["template"].str.len().max() <= 16 else 10}
    ticks = {"tickvals": table.index.tolist(), "ticktext": table["template"].tolist()}
    return figure(
        traces,
        {"title": "Win rate in the race", "tickformat": ".1~%"},
        ticks | {"tickfont": font, "range": [len(table) - 0.5, -0.5], "zeroline": False},
        height=110 + 30 * len(table),
        showlegend=True,
    )
