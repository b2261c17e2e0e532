"""For a programming class: check a student's program, and hand out test cases."""

import streamlit as st

from war_engine.dashboard.card_table import one_game
from war_engine.dashboard.classroom import cases, check
from war_engine.dashboard.overview import guessing
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.widgets.controls import option_buttons
from war_engine.game.options import Option
from war_engine.game.settings import GAME

VIEW = Option(
    "view", "Task", "", "check", labels={"check": "Check my program", "cases": "Test cases"}
)
KEYS = {option.name: page.PageKey.of(option) for option in (VIEW, GAME)} | one_game.PLAYED_KEY

settings = page.begin(KEYS, describes=False)
option_buttons(VIEW, label_visibility="collapsed")
if session.get(VIEW.name) == "check":
    check.show(settings)
else:
    cases.show(settings)
st.divider()
page.link("A lesson on chance: guess first", "overview", ask=guessing.THIS, guessed=False)
