"""What happens in a game, as frozen records. Players are numbered from 1."""

from dataclasses import dataclass
from typing import NamedTuple

from war_engine.game.cards import Card, Hand

Players = tuple[int, ...]


class Laid(NamedTuple):
    player: int
    card: Card
    face_up: bool


@dataclass(frozen=True, slots=True)
class Play:
    """One step in which players lay a card each, in seat order."""

    cards: tuple[Laid, ...]


@dataclass(frozen=True, slots=True)
class Tie:
    players: Players
    depth: int


@dataclass(frozen=True, slots=True)
class Upset:
    """The lowest rank beat the highest."""

    players: Players
    beaten: Players


@dataclass(frozen=True, slots=True)
class ForcedTie:
    """These players turned up the card that makes war, so all the fighters tie."""

    players: Players


@dataclass(frozen=True, slots=True)
class Removed:
    """These cards left the game: a whole round if some players `tied`, or else its casualties."""

    cards: tuple[Laid, ...]
    tied: Players


@dataclass(frozen=True, slots=True)
class RanOut:
    """These players could not lay a card that a war asked for."""

    players: Players


@dataclass(frozen=True, slots=True)
class PickedUp:
    """A side pile became the hand."""

    player: int


@dataclass(frozen=True, slots=True)
class Shuffled:
    player: int
    hand: Hand


@dataclass(frozen=True, slots=True)
class Took:
    """`cards` are in the order they went under. `place` is where a template stood beforehand."""

    player: int
    cards: Hand
    place: int
    by_hand: bool  # the order was a person's choice, not the strategy's
    clause: int = 0  # of a recipe, from 0


Event = Play | Tie | Upset | ForcedTie | Removed | RanOut | PickedUp | Shuffled | Took


@dataclass(frozen=True, slots=True)
class Position:
    """The table between rounds, with one entry a player. Piles are top card first."""

    hands: tuple[Hand, ...]
    side_piles: tuple[Hand, ...]
    pot: tuple[Laid, ...]  # left by a war that nobody finished; it lies face down
    places: tuple[int, ...]  # in each template, from 0
    wars_won: tuple[int, ...]
    gone: int = 0  # cards that have left the game

    @property
    def held(self) -> list[int]:
        piles = zip(self.hands, self.side_piles, strict=True)
        return [len(hand) + len(side_pile) for hand, side_pile in piles]


@dataclass(frozen=True, slots=True)
class Round:
    number: int  # from 1
    before: Position
    events: tuple[Event, ...]
    after: Position

    @property
    def plays(self) -> list[Play]:
        return [event for event in self.events if isinstance(event, Play)]

    @property
    def depth(self) -> int:
        """The number of ties: 0 for a plain round."""
        return sum(isinstance(event, Tie) for event in self.events)

    @property
    def took(self) -> Took | None:
        last = self.events[-1]
        return last if isinstance(last, Took) else None

    @property
    def pot(self) -> list[Laid]:
        """Every card at stake, in the order it reached the table."""
        return [*self.before.pot, *(laid for play in self.plays for laid in play.cards)]

    @property
    def forced_by(self) -> list[int]:
        """The player of each card that forced a tie, in the order they were turned up."""
        forced = (event for event in self.events if isinstance(event, ForcedTie))
        return [player for event in forced for player in event.players]

    @property
    def removed(self) -> Removed | None:
        return next((event for event in self.events if isinstance(event, Removed)), None)

    @property
    def to_take(self) -> list[Laid]:
        """The pot without the cards that left the game. A casualty is its owner's last card."""
        pot = self.pot[::-1]
        for laid in self.removed.cards if self.removed else ():
            pot.remove(laid)
        return pot[::-1]

    def captured(self, rank: int) -> list[Laid]:
        """The cards of this rank that changed hands."""
        took = self.took
        if took is None:
            return []
        return [
            laid for laid in self.to_take if laid.card.rank == rank and laid.player != took.player
        ]
