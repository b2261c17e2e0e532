"""Who wins, how much the aces matter, and how long it takes."""

from collections.abc import Sequence

import streamlit as st

from war_engine.charts import length, overview
from war_engine.dashboard.overview import guessing, settling, welcome
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.widgets import pins, why
from war_engine.results.pots import player_of_interest
from war_engine.results.result import Result
from war_engine.results.scenarios import Scenario
from war_engine.wording import sentences
from war_engine.wording.names import shortened
from war_engine.wording.numbers import counted, spoken_count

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
        page.answer(sentences.edge_sentence(result))
    with st.container():
        pins.limit_notices(scenarios)
        pins.changes(scenarios)
        wins, aces, lengths = st.container(key=live.unique("thirds")).columns(3, gap="medium")
    with wins:
        st.header("Who wins?", anchor=False)
        page.chart(overview.win_rates(scenarios), "wins")
        if no_winner := sentences.no_winner_sentence(result):
            st.markdown(now + no_winner)
        if uneven := sentences.uneven_deal_sentence(settings):
            st.markdown(now + uneven)
        if condition := sentences.counter_condition(settings.rules, settings.strategies):
            st.caption(condition)
        st.caption(f"From {counted(result.games, 'game')}.")
    with aces:
        st.header("Do aces matter?", anchor=False)
        page.chart(overview.ace_advantage(scenarios), "aces")
        st.markdown(now + sentences.aces_sentence(result))
        page.link("More on aces and the deal", "deal")
    with lengths:
        st.header("How long is a game?", anchor=False)
        if length.with_lengths(scenarios):
            page.chart(length.length_histogram(scenarios), "lengths")
        st.markdown(now + sentences.length_sentence(result))
        if result.tally.rounds.size:
            st.caption(
                f"The average game{sentences.ending_clause(result)} has "
                f"{spoken_count(result.mean('rounds'), 'round')} and "
                f"{spoken_count(result.mean('wars'), 'war')}."
            )
            page.link("More on game length", "length")
    certainty = sentences.certainty_sentence(
        next((each.result for each in scenarios if not each.result.is_exact), result),
        "Each whisker, and each ± in a hover, is a 95% interval: the true figure very likely lies "
        "inside it.",
    )
    if decided := sentences.decided_sentence(result):
        certainty += f" {now}{decided}"
    page.method(
        f"{certainty} {sentences.like_seats_sentence(settings)} The histogram shows the games that "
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
