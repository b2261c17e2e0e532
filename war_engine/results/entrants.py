"""The strategies in a comparison: the keys that its tables know them by, and who is withdrawn."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from war_engine.game.options import quoted
from war_engine.running.bridge.functions import FunctionError
from war_engine.settings import read_strategies
from war_engine.strategies.functions import function_strategy
from war_engine.strategies.reading import read_strategy
from war_engine.strategies.strategy import LONGEST_NAME, Strategy

FEWEST, MOST_ENTRANTS = 2, 64


def key_of(strategy: Strategy) -> str:
    return strategy.name or strategy.text


def read_entrants(given: object, most: int = MOST_ENTRANTS) -> tuple[Strategy, ...]:
    """From a list of strategies, or a dict of them by name."""
    if isinstance(given, Mapping):
        given = [_named(name, strategy) for name, strategy in given.items()]
    chosen = read_strategies(given)
    if not FEWEST <= len(chosen) <= most:
        raise ValueError(f"choose {FEWEST} to {most} strategies to compare, not {len(chosen):,}")
    entrants: dict[str, Strategy] = {}
    for number, strategy in enumerate(chosen):
        if strategy in chosen[:number]:
            raise ValueError(f"the strategy {strategy} is chosen more than once")
        strategy = with_unique_text(strategy, entrants.values())
        if key_of(strategy) in entrants:
            raise ValueError(f"two strategies are called {quoted(key_of(strategy))}: rename one")
        entrants[key_of(strategy)] = strategy
    return tuple(entrants.values())


def _named(name: object, strategy: object) -> Strategy:
    if not isinstance(name, str) or not name.strip():
        raise ValueError(f"an entrant's name must be some text, not {quoted(name)}")
    try:
        return read_strategy(strategy).named(name)
    except ValueError as error:
        raise ValueError(f"the entrant {quoted(name)}: {error}") from None


def with_unique_text(strategy: Strategy, others: Iterable[Strategy]) -> Strategy:
    """Python calls every lambda the same, so a function whose text is taken gets a number."""
    taken = {other.text for other in others if other != strategy}
    if strategy.function is None or strategy.name or strategy.text not in taken:
        return strategy
    stem = strategy.label[: LONGEST_NAME - 3]
    numbered = (function_strategy(strategy.function, f"{stem}_{number}") for number in count(2))
    return next(each for each in numbered if each.text not in taken)


class Failure(NamedTuple):
    """An entrant whose function failed. It is withdrawn, and none of its games count."""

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
