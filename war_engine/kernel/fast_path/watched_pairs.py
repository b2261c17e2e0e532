"""The pairs that a watcher wins in plain rounds, against a player who does not count cards.

Many need no thought. If no strong card is near, and the other's cards there are all weak or all
unknown, then the pair's two places look alike. Sets of places are integers, one bit a place.
"""

from typing import Any

from war_engine.kernel.bounds import LANES
from war_engine.kernel.counters import watcher
from war_engine.kernel.counters.counter import remembered
from war_engine.kernel.intrinsics import choose, first_one, load, peek, poke, repeat, where_greater
from war_engine.kernel.jit import compiled, inlined
from war_engine.kernel.state import SIDE_PILE_SHUFFLED, GameState, Setup, held

_REACH = watcher.USUAL_FACE_DOWN + 1  # two whole pairs, so their order changes no set
_PLACES = 3 * LANES  # enough for sixteen pairs, and the places before them


@inlined
def has_one_watcher(game: GameState, setup: Setup) -> bool:
    """One that plays by the usual rule, and knows the last cards of its own pile."""
    seat = setup.watchers >> 1 & 1
    return (
        (setup.counters == 1 << seat == setup.watchers)
        & (setup.face_down == watcher.USUAL_FACE_DOWN)
        & (setup.winnings != SIDE_PILE_SHUFFLED)
        & (min(held(game, seat), peek(game.placed, seat)) >= _REACH)
    )


@inlined
def _where_above(cards: Any, start: int, power: int) -> int:
    places = 0
    for at in range(0, _PLACES, LANES):
        places |= where_greater(load(cards, start + at), repeat(power)) << at
    return places


@compiled
def order_watched_pairs(game: GameState, setup: Setup, seat: int, won: int) -> None:
    """Order the pairs just put under. Heads and tails are still as before these rounds."""
    tail, depth, weak = peek(game.tail, seat), held(game, seat), watcher.best_weak_card(setup, seat)
    opposite = peek(game.head, 1 - seat) + depth - _REACH
    own_strong = _where_above(game.piles, tail - _REACH, weak)
    their_strong, followed = (
        _where_above(game.seen, opposite, weak),
        _where_above(game.seen, opposite, 0),
    )
    near, put = (4 << _REACH) - 1, 0
    while won:
        now, at = first_one(won), tail + put
        won &= won - 1
        gained, left = 2 * now - put, depth + put - now - 1
        laid = peek(game.tail, 1 - seat) + gained - opposite
        in_sight = near & (1 << max(0, choose(laid < _PLACES, laid, _PLACES))) - 1
        own, other, known = own_strong & near, their_strong & in_sight, followed & in_sight
        may_tie = own & (other | other << 1 | other >> 1) != 0
        one, two = peek(game.piles, at), peek(game.piles, at + 1)
        if may_tie | (left < _REACH):
            first = watcher.leading_card(game, setup, seat, one, two, left, (now + 1, gained))
        elif (own | other != 0) | (known != 0) & (known != near):
            theirs = remembered(game, opposite + put, laid - put)
            first = watcher.leading_card_at(game, setup, seat, at, theirs)
        else:
            first = watcher.leading_card_in_like_places(setup, seat, one, two)
        # Nobody else here has a memory, so `seen` can stay as it is.
        poke(game.piles, at, first)
        poke(game.piles, at + 1, one + two - first)
        poke(game.placed, seat, peek(game.placed, seat) + 2)
        near, put = near << 2, put + 2
