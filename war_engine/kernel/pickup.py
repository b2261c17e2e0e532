"""Putting a won pot away, in the order that the winner's strategy gives."""

from war_engine.kernel.bounds import LANES, TEMPLATE_LETTERS
from war_engine.kernel.counter import look_ahead, order_pair, order_pot
from war_engine.kernel.intrinsics import (
    count_ones,
    first_one,
    load,
    only_first,
    peek,
    poke,
    repeat,
    where_equal,
    where_greater,
)
from war_engine.kernel.jit import compiled, inlined
from war_engine.kernel.random_stream import FOR_POT, FOR_WAR, coin, shuffle, slot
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
    GameState,
    Setup,
    copy_cards,
    note,
)


@compiled
def _rank_pot(game: GameState, setup: Setup) -> None:
    """List the pot's positions in `ranked`, highest card first. Counting needs no branches."""
    size, ahead = game.pot_size, 0
    if size <= LANES:
        cards = only_first(load(game.pot, 0), size)
        for at in range(size):
            card = repeat(peek(game.pot, at))
            before = where_greater(cards, card) | where_equal(cards, card) & (1 << at) - 1
            poke(game.ranked, count_ones(before), at)
        return
    for power in range(setup.top_power + 1):
        poke(game.starts, power, 0)
    for at in range(size):
        poke(game.starts, peek(game.pot, at), peek(game.starts, peek(game.pot, at)) + 1)
    for power in range(setup.top_power, 0, -1):
        copies = peek(game.starts, power)
        poke(game.starts, power, ahead)
        ahead += copies
    for at in range(size):
        ahead = peek(game.starts, peek(game.pot, at))
        poke(game.ranked, ahead, at)
        poke(game.starts, peek(game.pot, at), ahead + 1)


@compiled
def _follow_template(game: GameState, template: int, length: int, place: int) -> int:
    """Take the highest or lowest card left, letter by letter. Returns the new place."""
    high, low = 0, game.pot_size - 1
    for at in range(game.pot_size):
        take_low = template >> place & 1
        poke(game.order, at, peek(game.ranked, low if take_low else high))
        high, low = high + 1 - take_low, low - take_low
        place = place + 1 if place + 1 < length else 0
    return place


@compiled
def _gather(game: GameState, start: int, stop: int, owners: int, placed: int) -> int:
    """Add these owners' cards from pot[start:stop] to the order. Returns its new length."""
    for at in range(start, stop):
        poke(game.order, placed, at)
        placed += owners >> peek(game.pot_owner, at) & 1
    return placed


@compiled
def _order_by_owner(game: GameState, setup: Setup, winner: int, strategy: int) -> None:
    size, placed = game.pot_size, 0
    if strategy == MINE_FIRST:
        placed = _gather(game, 0, size, 1 << winner, placed)
    for player in range(setup.players):
        if player != winner or strategy == SEAT_ORDER:
            placed = _gather(game, 0, size, 1 << player, placed)
    if strategy == THEIRS_FIRST:
        _gather(game, 0, size, 1 << winner, placed)


@compiled
def _order_last_play_first(game: GameState, winner: int) -> None:
    stop, placed = game.pot_size, 0
    for start in range(game.pot_size - 1, -1, -1):
        if start == 0 or peek(game.pot_play, start - 1) != peek(game.pot_play, start):
            placed = _gather(game, start, stop, 1 << winner, placed)
            placed = _gather(game, start, stop, ~(1 << winner), placed)
            stop = start


@inlined
def arrange_war_pot(game: GameState, setup: Setup, winner: int, size: int, place: int) -> None:
    """Leave a counter's order for the pot's cards in `arranged`."""
    look_ahead(game, setup, winner, size)
    copy_cards(game.pot, 0, game.arranged, 0, size)
    plan, letters = peek(game.plan, winner), peek(setup.letters, winner * TEMPLATE_LETTERS + place)
    poke(game.plan, winner, order_pot(setup, game.arranged, size, game.facing, plan, letters))


@compiled
def _order_as_counter(game: GameState, setup: Setup, winner: int, place: int) -> None:
    """Improve on the order that the counter's template gave."""
    if game.pot_size == 2:
        look_ahead(game, setup, winner, 2)
        one, two = peek(game.pot, game.order[0]), peek(game.pot, game.order[1])
        one, two, plan = order_pair(setup, one, two, game.facing, peek(game.plan, winner))
        game.arranged[0], game.arranged[1] = one, two
        poke(game.plan, winner, plan)
    else:
        arrange_war_pot(game, setup, winner, game.pot_size, place)
    for start in range(0, game.pot_size, LANES):  # No card has left its sixteen.
        cards, unused = load(game.pot, start), -1
        for at in range(start, min(game.pot_size, start + LANES)):
            lane = first_one(where_equal(cards, repeat(peek(game.arranged, at))) & unused)
            poke(game.order, at, start + lane)
            unused ^= 1 << lane


@compiled
def _order_pot(game: GameState, setup: Setup, winner: int, plain_round: bool) -> None:
    strategy, size = peek(setup.strategy, winner), game.pot_size
    if strategy in (HIGH_FIRST, LOW_FIRST, TEMPLATE, COUNTER):
        _rank_pot(game, setup)
        template, length = peek(setup.template, winner), peek(setup.template_length, winner)
        place = peek(game.place, winner)
        poke(game.place, winner, _follow_template(game, template, length, place))
        if strategy == COUNTER:
            _order_as_counter(game, setup, winner, place)
    elif strategy in (MINE_FIRST, THEIRS_FIRST, SEAT_ORDER):
        _order_by_owner(game, setup, winner, strategy)
    elif strategy == LAST_PAIR_FIRST:
        _order_last_play_first(game, winner)
    else:
        backwards = strategy == REVERSE_LAID
        if strategy == RANDOM and size == 2:
            backwards = coin(game.key, game.rounds)
        for at in range(size):
            poke(game.order, at, size - 1 - at if backwards else at)
        if strategy == RANDOM and size > 2:
            index = slot(game.rounds, FOR_POT) if plain_round else slot(game.wars, FOR_WAR)
            shuffle(game.order, 0, size, game.key, index)


@compiled
def take_pot(game: GameState, setup: Setup, winner: int, plain_round: bool) -> None:
    """Onlookers can follow the order only of a `plain_round`: no war, and no pot left over."""
    note(game, TOOK, winner, peek(game.place, winner))
    _order_pot(game, setup, winner, plain_round)
    order = game.chosen_order if game.order_is_chosen and winner == 0 else game.order
    tail, size = peek(game.tail, winner), game.pot_size
    remembered = plain_round and setup.followed >> winner & 1 == 1
    for at in range(size):
        card = peek(game.pot, peek(order, at))
        poke(game.piles, tail + at, card)
        poke(game.seen, tail + at, card if remembered else 0)
    if game.tracing:
        for at in range(size):
            identity = peek(game.pot_identities, peek(order, at))
            poke(game.identities, tail + at, identity)
            note(game, CARD, winner, identity)
    poke(game.tail, winner, tail + size)
    game.pot_size = 0
