"""A race among templates, or among small changes to a recipe, and the winner on fresh deals."""

from dataclasses import replace

import streamlit as st

from war_engine.answers.answer import Answer
from war_engine.answers.names import shortened
from war_engine.dashboard.build import editing
from war_engine.dashboard.display.text import plain
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import browser, page, session
from war_engine.dashboard.widgets import handover, strategy_cards
from war_engine.dashboard.widgets.controls import OPPONENT, option_control, strategy_control
from war_engine.game.options import Option
from war_engine.links.flat_settings import SEAT_KEYS, command
from war_engine.questions.best_strategy import answers, words
from war_engine.questions.best_strategy.race import RACING_SHARE
from war_engine.questions.best_strategy.template_search import (
    BUDGET,
    LENGTH,
    FreshMeasurement,
    Search,
    SearchResult,
    Standings,
)
from war_engine.results.pairings import pair
from war_engine.strategies.reading import read_strategy

BUDGETS = (200_000, 10**6, 10**7)
STOPPED = Option("stopped", "Stopped", "The games raced before Stop.", None, (0, 10**10))
START = page.PageKey("recipe", editing.read_text, None)

base = page.begin(OPPONENT, START, LENGTH, BUDGET, STOPPED, two_players=True, swaps_seats=True)
headline = page.headline_place()
start, budget = session.get("recipe"), session.get("budget")
with st.container(border=True):
    first, second, third = st.columns(3, gap="medium")
    if start:
        st.markdown(f"Racing small changes to **{plain(read_strategy(start).label)}**.")
    else:
        st.markdown(
            "Racing **templates** such as HHL. H puts the highest card left of those you won under "
            "your pile, and L the lowest."
        )
        page.link("Start from a recipe of your own", "build")
with first:
    opponent = strategy_control("Opponent", "opponent")
with second:
    if start:
        st.button("Start from nothing", on_click=lambda: session.put(recipe=None))
    else:
        option_control(LENGTH)
third.selectbox(
    BUDGET.label,
    sorted({0, *BUDGETS, budget or 0}),
    format_func=lambda games: f"{games:,} games" if games else "The usual",
    filter_mode=None,
    help=BUDGET.help,
    **session.bind_to("budget", budget or 0, lambda games: session.put(budget=games or None)),
)
if opponent is None:
    headline.area.empty()
    st.stop()

search = Search.against(base, opponent, session.get("length"), budget, start)
games = base.games_to_play(session.get("games"))
flags = ["--opponent", opponent, "--budget", str(search.budget)]
flags += ["--start", str(search.start)] if start else ["--length", str(search.length)]
local_command = command("search", session.flat_settings(), *flags, without=SEAT_KEYS)
state = st.session_state
stopped = session.get("stopped")
last_search, last_stopped = state.get("search", (None, None))
state.search = search, stopped
if last_search != search:
    state.search_standings = None
    if stopped is not None and stopped == last_stopped:  # A control moved: this is a new search.
        session.put(stopped=None)
        st.rerun()


def draw_standings(standings: Standings) -> None:
    if live.is_settling():
        headline.show(Answer(headline=f"Searching… {shortened(standings.ranked[0])} leads so far."))
    page.show(answers.leaderboard(standings))


def race_status(standings: Standings) -> tuple[float, str]:
    state.search_standings = standings  # where Stop would find it
    return standings.games / standings.budget, f"{len(standings.racing):,} still in the race…"


def draw_winner(result: SearchResult) -> None:
    headline.show(answers.winner(result))
    page.limit_notice(result.fresh.games, games, local_command, "fresh deals")


def race() -> Standings:
    if stopped == 0:
        offer_to_finish()
        headline.show(Answer(headline="The search was stopped before any game was played."))
        st.stop()
    standings = state.search_standings
    if standings and standings.games == stopped and not standings.is_finished:
        standings = replace(standings, is_stopped=True)
        draw_standings(standings)
    else:  # The seed fixes every game, so a stopped search's link races to the same point.
        switch.button("Stop", icon=":material/stop:", on_click=stop)
        browser.wait_until_drawn()
        standings = live.follow(
            replace(search, stop_at=stopped),
            draw_standings,
            race_status,
            local_command=local_command,
        )
        switch.empty()
    if standings.is_stopped:
        offer_to_finish()
    return standings


def stop() -> None:
    standings = state.search_standings
    if not (standings and standings.is_finished):
        session.put(stopped=standings.games if standings else 0)


def offer_to_finish() -> None:
    with switch.container(horizontal=True, vertical_alignment="center"):
        st.button("Search again", icon=":material/replay:", on_click=start_again)
        st.markdown("This search was stopped early, so it may have missed the best.")


def start_again() -> None:
    state.search_standings = None
    session.put(stopped=None)


switch, winner_area = st.empty(), st.container()
try:
    standings = race()
except ValueError as error:
    headline.area.empty()
    switch.empty()
    page.cannot_answer(error)
    st.markdown("Your own computer has no such limit:")
    st.code(local_command, language="sh", wrap_lines=True)
    st.stop()

with winner_area:
    result = live.follow(
        FreshMeasurement(standings, games),
        draw_winner,
        lambda result: (result.fresh.games / games, "Measuring the winner on fresh deals…"),
        share=1 - RACING_SHARE,
        local_command=local_command,
    )
    winner = read_strategy(result.winner if words.is_better(result) else start)
    winner = winner.named(read_strategy(start).name if start else "")
    if standings.is_limited and not standings.is_stopped:
        page.past_limit(
            f"**A smaller search: {standings.games:,} of {search.budget:,} games.** That is this "
            "server's limit for these settings. To run the whole search on your own computer:",
            local_command,
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        page.link("Open it in Build", "build", recipe=winner.text, opponent=opponent)
        if words.is_better(result):
            st.button("Search on from it", on_click=lambda: session.put(recipe=winner.text))
        handover.buttons(base, winner, opponent)
        page.link("Watch it play", "watch", pair(base, winner, opponent))

st.header("What does it do?", anchor=False)
strategy_cards.show([winner])
