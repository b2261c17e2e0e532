"""Who wins, how much the aces matter, and how long it takes."""

from collections.abc import Sequence

import streamlit as st

from war_engine.dashboard.overview import guessing, settling, welcome
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page
from war_engine.dashboard.widgets import pins, why
from war_engine.questions.house_rules.pins import changes
from war_engine.questions.lengths import answers as lengths
from war_engine.questions.winners import answers as winners
from war_engine.results.scenarios import Scenario

keys = {each.name: page.PageKey.of(each) for each in (why.WHY, settling.SETTLE, settling.SAMPLE)}
opening = welcome.Opening()
settings = page.begin(guessing.KEYS | keys, lead=opening.lead)
guessing.wait_for_class(settings)
lesson, headline = st.container(), live.Place()


def draw(scenarios: Sequence[Scenario]) -> None:
    with headline.area.container():
        page.show(winners.edge(scenarios))
    with st.container():
        pins.limit_notices(scenarios)
        page.show(changes(scenarios))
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


pins.bar()
scenarios = pins.follow(draw)
page.link("Watch one of these games", "watch", game=0)
reasons = st.container()
settling.show(scenarios)
guessing.answer_class(scenarios[0].result, lesson)
with reasons:
    why.show_a_player(scenarios[0].result)
opening.finish()
