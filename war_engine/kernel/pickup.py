"""Putting a won pot away, in the order that the winner's strategy gives."""

from war_engine.kernel.asking import ask_for_order
from war_engine.kernel.bounds import LANES, SEATS, TEMPLATE_LETTERS
from war_engine.kernel.counters.counter import look_ahead, order_pair, order_pot
from war_engine.kernel.counters.watcher import order_as_watcher
from war_engine.kernel.intrinsics import (
    count_ones,
    first_one,
    load,
    peek,
    poke,
    repeat,
    where_equal,
    where_less,
)
from war_engine.kernel.jit import compiled, inlined, only_for
from war_engine.kernel.random_stream import FOR_POT, FOR_WAR, coin, shuffle, slot
from war_engine.kernel.recipes import choose_clause
from war_engine.kernel.state import (
    ASKS,
    CARD,
    COUNTS,
    SHUFFLES,
    SORTS,
    TOOK,
    GameState,
    Setup,
    copy_cards,
    note,
)


@only_for("sorters")
def _rank_pot(game: GameState, setup: Setup, winner: int, order: int) -> None:
    """Line the pot's positions up in `ranked`. Counting the cards ahead needs no branches."""
    size, first_play = game.pot_size, game.pot_play[0]
    by_mine, by_seat, by_play, by_power, by_laid = setup.weights[order]
    for at in range(size):
        seat, play = peek(game.pot_owner, at), peek(game.pot_play, at) - first_play
        key = by_mine * (seat == winner) + by_seat * seat + by_play * play
        poke(game.sort_keys, at, key + by_power * peek(game.pot, at) + by_laid * at)
    whole = (size - 1) & -LANES  # the cards before the last sixteen or fewer
    for at in range(size):
        key = peek(game.sort_keys, at)
        ahead = count_ones(where_less(game.sort_keys, whole, key) & (1 << size - whole) - 1)
        for start in range(0, whole, LANES):
            ahead += count_ones(where_less(game.sort_keys, start, key))
        poke(game.ranked, ahead, at)


@only_for("sorters")
def _follow_template(game: GameState, template: int, length: int, place: int) -> None:
    """Take the first or last card left in the line, letter by letter."""
    high, low = 0, game.pot_size - 1
    for at in range(game.pot_size):
        take_low = template >> place & 1
        poke(game.order, at, peek(game.ranked, low if take_low else high))
        high, low = high + 1 - take_low, low - take_low
        place = place + 1 if place + 1 < length else 0


@inlined
def arrange_war_pot(game: GameState, setup: Setup, winner: int, size: int, place: int) -> None:
    """Leave a counter's order for the pot's cards in `arranged`."""
    look_ahead(game, setup, winner, size)
    copy_cards(game.pot, 0, game.arranged, 0, size)
    plan, letters = peek(game.plan, winner), peek(setup.letters, winner * TEMPLATE_LETTERS + place)
    poke(game.plan, winner, order_pot(setup, game.arranged, size, game.facing, plan, letters))


@only_for("counters")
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
def _order_pot(
    game: GameState, setup: Setup, winner: int, order: int, place: int, ties: int, plain_round: bool
) -> None:
    kind, size = peek(setup.order_kind, order), game.pot_size
    game.pot_was_shuffled = kind == SHUFFLES
    if kind == SHUFFLES:
        backwards = size == 2 and coin(game.key, game.rounds)
        for at in range(size):
            poke(game.order, at, size - 1 - at if backwards else at)
        if size > 2:
            index = slot(game.rounds, FOR_POT) if plain_round else slot(game.wars, FOR_WAR)
            shuffle(game.order, 0, size, game.key, index)
    elif setup.watchers >> winner & 1:
        order_as_watcher(game, setup, winner)
    elif kind in (SORTS, COUNTS):
        _rank_pot(game, setup, winner, order)
        _follow_template(
            game, peek(setup.template, order), peek(setup.template_length, order), place
        )
        if kind == COUNTS:
            _order_as_counter(game, setup, winner, place)
    elif kind == ASKS:
        ask_for_order(game, setup, winner, ties)
    else:
        raise RuntimeError("the kernel has no such kind of order")


@inlined
def _move_place(game: GameState, setup: Setup, winner: int, order: int) -> int:
    """Count the pot as put under. Returns the letter of this order that it begins at."""
    places, place = peek(setup.places, winner), peek(game.place, winner)
    if places == 1:
        return 0
    poke(game.place, winner, (place + game.pot_size) % places)
    return 0 if peek(setup.restarts, order) else place % peek(setup.template_length, order)


@compiled
def take_pot(game: GameState, setup: Setup, winner: int, ties: int, plain_round: bool) -> None:
    """Onlookers can follow the order only of a `plain_round`: no war, and no pot left over."""
    clause = choose_clause(game, setup, winner, ties) if setup.recipes >> winner & 1 else 0
    place = _move_place(game, setup, winner, clause * SEATS + winner)
    _order_pot(game, setup, winner, clause * SEATS + winner, place, ties, plain_round)
    note(game, TOOK, winner, clause * TEMPLATE_LETTERS + place)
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
    poke(game.placed, winner, peek(game.placed, winner) + size)
    game.pot_size = 0
