"""Putting a won pot away, in the order that the winner's strategy gives."""

from typing import Any

from war_engine.kernel.chance import FOR_POT, coins, shuffle, slot
from war_engine.kernel.counter import counter_order, look_ahead
from war_engine.kernel.jit import compiled
from war_engine.kernel.machine import (
    LANES,
    count_ones,
    load,
    peek,
    poke,
    repeat,
    where_equal,
    where_greater,
)
from war_engine.kernel.state import (
    CARD,
    COUNTER,
    HIGH_FIRST,
    LAST_PAIR_FIRST,
    LOW_FIRST,
    MINE_FIRST,
    RANDOM,
    REVERSE_LAID,
    SEAT_ORDER,
    TEMPLATE,
    THEIRS_FIRST,
    TOOK,
    Game,
    Setup,
    note,
)


@compiled
def _first_lanes(count: int) -> int:
    return (1 << max(0, min(count, LANES))) - 1


@compiled
def _rank_pot(pot: Any, size: int, ranked: Any) -> None:
    """The pot's positions, highest card first. Counting, unlike sorting, needs no branches."""
    for at in range(size):
        card, ahead = repeat(peek(pot, at)), 0
        for start in range(0, size, LANES):
            cards = load(pot, start)
            higher = where_greater(cards, card) & _first_lanes(size - start)
            ahead += count_ones(higher | where_equal(cards, card) & _first_lanes(at - start))
        poke(ranked, ahead, at)


@compiled
def _follow_template(game: Game, template: int, length: int, place: int) -> int:
    """Take the highest or lowest card left, letter by letter. Returns the new place."""
    high, low = 0, game.pot_size - 1
    for at in range(game.pot_size):
        take_low = template >> place & 1
        poke(game.order, at, peek(game.ranked, low if take_low else high))
        high, low = high + 1 - take_low, low - take_low
        place = place + 1 if place + 1 < length else 0
    return place


@compiled
def _gather(game: Game, start: int, stop: int, owners: int, placed: int) -> int:
    """Add these owners' cards from pot[start:stop] to the order. Returns its new length."""
    for at in range(start, stop):
        poke(game.order, placed, at)
        placed += owners >> peek(game.pot_owner, at) & 1
    return placed


@compiled
def _order_by_owner(game: Game, setup: Setup, winner: int, strategy: int) -> None:
    size, placed = game.pot_size, 0
    if strategy == MINE_FIRST:
        placed = _gather(game, 0, size, 1 << winner, placed)
    for player in range(setup.players):
        if player != winner or strategy == SEAT_ORDER:
            placed = _gather(game, 0, size, 1 << player, placed)
    if strategy == THEIRS_FIRST:
        _gather(game, 0, size, 1 << winner, placed)


@compiled
def _order_last_play_first(game: Game, winner: int) -> None:
    stop, placed = game.pot_size, 0
    for start in range(game.pot_size - 1, -1, -1):
        if start == 0 or peek(game.pot_play, start - 1) != peek(game.pot_play, start):
            placed = _gather(game, start, stop, 1 << winner, placed)
            placed = _gather(game, start, stop, ~(1 << winner), placed)
            stop = start


@compiled
def _order_pot(game: Game, setup: Setup, winner: int) -> None:
    strategy, size = peek(setup.strategy, winner), game.pot_size
    if strategy in (HIGH_FIRST, LOW_FIRST, TEMPLATE, COUNTER):
        _rank_pot(game.pot, size, game.ranked)
        template, length = peek(setup.template, winner), peek(setup.template_length, winner)
        poke(game.place, winner, _follow_template(game, template, length, peek(game.place, winner)))
        if strategy == COUNTER:
            look_ahead(game, setup, winner)
            plan = counter_order(
                game.pot, size, game.facing, game.order, peek(game.plan, winner), setup
            )
            poke(game.plan, winner, plan)
    elif strategy in (MINE_FIRST, THEIRS_FIRST, SEAT_ORDER):
        _order_by_owner(game, setup, winner, strategy)
    elif strategy == LAST_PAIR_FIRST:
        _order_last_play_first(game, winner)
    else:
        backwards = strategy == REVERSE_LAID
        if strategy == RANDOM and size == 2:
            backwards = coins(game.key, game.rounds) & 1 == 1
        for at in range(size):
            poke(game.order, at, size - 1 - at if backwards else at)
        if strategy == RANDOM and size > 2:
            shuffle(game.order, 0, size, game.key, slot(game.rounds, FOR_POT))


@compiled
def take_pot(game: Game, setup: Setup, winner: int, in_the_open: bool) -> None:
    """Onlookers can follow the order only of a pot taken `in_the_open`: a plain round's."""
    note(game, TOOK, winner, peek(game.place, winner))
    _order_pot(game, setup, winner)
    order = game.chosen_order if game.order_is_chosen and winner == 0 else game.order
    tail, size = peek(game.tail, winner), game.pot_size
    for at in range(size):
        card = peek(game.pot, peek(order, at))
        poke(game.piles, tail + at, card)
        poke(game.seen, tail + at, card if in_the_open else 0)
    if game.tracing:
        for at in range(size):
            identity = peek(game.pot_identities, peek(order, at))
            poke(game.identities, tail + at, identity)
            note(game, CARD, winner, identity)
    poke(game.tail, winner, tail + size)
    game.pot_size = 0
