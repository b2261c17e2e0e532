"""Who wins, how much the aces matter, and how long it takes."""

from collections.abc import Sequence

import streamlit as st

from war_engine.dashboard.overview import guessing, settling, welcome
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page
from war_engine.dashboard.widgets import pins, why
from war_engine.questions.house_rules import tables
from war_engine.questions.house_rules.measures import SECONDS
from war_engine.questions.lengths import answers as lengths
from war_engine.questions.winners import answers as winners
from war_engine.results.scenarios import Scenario

keys = {each.name: page.PageKey.of(each) for each in (why.WHY, settling.SETTLE, settling.SAMPLE)}
settings = page.begin(guessing.KEYS | keys)
guessing.wait_for_class(settings)
lesson, headline, opening = st.container(), page.headline_place(), welcome.Opening()


def draw(scenarios: Sequence[Scenario]) -> None:
    with headline.area.container():
        first, *others = scenarios
        page.show(
            tables.finding(scenarios, SECONDS.default) if others else winners.finding(first.result)
        )
    with st.container():
        pins.limit_notices(scenarios)
        left, middle, right = st.container(key=live.unique("thirds")).columns(3, gap="medium")
    with left:
        page.show(winners.who_wins(scenarios))
    with middle:
        page.show(winners.aces(scenarios))
        page.link("More on aces and the deal", "deal")
    with right:
        page.show(lengths.in_brief(scenarios))
        page.link("More on game length", "length")
    page.show(winners.method(scenarios))


pins.notice()
scenarios = pins.follow(draw)
with st.container(horizontal=True):
    page.link("Watch one of these games", "watch", game=0)
    page.link("What if you changed one rule?", "rules")
reasons = st.container()
settling.show(scenarios)
guessing.answer_class(scenarios[0].result, lesson)
with reasons:
    why.show_a_player(scenarios[0].result)
opening.finish()
