"""Strategies written in Python. Text can only name a function that the host has offered."""

import re

from war_engine.game.options import quoted
from war_engine.strategies.orders import Order, OrderKind
from war_engine.strategies.strategy import LONGEST_NAME, Function, Strategy

PREFIX = "python:"

OFFERED: dict[str, Strategy] = {}
# Other names that a saved game may know an offered function by. Pickers do not list them.
ALIASES: dict[str, Strategy] = {}


class MissingFunctionError(ValueError):
    """Text names a function that nobody has offered."""


def function_strategy(function: Function, name: str = "") -> Strategy:
    name = name or getattr(function, "__name__", type(function).__name__)
    name = re.sub(r"[^\w.]", "", name)[:LONGEST_NAME] or "function"
    lines = str(function.__doc__ or "").strip().splitlines()
    description = lines[0] if lines else "A function written in Python."
    return Strategy(
        PREFIX + name, name, description, Order(kind=OrderKind.ASKED), function=function
    )


def offer(strategy: Strategy) -> None:
    """Let links, flags and game files in this process name this function."""
    OFFERED[strategy.body] = strategy


def offered(text: str) -> Strategy:
    strategy = OFFERED.get(text) or ALIASES.get(text)
    if strategy is None:
        raise MissingFunctionError(
            f"this needs the Python function {quoted(text.removeprefix(PREFIX))}, which is not "
            "loaded here: name its file with --strategies FILE.py"
        )
    return strategy
