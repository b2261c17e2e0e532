"""What the deal is worth, and the odds of a deal of one's own."""

from dataclasses import replace

import streamlit as st

from war_engine.answers.settings_words import deal_sentence
from war_engine.dashboard.deal import exact_hands, form
from war_engine.dashboard.family import old_links
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.widgets.controls import fold, option_control
from war_engine.dashboard.widgets.text import plain
from war_engine.game.deals import SHUFFLE_HANDS, Deal
from war_engine.game.options import Option
from war_engine.game.words import counted
from war_engine.links.flat_settings import NO_DEAL, command
from war_engine.questions.deal_strength import charts, words
from war_engine.questions.lengths.words import length_sentence
from war_engine.questions.winners.charts import ace_advantage, win_rates
from war_engine.questions.winners.words import (
    aces_sentence,
    certainty_sentence,
    edge_sentence,
    like_seats_sentence,
    no_winner_sentence,
)
from war_engine.results.result import Result

STRENGTH = Option("strength", "What about the other cards?", "", False)

keys = {STRENGTH.name: page.PageKey.of(STRENGTH)}
settings = page.begin(keys, fallback=NO_DEAL, passes_on=old_links.from_deal_page)
with st.container():
    page.is_refused()
shuffled = replace(settings, deal=Deal())
games = session.get("games")
# Every deal is all that a shuffle can give, so it answers for one exactly.
ordinary = settings if settings.deck.deals else shuffled
share = 1 if settings == ordinary else 1 / 2  # of the work limit, for each of its two runs

own_answer, aces_area = st.empty(), st.container()
page.link("In the middle of a game? See everyone's odds, or a fair start", "family")
with st.container(border=True):
    st.header("Set up a deal", anchor="set-up-a-deal")
    form_area, odds_area = st.columns(2, gap="large")
strength_area = fold(STRENGTH)


def draw_aces(result: Result) -> None:
    if settings == shuffled:
        page.answer(aces_sentence(result))
    else:
        st.markdown(f"**With an ordinary shuffle.** {aces_sentence(result)}")
    with st.container():
        page.limit_notice(
            result.games,
            ordinary.games_to_play(games),
            command("simulate", session.flat_settings() | NO_DEAL),
        )
        if no_winner := no_winner_sentence(result):
            st.markdown(no_winner)
    wins, frequency = st.columns(2, gap="large")
    with wins:
        st.header("How often each hand wins", anchor=False)
        page.chart(ace_advantage(result), "aces")
    with frequency:
        st.header("How often you get it", anchor=False)
        page.chart(charts.ace_frequency(result), "frequency")
    certainty = certainty_sentence(
        result, "Each whisker is a 95% interval, and pointing at a bar gives it in figures."
    )
    page.method(
        f"From {counted(result.games, 'game')} with an ordinary shuffle. {certainty} An advantage "
        f"is more than an equal share of the wins. {like_seats_sentence(ordinary)} How "
        "often you get each hand is worked out exactly."
    )


def draw_strength(result: Result) -> None:
    st.markdown(
        "A hand's **strength** adds up how far each card's rank lies above or below the deck's "
        f"average. {words.strength_sentence(result)}"
    )
    curve, both = st.columns(2, gap="large")
    with curve:
        st.subheader("By strength", anchor=False)
        page.chart(charts.strength_curve(result), "strength")
        page.method("The curve is the S-shape (logistic) that fits all these shuffled games best.")
    with both:
        st.subheader("By aces and strength", anchor=False)
        page.chart(charts.aces_and_strength(result), "both")
        st.caption("How often player 1 wins. Along a row, hands are about equally strong.")
        page.method(
            "A grey cell has too few games to be within 10 points. Point at a cell for its "
            "interval."
        )
    st.subheader("What is each card worth?", anchor=False)
    st.markdown(words.worth_sentence(result))
    page.chart(charts.rank_worth(result), "worth")
    page.method("The extra card takes the place of an average card of another rank.")


def draw_odds(result: Result) -> None:
    with own_answer:
        page.answer(edge_sentence(result), lead="[Your deal](#set-up-a-deal).")
    st.markdown(f"**{edge_sentence(result)}**")
    if settings.has_no_chance:
        st.markdown(words.only_game_sentence(result))
        return
    with st.container():
        wanted = settings.games_to_play(games)
        page.limit_notice(result.games, wanted, command("simulate", session.flat_settings()))
        if result.is_exact and (no_winner := no_winner_sentence(result)):
            st.markdown(no_winner)
    page.chart(win_rates(result), "odds")
    st.caption(f"From {counted(result.games, 'game')}. {length_sentence(result)}")


with form_area:
    form.show(shuffled.deck)
with aces_area:
    ordinary_result = live.simulation(ordinary, games, draw_aces, share)
with odds_area:
    with st.container():
        if exact_hands.refusal() and settings != shuffled:
            st.warning("Those hands were not dealt. These are still the odds of the deal before.")
    if settings == shuffled:
        st.info(
            "Choose a deal to see its odds here. It then applies on every page and travels in "
            "the link, until you remove it in the sidebar."
        )
    else:
        st.markdown(plain(deal_sentence(settings) or ""))
        with st.container():
            if settings.deal.hands:
                option_control(SHUFFLE_HANDS)
        live.simulation(settings, 1 if settings.has_no_chance else games, draw_odds, share)
        with st.container(horizontal=True, vertical_alignment="center"):
            page.link("Watch this deal", "watch", game=0)
            st.button("Back to a shuffled deal", on_click=session.put_deal)
if strength_area:
    with strength_area:
        draw_strength(ordinary_result)
