"""Which settings may take the fast path, and its tables, worked out from the players' orders."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import product
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from war_engine.game.rules import RULE_OPTIONS, Rules
from war_engine.kernel.bounds import LANES, SEATS, TEMPLATE_LETTERS
from war_engine.strategies.orders import BY_POWER, Order, OrderKind
from war_engine.strategies.strategy import Strategy

_ANY = None
# The values that the fast path can play. A rule that is not listed must be at its default.
_ALLOWED: dict[str, tuple[str, ...] | None] = {
    "players": _ANY,
    "ranks": _ANY,
    "suits": _ANY,
    "jokers": _ANY,
    "ace_high": _ANY,
    "lowest_beats_highest": _ANY,
    "face_down": _ANY,
    "short_war": ("lose", "last_card", "last_card_stays", "fewer", "draw"),
    "winnings": ("under", "side_pile", "side_pile_shuffled", "kept"),
    "war_size": ("fixed", "pips", "pips_in_all"),
    "war_card": ("none", "two", "joker"),
    "ties": ("war", "discarded"),
    "casualties": _ANY,
    "wars_to_win": _ANY,
    "round_limit": _ANY,
    "at_limit": ("unfinished", "most_cards"),
    "hide_pots": _ANY,
    "low_wins": _ANY,
    "war_between": ("tied", "everyone"),
}
# These change what the fast path does, and its quicker copies leave them out.
_NOT_BASIC = "lowest_beats_highest", "war_size", "war_card", "ties", "casualties"
_ALLOWED_KINDS = OrderKind.SORTED, OrderKind.SHUFFLED, OrderKind.COUNTED
# The cards left to place at each of the three steps of a ready-made shuffle.
_SHUFFLE_STEPS = ((10, 9), (8, 7, 6), (5, 4, 3, 2))


def allows_fast_path(rules: Rules, pair: Sequence[Strategy]) -> bool:
    """For two players, or for the last two of a larger game."""
    for name, option in RULE_OPTIONS.items():
        allowed = _ALLOWED.get(name, (option.default,))
        if allowed is not _ANY and getattr(rules, name) not in allowed:
            return False
    return len(pair) == 2 and all(map(_allows, pair))


def _allows(strategy: Strategy) -> bool:
    """A table can hold an order that goes by power alone, or not by power at all."""
    return not strategy.shuffles_hand and all(
        order.kind in _ALLOWED_KINDS and (order.keys == BY_POWER or not order.weights["power"])
        for order in strategy.orders
    )


def low_bits(letters: str) -> int:
    """Bit n is set if letter n is L."""
    return int(letters[::-1].replace("H", "0").replace("L", "1"), 2)


def set_fast_path(setup: Any, rules: Rules, orders: list[tuple[Order, ...]]) -> None:
    setup["fast_path"] = True
    setup["basic"] = (
        not setup["recipes"]
        and all(order.kind == OrderKind.SHUFFLED for order, *_ in orders)
        and all(getattr(rules, name) == RULE_OPTIONS[name].default for name in _NOT_BASIC)
    )
    pot = 2 * (rules.face_down + 2)
    setup["short_pot"] = pot if pot <= LANES else 0
    for seat, clauses in enumerate(orders):
        if setup["recipes"] >> seat & 1:  # It puts each pair under as laid, and then orders it.
            for clause, order in enumerate(clauses):
                setup["pair_flips"][clause * SEATS + seat] = _flips(
                    replace(order, letters="H"), seat
                )
            continue
        for name, value in _seat_tables(clauses[0], seat, int(setup["short_pot"])).items():
            setup[name][seat] = value
    if pot <= _SHUFFLE_STEPS[0][0]:
        setup["shuffle_outcomes"], shuffles = _ready_shuffles(pot)
        setup["ready_shuffles"][: shuffles.size] = shuffles.ravel()


def _laid_in_turn(powers: Sequence[int], winner: int) -> list[dict[str, int]]:
    return [
        {"mine": at % 2 == winner, "seat": at % 2, "play": at // 2, "power": power, "laid": at}
        for at, power in enumerate(powers)
    ]


def _flips(order: Order, seat: int) -> list[int]:
    """Whether player 2's card goes under first: if it is the lower, and if it is the higher."""
    return [order.arrange(_laid_in_turn(pair, seat))[0] for pair in ((2, 1), (1, 2))]


@lru_cache(maxsize=256)
def _seat_tables(order: Order, seat: int, pot: int) -> dict[str, Any]:
    length = len(order.letters)
    # The letters of a longer template are looked up as it goes.
    plain = order if length == 1 else replace(order, letters="H")
    if_lower, if_higher = _flips(plain, seat)
    template_flips = np.zeros(TEMPLATE_LETTERS, np.int64)
    short_pot_orders = np.zeros((TEMPLATE_LETTERS, LANES), np.int8)
    # If power matters, the fast path sorts the pot before it looks its order up.
    short_pot = _laid_in_turn(range(pot, 0, -1), seat)
    for place in range(length):
        # A pair is flipped if the first of its two letters is L.
        template_flips[place] = low_bits(order.letters_from(place, 2 * LANES)[::2])
        short_pot_orders[place, :pot] = order.arrange(short_pot, place)
    return {
        "flip_always": -if_lower,
        "flip_if_higher": -(if_lower != if_higher),
        "flip_on_coin": -(order.kind == OrderKind.SHUFFLED),
        "cycles": length > 1,
        "template_flips": template_flips,
        "place_after": np.arange(TEMPLATE_LETTERS + 2 * LANES) % length,
        "short_pot_orders": short_pot_orders,
    }


@cache
def _ready_shuffles(pot: int) -> tuple[list[int], NDArray[np.int8]]:
    """Every way that each step of a Fisher-Yates shuffle can go, for a pot of this size."""
    steps = [[left for left in step if left <= pot] for step in _SHUFFLE_STEPS]
    orders = []
    for step in steps:
        for picks in product(*map(range, step)):
            order = list(range(LANES))
            for left, picked in zip(step, picks, strict=True):
                order[left - 1], order[picked] = order[picked], order[left - 1]
            orders.append(order)
    return [prod(step) for step in steps], np.array(orders, np.int8)
