"""Dealing every order of the deck in turn. Python sets `next_deal` for the first game of a batch.

Each card in it is the place in the deck of its rank's first copy.
"""

from typing import Any

from war_engine.kernel.intrinsics import peek, poke
from war_engine.kernel.jit import compiled, only_for
from war_engine.kernel.state import GameState, Setup, swap


@compiled
def next_order(cards: Any, first: int, stop: int) -> bool:
    """To the next order in the dictionary, or with False from the last to the first.

    In 1 3 2 2, the falling end is 3 2 2. The 1 before it swaps with the last card that is greater,
    2 3 2 1, and the end turns round: 2 1 2 3.
    """
    start, last = stop - 1, stop - 1
    while start > first and peek(cards, start - 1) >= peek(cards, start):
        start -= 1
    if start > first:
        greater = last
        while peek(cards, greater) <= peek(cards, start - 1):
            greater -= 1
        swap(cards, start - 1, greater)
    for at in range((stop - start) // 2):
        swap(cards, start + at, last - at)
    return start > first


@only_for("deals_every")
def lay_out_next_deal(game: GameState, setup: Setup) -> None:
    """Leave it in the pot, as a shuffle would."""
    for at in range(setup.cards):
        poke(game.pot, at, peek(setup.deck, peek(game.next_deal, at)))
    if game.tracing:
        for at in range(setup.cards):
            identity = peek(game.next_deal, at)
            for earlier in range(at):
                identity += peek(game.pot, earlier) == peek(game.pot, at)
            poke(game.pot_identities, at, identity)
    next_order(game.next_deal, 0, setup.cards)
