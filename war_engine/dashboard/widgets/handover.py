"""Taking a strategy from the page that made it to the other pages."""

from itertools import count

import streamlit as st

from war_engine.dashboard.display.text import plain
from war_engine.dashboard.shell import address_sync, page, session
from war_engine.links.query import read_list
from war_engine.questions.strategies.tournament import DEALS, DEFAULT_STRATEGIES, MOST
from war_engine.results.entrants import key_of
from war_engine.results.pairings import pair
from war_engine.settings import Settings, read_strategies
from war_engine.strategies.strategy import LONGEST_NAME, Strategy


def buttons(base: Settings, strategy: Strategy, opponent: str, is_held_up: bool = False) -> None:
    is_seated = base == pair(base, strategy, opponent)
    who = plain(base.player())
    seat = f"It is {who}'s strategy on the other pages" if is_seated else f"Use it as {who}"
    if page.button(seat, "seat", disabled=is_held_up or is_seated):
        session.put(p1=strategy.text, p2=opponent)
        st.rerun()
    if page.button("Compare it with others", "compare", disabled=is_held_up):
        try:
            _compare(strategy, opponent)
        except ValueError as error:
            page.problem(error)


def _compare(strategy: Strategy, opponent: str) -> None:
    """It joins Compare's entrants. All else comes from here, so that its win rate holds."""
    kept = address_sync.last_keys("compare")
    entrants = read_strategies(read_list(kept.get("strategies", "")) or DEFAULT_STRATEGIES)
    if not any(
        each.body == strategy.body and each.name.startswith(strategy.name) for each in entrants
    ):
        if len(entrants) >= MOST:
            raise ValueError(f"Side by side already has {MOST} strategies: untick one there first")
        taken, stem = {*map(key_of, entrants)}, key_of(strategy)[: LONGEST_NAME - 3]
        numbered = (strategy.named(f"{stem} {number}") for number in count(2))
        while key_of(strategy) in taken:
            strategy = next(numbered)
        entrants = strategy, *entrants
    page.go(
        "compare",
        None,
        strategies=tuple(each.text for each in entrants),
        opponent=opponent,
        deals=min(session.get("games"), DEALS.default),
        **{key: text for key, text in kept.items() if key == "unticked"},
    )
