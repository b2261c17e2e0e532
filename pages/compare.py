"""Strategies side by side, all against all, and rules side by side."""

from typing import Any

import streamlit as st

from war_engine.answers.names import short_labels
from war_engine.answers.settings_words import counter_condition
from war_engine.dashboard.compare import controls, views
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.widgets import strategy_cards, why
from war_engine.dashboard.widgets.text import verbatim
from war_engine.questions.strategies import words
from war_engine.questions.strategies.league import League
from war_engine.running.runner import FirstGames, Progress

base = page.begin(controls.KEYS, two_players=True, describes=False)
answer = st.empty()
try:
    with st.container(border=True):
        job = controls.show(base)
except ValueError as error:
    page.problem(error)
    st.stop()
if job is None:
    st.stop()
page.describe(job.pairings, swaps_seats=True)
chosen: FirstGames[Any] = FirstGames(job, session.get("deals"))
command, is_league = controls.local_command(job), isinstance(job, League)


def draw(progress: Progress[Any]) -> None:
    result = progress.total
    with answer:
        page.answer((words.league_sentence if is_league else words.duel_sentence)(result))
    with st.container():
        for failure in result.job.failures:
            st.warning(verbatim(words.failure_line(failure)), icon=":material/block:")
        page.limit_notice(result.games, chosen.games, command, "deals")
    (views.league if is_league else views.duels)(result)


try:
    played = live.follow(chosen, draw, local_command=command).total
except ValueError as error:  # So many functions failed that nothing is left to compare.
    answer.empty()
    page.problem(error)
    st.stop()

shown = played.job.entrants or job.pairings[0].strategies[:1]
if condition := counter_condition(base.rules, shown):
    st.caption(condition)
reasons = st.container()
st.header("What does each strategy do?", anchor=False)
st.markdown("A strategy is only the order in which a player puts won cards back under the pile.")
strategy_cards.show([each.text for each in shown])
page.link("Search for a better way to put cards away", "search")
page.link("See how the rules change the answer", "vary")
with reasons:
    st.header("Why?", anchor="why")
    number = why.choose([*short_labels(played).values()], played.names.index(played.ranked[0]) + 1)
    why.show(played.job.seats_of(played.names[number - 1]), played.games)
