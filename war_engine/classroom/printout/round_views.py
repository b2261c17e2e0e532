"""All that a right program might print about one of our rounds."""

from enum import Enum
from functools import cached_property
from typing import NamedTuple

from war_engine.game.cards import Hand
from war_engine.game.events import Laid, Position, RanOut, Round, Shuffled


class Shown(Enum):
    """Which of a round's cards a program prints."""

    FACE_UP = "every face-up card"
    FIRST = "the cards that open each round"
    LAST = "the cards that decide each round"
    WINNERS = "the winning card"
    NONE = "no cards as they are laid"


class Meaning(NamedTuple):
    """What a count may be."""

    seat: int
    when: str  # before the round, once its cards are laid, or after it
    part: int  # of all the player's cards, the hand, and the side pile


MOMENTS = "after", "before", "laid"
Piles = tuple[Hand, Hand, Hand]


def _piles(hand: Hand, side_pile: Hand) -> Piles:
    return hand + side_pile, hand, side_pile


class RoundView:
    def __init__(self, round: Round) -> None:
        self.round, self.number = round, round.number
        self.pot = tuple(laid.card for laid in round.pot)
        self.laid = [laid for play in round.plays for laid in play.cards]
        self.seats = range(1, len(round.after.hands) + 1)

    @classmethod
    def of_deal(cls, deal: Position) -> "RoundView":
        return cls(Round(0, deal, (), deal))

    @property
    def taker(self) -> int | None:
        return self.round.took.player if self.number and self.round.took else None

    @cached_property
    def ran_out(self) -> bool:
        """Programs differ in what they lay and gather once a player cannot finish a war."""
        return any(isinstance(event, RanOut) for event in self.round.events)

    @property
    def shuffles(self) -> list[Hand]:
        return [event.hand for event in self.round.events if isinstance(event, Shuffled)]

    def by(self, seat: int, face_up: bool | None = None) -> Hand:
        own = (laid for laid in self.laid if laid.player == seat)
        return tuple(laid.card for laid in own if face_up in (None, laid.face_up))

    def needed(self, shown: Shown) -> Hand:
        face_up: list[Laid] = [laid for laid in self.laid if laid.face_up]
        last = {laid.player: laid for laid in face_up}
        plays = self.round.plays
        chosen = {
            Shown.FACE_UP: face_up,
            Shown.FIRST: plays[0].cards if plays else (),
            Shown.LAST: [laid for play in plays[-1:] for laid in play.cards if laid.face_up],
            Shown.WINNERS: [laid for seat, laid in last.items() if seat == self.taker],
            Shown.NONE: (),
        }
        return tuple(laid.card for laid in chosen[shown])

    @cached_property
    def during(self) -> dict[int, list[Piles]]:
        """Each seat's piles before the round, and after each card that it lays."""
        before, steps = self.round.before, {}
        shuffled = {it.player: it.hand for it in self.round.events if isinstance(it, Shuffled)}
        for seat in self.seats:
            hand, side_pile = before.hands[seat - 1], before.side_piles[seat - 1]
            steps[seat] = [_piles(hand, side_pile)]
            if hand and seat in shuffled and len(shuffled[seat]) == len(hand):
                steps[seat].append(_piles(hand := shuffled[seat], side_pile))
            for _ in self.by(seat):
                if not hand:
                    hand, side_pile = shuffled.get(seat, side_pile), ()
                    steps[seat].append(_piles(hand, side_pile))
                steps[seat].append(_piles(hand := hand[1:], side_pile))
        return steps

    def piles(self, seat: int, when: str) -> Piles:
        if when == "laid":
            return self.during[seat][-1]
        position = self.round.after if when == "after" else self.round.before
        return _piles(position.hands[seat - 1], position.side_piles[seat - 1])

    def count(self, meaning: Meaning) -> int:
        return len(self.piles(meaning.seat, meaning.when)[meaning.part])

    def passes_through(self, meaning: Meaning, count: int) -> bool:
        return any(len(piles[meaning.part]) == count for piles in self.during[meaning.seat])
