"""The Compare page's three views of a result."""

import pandas as pd
import streamlit as st

from war_engine.answers.names import short_labels
from war_engine.answers.spreadsheets import table_csv
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page
from war_engine.dashboard.widgets import saved
from war_engine.dashboard.widgets.controls import download_button
from war_engine.dashboard.widgets.text import plain
from war_engine.questions.strategies import charts, words
from war_engine.questions.strategies.duels import DuelResult
from war_engine.questions.strategies.league import LeagueResult
from war_engine.questions.strategies.sweeps import SweepResult

_MOST_BESIDE_THE_RANKING = 7
_HEADERS = {
    "rates": "Who wins most?",
    "aces": "How much do the aces matter?",
    "lengths": "How long are their games?",
}
_SWEEP_HEADERS = {
    "rates": "How does the edge change?",
    "aces": "How much does an ace matter?",
    "lengths": "How long is a game?",
}


def duels(result: DuelResult) -> None:
    """Strategies against one opponent, or one strategy under several rules."""
    is_sweep, table = isinstance(result, SweepResult), result.table(result.listed)
    drawings, headers = charts.of_duels(result), _SWEEP_HEADERS if is_sweep else _HEADERS
    rates, gaps = st.columns(2, gap="large")
    places = [rates, *st.columns(2, gap="large")]
    for (name, header), place in zip(headers.items(), places, strict=True):
        with place:
            st.header(header, anchor=False)
            if name in drawings:
                page.chart(drawings[name](result), name)
            else:
                st.markdown("None of these games ended, so there is no length to show.")
    if not table["edge_is_real"].all():
        rates.caption("A bar that is too close to call may lose as many games as it wins.")
    with gaps:
        _gaps(result)
    _table(words.readable(result), **{"rules" if is_sweep else "strategies": table})


def league(result: LeagueResult) -> None:
    is_large = len(result.names) > _MOST_BESIDE_THE_RANKING
    heat, scores = (st.container(), st.container()) if is_large else st.columns([3, 2], gap="large")
    with heat:
        st.header("Who beats whom?", anchor=False)
        if point := page.chart(figure := charts.heat_map(result), "heat", clickable=True):
            cells = figure.data[point.trace]
            strategy, opponent = (result.ranked[cells[axis][point.number]] for axis in "yx")
            if strategy != opponent:
                page.go("overview", result.job.pairing(strategy, opponent))
        st.caption(
            "The percentage of games that the row wins. Blue: the row is ahead. Orange: behind. "
            "(Brackets): too close to call. \\* Some games had no winner. **Click a cell** to open "
            "that pairing on the Overview, with the row as player 1."
        )
    with scores:
        st.header("The ranking", anchor=False)
        page.chart(charts.league_scores(result), "scores")
        page.method("A win scores 1. A draw, an endless game or an unfinished one scores a half.")
    _gaps(result)
    _table(words.readable_league(result), ranking=result.ranking(), pairings=result.pairings())
    if not live.is_settling():
        _pairing_link(result)


def _pairing_link(result: LeagueResult) -> None:
    """The keyboard's way to do what a click on a cell does."""
    say = short_labels(result).__getitem__
    with st.container(horizontal=True, vertical_alignment="bottom"):
        seats = [
            st.selectbox(f"Player {seat + 1}", result.ranked, seat, say, width=200)
            for seat in range(2)
        ]
        page.link("Open this pairing on the Overview", "overview", result.job.pairing(*seats))


def _gaps(result: DuelResult | LeagueResult) -> None:
    st.header("How big are the gaps?", anchor=False)
    st.markdown("".join(f"- {plain(line)}\n" for line in words.gap_lines(result)))
    with st.expander("How this is measured", type="compact"):
        st.caption(words.method_sentence(result))
        saved.table(words.readable_gaps(result))


def _table(readable: pd.DataFrame, **downloads: pd.DataFrame) -> None:
    """The first download holds the rows that are shown."""
    if live.is_settling():
        return
    st.header("The numbers", anchor=False)
    saved.table(readable)
    with st.container(horizontal=True):
        for name, table in downloads.items():
            label = f"Download the {name} as CSV" if len(downloads) > 1 else "Download as CSV"
            download_button(label, table_csv(table), f"war-{name}.csv")
