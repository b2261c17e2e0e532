"""Why a strategy wins or loses: two sentences, two charts and a round that shows it."""

from collections.abc import Sequence

import streamlit as st

from war_engine.answers.answer import Answer
from war_engine.answers.names import shortened
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page, session
from war_engine.game.options import Option
from war_engine.questions.why import answers, words
from war_engine.results.pots import PotCounting, Seat, player_of_interest
from war_engine.results.result import Result
from war_engine.running.runner import FirstGames

WHY = Option("why", "Explain", "", None, (1, 64))
_MOST_GAMES = 40_000  # They are played again, several times as slowly.


def choose(labels: Sequence[str], usual: int) -> int:
    """Whom to explain, counting from 1."""
    numbers = range(1, len(labels) + 1)
    chosen = session.get(WHY.name) if session.get(WHY.name) in numbers else usual
    bound = session.bind_to(WHY.name, chosen, lambda at: session.put(why=at), labels)
    st.selectbox(WHY.label, numbers, format_func=lambda at: labels[at - 1], width=320, **bound)
    return chosen


def keep_subject(before: Sequence[str], after: Sequence[str]) -> None:
    """The link counts places, so call this whenever the list changes."""
    subject = dict(enumerate(before, start=1)).get(session.get(WHY.name))
    session.put(why=after.index(subject) + 1 if subject in after else None)


def show(seats: Sequence[Seat], deals: int) -> None:
    """For a result of so many deals. Call it after the page's answer."""
    job = FirstGames(PotCounting(tuple(seats)), min(deals, max(1, _MOST_GAMES // len(seats))))
    if not (progress := live.extra(job, share=1 / 8)):
        st.caption("Counting the wars of these games is past this server's work limit.")
        return
    pots = progress.total
    wars, captures = st.columns(2, gap="large")
    with wars:
        page.show(answers.wars(pots))
    with captures:
        page.show(answers.captures(pots))
    if moment := words.moment(pots):
        game, round, seat = moment.example
        settings = pots.seats[seat].settings
        page.link(f"Watch it happen: {moment.words}", "watch", settings, game=game, round=round)
    page.show(answers.method(pots, deals))


def show_a_player(result: Result) -> None:
    """The whole section, with a choice of player. It is left out if all play alike."""
    strategies = result.settings.strategies
    if len({strategy.body for strategy in strategies}) > 1:
        page.show(Answer(title="Why?"))
        seats = enumerate(strategies, start=1)
        labels = [f"Player {seat} · {shortened(strategy.label)}" for seat, strategy in seats]
        show([result.seat(choose(labels, player_of_interest(result.settings)))], result.games)
