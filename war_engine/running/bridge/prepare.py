"""Settings, translated into the record that the kernel reads."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from math import lcm
from typing import Any

import numpy as np
from numpy.typing import NDArray

from war_engine.game.cards import JOKER
from war_engine.game.deals import WAR_RANKS, Deck, face_down_after
from war_engine.game.every_deal import nth_deal
from war_engine.game.rules import RULE_OPTIONS, Rules, Winnings
from war_engine.kernel import state
from war_engine.kernel.bounds import LANES, SEATS
from war_engine.kernel.counters.counter_values import blind_template, set_counter_values
from war_engine.kernel.counters.watcher_values import watcher_table, weakest_remembered
from war_engine.running.bridge.fast_path_tables import allows_fast_path, low_bits, set_fast_path
from war_engine.settings import Settings
from war_engine.strategies.clauses import FACTS, Clause
from war_engine.strategies.orders import Order, OrderKind
from war_engine.strategies.strategy import Strategy


def prepare(settings: Settings) -> NDArray[Any]:
    """An array of state.SETUP, the game's own first. It is shared, so leave it unchanged."""
    return (_for_two if settings.rules.players == 2 else _for_more)(settings)


def prepare_to_explain(settings: Settings, player: int) -> NDArray[Any]:
    """The same games, all in the general round, which counts this player's pots."""
    setups = prepare(settings)[:1].copy()
    setups["explained"], setups["fast_path"], setups["setup_of_pair"] = 1 << player - 1, False, 0
    return setups


def _setups(settings: Settings) -> NDArray[Any]:
    """A larger table also has a setup for each two strategies that may be left at its end."""
    rules, strategies = settings.rules.in_effect(), settings.strategies
    tables, setup_of_pair = {strategies: 0}, np.zeros((SEATS, SEATS), np.int8)
    for one, two in combinations(range(rules.players), 2):
        pair = strategies[one], strategies[two]
        if allows_fast_path(rules, pair) and not settings.has_function:
            setup_of_pair[one, two] = tables.setdefault(pair, len(tables))
    setups = np.zeros(len(tables), state.SETUP)
    for seated, index in tables.items():
        own = replace(rules, players=len(seated)) if index else rules
        _fill(setups[index], own, settings.deck, seated)
    setups[0]["setup_of_pair"] = setup_of_pair
    return setups


_for_two = lru_cache(maxsize=160)(_setups)  # Twelve strategies, all against all, make 144 settings.
_for_more = lru_cache(maxsize=8)(_setups)


def _fill(setup: Any, rules: Rules, deck: Deck, strategies: tuple[Strategy, ...]) -> None:
    for name in RULE_OPTIONS:
        setup[name] = state.rule_code(name, getattr(rules, name))
    _set_wars(setup, rules, deck)
    _set_deck(setup, deck)
    orders = [_orders(strategy, rules) for strategy in strategies]
    for seat, strategy in enumerate(strategies):
        _set_orders(setup, seat, orders[seat])
        _set_conditions(setup, seat, strategy.clauses, deck)
        if strategy.remembers_from is not None:
            weakest = weakest_remembered(deck, strategy.remembers_from)
            setup["watcher_tables"][seat] = watcher_table(setup, weakest)
    _set_traits(setup, rules, strategies)
    if allows_fast_path(rules, strategies):
        set_fast_path(setup, rules, orders)
    if setup["counters"]:
        set_counter_values(setup)


def _set_wars(setup: Any, rules: Rules, deck: Deck) -> None:
    setup["war_power"] = deck.powers.get(WAR_RANKS.get(rules.war_card, -1), 0)
    for rank, power in deck.powers.items():
        setup["face_down_after"][power] = face_down_after(rank, deck.ace, rules)


def set_first_deal(game: Any, deck: Deck, first: int, count: int = 1) -> None:
    """Where every deal is played, tell the kernel which one these games begin with."""
    if deck.deals is None:
        return
    if first + count > deck.deals:
        raise ValueError(
            f"this deck's deals are games 0 to {deck.deals - 1:,}, so there is no game "
            f"{first + count - 1:,}"
        )
    ranks = [card.rank for card in deck.cards]
    game["next_deal"][: len(ranks)] = [ranks.index(rank) for rank in nth_deal(deck.copies, first)]


