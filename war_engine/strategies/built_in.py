"""The strategies that have names."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from war_engine.strategies.orders import BY_POWER, Order, OrderKind
from war_engine.strategies.strategy import LONGEST_NAME, Strategy


def _pair_by_pair(word: str, key: str, first: str) -> Strategy:
    description = f"Pair by pair as they were laid, with {first} first in each."
    return Strategy(
        f"pairs_{word}_first", f"Pairs, {word} first", description, Order(("play", key))
    )


_STRATEGIES = (
    Strategy(
        "random",
        "Random",
        "Shuffles the pot before it goes under.",
        Order(kind=OrderKind.SHUFFLED),
        example_note="This is one of its shuffles.",
    ),
    Strategy("high_first", "High first", "Sorts the pot, highest card first.", Order(BY_POWER)),
    Strategy("low_first", "Low first", "Sorts the pot, lowest card first.", Order(BY_POWER, "L")),
    Strategy(
        "mine_first",
        "Mine first",
        "The winner's cards as laid, then the others'.",
        Order(("-mine", "seat")),
    ),
    Strategy(
        "theirs_first",
        "Theirs first",
        "The others' cards as laid, then the winner's.",
        Order(("mine", "seat")),
    ),
    Strategy(
        "seat_order",
        "Seat order",
        "Player 1's cards, then player 2's, whoever won.",
        Order(("seat",)),
    ),
    Strategy("as_laid", "As laid", "In the order the cards reached the table.", Order()),
    Strategy(
        "reverse_laid", "Reverse laid", "The last card laid goes under first.", Order(("-laid",))
    ),
    Strategy(
        "last_pair_first",
        "Last pair first",
        "The last cards turned up go first, the winner's card leading.",
        Order(("-play", "-mine")),
    ),
    _pair_by_pair("mine", "-mine", "the winner's card"),
    _pair_by_pair("theirs", "mine", "the loser's card"),
    _pair_by_pair("high", "-power", "the stronger card"),
    _pair_by_pair("low", "power", "the weaker card"),
    Strategy(
        "shuffler",
        "Shuffler",
        "Shuffles the whole hand before every round.",
        Order(),
        shuffles_hand=True,
        example_note="The order will not last.",
    ),
    Strategy(
        "counter",
        "Card counter",
        "Remembers the cards it has seen and lines its own up to beat them. It depends on seeing "
        "the order in which others put won cards under.",
        Order(BY_POWER, kind=OrderKind.COUNTED),
        example_note="In this first round it has seen nothing yet.",
    ),
)
BUILT_IN = {strategy.text: strategy for strategy in _STRATEGIES}


def _as_name(typed: str) -> str:
    return re.sub(r"[\s-]+", "_", typed.strip().lower())


def built_in(typed: str) -> Strategy | None:
    return BUILT_IN.get(_as_name(typed))


def nearest(typed: str, names: Iterable[str] = BUILT_IN) -> str:
    """'high_first or pairs_high_first': the few names that were most likely meant."""
    close = get_close_matches(_as_name(typed[:LONGEST_NAME]), names, 3, 0.5)
    return " or ".join(close or ("high_first", "random"))
