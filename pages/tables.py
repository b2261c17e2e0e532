"""Two to four tables side by side."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from war_engine.dashboard.house_rules import tables as columns
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.widgets import pins
from war_engine.dashboard.widgets.controls import option_control
from war_engine.questions.house_rules import tables
from war_engine.questions.house_rules.measures import SECONDS
from war_engine.questions.lengths import answers as lengths
from war_engine.questions.winners import answers as winners
from war_engine.results.scenarios import Scenario

settings = page.begin(columns.NAME, SECONDS)
headline, seconds = page.headline_place(), session.get(SECONDS.name)
plans = pins.plan(columns.others(), session.get("name"))
columns.show(plans)


def draw(scenarios: Sequence[Scenario]) -> None:
    with headline.area.container():
        page.show(tables.finding(scenarios, seconds))
        pins.limit_notices(scenarios, plans)
    page.show(tables.rules_that_differ(scenarios))
    page.show(tables.what_it_does(scenarios, seconds))
    still = replace(lengths.still_playing(scenarios, seconds), title="How long do they last?")
    page.side_by_side(still, winners.aces(scenarios).chart_only())


pins.follow(draw, plans)
with st.container(width=190):
    option_control(SECONDS)
page.save_rule_changes(settings)
