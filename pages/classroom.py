"""For a programming class: check a student's program, hand out test cases, run a tournament."""

import streamlit as st

from war_engine.dashboard.card_table import one_game
from war_engine.dashboard.classroom import cases, check, tournament
from war_engine.dashboard.overview import guessing
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.widgets.controls import option_buttons
from war_engine.game.options import Option
from war_engine.settings import GAME

LABELS = {"check": "Check my program", "cases": "Test cases", "tournament": "Tournament"}
VIEW = Option("view", "Task", "", "check", labels=LABELS)
VIEWS = {"check": check.show, "cases": cases.show, "tournament": tournament.show}

settings = page.begin(VIEW, GAME, one_game.PLAYED, describes=False)
option_buttons(VIEW, label_visibility="collapsed")
VIEWS[session.get(VIEW.name)](settings)
st.divider()
guessing.lesson_link("A lesson on chance: guess first", settings)
