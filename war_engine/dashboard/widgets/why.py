"""Why a strategy wins or loses: the reason, a war that shows it, and two charts."""

from collections.abc import Sequence

import streamlit as st

from war_engine.answers.answer import Answer
from war_engine.answers.names import shortened
from war_engine.answers.settings_words import player_names
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page, session
from war_engine.game.options import Option
from war_engine.questions.why import answers
from war_engine.questions.why.reason import ExampleRound, reason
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
    told, pictured = st.columns([3, 2], gap="large")
    with told:
        page.show(answers.reason_in_words(pots))
    if example := reason(pots).example:
        settings, game, round = pots.seats[example.seat].settings, example.game, example.round
        with pictured:
            played = live.follow(ExampleRound(settings, game, round), is_extra=True)
            page.show(answers.as_cards(pots, example, played))
            page.link("Watch it happen", "watch", settings, game=game, round=round, step=1)
    page.side_by_side(answers.wars(pots), answers.captures(pots))
    page.show(answers.method(pots, deals))


def show_a_player(result: Result) -> None:
    """The whole section, with a choice of player. It is left out if all play alike."""
    strategies = result.settings.strategies
    if len({strategy.body for strategy in strategies}) > 1:
        page.show(Answer(title="Why?"))
        seats = zip(player_names(result.settings), strategies, strict=True)
        labels = [f"{name} · {shortened(strategy.label)}" for name, strategy in seats]
        show([result.seat(choose(labels, player_of_interest(result.settings)))], result.games)
