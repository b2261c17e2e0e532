"""A class's own strategies, all against all."""

from pathlib import Path

import streamlit as st

from war_engine.answers.answer import Answer, Note, Steps
from war_engine.dashboard.compare import views
from war_engine.dashboard.display import saved
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.widgets.controls import download_button
from war_engine.links.flat_settings import SEAT_KEYS, command
from war_engine.questions.strategies.league import League
from war_engine.questions.strategies.tournament import MOST
from war_engine.results.entrants import FEWEST, MOST_ENTRANTS
from war_engine.settings import Settings
from war_engine.strategies.functions import OFFERED

STARTER = Path(__file__).with_name("starter.py.txt").read_text(encoding="utf-8")
_DEALS, _FILES = 200, "class/*.py"
_STEPS = Steps(
    [
        "Hand out the starter file. Each student saves it under their own name.",
        "Put the entries in a folder called “class”, and rank them with the first command.",
        "To see their league on the Classroom page, start the dashboard with the second.",
    ]
)
_CAUTION = Note(
    "An entry that fails, or takes too much time or memory, is withdrawn by name. Entries run with "
    "your permissions, so read them first."
)


def show(base: Settings) -> None:
    more = _FILES, "--games", str(_DEALS)
    local = command("compare", session.flat_settings(), *more, without=("games", *SEAT_KEYS))
    if len(OFFERED) < FEWEST:
        page.show(
            Answer(headline="Each student writes one function, and all of them play each other.")
        )
    elif base.rules.players != 2:
        st.info(f"A tournament needs two players, and the sidebar has {base.rules.players}.")
    else:
        _league(base, local)
    page.show(Answer((_STEPS,), title="Run a tournament"))
    download_button("Download the starter file", STARTER, "strategy.py")
    for line in local, f'war dashboard --strategies "{_FILES}"':
        st.code(line, language="sh", wrap_lines=True)
        saved.command(line)
    page.show(Answer((_CAUTION,)))


def _league(base: Settings, local: str) -> None:
    entries = tuple(OFFERED.values())
    if len(entries) > MOST_ENTRANTS:
        st.warning(f"Only the first {MOST_ENTRANTS} of these {len(entries)} entries can play.")
    views.follow(League.of(base, entries[:MOST_ENTRANTS]), _DEALS, local, st.empty())
    if len(entries) <= MOST:
        keys = {"view": "league", "strategies": tuple(OFFERED), "deals": _DEALS}
        page.link("Open these entries on Compare", "compare", None, **keys)
