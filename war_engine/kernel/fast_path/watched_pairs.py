"""The pairs that a watcher wins in plain rounds, against a player who does not count cards.

About half need no thought. If no strong card is near, and the other's cards there are all weak or
all unknown, then the pair's two places look alike. Sets of places are integers, one bit a place.
"""

from typing import Any

from war_engine.kernel.bounds import LANES
from war_engine.kernel.counters.watcher import (
    best_weak_card,
    leading_card,
    leading_card_in_like_places,
)
from war_engine.kernel.intrinsics import choose, first_one, load, peek, poke, repeat, where_greater
from war_engine.kernel.jit import compiled, inlined
from war_engine.kernel.state import SIDE_PILE_SHUFFLED, GameState, Setup, held

_PLACES = 3 * LANES  # sixteen pairs, and a war's length before them


@inlined
def _where_above(cards: Any, start: int, power: int) -> int:
    places = 0
    for at in range(0, _PLACES, LANES):
        places |= where_greater(load(cards, start + at), repeat(power)) << at
    return places


@compiled
def order_watched_pairs(game: GameState, setup: Setup, seat: int, won: int) -> None:
    """Order the pairs just put under. Heads and tails are still as before these rounds."""
    at, depth, weak = peek(game.tail, seat), held(game, seat), best_weak_card(setup, seat)
    before = setup.face_down + 2 & -2  # in whole pairs, so that their order does not matter
    own_strong, their_strong, followed = -1, 0, 0
    if min(depth, peek(game.placed, seat)) >= before and setup.winnings != SIDE_PILE_SHUFFLED:
        opposite = peek(game.head, 1 - seat) + depth - before
        own_strong = _where_above(game.piles, at - before, weak)
        their_strong = _where_above(game.seen, opposite, weak)
        followed = _where_above(game.seen, opposite, 0)
    near, wins, theirs = (4 << before) - 1, 0, held(game, 1 - seat) - depth + before
    while won:
        now = first_one(won)
        won &= won - 1
        gained, left = 2 * (now - wins), depth + 2 * wins - now - 1
        laid = near & (1 << max(0, choose(theirs + gained < _PLACES, theirs + gained, _PLACES))) - 1
        known, one, two = followed & laid, peek(game.piles, at), peek(game.piles, at + 1)
        is_mixed = (known != 0) & (known != near)
        if (own_strong & near | their_strong & laid != 0) | is_mixed | (left < before):
            first = leading_card(game, setup, seat, one, two, left, (now + 1, gained))
        else:
            first = leading_card_in_like_places(setup, seat, one, two)
        # No other player here has a memory, so `seen` can stay as it is.
        poke(game.piles, at, first)
        poke(game.piles, at + 1, one + two - first)
        poke(game.placed, seat, peek(game.placed, seat) + 2)
        at, near, wins = at + 2, near << 2, wins + 1
