"""Strategies written in Python. Text can only name a function that the host has offered."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple, NoReturn
from uuid import UUID, uuid4

from war_engine.game.options import quoted
from war_engine.strategies.orders import Order, OrderKind
from war_engine.strategies.strategy import LONGEST_NAME, Function, Strategy

PREFIX = "python:"

OFFERED: dict[str, Strategy] = {}
# Other names that a saved game may know an offered function by. Pickers do not list them.
ALIASES: dict[str, Strategy] = {}


class MissingFunctionError(ValueError):
    """Text names a function that nobody has offered."""


class Limits(NamedTuple):
    call: float | None = 2  # seconds. With None, time has no limit at all.
    average: float | None = 0.01  # seconds a call
    megabytes: int = 256


@dataclass(frozen=True)
class SourceFile:
    path: str  # as it was given
    folder: str
    source: bytes
    limits: Limits
    reading: UUID = field(default_factory=uuid4)  # A file that enters twice shares no globals.


@dataclass(frozen=True)
class FileFunction:
    """Stands for a function that only a worker process may run: see running/workers/."""

    file: SourceFile
    name: str
    __doc__: str | None

    def __call__(self, pot: object, view: object) -> NoReturn:
        raise ValueError(f"{self.file.path} runs only in a worker process")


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
