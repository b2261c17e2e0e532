"""Test cases for the sidebar's rules."""

import streamlit as st

from war_engine.answers.answer import Answer, Steps
from war_engine.classroom import answers, handout
from war_engine.classroom.cases import CaseSearch, without_chance
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.widgets.controls import download_button
from war_engine.links.flat_settings import command, from_settings
from war_engine.results.remembering import remembered
from war_engine.settings import Settings

_RULES = "The exact rules, as your students get them"
_zipped = remembered(handout.zipped)


def show(asked: Settings) -> None:
    page.describe([settings := without_chance(asked)])
    if settings.strategies != asked.strategies:
        st.caption(
            "A test needs a strategy without chance, so Seat order stands in. "
            "Choose another under Settings."
        )
    try:
        job = CaseSearch(settings)
    except ValueError as error:
        page.problem(error)
        return
    local = command("cases", from_settings(settings, session.get("preset")), "--out", "cases")
    found = live.follow(job, local_command=local)
    summary, table = answers.cases(found)
    page.show(summary)
    download_button("Download the cases, logs and rules", _zipped(found), "war-cases.zip")
    page.show(table)
    if found.is_cut:
        page.past_limit("To search further on your own computer:", local)
    with st.expander(_RULES):
        page.show(Answer((Steps([*handout.rules(settings)]),), title="The rules"))
