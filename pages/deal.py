"""What the deal is worth, and the odds of a deal of one's own."""

from dataclasses import replace

import streamlit as st

from war_engine.answers.answer import Answer
from war_engine.answers.settings_words import deal_sentence
from war_engine.dashboard.deal import exact_hands, form
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import deal_edits, page, session
from war_engine.dashboard.widgets.controls import fold, option_control
from war_engine.game.deals import SHUFFLE_HANDS, Deal
from war_engine.game.options import Option
from war_engine.links.flat_settings import NO_DEAL, command
from war_engine.questions.deal_strength import answers
from war_engine.results.result import Result

STRENGTH = Option("strength", "What about the other cards?", "", False)

settings = page.begin(STRENGTH, fallback=NO_DEAL)
with st.container():
    page.show_settings_error()
shuffled = replace(settings, deal=Deal())
games = session.get("games")
# Every deal is all that a shuffle can give, so it answers for one exactly.
ordinary = settings if settings.deck.deals else shuffled
share = 1 if settings == ordinary else 1 / 2  # of the work limit, for each of its two runs
own_games = 1 if settings.has_no_chance else settings.games_to_play(games)

headline = page.headline_place()
form_area, charts_area = st.columns(2, gap="large")
odds_area, aces_area = charts_area.container(), charts_area.container()
with form_area:
    with st.container(border=True):
        st.header("Choose the deal", anchor=False)
        form.show(shuffled.deck)
    page.link("In the middle of a game? See everyone's odds", "family")
strength_area = fold(STRENGTH)


def draw_aces(result: Result) -> None:
    with headline.area.container() if settings == ordinary else st.container():
        page.show(answers.aces(result, is_headline=settings == ordinary))
    with st.container():
        run = command("simulate", session.flat_settings() | NO_DEAL)
        page.limit_notice(result.games, ordinary.games_to_play(games), run)
    page.show(answers.wins_by_aces(result))
    page.show(answers.ace_frequency(result))
    page.show(answers.aces_method(result))


def draw_odds(result: Result) -> None:
    if settings != ordinary:
        headline.show(answers.odds_headline(result))
    with st.container():
        page.limit_notice(result.games, own_games, command("simulate", session.flat_settings()))
    page.show(answers.odds(result))


with odds_area:
    if settings != shuffled:
        with st.container():
            if exact_hands.refusal():
                st.warning("Those hands were not dealt. These are the odds of the deal before.")
        page.show(Answer((deal_sentence(settings),), title="Your deal"))
        with st.container():
            if settings.deal.hands:
                option_control(SHUFFLE_HANDS)
        live.simulation(settings, own_games, draw_odds, share)
        with st.container(horizontal=True, vertical_alignment="center"):
            page.link("Watch this deal", "watch", game=0)
            st.button("Back to a shuffled deal", on_click=deal_edits.put_deal)
with aces_area:
    ordinary_result = live.simulation(ordinary, games, draw_aces, share)

if strength_area:
    with strength_area:
        page.side_by_side(
            answers.by_strength(ordinary_result), answers.by_aces_and_strength(ordinary_result)
        )
        page.show(answers.rank_worth(ordinary_result))
page.save_rule_changes(settings)
