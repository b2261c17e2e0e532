"""Who wins, how much the aces matter, and how long it takes."""

from collections.abc import Sequence

import streamlit as st

from war_engine.answers.names import shortened
from war_engine.answers.numbers import spoken_count
from war_engine.answers.settings_words import counter_condition, uneven_deal_sentence
from war_engine.dashboard.overview import guessing, settling, welcome
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.widgets import pins, why
from war_engine.game.words import counted
from war_engine.questions.lengths import charts
from war_engine.questions.lengths.words import ending_clause, length_sentence
from war_engine.questions.winners.charts import ace_advantage, win_rates
from war_engine.questions.winners.words import (
    aces_sentence,
    certainty_sentence,
    decided_sentence,
    edge_sentence,
    like_seats_sentence,
    no_winner_sentence,
)
from war_engine.results.pots import player_of_interest
from war_engine.results.result import Result
from war_engine.results.scenarios import Scenario

KEYS = guessing.KEYS | {
    each.name: page.PageKey.of(each) for each in (why.WHY, settling.SETTLE, settling.SAMPLE)
}

opening = welcome.Opening()
settings = page.begin(KEYS, lead=opening.lead)
is_lesson = session.get("ask") == guessing.THIS
if is_lesson:
    guessing.hold_back(settings)


def draw(scenarios: Sequence[Scenario]) -> None:
    result, now = scenarios[0].result, "**Now:** " if scenarios[1:] else ""
    with headline.area.container():
        page.answer(edge_sentence(result))
    with st.container():
        pins.limit_notices(scenarios)
        pins.changes(scenarios)
        wins, aces, lengths = st.container(key=live.unique("thirds")).columns(3, gap="medium")
    with wins:
        st.header("Who wins?", anchor=False)
        page.chart(win_rates(scenarios), "wins")
        if no_winner := no_winner_sentence(result):
            st.markdown(now + no_winner)
        if uneven := uneven_deal_sentence(settings):
            st.markdown(now + uneven)
        if condition := counter_condition(settings.rules, settings.strategies):
            st.caption(condition)
        st.caption(f"From {counted(result.games, 'game')}.")
    with aces:
        st.header("Do aces matter?", anchor=False)
        page.chart(ace_advantage(scenarios), "aces")
        st.markdown(now + aces_sentence(result))
        page.link("More on aces and the deal", "deal")
    with lengths:
        st.header("How long is a game?", anchor=False)
        if charts.with_lengths(scenarios):
            page.chart(charts.length_histogram(scenarios), "lengths")
        st.markdown(now + length_sentence(result))
        if result.tally.rounds.size:
            st.caption(
                f"The average game{ending_clause(result)} has "
                f"{spoken_count(result.mean('rounds'), 'round')} and "
                f"{spoken_count(result.mean('wars'), 'war')}."
            )
            page.link("More on game length", "length")
    certainty = certainty_sentence(
        next((each.result for each in scenarios if not each.result.is_exact), result),
        "Each whisker, and each ± in a hover, is a 95% interval: the true figure very likely lies "
        "inside it.",
    )
    if decided := decided_sentence(result):
        certainty += f" {now}{decided}"
    page.method(
        f"{certainty} {like_seats_sentence(settings)} The histogram shows the games that "
        f"ended.{pins.method(scenarios)}"
    )


def explain(result: Result) -> None:
    st.header("Why?", anchor="why")
    labels = [
        f"Player {player} · {shortened(strategy.label)}"
        for player, strategy in enumerate(settings.strategies, start=1)
    ]
    why.show([result.seat(why.choose(labels, player_of_interest(settings)))], result.games)


guessed, headline = st.container(), live.Place()
pins.bar()
played = pins.follow(draw)
page.link("Watch one of these games", "watch", game=0)
reasons = st.container()
settling.show(played)
if is_lesson:
    with guessed.container(border=True):
        buttons = guessing.reveal(played[0].result, "wins", "of these games are won by player 1.")
    buttons.button("Stop asking for guesses", on_click=guessing.turn_to, args=(guessing.NOTHING,))
else:
    guessing.lesson_link("Ask a class to guess first", settings)
if len({strategy.body for strategy in settings.strategies}) > 1:
    with reasons:
        explain(played[0].result)
if not is_lesson:
    opening.finish()
