"""What the hand that player 1 is dealt is worth."""

from typing import Any

import numpy as np
import pandas as pd

from war_engine.answers import settings_words, sources
from war_engine.answers.chart_data import bounds
from war_engine.answers.figures import (
    HEAT_AXIS,
    HEAT_FONT,
    MOST_LABELLED_COLUMNS,
    PERCENT_TICKS,
    RATE_AXIS,
    Figure,
    Trace,
    ace_bars,
    band,
    figure,
    hover,
    plain,
    rate_trace,
    titled,
    trace,
)
from war_engine.answers.numbers import number, rate_details, rate_texts
from war_engine.answers.palette import GUIDE, NEUTRAL, PLAYER_COLOURS, faded
from war_engine.game.words import counted
from war_engine.questions import deal_strength
from war_engine.questions.deal_strength import words
from war_engine.results.estimates import Estimate
from war_engine.results.pooled import Pooled
from war_engine.results.result import Result

_WIN_SHADES = [[0, "#FAFCFE"], [1, PLAYER_COLOURS[0]]]
_INK = "#06121D"  # reads on every one of those shades, in both themes
_THIN_SHADE = faded(GUIDE, 0.25)


def _frequency_source(result: Result) -> str:
    settings = result.settings
    if not deal_strength.is_shuffle(settings.deal):
        return sources.source(result)
    hand = counted(settings.deck.hand_sizes[0], "card")
    return (
        f"Worked out exactly, for {hand} from a shuffled deck of {len(settings.deck.cards)}. "
        + settings_words.rules_sentence(settings)
    )


@titled(words.frequency_sentence, _frequency_source)
def ace_frequency(result: Result) -> Figure:
    table = deal_strength.ace_chances(result)
    aces = table["aces"].tolist()
    details = [
        f"{counted(held, 'ace')}: {share} of deals"
        for held, share in zip(aces, rate_texts(table), strict=True)
    ]
    labels = ["&lt;0.1%" if rate < 0.0005 else f"{rate:.1%}" for rate in table["rate"]]
    traces = ace_bars(table, NEUTRAL, details, labels)
    x_axis: dict[str, Any] = {"title": f"Aces dealt to {plain(result.settings.player())}"}
    if len(table) <= MOST_LABELLED_COLUMNS:
        x_axis["tickvals"] = aces
    y_axis = {"title": "Share of deals", **RATE_AXIS, "range": [0, 1.12 * table["high"].max()]}
    return figure(traces, x_axis, y_axis, height=340)


@titled(words.strength_sentence)
def strength_curve(result: Result) -> Figure:
    table = Pooled.of(result).by_strength()
    thin = deal_strength.is_thin(table)
    traces = [
        _strength_points(table[thin], "Too few games", faded(GUIDE, 0.5)),
        _strength_points(table[~thin], "Games played", PLAYER_COLOURS[0]),
    ]
    if curve := deal_strength.strength_fit(result):
        strengths = np.linspace(table["strength"].min(), table["strength"].max(), 80).tolist()
        fitted = curve.at(strengths)
        details = (
            f"Strength {strength:+.1f}: wins {rate}, by the curve"
            for strength, rate in zip(strengths, rate_texts(fitted), strict=True)
        )
        line = trace("lines", strengths, fitted["rate"], details, line={"color": NEUTRAL})
        line |= {"name": "Fitted curve", **bounds(fitted)}
        traces[1:1] = [band(strengths, fitted, NEUTRAL), line]
    return figure(
        traces,
        {"title": "Strength of the hand (0 is average)", "zeroline": True},
        {"title": "It wins", **RATE_AXIS, "range": [-0.03, 1.03]},
        height=380,
        showlegend=True,
    )


def _strength_points(table: pd.DataFrame, name: str, colour: str) -> Trace:
    rows = zip(table["strength"], rate_details(table, "hand"), strict=True)
    details = (f"Strength {strength:+.4g}: wins {rate}" for strength, rate in rows)
    dots = rate_trace("markers", table["strength"], table, details, colour)
    dots["marker"]["size"] = 5
    dots["error_y"] |= {"color": faded(GUIDE, 0.35), "width": 0, "thickness": 1}
    return dots | {"name": name}


@titled(words.average_hand_sentence)
def aces_and_strength(result: Result) -> Figure:
    pooled = Pooled.of(result)
    table, width = deal_strength.by_aces_and_band(pooled), deal_strength.band_width(pooled)
    thin = deal_strength.is_thin(table)
    aces = list(range(table["aces"].min(), table["aces"].max() + 1))
    edges = list(range(table["band"].min(), table["band"].max() + 2 * width, width))
    table["label"] = [f"{rate:.0%}" for rate in table["rate"]]
    cells = zip(table["aces"], table["band"], rate_details(table, "hand"), strict=True)
    table["detail"] = [
        f"{counted(held, 'ace')}, strength {start} to under {start + width}:<br>wins {rate}"
        for held, start, rate in cells
    ]

    def layer(cells: pd.DataFrame) -> Trace:
        def grid(column: str, empty: str | None) -> list[list[Any]]:
            values = cells.set_index(["band", "aces"])[column].to_dict()
            return [[values.get((start, held), empty) for held in aces] for start in edges[:-1]]

        return {
            "type": "heatmap",
            "x": aces,
            "y": edges,
            "z": grid("rate", None),
            "text": grid("label", ""),
            "texttemplate": "%{text}" if len(aces) <= MOST_LABELLED_COLUMNS else "",
            "zmin": 0,
            "zmax": 1,
            "xgap": 2,
            "ygap": 2,
            "hoverongaps": False,
            **hover([]),
            "hovertext": grid("detail", ""),
        }

    scale = {"tickformat": ".0%", "thickness": 10, "outlinewidth": 0, "tickfont": {"size": 13}}
    greyed = {"colorscale": [[0, _THIN_SHADE], [1, _THIN_SHADE]], "showscale": False}
    return figure(
        [
            layer(table[thin].assign(label="?")) | greyed | {"textfont": {"color": GUIDE}},
            layer(table[~thin])
            | {"colorscale": _WIN_SHADES, "colorbar": scale, "textfont": {"color": _INK}},
        ],
        {
            "title": f"Aces dealt to {plain(result.settings.player())}",
            "dtick": len(aces) // 12 + 1,
            **HEAT_AXIS,
        },
        {"title": "Strength of the hand", "tickvals": edges, **HEAT_AXIS},
        height=420,
        font=HEAT_FONT,
        data=table.drop(columns=["label", "detail"]).rename(columns={"band": "strength_from"}),
    )


@titled(words.worth_sentence)
def rank_worth(result: Result) -> Figure:
    table = result.rank_worth().rename(columns={"worth": "rate"})
    details = [
        f"One more {rank}: {number(Estimate(*worth).scaled(100), ' points')}"
        for rank, *worth in table.itertuples(index=False)
    ]
    colours = [PLAYER_COLOURS[0] if gain > 0 else NEUTRAL for gain in table["rate"]]
    return figure(
        [rate_trace("bar", table["rank"], table, details, colours)],
        {"title": "One more card of this rank", "type": "category", "tickangle": 0},
        {"title": "Change in win chance", "tickformat": PERCENT_TICKS, "zeroline": True},
    )
