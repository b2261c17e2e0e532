"""Following a comparison, and laying out its answers. Compare and the classroom both use it."""

from typing import Any

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from war_engine.answers.answer import Answer, Note
from war_engine.answers.names import short_labels
from war_engine.answers.spreadsheets import table_csv
from war_engine.dashboard.display import saved
from war_engine.dashboard.display.text import verbatim
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page
from war_engine.dashboard.widgets.controls import download_button
from war_engine.questions.strategies import answers, charts, words
from war_engine.questions.strategies.duels import DuelResult
from war_engine.questions.strategies.league import LeagueResult
from war_engine.results.lineup import Lineup, Scores
from war_engine.running.runner import FirstGames, Progress

_MOST_BESIDE_THE_RANKING = 7


def follow(job: Lineup, deals: int, command: str, headline: DeltaGenerator) -> Scores | None:
    """`headline` is an `st.empty`. None if so many functions failed that no two are left."""
    wanted = FirstGames(job, deals)

    def draw(progress: Progress[Any]) -> None:
        result = progress.total
        with headline.container():
            page.show(answers.leader(result))
        with st.container():
            for line in map(words.failure_line, result.job.failures):
                st.warning(verbatim(line), icon=":material/block:")
                saved.warning(line)
            page.limit_notice(result.games, wanted.games, command, "deals")
        (_league if isinstance(result, LeagueResult) else _duels)(result)

    page.describe(job.pairings, swaps_seats=True)
    try:
        return live.follow(wanted, draw, local_command=command).total
    except ValueError as error:
        headline.empty()
        page.cannot_answer(error)
        return None


def _duels(result: DuelResult) -> None:
    questions = answers.rates, answers.gaps, answers.aces, answers.lengths
    page.side_by_side(*(ask(result) for ask in questions))
    if not live.is_settling():
        page.show(answers.numbers(result))
        _download("Download as CSV", "strategies", result.ranking())


def _league(result: LeagueResult) -> None:
    is_large = len(result.names) > _MOST_BESIDE_THE_RANKING
    heat, scores = (st.container(), st.container()) if is_large else st.columns([3, 2], gap="large")
    with heat:
        if point := page.show(answers.who_beats_whom(result), clickable=True):
            cells = charts.heat_map(result).data[point.trace]
            strategy, opponent = (result.ranked[cells[axis][point.number]] for axis in "yx")
            if strategy != opponent:
                page.go("overview", result.job.pairing(strategy, opponent))
        page.show(Answer((Note(words.heat_key(result)),)))
        st.caption(
            "**Click a cell** to open that pairing on the Overview, with the row as player 1."
        )
    with scores:
        page.show(answers.ranking(result))
    page.show(answers.gaps(result))
    if not live.is_settling():
        page.show(answers.numbers(result))
        with st.container(horizontal=True):
            _download("Download the ranking as CSV", "ranking", result.ranking())
            _download("Download the pairings as CSV", "pairings", result.pairings())
        _pairing_link(result)


def _download(label: str, name: str, table: pd.DataFrame) -> None:
    download_button(label, table_csv(table), f"war-{name}.csv")


def _pairing_link(result: LeagueResult) -> None:
    """The keyboard's way to do what a click on a cell does."""
    say = short_labels(result).__getitem__
    with st.container(horizontal=True, vertical_alignment="bottom"):
        seats = [
            st.selectbox(f"Player {seat + 1}", result.ranked, seat, say, width=200)
            for seat in range(2)
        ]
        page.link("Open this pairing on the Overview", "overview", result.job.pairing(*seats))
