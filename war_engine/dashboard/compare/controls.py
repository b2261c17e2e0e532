"""The Compare page's own link keys, and the controls that turn them into a job."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from war_engine.dashboard.shell import page, session
from war_engine.dashboard.shell.session import PageKey
from war_engine.dashboard.widgets import why
from war_engine.dashboard.widgets.controls import (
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
    setting_control,
    values_control,
    values_key,
)
from war_engine.game.options import Option
from war_engine.links.flat_settings import SEAT_KEYS, command
from war_engine.links.query import write_list
from war_engine.questions.house_rules.axes import Axis
from war_engine.questions.strategies import sweeps, tournament
from war_engine.questions.strategies.duels import Duels
from war_engine.questions.strategies.league import League
from war_engine.questions.strategies.sweeps import SWEEP, Sweep
from war_engine.results.entrants import FEWEST
from war_engine.settings import Settings
from war_engine.strategies.reading import strategy_text

VIEW = Option(
    "view",
    "What to compare",
    "",
    "opponent",
    labels={"opponent": "One opponent", "league": "All against all", "rules": "Rules"},
)
# Dozens of pairings each play these deals twice, so the sidebar's number of games would be slow.
DEALS = replace(tournament.DEALS, name="deals", label="Deals for each pairing")

_SUGGESTED_TEMPLATES = ("HHL", "HLL", "HL", "LHHHHHLH")


KEYS = {
    "strategies": PageKey(read_some_strategies, tournament.DEFAULT_STRATEGIES),
    "unticked": UNTICKED,
    "opponent": PageKey(strategy_text, "random"),
    "strategy": PageKey(strategy_text, sweeps.SWEPT_STRATEGY),
    why.WHY.name: PageKey.of(why.WHY),
    "values": values_key(SWEEP),
} | {option.name: PageKey.of(option) for option in (VIEW, DEALS, SWEEP)}


def _with_one_more(chosen: Sequence[str], entry: str) -> tuple[str, ...]:
    if entry in chosen:
        raise ValueError(f"{entry} is already chosen")
    if len(chosen) >= tournament.MOST:
        raise ValueError(f"the most to compare is {tournament.MOST}: remove one first")
    return (*chosen, entry)


def _strategies() -> tuple[str, ...]:
    def store(texts: Sequence[str]) -> None:
        why.keep_subject(session.get("strategies"), texts)
        session.put(strategies=tuple(texts))

    def add(typed: str) -> None:
        texts = _with_one_more(session.get("strategies"), strategy_text(typed))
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
    view = session.get(VIEW.name)
    offered = {
        name: label for name, label in VIEW.labels.items() if name != "rules" or name == view
    }
    option_buttons(replace(VIEW, labels=offered), label_visibility="collapsed")
    if view == "rules":
        return _sweep(base)
    if view == "league":
        first, last = st.columns([4, 1])
    else:
        first, middle, last = st.columns([3, 1, 1])
    with first:
        strategies = _strategies()
    with last:
        count_control(DEALS)
    if view == "league":
        return League.of(base, tournament.read_selection(strategies))
    with middle:
        opponent = strategy_control("Opponent", "opponent")
    if opponent is None:
        return None
    return tournament.against(base, tournament.read_selection(strategies), opponent)


def _sweep(base: Settings) -> Duels | None:
    """Only stored links with view=rules lead here."""
    rule, (first, second) = session.get(SWEEP.name), st.columns([1, 2])
    with first:
        setting_control(SWEEP, "values")
    with second:
        texts = values_control(rule, "values", why.keep_subject)
    first, second, third = st.columns(3)
    with first:
        strategy = strategy_control("Strategy", "strategy")
    with second:
        opponent = strategy_control("Opponent", "opponent")
    with third:
        count_control(DEALS)
    axis = Axis.parse(rule, texts)
    if not (strategy and opponent):
        return None
    keys = {"x": rule, "x_values": texts, "measure": "win_rate", "p1": strategy, "p2": opponent}
    page.link("Vary has more settings and measures", "vary", each=session.get(DEALS.name), **keys)
    return sweeps.swept_duels(base, strategy, opponent, axis)


def local_command(job: Duels | League) -> str:
    """The command that runs the same job with no limit."""
    words, (strategy, opponent) = [*map(str, job.entrants)], map(str, job.pairings[0].strategies)
    if isinstance(job, Sweep):
        words = [strategy, "--sweep", job.column, "--values", write_list(job.labels)]
    if isinstance(job, Duels):
        words += ["--no-league"] * bool(job.entrants) + ["--opponent", opponent]
    games = "--games", str(session.get(DEALS.name))
    return command(
        "compare", session.flat_settings(), *games, *words, without=("games", *SEAT_KEYS)
    )
