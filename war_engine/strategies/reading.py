"""Strategies as people type them."""

import re

from war_engine.game.options import quoted
from war_engine.strategies.built_in import BUILT_IN
from war_engine.strategies.orders import LONGEST_TEMPLATE
from war_engine.strategies.strategy import Strategy
from war_engine.strategies.templates import read_template


def read_strategy(given: object) -> Strategy:
    if isinstance(given, Strategy):
        return given
    if isinstance(given, str):
        name = re.sub(r"[\s-]+", "_", given.strip().lower())
        if strategy := BUILT_IN.get(name) or read_template(given):
            return strategy
    raise ValueError(
        f"unknown strategy {quoted(given)}: use a template of 1 to {LONGEST_TEMPLATE} letters "
        f"H and L (such as HHL) or one of {', '.join(BUILT_IN)}"
    )


def strategy_text(typed: object) -> str:
    """The proper spelling, for links and flags: 'high,high,low' is 'HHL'."""
    return read_strategy(typed).text
