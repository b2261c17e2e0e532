"""A heat map of player 1's chance, or the minutes left, by cards and aces."""

from dataclasses import replace

import numpy as np
import streamlit as st

from war_engine.dashboard.family.keys import SHOWN
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.widgets.controls import option_buttons
from war_engine.game.words import counted
from war_engine.questions.house_rules.axes import Axis
from war_engine.questions.house_rules.charts import grid_chart
from war_engine.questions.house_rules.grids import Grid, GridResult
from war_engine.settings import SEED, Settings

_MOST_COLUMNS, _MOST_ROWS = 9, 7
_GAMES = 180_000  # over all the cells


def _spread(least: int, most: int, count: int) -> tuple[int, ...]:
    return tuple(sorted({round(at) for at in np.linspace(least, most, count).tolist()}))


def start_grid(base: Settings, most_games: int) -> Grid:
    """`base` has an ordinary shuffle. The seed is the default, so that a class shares one run."""
    deck, all_aces = len(base.deck.cards), base.deck.copies[base.deck.ace]
    most_cards = deck - base.rules.players + 1
    # Hands of these sizes can hold any number of aces, so no cell is blank.
    least, most = all_aces, min(most_cards, deck - all_aces)
    if most - least + 1 < _MOST_COLUMNS:
        least, most = 1, most_cards
    cards, aces = _spread(least, most, _MOST_COLUMNS), _spread(0, all_aces, _MOST_ROWS)
    return Grid.of(
        replace(base, seed=SEED.default),
        [Axis("cards", cards), Axis("aces", aces)],  # `Axis.of` would refuse a deck of two cards.
        min(most_games, _GAMES // (len(cards) * len(aces))),
    )


def _caption(result: GridResult) -> str:
    grid = result.job
    games = counted(grid.games, "game")
    if result.is_cut_short:
        fewest = min(cell.games for cell in result.cells if cell.settings)
        games = f"as few as {fewest:,} of {games}, which is this server's limit,"
    blanks = " A blank cell has no figure: point at it to see why."
    return (
        f"**Click a cell** to put it in the table. Each plays {games} with seed {grid.base.seed}, "
        "whatever the sidebar's seed." + blanks * (len(result.played) < len(result.cells))
    )


def show(base: Settings) -> None:
    option_buttons(SHOWN, label_visibility="collapsed")
    result = live.follow(
        start_grid(base, session.get("games")),
        status=lambda result: (result.fraction_done, "Playing each start…"),
        is_extra=True,
        share=1 / 10,
    )
    chart = grid_chart(result, session.get(SHOWN.name), "none", session.get("seconds"))
    point = page.chart(chart, "starts", clickable=True)
    if point and (cell := result.cells[point.number]).settings:
        session.put_deal(**cell.settings.deal.counts)
        session.reveal("seat-0")
        st.rerun()
    st.caption(_caption(result))
