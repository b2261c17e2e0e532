"""Deals that fix how many cards, aces or jokers each player holds, and leave the rest to chance."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import comb
from typing import NamedTuple

# Player 1's number, or a number for each player. None is left to chance.
Holding = int | Sequence[int | None] | None
BySeat = tuple[int | None, ...]

LOT_BITS = 62
_WORDS = "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"


def in_words(count: int, noun: str) -> str:
    """'five aces', '30 cards'"""
    return f"{_WORDS[count] if count < len(_WORDS) else count} {noun}{'s' * (count != 1)}"


def by_seat(counts: Holding, players: int) -> BySeat:
    """For this many players, adding unknowns or dropping the last seats."""
    given = counts if isinstance(counts, Sequence) else [counts]
    return (*given, *[None] * players)[:players]


def shares(cards: int, players: int) -> list[int]:
    return [len(range(seat, cards, players)) for seat in range(players)]


class Held(NamedTuple):
    """Some kind of card: what it is called, how many the deck has, and who holds how many."""

    noun: str
    in_deck: int
    counts: BySeat

    @property
    def left(self) -> int:
        return self.in_deck - sum(filter(None, self.counts))

    @property
    def open_seats(self) -> set[int]:
        return {seat for seat, count in enumerate(self.counts) if count is None}

    def check(self) -> None:
        if self.left < 0 or (self.left and not self.open_seats):
            given = in_words(self.in_deck - self.left, self.noun)
            whole = in_words(self.in_deck, "").split()[0] if self.in_deck else "none"
            raise ValueError(f"That is {given}, and the deck has {whole}.")

    @property
    def promised(self) -> list[set[int]]:
        """The one seat of each card that is counted."""
        return [{seat} for seat, count in enumerate(self.counts) for _ in range(count or 0)]


def hand_sizes(cards: Held, out: int) -> list[int]:
    """Where one pile is left open and no card is left for it, that player is out."""
    cards = cards._replace(counts=(*cards.counts, out))
    cards.check()
    if cards.left < len(cards.open_seats) > 1:
        raise ValueError(
            f"That leaves {in_words(cards.left, 'card')} of the deck's {cards.in_deck} for the "
            "other players, who need at least one each."
        )
    rest = iter(shares(cards.left, len(cards.open_seats)))
    sizes = [next(rest) if count is None else count for count in cards.counts[:-1]]
    if sum(map(bool, sizes)) < 2:
        raise ValueError("That game is over: it takes two players with cards.")
    return sizes


@dataclass(frozen=True)
class Seating:
    """Card by card, the seats that may take it, one bit each. It goes to any empty place there.

    The row is the counted jokers, the counted aces, the other aces, the other jokers and the rest.
    An ace in a seat that could take a joker leaves the jokers fewer places, so the number of such
    aces is drawn first, by the deals that have it. They are the first of the other aces.
    """

    seats: tuple[int, ...]
    first_open_ace: int
    shared_seats: int
    lots: tuple[int, ...]  # That number is how many of these a draw of LOT_BITS reaches.


def seating(sizes: Sequence[int], aces: Held, jokers: Held) -> Seating:
    """Raises if no deal fits."""
    aces.check()
    jokers.check()
    room = []
    for seat, size in enumerate(sizes):
        held = [(kind.counts[seat] or 0, kind.noun) for kind in (aces, jokers)]
        room.append(size - sum(count for count, _ in held))
        if room[-1] < 0:
            said = " and ".join(in_words(count, noun) for count, noun in held if count)
            raise ValueError(f"Player {seat + 1} cannot hold {said} in {in_words(size, 'card')}.")

    def places(seats: set[int]) -> int:
        return sum(room[seat] for seat in seats)

    shared = aces.open_seats & jokers.open_seats
    for_aces = aces.open_seats - shared
    deals = [
        comb(places(shared), count)
        * comb(places(for_aces), aces.left - count)
        * comb(places(jokers.open_seats) - count, jokers.left)
        for count in range(min(aces.left, places(shared)) + 1)
    ]
    if not any(deals):
        said = " and ".join(in_words(kind.left, kind.noun) for kind in (aces, jokers) if kind.left)
        raise ValueError(f"That leaves {said} to deal, and the other piles have no room.")
    row = [*jokers.promised, *aces.promised, *[for_aces] * aces.left]
    row += [jokers.open_seats] * jokers.left
    row += [set(range(len(sizes)))] * (sum(sizes) - len(row))
    return Seating(
        tuple(map(_bits, row)),
        len(jokers.promised) + len(aces.promised),
        _bits(shared),
        tuple((reached << LOT_BITS) // sum(deals) for reached in accumulate(deals)),
    )


def _bits(seats: set[int]) -> int:
    return sum(1 << seat for seat in seats)
