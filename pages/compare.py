"""Strategies side by side, all against all, and rules side by side."""

from typing import Any

import streamlit as st

from war_engine.contests.entrants import key_of
from war_engine.dashboard.compare import controls, views
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.widgets import strategy_cards
from war_engine.dashboard.widgets.text import verbatim
from war_engine.game.settings import read_strategies
from war_engine.running.runner import FirstGames, Playable, Progress, deals_of
from war_engine.wording import verdicts
from war_engine.wording.sentences import counter_condition

VIEWS: dict[str, Any] = {
    "opponent": (verdicts.against_sentence, views.against),
    "league": (verdicts.league_sentence, views.league),
    "rules": (verdicts.sweep_sentence, views.rules),
}

base = page.begin(
    "Which strategy wins most?",
    controls.KEYS,
    two_players=True,
    swaps_seats=True,
)
answer = st.empty()
try:
    with st.container(border=True):
        job = controls.show(base)
except ValueError as error:
    page.problem(error)
    st.stop()
if job is None:
    st.stop()
view, deals, command = (
    session.get("view"),
    deals_of(job) or session.get("deals"),
    controls.local_command(job),
)
sentence, show = VIEWS[view]


def draw(progress: Progress[Any]) -> None:
    with answer:
        page.answer(sentence(progress.total))
    with st.container():
        for failure in progress.total.job.failures:
            st.warning(verbatim(verdicts.failure_line(failure)), icon=":material/block:")
        page.limit_notice(progress.total.games, deals, command, "deals")
        for failure in progress.total.job.failures:
            st.warning(verbatim(verdicts.failure_line(failure)), icon=":material/error:")
    show(progress.total)


def status(progress: Progress[Any]) -> tuple[float, str]:
    played, planned = progress.total.games, progress.planned(deals)
    return played / planned, f"Every pairing has played {played:,} of {planned:,} deals…"


chosen: Playable[Any] = job
try:
    played = live.follow(FirstGames(chosen, deals), draw, status, local_command=command).total
except ValueError as error:  # So many functions failed that nothing is left to compare.
    answer.empty()
    page.problem(error)
    st.stop()

withdrawn = {failure.strategy for failure in played.job.failures}
entrants = read_strategies(
    [session.get("strategy")] if view == "rules" else session.get("strategies")
)
shown = [each for each in entrants if key_of(each) not in withdrawn]
if condition := counter_condition(base.rules, shown):
    st.caption(condition)
st.header("What does each strategy do?", anchor=False)
st.markdown("A strategy is only the order in which a player puts won cards back under the pile.")
strategy_cards.show([each.text for each in shown])
page.link("Search for a better way to put cards away", "search")
page.link("See how the rules change the answer", "vary")