def _set_deck(setup: Any, deck: Deck) -> None:
    setup["cards"] = len(deck.cards)
    setup["deck"][: len(deck.cards)] = [deck.powers[card.rank] for card in deck.cards]
    setup["hand_size"][: len(deck.hand_sizes)] = deck.hand_sizes
    setup["wars_won"][: len(deck.wars_won)] = deck.wars_won
    setup["cards_won"][: len(deck.cards_won)] = deck.cards_won
    setup["cards_out"], setup["pairs_out"] = deck.cards_out, deck.pairs_out
    setup["shuffle_count"] = len(deck.shuffles)
    setup["shuffles"][: len(deck.shuffles)] = np.reshape(deck.shuffles, (-1, 2))
    setup["top_power"] = len(deck.powers)
    setup["highest"] = len(deck.powers) - (JOKER in deck.powers)
    setup["ace"] = deck.powers.get(deck.ace, 0)
    setup["rank_value"][1 : len(deck.values) + 1] = list(deck.values.values())
    setup["deals_every"] = deck.deals is not None
    if seating := deck.seating:
        setup["is_seated"], setup["first_open_ace"] = True, seating.first_open_ace
        setup["shared_seats"] = seating.shared_seats
        setup["seats_for"][: len(seating.seats)] = seating.seats
        setup["lots"][: len(seating.lots)] = seating.lots


def _orders(strategy: Strategy, rules: Rules) -> tuple[Order, ...]:
    if strategy.has_memory and strategy.remembers_from is None:
        return (replace(strategy.order, letters=blind_template(rules.face_down)),)
    return strategy.orders


def _set_orders(setup: Any, seat: int, orders: tuple[Order, ...]) -> None:
    for clause, order in enumerate(orders):
        at = clause * SEATS + seat
        setup["order_kind"][at], setup["restarts"][at] = order.kind, order.restarts
        setup["weights"][at] = list(order.weights.values())
        setup["template"][at] = low_bits(order.letters)
        setup["template_length"][at] = len(order.letters)
    setup["places"][seat] = lcm(*(len(order.letters) for order in orders if not order.restarts))
    for place in range(len(orders[0].letters)):
        setup["letters"][seat, place] = low_bits(orders[0].letters_from(place, LANES))


def _set_conditions(setup: Any, seat: int, clauses: tuple[Clause, ...], deck: Deck) -> None:
    bits: dict[int | None, int] = {}
    for number, clause in enumerate(clauses):
        for fact, span in enumerate(map(clause.span, FACTS)):
            setup["spans"][seat, fact, :, number] = span.start, span.stop
        needed = barred = 0
        for condition in clause.conditions:
            if condition.fact == "rank":
                bit = bits.setdefault(condition.number, 1 << len(bits))
                needed |= 0 if condition.is_negated else bit
                barred |= bit if condition.is_negated else 0
        setup["ranks_asked"][number * SEATS + seat] = needed | barred
        setup["ranks_needed"][number * SEATS + seat] = -1 if needed & barred else needed
    for rank, power in deck.powers.items():
        setup["rank_bit"][seat, power] = bits.get(rank, 0)
    setup["rank_askers"] |= bool(bits) << seat


def _set_traits(setup: Any, rules: Rules, strategies: tuple[Strategy, ...]) -> None:
    def seats(has_trait: Callable[[Strategy], bool]) -> int:
        return sum(has_trait(each) << seat for seat, each in enumerate(strategies))

    shuffled_piles = rules.winnings == Winnings.SIDE_PILE_SHUFFLED
    setup["unpredictable"] = seats(lambda strategy: not strategy.is_predictable)
    setup["counters"] = seats(lambda strategy: strategy.has_memory)
    setup["watchers"] = seats(lambda strategy: strategy.remembers_from is not None)
    setup["shufflers"] = seats(lambda strategy: strategy.shuffles_hand)
    setup["sorters"] = seats(
        lambda strategy: any(order.kind != OrderKind.SHUFFLED for order in strategy.orders)
    )
    setup["askers"] = seats(lambda strategy: strategy.function is not None)
    setup["recipes"] = seats(lambda strategy: bool(strategy.clauses))
    setup["followed"] = 0 if shuffled_piles or rules.hide_pots else ~setup["shufflers"]
    predictable = sum(strategy.is_predictable for strategy in strategies)
    setup["can_loop"] = predictable >= 2 and not (
        shuffled_piles or setup["askers"] or rules.winnings == Winnings.KEPT
    )
