"""A deal with counts for each seat: see game/counts.py."""

from war_engine.game.counts import LOT_BITS
from war_engine.kernel.bounds import CARDS, DEAL_SHUFFLES, ROW, SEATS
from war_engine.kernel.intrinsics import peek, poke, shift_right, times_high
from war_engine.kernel.jit import compiled, only_for
from war_engine.kernel.random_stream import shuffle, word
from war_engine.kernel.state import GameState, Setup, swap

# Places in the deal's stream, after those of the row's shuffles.
_HANDS = DEAL_SHUFFLES
_LOT = _HANDS + SEATS << 8
_PAIRS = _LOT + 2 * CARDS


@only_for("pairs_out")
def box_pairs(game: GameState, setup: Setup, key: int) -> None:
    """Ties leave in pairs. Move the first pair that each shuffle shows to the end of the row."""
    start, stop = setup.shuffles[1, 0], setup.shuffles[1, 1]
    for pair in range(setup.pairs_out):
        for place in _first_pair(game, start, stop):
            stop -= 1
            swap(game.pot, place, stop)
            swap(game.pot_identities, place, stop)
        shuffle(game.pot, start, stop, key, _PAIRS + (pair << 8))
        shuffle(game.pot_identities, start, stop, key, _PAIRS + (pair << 8))


@compiled
def _first_pair(game: GameState, start: int, stop: int) -> tuple[int, int]:
    """The later place comes first. Where no two cards are alike, the last two stand in."""
    for later in range(start, stop):
        for earlier in range(start, later):
            if peek(game.pot, earlier) == peek(game.pot, later):
                return later, earlier
    return stop - 1, stop - 2


@only_for("is_seated")
def seat_cards(game: GameState, setup: Setup, key: int) -> None:
    """Move each card from the pot to an empty place among the seats that may take it."""
    room = game.showing
    for seat in range(setup.players):
        poke(room, seat, peek(setup.hand_size, seat))
    lot, shared_aces = shift_right(word(key, _LOT), 64 - LOT_BITS), 0
    while lot >= peek(setup.lots, shared_aces):
        shared_aces += 1
    for card in range(setup.cards - setup.cards_out):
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
