"""Strategies side by side: against one opponent, or all against all."""

import streamlit as st

from war_engine.answers.answer import Answer, Note
from war_engine.answers.names import short_labels
from war_engine.answers.settings_words import counter_condition
from war_engine.dashboard.compare import controls, views
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.widgets import strategy_cards, why

base = page.begin(*controls.KEYS, two_players=True, describes=False)
headline = st.empty()
try:
    with st.container(border=True):
        job = controls.show(base)
except ValueError as error:
    page.cannot_answer(error)
    st.stop()
if job is None:
    st.stop()
played = views.follow(job, session.get("deals"), controls.local_command(job), headline)
if played is None:
    st.stop()

if condition := counter_condition(base.rules, played.job.entrants):
    page.show(Answer((Note(condition),)))
reasons = st.container()
st.header("What does each strategy do?", anchor=False)
st.markdown("A strategy is only the order in which a player puts won cards back under the pile.")
strategy_cards.show(played.job.entrants)
page.link("Find the best strategy", "search")
page.link("See how the rules change the answer", "vary")
with reasons:
    st.header("Why?", anchor="why")
    number = why.choose([*short_labels(played).values()], played.names.index(played.ranked[0]) + 1)
    why.show(played.job.seats_of(played.names[number - 1]), played.games)
