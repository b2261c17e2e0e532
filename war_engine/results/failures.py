"""Entrants whose functions fail. Each is withdrawn, and none of its games count."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from war_engine.game.options import quoted
from war_engine.results.entrants import FEWEST, key_of
from war_engine.running.bridge.functions import FunctionError
from war_engine.strategies.strategy import Strategy


class Failure(NamedTuple):
    strategy: str  # its key
    game: int | None  # None if it never played
    round: int | None
    message: str


def withdraw(
    error: FunctionError, entrants: Sequence[Strategy], earlier: tuple[Failure, ...]
) -> tuple[Failure, ...]:
    """The failures so far, this one last."""
    message = f"{error} (against {quoted(error.rival)})"
    if len(entrants) <= FEWEST:
        messages = "; ".join([*(failure.message for failure in earlier), message])
        raise FunctionError(
            f"too few strategies are left to compare: {messages}", *error.args[1:]
        ) from error
    culprit = next(each for each in entrants if each.text == error.culprit)
    return (*earlier, Failure(key_of(culprit), error.game, error.round, message))


def failure_table(failures: Sequence[Failure]) -> pd.DataFrame:
    table = pd.DataFrame(failures, columns=list(Failure._fields))
    return table.astype({"game": "Int64", "round": "Int64"})
