"""Test cases for the sidebar's rules."""

import pandas as pd
import streamlit as st

from war_engine.classroom import handout
from war_engine.classroom.cases import CaseSearch, CaseSet, without_chance
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.widgets import saved
from war_engine.dashboard.widgets.controls import download_button
from war_engine.dashboard.widgets.text import plain
from war_engine.links.flat_settings import command, from_settings
from war_engine.results.remembering import remembered
from war_engine.settings import Settings

_zipped = remembered(handout.zipped)


def _table(found: CaseSet) -> pd.DataFrame:
    rows = [
        [name.capitalize(), handout.result_text(game), len(catches), " | ".join(game.hand_texts)]
        for name, (_, game, catches) in zip(handout.names(found), found.cases, strict=True)
    ]
    return pd.DataFrame(rows, columns=["Case", "Right result", "Mistakes caught", "Hands"])


def show(asked: Settings) -> None:
    page.describe([settings := without_chance(asked)])
    if settings.strategies != asked.strategies:
        st.caption(
            "A test needs a fixed pick-up order, so Seat order stands in for one that uses chance. "
            "Choose another under Settings."
        )
    try:
        job = CaseSearch(settings)
    except ValueError as error:
        page.problem(error)
        return
    local = command("cases", from_settings(settings, session.get("preset")), "--out", "cases")
    found = live.follow(job, local_command=local)
    page.answer(handout.summary(found))
    download_button("Download the cases, logs and rules", _zipped(found), "war-cases.zip")
    saved.table(_table(found))
    for gap in handout.gaps(found):
        st.caption(plain(gap))
    if found.is_cut:
        page.past_limit("To search further on your own computer:", local)
    with st.expander("The exact rules, as your students get them"):
        for number, rule in enumerate(handout.rules(settings), start=1):
            st.markdown(f"{number}. {plain(rule)}")
