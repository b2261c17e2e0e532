"""Who wins, how much the aces matter, and how long it takes."""

import streamlit as st

from war_engine.charts import length, overview
from war_engine.dashboard import live, page, session, welcome
from war_engine.links.flat_settings import command
from war_engine.results.result import Result
from war_engine.wording import sentences
from war_engine.wording.numbers import counted, number

opening = welcome.Opening()
settings = page.begin("Who wins at War?", lead=opening.lead)


def draw(result: Result) -> None:
    page.answer(sentences.edge_sentence(result))
    with st.container():
        page.limit_notice(
            result.games, session.get("games"), command("simulate", session.flat_settings())
        )
        if no_winner := sentences.no_winner_sentence(result):
            st.markdown(no_winner)
        if condition := sentences.counter_condition(settings.rules, settings.strategies):
            st.caption(condition)
        if uneven := sentences.uneven_deal_sentence(settings):
            st.markdown(uneven)
    page.chart(overview.win_rates(result), "wins", "Each player's win rate")
    st.caption(
        f"From {counted(result.games, 'game')}. Each ± and each whisker is a 95% "
        "interval: the true figure very likely lies inside it."
    )
    aces, lengths = st.columns(2, gap="large")
    with aces:
        st.header("How much do aces matter?", anchor=False)
        st.markdown(sentences.aces_sentence(result))
        page.chart(overview.ace_advantage(result), "aces", "Player 1's win rate by aces dealt")
        page.link("More on aces and the deal", "deal")
    with lengths:
        st.header("How long is a game?", anchor=False)
        st.markdown(sentences.length_sentence(result))
        if result.tally.rounds.size:
            page.chart(length.length_histogram(result), "lengths", "Game lengths in rounds")
            st.caption(
                f"On average: {number(result.mean('rounds'))} rounds and "
                f"{number(result.mean('wars'))} wars."
            )
            page.link("More on game length", "length")


live.simulation(settings, session.get("games"), draw)
page.link("Watch one of these games", "watch", game=0)
opening.finish()
