"""The recipe being built. The link holds the last good one, and any bad typing beside it."""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from war_engine.dashboard.display import text
from war_engine.dashboard.shell import address_sync, session
from war_engine.game.options import Option, quoted
from war_engine.game.rules import MAX_CARDS
from war_engine.links.query import LONGEST_VALUE
from war_engine.strategies.built_in import BUILT_IN
from war_engine.strategies.orders import LONGEST_TEMPLATE
from war_engine.strategies.reading import read_strategy
from war_engine.strategies.recipes import clauses_of
from war_engine.strategies.strategy import Strategy
from war_engine.strategies.templates import read_template

TEXT_BOX, NAME_BOX = "recipe_text", "recipe_name"
_SET_ASIDE = "set_aside"  # bad text that a menu has since replaced
_BOX = re.compile(rf"{TEXT_BOX}|{NAME_BOX}|{_SET_ASIDE}|row\d_letters|row\d_number\d\d?")
_CARDS = Option("the number of cards", "", "", 0, (0, MAX_CARDS))


def read(typed: str) -> Strategy:
    """Any strategy that rows can show."""
    strategy = read_strategy(typed)
    clauses_of(strategy)
    return strategy


def read_text(typed: str) -> str:
    return read(typed).text


def _read_box(box: str, typed: str) -> Any:
    if box == TEXT_BOX:
        return read(typed)
    if box == NAME_BOX:
        if (name := current().named(typed).name) in BUILT_IN:
            raise ValueError(f"a built-in strategy is called {quoted(name)}: choose another name")
        return name
    if "number" in box:
        return _CARDS.parse(typed)
    if not (template := read_template(typed)):
        raise ValueError(
            f"{quoted(typed)} is not a template: write 1 to {LONGEST_TEMPLATE} letters H and L, "
            "such as HHL"
        )
    return template.text


def _read_typed(text: str) -> str:
    """The key `typed`: what stands in each box that could not be read."""
    boxes = parse_qsl(text, keep_blank_values=True)
    if not boxes or not all(
        _BOX.fullmatch(box) and ("number" not in box or re.fullmatch(r"-?[0-9]{1,15}", typed))
        for box, typed in boxes
    ):
        raise ValueError(f"{quoted(text)} is not typing from this page's boxes")
    return text


TYPED = session.PageKey("typed", _read_typed, None)


def _mistakes() -> dict[str, str]:
    return dict(parse_qsl(session.get("typed") or "", keep_blank_values=True))


def _put_mistakes(mistakes: dict[str, str]) -> None:
    session.put(typed=urlencode(mistakes) or None)


def offer_refused_recipe() -> None:
    """A link's bad recipe goes into the text box, where it can be mended."""
    if (typed := address_sync.take_unreadable("recipe")) and len(typed) <= LONGEST_VALUE:
        _put_mistakes({TEXT_BOX: typed})
        address_sync.write_address()


def current() -> Strategy:
    return read_strategy(session.get("recipe"))


def store(strategy: Strategy) -> None:
    """It keeps the old name unless it brings its own."""
    mistakes = _mistakes()
    if TEXT_BOX in mistakes:
        mistakes[_SET_ASIDE] = mistakes[TEXT_BOX]
    _put_mistakes({box: typed for box, typed in mistakes.items() if box in (NAME_BOX, _SET_ASIDE)})
    session.put(recipe=strategy.named(strategy.name or current().name).text)


def rename(name: str) -> None:
    session.put(recipe=current().named(name).text)


def bind_typing(box: str, value: str | int, accept: Callable[[Any], None]) -> dict[str, Any]:
    """For a box. `accept` gets what was read. What cannot be read stays there, with the reason."""

    def submit(typed: str | int) -> None:
        mended = (box, _SET_ASIDE) if box == TEXT_BOX else (box,)
        _put_mistakes(others := {at: it for at, it in _mistakes().items() if at not in mended})
        try:
            accept(_read_box(box, str(typed)))
        except ValueError:
            _put_mistakes(others | {box: str(typed)})

    return session.bind_to(box, type(value)(_mistakes().get(box, value)), submit)


def show_mistake(box: str) -> None:
    mistakes = _mistakes()
    with st.container():  # What follows keeps its place, and so its focus.
        if box in mistakes:
            try:
                _read_box(box, mistakes[box])
            except ValueError as error:
                text.problem(error)
            if box != NAME_BOX:
                st.caption(
                    "The page shows the last recipe that worked. Mend this, or use the menus."
                )
        elif box == TEXT_BOX and _SET_ASIDE in mistakes:
            st.caption("The menus replaced this text of yours, which could not be read:")
            st.code(mistakes[_SET_ASIDE], language=None, wrap_lines=True)


def has_mistake() -> bool:
    return bool(_mistakes().keys() - {_SET_ASIDE})
