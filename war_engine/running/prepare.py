"""Settings, translated into the record that the kernel reads."""

from functools import cache, lru_cache
from itertools import product
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from war_engine.game.cards import JOKER
from war_engine.game.deals import Deck
from war_engine.game.rules import AtLimit, WarBetween, Winnings
from war_engine.game.settings import Settings
from war_engine.kernel import state
from war_engine.kernel.bounds import LANES
from war_engine.kernel.counter_values import blind_template, set_counter_values
from war_engine.strategies.built_in import is_template

# Sorting is a template of one letter.
_TEMPLATES = {"high_first": "H", "low_first": "L"}
_UNPREDICTABLE = ("random", "shuffler", "counter")
# Who puts player 2's card first when they win a plain round: (player 1, player 2).
_FLIPS = {
    "mine_first": (False, True),
    "last_pair_first": (False, True),
    "theirs_first": (True, False),
    "low_first": (True, True),
    "L": (True, True),  # The sprint looks up the letters of longer templates.
    "reverse_laid": (True, True),
}
# The cards left to place at each of the three steps of a ready-made shuffle.
_SHUFFLE_STEPS = ((10, 9), (8, 7, 6), (5, 4, 3, 2))


def _code(name: str) -> int:
    return int(getattr(state, name.upper()))


def _seats(settings: Settings, *strategies: str) -> int:
    return sum((name in strategies) << seat for seat, name in enumerate(settings.strategies))


@lru_cache(maxsize=160)  # Twelve strategies, all against all, make 144 settings.
def prepare(settings: Settings) -> NDArray[Any]:
    """An array of one state.SETUP. It is shared, so leave it unchanged."""
    setups = np.zeros(1, state.SETUP)
    _set_rules(setups[0], settings)
    _set_deck(setups[0], settings.deck)
    _set_strategies(setups[0], settings)
    _set_sprint(setups[0], settings)
    if "counter" in settings.strategies:
        set_counter_values(setups[0])
    return setups


def _set_rules(setup: Any, settings: Settings) -> None:
    rules = settings.rules
    setup["players"] = rules.players
    setup["face_down"] = rules.face_down
    setup["short_war"] = _code(rules.short_war)
    setup["winnings"] = _code(rules.winnings)
    setup["wars_to_win"] = rules.wars_to_win or 0
    setup["round_limit"] = rules.round_limit
    setup["most_cards"] = rules.at_limit == AtLimit.MOST_CARDS
    setup["everyone_fights"] = rules.war_between == WarBetween.EVERYONE
    setup["lowest_beats_highest"] = rules.lowest_beats_highest


def _set_deck(setup: Any, deck: Deck) -> None:
    setup["cards"] = len(deck.cards)
    setup["deck"][: len(deck.cards)] = [deck.powers[card.rank] for card in deck.cards]
    setup["hand_size"][: len(deck.hand_sizes)] = deck.hand_sizes
    setup["shuffle_count"] = len(deck.shuffles)
    setup["shuffles"][: len(deck.shuffles)] = np.reshape(deck.shuffles, (-1, 2))
    setup["top_power"] = len(deck.powers)
    setup["highest"] = len(deck.powers) - (JOKER in deck.powers)
    setup["ace"] = deck.powers.get(deck.ace, 0)
    setup["rank_value"][1 : len(deck.values) + 1] = list(deck.values.values())


def _template(strategy: str, settings: Settings) -> str | None:
    if strategy == "counter":
        return blind_template(settings.rules.face_down)
    return strategy if is_template(strategy) else _TEMPLATES.get(strategy)


def _low_bits(letters: str) -> int:
    return sum((letter == "L") << at for at, letter in enumerate(letters))


def _set_strategies(setup: Any, settings: Settings) -> None:
    for seat, strategy in enumerate(settings.strategies):
        template = _template(strategy, settings) or "H"
        setup["strategy"][seat] = state.TEMPLATE if is_template(strategy) else _code(strategy)
        setup["template"][seat] = _low_bits(template)
        setup["template_length"][seat] = len(template)
        for place in range(len(template)):
            upcoming = (template[place:] + template * LANES)[:LANES]
            setup["letters"][seat, place] = _low_bits(upcoming)
    shuffled_piles = settings.rules.winnings == Winnings.SIDE_PILE_SHUFFLED
    setup["unpredictable"] = _seats(settings, *_UNPREDICTABLE)
    setup["counters"] = _seats(settings, "counter")
    setup["shufflers"] = _seats(settings, "shuffler")
    setup["followed"] = 0 if shuffled_piles else ~setup["shufflers"]
    predictable = sum(strategy not in _UNPREDICTABLE for strategy in settings.strategies)
    setup["can_loop"] = predictable >= 2 and not shuffled_piles


def _set_sprint(setup: Any, settings: Settings) -> None:
    setup["fast_path"] = settings.rules.players == 2 and not setup["shufflers"]
    pot = 2 * (settings.rules.face_down + 2)
    setup["basic"] = (
        settings.strategies == ("random", "random")
        and settings.rules.winnings == Winnings.UNDER
        and not settings.rules.lowest_beats_highest
    )
    for seat, strategy in enumerate(settings.strategies[:2]):
        sorts = _template(strategy, settings) is not None
        setup["flip_always"][seat] = -_FLIPS.get(strategy, (False, False))[seat]
        setup["flip_on_coin"][seat] = -(strategy == "random")
        setup["flip_if_higher"][seat] = -sorts
        length = setup["template_length"][seat]
        # A pair goes under low card first if the first of its two letters is L.
        letters = (np.arange(length)[:, None] + 2 * np.arange(LANES)) % length
        takes_low = setup["template"][seat] >> letters & 1
        setup["template_flips"][seat, :length] = takes_low @ (1 << np.arange(LANES))
        setup["place_after"][seat] = np.arange(setup["place_after"].shape[1]) % length
        if pot <= LANES:
            for place in range(length):
                order = _short_pot_order(strategy, seat, pot, setup["letters"][seat, place])
                setup["short_pot_orders"][seat, place, :pot] = order
    setup["short_pot"] = pot if pot <= LANES else 0
    if pot <= _SHUFFLE_STEPS[0][0]:
        setup["shuffle_outcomes"], orders = _ready_shuffles(pot)
        setup["ready_shuffles"][: orders.size] = orders.ravel()


def _short_pot_order(strategy: str, seat: int, pot: int, letters: int) -> list[int]:
    """The order of a two-player pot. It lies as laid, or highest first for a template."""
    laid = list(range(pot))
    mine, theirs = laid[seat::2], laid[1 - seat :: 2]
    fixed = {
        "mine_first": mine + theirs,
        "theirs_first": theirs + mine,
        "seat_order": laid[::2] + laid[1::2],
        "as_laid": laid[:],
        "reverse_laid": laid[::-1],
        "last_pair_first": [at ^ 1 ^ seat for at in reversed(laid)],
    }
    return fixed.get(strategy) or [laid.pop(-(letters >> at & 1)) for at in range(pot)]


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
