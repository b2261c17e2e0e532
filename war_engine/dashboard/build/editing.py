"""The recipe being built. The link holds the last good one, and bad typing stays in its box."""

from collections.abc import Callable
from typing import Any, NamedTuple

import streamlit as st

from war_engine.dashboard.shell import session
from war_engine.dashboard.widgets import text
from war_engine.strategies.reading import read_strategy
from war_engine.strategies.recipes import clauses_of
from war_engine.strategies.strategy import Strategy

TEXT_BOX, NAME_BOX = "recipe_text", "recipe_name"
_SET_ASIDE = "set_aside"  # bad text that a menu has since replaced


class _Mistake(NamedTuple):
    typed: str
    message: str


def _mistakes() -> dict[str, _Mistake]:
    """By box. Opening a link, or Back, leaves them behind."""
    opening, mistakes = st.session_state.get("recipe_mistakes", (None, {}))
    if opening != session.openings():
        mistakes = {}
        st.session_state["recipe_mistakes"] = session.openings(), mistakes
    return mistakes


def read(typed: str) -> Strategy:
    """Any strategy that rows can show."""
    strategy = read_strategy(typed)
    clauses_of(strategy)
    return strategy


def from_link(typed: str) -> str:
    """A link's bad recipe goes into the text box, where it can be mended."""
    try:
        return read(typed).text
    except ValueError as error:
        _mistakes()[TEXT_BOX] = _Mistake(typed, str(error))
        raise


def current() -> Strategy:
    return read_strategy(session.get("recipe"))


def store(strategy: Strategy) -> None:
    """It keeps the old name unless it brings its own."""
    mistakes = _mistakes()
    if TEXT_BOX in mistakes:
        mistakes[_SET_ASIDE] = mistakes[TEXT_BOX]
    for box in mistakes.keys() - {NAME_BOX, _SET_ASIDE}:
        del mistakes[box]
    if strategy.body != current().body:
        session.put(improve=False)
    session.put(recipe=strategy.named(strategy.name or current().name).text)


def rename(name: str) -> None:
    session.put(recipe=current().named(name).text)


def bind_typing(box: str, value: str, accept: Callable[[str], None]) -> dict[str, Any]:
    """For a text widget. If `accept` raises, the box goes on showing what was typed."""

    def submit(typed: str) -> None:
        _mistakes().pop(box, None)
        if box == TEXT_BOX:
            _mistakes().pop(_SET_ASIDE, None)
        try:
            accept(typed)
        except ValueError as error:
            _mistakes()[box] = _Mistake(typed, str(error))

    mistake = _mistakes().get(box)
    return session.bind_to(box, mistake.typed if mistake else value, submit)


def show_mistake(box: str) -> None:
    if mistake := _mistakes().get(box):
        text.problem(mistake.message)
        if box != NAME_BOX:
            st.caption("The page shows the last recipe that worked. Mend this, or use the menus.")
    elif box == TEXT_BOX and (mistake := _mistakes().get(_SET_ASIDE)):
        st.caption("The menus replaced this text of yours, which could not be read:")
        st.code(mistake.typed, language=None, wrap_lines=True)


def has_mistake() -> bool:
    return bool(_mistakes().keys() - {_SET_ASIDE})
