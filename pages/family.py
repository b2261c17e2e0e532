"""A family's own game: everyone's odds, a fair start, and an end by bedtime."""

from dataclasses import replace

import streamlit as st

from war_engine.answers.settings_words import deal_sentence
from war_engine.dashboard.family import every_start, sections, table
from war_engine.dashboard.family.keys import KEYS, STARTS, VIEW
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.widgets.controls import fold, option_buttons, option_control
from war_engine.dashboard.widgets.text import plain
from war_engine.game.deals import ACES, BEST_HELD, Deal
from war_engine.links.flat_settings import NO_DEAL
from war_engine.questions.house_rules.measures import MINUTES
from war_engine.questions.our_game.fair_starts import top_count

settings = page.begin(KEYS, fallback=NO_DEAL, describes=False)
fresh, view = replace(settings, deal=Deal()), session.get(VIEW.name)
page.describe([fresh if view == "fair" else settings])
option_buttons(VIEW, label_visibility="collapsed")
asking, answering = st.columns(2, gap="medium")


def counts() -> None:
    table.rows(fresh.deck, table.columns(fresh.deck))
    st.caption("Leave any count that you don't know as “?”. The last pile fills itself in.")
    if top_count(fresh.deck) == BEST_HELD.name and session.get(BEST_HELD.name) is None:
        best = fresh.deck.nouns[BEST_HELD.name] + "s"
        told = f"Under these rules {best} are the best cards, and the answer ignores who holds them"
        if session.get(ACES.name) is None:
            st.info(f"{told} until you count them in the table.")
        else:
            st.info(f"{told}.")
            st.button(f"Count {best} in place of aces", on_click=lambda: session.put(aces=None))


with asking:
    table.rules()
    if view == "odds":
        counts()
    elif view == "fair":
        table.rows(fresh.deck)
        seat, chance = sections.whom_to_help(fresh)
    else:
        option_control(MINUTES)
        if settings.deal.counts:
            st.caption(f"From where you are now. {plain(deal_sentence(settings))}")
            st.button("Start from a new deal", on_click=session.put_deal)
with answering:
    if view == "fair":
        sections.fair(fresh, seat, chance)
    elif not page.is_refused():
        (sections.odds if view == "odds" else sections.by_bedtime)(settings)
if view == "odds" and (folded := fold(STARTS)):
    with folded:
        every_start.show(fresh)
