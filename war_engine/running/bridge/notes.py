"""The kernel's notes on one round, read into events."""

from collections.abc import Iterator
from itertools import islice

from war_engine.game.cards import Hand
from war_engine.game.events import (
    Event,
    ForcedTie,
    Laid,
    PickedUp,
    Play,
    Players,
    RanOut,
    Removed,
    Shuffled,
    Tie,
    Took,
    Upset,
)
from war_engine.kernel import state
from war_engine.kernel.bounds import TEMPLATE_LETTERS


def _players(seats: int) -> Players:
    return tuple(seat + 1 for seat in range(seats.bit_length()) if seats >> seat & 1)


def read_events(written: list[list[int]], cards: Hand, order_was_chosen: bool) -> Iterator[Event]:
    """A pile picked up in the middle of a play is reported just before that play."""
    notes = iter(written)
    laid: list[Laid] = []
    laying = 0
    for kind, who, value in notes:
        if kind == state.PLAY:
            laid, laying = [], who.bit_count()
        elif kind in (state.LAID_UP, state.LAID_DOWN):
            laid.append(Laid(who + 1, cards[value], kind == state.LAID_UP))
            if len(laid) == laying:
                yield Play(tuple(laid))
        elif kind == state.TOOK:
            pot = tuple(cards[note[2]] for note in notes if note[0] == state.CARD)
            clause, place = divmod(value, TEMPLATE_LETTERS)
            yield Took(who + 1, pot, place, order_was_chosen, clause)
        elif kind == state.SHUFFLED:
            hand = tuple(cards[note[2]] for note in islice(notes, value))
            yield Shuffled(who + 1, hand)
        elif kind == state.PICKED_UP:
            yield PickedUp(who + 1)
        elif kind == state.TIED:
            yield Tie(_players(who), value)
        elif kind == state.OUT:
            yield RanOut(_players(who))
        elif kind == state.UPSET:
            yield Upset(_players(who), _players(value))
        elif kind == state.FORCED:
            yield ForcedTie(_players(who))
        elif kind == state.REMOVED:
            gone = [Laid(seat + 1, cards[card], True) for _, seat, card in islice(notes, value)]
            yield Removed(tuple(gone[::-1]), _players(who))
