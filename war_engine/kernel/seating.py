"""A deal with counts for each seat: see game/counts.py."""

from war_engine.game.counts import LOT_BITS
from war_engine.kernel.bounds import DEAL_SHUFFLES, ROW, SEATS
from war_engine.kernel.intrinsics import peek, poke, shift_right, times_high
from war_engine.kernel.jit import only_for
from war_engine.kernel.random_stream import shuffle, word
from war_engine.kernel.state import GameState, Setup

# Places in the deal's stream, after those of the row's shuffles.
_HANDS = DEAL_SHUFFLES
_LOT = _HANDS + SEATS << 8


@only_for("is_seated")
def seat_cards(game: GameState, setup: Setup, key: int) -> None:
    """Move each card from the pot to an empty place among the seats that may take it."""
    room = game.showing
    for seat in range(setup.players):
        poke(room, seat, peek(setup.hand_size, seat))
    lot, shared_aces = shift_right(word(key, _LOT), 64 - LOT_BITS), 0
    while lot >= peek(setup.lots, shared_aces):
        shared_aces += 1
    for card in range(setup.cards):
        is_shared = 0 <= card - setup.first_open_ace < shared_aces
        seats, places = setup.shared_seats if is_shared else peek(setup.seats_for, card), 0
        for seat in range(setup.players):
            places += peek(room, seat) * (seats >> seat & 1)
        place, taker = times_high(word(key, _LOT + 1 + card), places), -1
        while place >= 0:
            taker += 1
            place -= peek(room, taker) * (seats >> taker & 1)
        poke(room, taker, peek(room, taker) - 1)
        at = taker * ROW + peek(room, taker)
        poke(game.piles, at, peek(game.pot, card))
        poke(game.identities, at, peek(game.pot_identities, card))
    for seat in range(setup.players):
        start, stop = seat * ROW, seat * ROW + peek(setup.hand_size, seat)
        shuffle(game.piles, start, stop, key, _HANDS + seat << 8)
        if game.tracing:
            shuffle(game.identities, start, stop, key, _HANDS + seat << 8)
