"""The Compare page's own link keys, and the controls that turn them into a job."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from war_engine.dashboard.shell import session
from war_engine.dashboard.shell.session import PageKey
from war_engine.dashboard.widgets import why
from war_engine.dashboard.widgets.controls import (
    OPPONENT,
    build_link,
    count_control,
    entry_box,
    option_buttons,
    strategy_control,
)
from war_engine.dashboard.widgets.value_pickers import (
    UNTICKED,
    pick_strategies,
    read_some_strategies,
)
from war_engine.game.options import Option
from war_engine.links.flat_settings import SEAT_KEYS, command
from war_engine.questions.strategies import tournament
from war_engine.questions.strategies.duels import Duels
from war_engine.questions.strategies.league import League
from war_engine.results.entrants import FEWEST
from war_engine.settings import Settings
from war_engine.strategies.reading import strategy_text

VIEW = Option(
    "view",
    "What to compare",
    "",
    "opponent",
    labels={"opponent": "One opponent", "league": "All against all"},
)
# Dozens of pairings each play these deals twice, so the sidebar's number of games would be slow.
DEALS = replace(tournament.DEALS, name="deals", label="Deals for each pairing")

_SUGGESTED_TEMPLATES = ("HHL", "HLL", "HL", "LHHHHHLH")


_STRATEGIES = PageKey("strategies", read_some_strategies, tournament.DEFAULT_STRATEGIES)
KEYS = _STRATEGIES, UNTICKED, OPPONENT, why.WHY, VIEW, DEALS


def _strategies() -> tuple[str, ...]:
    def store(texts: Sequence[str]) -> None:
        why.keep_subject(session.get("strategies"), texts)
        session.put(strategies=tuple(texts))

    def add(typed: str) -> None:
        *others, entry = texts = (*session.get("strategies"), strategy_text(typed))
        if entry in others:
            raise ValueError(f"{entry} is already chosen")
        if len(texts) > tournament.MOST:
            raise ValueError(f"the most to compare is {tournament.MOST}: remove one first")
        if len(texts) >= FEWEST:
            tournament.read_selection(texts)  # Its name may be taken.
        store(texts)

    chosen = session.get("strategies")
    label = f"Strategies: pick {FEWEST} to {tournament.MOST}"
    usual = tournament.DEFAULT_STRATEGIES
    with pick_strategies(label, "strategies", chosen, usual, store, _SUGGESTED_TEMPLATES):
        st.caption(
            "Letters such as HHL are a **template** for putting won cards away: highest, highest, "
            "lowest, and repeat. A **recipe** chooses an order to suit the moment."
        )
        example = "A template (HHLH) or recipe (war: L; H)"
        entry_box("Add a strategy of your own", "strategy", example, add)
        build_link()
    return chosen


def show(base: Settings) -> Duels | League | None:
    """The job chosen. None if a control is showing its own message; else a ValueError if bad."""
    option_buttons(VIEW, label_visibility="collapsed")
    is_league = session.get(VIEW.name) == "league"
    first, *middle, last = st.columns([4, 1] if is_league else [3, 1, 1])
    with first:
        chosen = _strategies()
    with last:
        count_control(DEALS)
    if is_league:
        return League.of(base, tournament.read_selection(chosen))
    with middle[0]:
        opponent = strategy_control("Opponent", "opponent")
    if opponent is None:
        return None
    return tournament.against(base, tournament.read_selection(chosen), opponent)


def local_command(job: Duels | League) -> str:
    """The command that runs the same job with no limit."""
    words = ["--games", str(session.get(DEALS.name)), *map(str, job.entrants)]
    if isinstance(job, Duels):
        words += ["--no-league", "--opponent", job.pairings[0].strategies[1].text]
    return command("compare", session.flat_settings(), *words, without=("games", *SEAT_KEYS))
