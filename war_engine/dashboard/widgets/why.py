"""Why a strategy wins or loses: two sentences, two charts and a round that shows it."""

from collections.abc import Sequence

import streamlit as st

from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.widgets.text import plain
from war_engine.game.options import Option
from war_engine.game.words import counted
from war_engine.questions.why import charts, words
from war_engine.results.pots import PotCounting, Pots, Seat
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
    if progress := live.extra(job, share=1 / 8):
        _draw(progress.total, deals)
    else:
        st.caption("Counting the wars of these games is past this server's work limit.")


def _draw(pots: Pots, deals: int) -> None:
    wars, captures = st.columns(2, gap="large")
    with wars:
        st.markdown(plain(words.wars_sentence(pots)))
        if pots.wars(*pots.deck.powers).any():
            page.chart(charts.wars_won(pots), "why")
    with captures:
        st.markdown(plain(words.captures_sentence(pots)))
        page.chart(charts.captures(pots), "captures")
    if moment := words.moment(pots):
        game, round, seat = moment.example
        settings = pots.seats[seat].settings
        page.link(f"Watch it happen: {moment.words}", "watch", settings, game=game, round=round)
    games = counted(pots.games * len(pots.seats), "game")
    page.method(
        f"Counted in {'the same' if pots.games >= deals else 'the first'} {games}. A blue or "
        "orange rank is won more or less often than all the others together, by more than noise; "
        "a grey one is not. Only cards that changed hands count as taken or lost. These counts "
        "tell what happened, and do not prove what caused it."
    )
