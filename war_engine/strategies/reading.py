"""Strategies as people type them."""

import re

from war_engine.game.options import quoted
from war_engine.strategies.built_in import built_in, nearest
from war_engine.strategies.counters import read_counter
from war_engine.strategies.functions import PREFIX, function_strategy, offered
from war_engine.strategies.recipes import read_recipe
from war_engine.strategies.strategy import Strategy
from war_engine.strategies.templates import read_template

# A name runs to the last = that a strategy could follow, so 'cards >= 5' gives no name.
_NAMED = re.compile(r"(.*)=(\s*[a-z\[('\"].*)", re.DOTALL | re.IGNORECASE)
_LONGEST_TEXT = 2000


def read_strategy(given: object) -> Strategy:
    """From its text, a Python function or a Strategy."""
    if isinstance(given, Strategy):
        return given
    if callable(given):
        return function_strategy(given)
    if not isinstance(given, str):
        raise _unknown(given)
    if len(given) > _LONGEST_TEXT:
        raise ValueError(
            f"the strategy {quoted(given)} has {len(given):,} characters; the most is "
            f"{_LONGEST_TEXT:,}"
        )
    if named := _NAMED.fullmatch(given):
        return _read_body(named[2].strip()).named(named[1])
    return _read_body(given.strip())


def _read_body(text: str) -> Strategy:
    if strategy := built_in(text) or read_counter(text) or read_template(text):
        return strategy
    if text.startswith(PREFIX):
        return offered(text)
    if re.search(r"(?i)[:;]|^restart", text):
        return read_recipe(text)
    raise _unknown(text)


def _unknown(given: object) -> ValueError:
    return ValueError(
        f"unknown strategy {quoted(given)}: try {nearest(quoted(given)[1:-1])}, a template of H "
        "and L such as HHL, or a recipe such as 'war: H; L'"
    )


def strategy_text(typed: object) -> str:
    """The proper spelling, for links and flags: 'high,high,low' is 'HHL'."""
    return read_strategy(typed).text
