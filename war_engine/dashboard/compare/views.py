"""The Compare page's three views of a result."""

import pandas as pd
import streamlit as st

from war_engine.charts import compare as charts
from war_engine.contests.duels import DuelResult
from war_engine.contests.league import LeagueResult
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page
from war_engine.dashboard.widgets.text import plain
from war_engine.wording import verdicts
from war_engine.wording.names import short_labels
from war_engine.wording.spreadsheets import table_csv


def against(result: DuelResult) -> None:
    ranking = result.ranking()
    _beside_gaps(result, ranking)
    aces, lengths = st.columns(2, gap="large")
    with aces:
        st.header("Can strategy make up for aces?", anchor=False)
        page.chart(charts.ace_curves(result), "aces", "Each strategy's win rate by aces dealt")
    with lengths:
        st.header("How long are their games?", anchor=False)
        _length_curves(result)
    _table(verdicts.readable(result, ranking), strategies=ranking)


def rules(result: DuelResult) -> None:
    table = result.table()
    _beside_gaps(result, table)
    aces, lengths = st.columns(2, gap="large")
    with aces:
        st.header("How much is an ace worth?", anchor=False)
        st.caption(verdicts.heading(result.job.varies))
        page.chart(charts.ace_worth(result), "aces", "What an ace adds under each set of rules")
    with lengths:
        st.header("How long is a game?", anchor=False)
        st.caption(verdicts.heading(result.job.varies))
        page.chart(charts.median_lengths(result), "lengths", "Median rounds under each")
    _table(verdicts.readable(result, table), rules=table)


def league(result: LeagueResult) -> None:
    heat, scores = st.columns([3, 2], gap="large")
    with heat:
        st.header("Who beats whom?", anchor=False)
        alt = "The percentage that each row's strategy wins against each column's"
        if cell := page.chart(charts.heat_map(result), "heat", alt, clickable=True):
            strategy, opponent = (result.ranked[int(cell[axis])] for axis in "yx")
            if strategy != opponent:
                page.go("overview", result.job.pairing(strategy, opponent))
        st.caption(
            "The percentage of games that the row wins. Blue: the row is ahead. Orange: behind. "
            "(Brackets): too close to call. \\* Some games had no winner. **Click a cell** to open "
            "that pairing on the Overview, with the row as player 1."
        )
    with scores:
        st.header("The ranking", anchor=False)
        page.chart(charts.league_scores(result), "scores", "Each strategy's score")
        page.method("A win scores 1. A draw, an endless game or an unfinished one scores a half.")
    st.header("How big are the gaps?", anchor=False)
    _gaps(result, "strategy")
    _table(verdicts.readable_league(result), ranking=result.ranking(), pairings=result.pairings())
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


def _beside_gaps(result: DuelResult, table: pd.DataFrame) -> None:
    varies = result.job.varies
    rates, gaps = st.columns(2, gap="large")
    with rates:
        by_rule = varies != "strategy"
        st.header("How does the edge change?" if by_rule else "Who wins most?", anchor=False)
        if by_rule:
            st.caption(verdicts.heading(varies))
        page.chart(charts.win_rates(result, table), "rates", "Win rates with their intervals")
        if not table["edge_is_real"].all():
            st.caption("A bar that is too close to call may lose as many games as it wins.")
    with gaps:
        st.header("How big are the gaps?", anchor=False)
        _gaps(result, varies)


def _gaps(result: DuelResult | LeagueResult, varies: str) -> None:
    st.markdown("".join(f"- {plain(line)}\n" for line in verdicts.gap_lines(result, varies)))
    with st.expander("How this is measured", type="compact"):
        st.caption(verdicts.method_sentence(result))
        st.dataframe(verdicts.readable_gaps(result), hide_index=True, height="content")


def _length_curves(result: DuelResult) -> None:
    if any(result.rounds(name).size for name in result.names):
        page.chart(charts.length_curves(result), "lengths", "Each strategy's game lengths")
    else:
        st.markdown("None of these games ended, so there is no length to show.")


def _table(readable: pd.DataFrame, **downloads: pd.DataFrame) -> None:
    """The first download holds the rows that are shown."""
    if live.is_settling():
        return
    st.header("The numbers", anchor=False)
    st.dataframe(readable, hide_index=True, height="content")
    row = st.container(horizontal=True)
    for name, table in downloads.items():
        row.download_button(
            f"Download the {name} as CSV" if len(downloads) > 1 else "Download as CSV",
            table_csv(table),
            f"war-{name}.csv",
            "text/csv",
            on_click="ignore",
            icon=":material/download:",
        )
