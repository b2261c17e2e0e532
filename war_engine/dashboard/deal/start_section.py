"""The Deal page's game in progress and fair starts. All of it waits behind pages' first answers."""

from dataclasses import replace
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from war_engine.charts.palette import PLAYER_COLOURS
from war_engine.charts.vary import grid_chart
from war_engine.contests.grids import GridResult
from war_engine.contests.measures import MEASURE, SECONDS
from war_engine.dashboard.deal import start_sentences as words
from war_engine.dashboard.deal.starts import Start, Starts, handicaps, start_grid
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.shell.session import PageKey
from war_engine.dashboard.widgets.controls import option_buttons, option_control
from war_engine.game.deals import ACES, CARDS
from war_engine.game.options import Option
from war_engine.game.settings import Settings
from war_engine.links.flat_settings import command, from_settings
from war_engine.results.remembering import remembered
from war_engine.results.result import Result
from war_engine.wording import sentences
from war_engine.wording.numbers import counted

MY_CARDS = replace(CARDS, name="my_cards", label="Your cards")
MY_ACES = replace(ACES, name="my_aces", label="Aces among them")
SHOWN = replace(
    MEASURE, label="Show", help="", labels={"win_rate": "Chance to win", "minutes": "Minutes left"}
)
CHANCE = Option(
    "chance",
    "Player 1's chance should be",
    "As a share of the games that somebody wins. The sidebar sets the strategies.",
    None,
    (1, 99),
)
KEYS = {option.name: PageKey.of(option) for option in (MY_CARDS, MY_ACES, SHOWN, SECONDS, CHANCE)}

_OWN_GAMES, _HANDICAP_GAMES = 20_000, 10_000
_OWN_SHARE, _GRID_SHARE, _HANDICAP_SHARE = 1 / 10, 1 / 10, 1 / 30  # of the work limit


def show(settings: Settings, games: int) -> None:
    st.header("Can I still win?", anchor="can-i-still-win")
    own_area, grid_area = st.columns([2, 3], gap="large")
    with own_area:
        start = _sliders(settings)
        answer_area = st.container()
        option_control(SECONDS)
    with grid_area:
        option_buttons(SHOWN, label_visibility="collapsed")
    st.header("What start makes it fair?", anchor="what-start-makes-it-fair")
    chance_area, handicap_area = st.columns([2, 3], gap="large")
    with chance_area:
        chance = _chance(settings.rules.players)
    with answer_area:
        _own_odds(start.dealt(settings), min(games, _OWN_GAMES))
    with grid_area:
        grid = _grid(settings, games, start)
    with handicap_area:
        _handicaps(grid, chance, settings, min(games, _HANDICAP_GAMES))


def _slider(option: Option, least: int, most: int, value: int, **style: Any) -> None:
    def store(chosen: int) -> None:
        session.put(**{option.name: chosen})

    bound = session.bind_to(option.name, min(value, most), store)
    # Streamlit refuses a slider with one value.
    st.slider(option.label, least, max(most, least + 1), disabled=least == most, **bound | style)


def _sliders(settings: Settings) -> Start:
    """Until they are moved, they show the deal's own cards and aces, or a player who is behind."""
    starts, deal = Starts.of(settings), settings.deal
    usual = starts.behind
    if (deal.cards, deal.aces) != (None, None):
        usual = starts.nearest(
            settings.deck.hand_sizes[0], usual.aces if deal.aces is None else deal.aces
        )
    cards, aces = session.get(MY_CARDS.name), session.get(MY_ACES.name)
    cards = usual.cards if cards is None else cards
    asked = Start(cards, starts.nearest(cards, usual.aces).aces if aces is None else aces)
    _slider(MY_CARDS, 1, starts.most_cards, asked.cards)
    _slider(MY_ACES, 0, starts.aces, asked.aces)
    start = starts.nearest(*asked)
    with st.container():
        if start != asked:
            st.info(words.moved_sentence(asked, start, starts))
    return start


def _chance(players: int) -> float:
    wanted = session.get(CHANCE.name)
    _slider(CHANCE, 1, 99, wanted or round(100 / players), format="%d%%", help=CHANCE.help)
    return wanted / 100 if wanted else 1 / players


def _own_odds(settings: Settings, games: int) -> None:
    def draw(result: Result) -> None:
        st.markdown(
            f"**{words.odds_sentence(result)}** "
            f"{words.time_left_sentence(result, session.get(SECONDS.name))} "
            f"{sentences.no_winner_sentence(result) or ''}"
        )
        st.caption(
            f"From {counted(result.games, 'game')}, with you as player 1. "
            f"{words.fresh_deal_sentence(settings)}"
        )

    result = live.simulation(settings, games, draw, _OWN_SHARE, is_extra=True)
    local = command("simulate", from_settings(settings) | {"games": games})
    page.limit_notice(result.games, games, local)
    with st.container(horizontal=True):
        _links(settings, "from here")


def _links(settings: Settings, what: str) -> None:
    if settings.rules.players == 2:
        page.link(f"Play {what}", "play", settings)
    page.link(f"Watch {what}", "watch", settings, game=0)


@remembered
def _chart(result: GridResult, measure: str, seconds: int, start: Start) -> go.Figure:
    """Vary's heat map of cards by aces, with a frame round the cell nearest to this start."""
    column, row = (
        int(np.abs(np.subtract(axis.values, held)).argmin())
        for axis, held in zip(result.job.axes, start, strict=True)
    )
    frame = {"x0": column - 0.48, "x1": column + 0.48, "y0": row - 0.46, "y1": row + 0.46}
    chart = go.Figure(grid_chart(result, measure, "none", seconds))  # Others share the original.
    return chart.add_shape(type="rect", line={"color": PLAYER_COLOURS[1], "width": 3}, **frame)


def _grid(settings: Settings, games: int, start: Start) -> GridResult:
    measure, seconds = session.get(SHOWN.name), session.get(SECONDS.name)
    result = live.follow(
        start_grid(settings, games),
        status=lambda result: (result.fraction_done, "Playing each start…"),
        is_extra=True,
        share=_GRID_SHARE,
    )
    point = page.chart(_chart(result, measure, seconds, start), "starts", clickable=True)
    if point and (cell := result.cells[point.number]).settings:
        cards, aces = cell.values
        session.put(**{MY_CARDS.name: cards, MY_ACES.name: aces})
        st.rerun()
    st.caption(f"**Click a cell** to move the sliders there. {words.grid_sentence(result)}")
    return result


def _handicaps(grid: GridResult, chance: float, settings: Settings, games: int) -> None:
    lead, results = st.empty(), []
    for start in handicaps(grid, chance):
        result = live.simulation(start.dealt(settings), games, None, _HANDICAP_SHARE, is_extra=True)
        results.append(result)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(
                f"**{sentences.hand_words(*start)}**: {words.handicap_sentence(result)}", width=300
            )
            _links(result.settings, "it")
    lead.markdown(words.handicaps_sentence(results, chance))
    page.method(
        "Each row of the grid is joined by straight lines, to find the number of cards that comes "
        "nearest. Up to three such starts are listed, the most even first. Each is then played up "
        f"to {counted(games, 'time')} with the sidebar's seed, which gives the chance beside it."
    )
