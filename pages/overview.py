"""Who wins, how much the aces matter, and how long it takes."""

from collections.abc import Sequence

import streamlit as st

from war_engine.answers.answer import Answer
from war_engine.dashboard.overview import guessing, settling, solving, welcome
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page
from war_engine.dashboard.widgets import pins, why
from war_engine.questions.exact import answers as exact
from war_engine.questions.house_rules import tables
from war_engine.questions.house_rules.measures import SECONDS
from war_engine.questions.lengths import answers as lengths
from war_engine.questions.winners import answers as winners
from war_engine.results.scenarios import Scenario

MORE = None, ("More on aces and the deal", "deal"), ("More on game length", "length")
settings = page.begin(*guessing.KEYS, why.WHY, settling.SETTLE, settling.SAMPLE)
guessing.wait_for_class(settings)
lesson, headline, opening = st.container(), page.headline_place(), welcome.Opening()


def lay_out(
    finding: Answer, thirds: Sequence[Answer], method: Answer, shown: Sequence[Scenario] = ()
) -> None:
    headline.show(finding)
    with st.container():
        if shown:
            pins.limit_notices(shown)
        columns = st.container(key=live.unique("thirds")).columns(3, gap="medium")
    for column, answer, more in zip(columns, thirds, MORE, strict=True):
        with column:
            page.show(answer)
            if more:
                page.link(*more)
    page.show(method)


def draw(shown: Sequence[Scenario]) -> None:
    first, *others = shown
    finding = tables.finding(shown, SECONDS.default) if others else winners.finding(first.result)
    thirds = winners.who_wins(shown), winners.aces(shown), lengths.in_brief(shown)
    lay_out(finding, thirds, winners.method(shown), shown)


pins.notice()
if solved := solving.solution(settings):
    with st.container():
        lay_out(exact.finding(solved), exact.three_questions(solved), exact.method(solved))
scenarios = pins.follow((lambda _: None) if solved else draw)
with st.container(horizontal=True):
    page.link("Watch one of these games", "watch", game=0)
    page.link("What if you changed one rule?", "rules")
reasons = st.container()
settling.show(scenarios)
guessing.answer_class(scenarios[0].result, lesson)
with reasons:
    why.show_a_player(scenarios[0].result)
opening.finish()
page.save_rule_changes(settings)
