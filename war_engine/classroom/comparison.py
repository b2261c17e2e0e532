"""What comparing a table with our game finds, and what the referee shares with that."""

from collections.abc import Iterable
from typing import NamedTuple

from war_engine.game.cards import Card, Hand
from war_engine.game.deals import face_down_after
from war_engine.game.events import Play, Round, Tie
from war_engine.running.bridge.stop import Stop, StoppedError
from war_engine.running.bridge.tracing import Tracer, tracing_work
from war_engine.settings import Settings
from war_engine.single_game.replays import PlayerChoices

SETUP_WORK = 2_000_000
_READING_WORK = 150_000  # of one round's events
_CARD_WORK = 2_000


class Strays(NamedTuple):
    """Cards that their game has lost or gained. Counts alone tell how many, but not which."""

    round: int
    lost: int
    gained: int
    vanished: Hand = ()
    doubled: Hand = ()


class Part(NamedTuple):
    name: str
    theirs: str
    ours: str | None  # None if they agree


class Difference(NamedTuple):
    round: int  # by our count, in which 0 is the deal
    line: int
    parts: tuple[Part, ...]
    runs_on: bool = False  # after our game is over
    strays: Strays | None = None


class Comparison(NamedTuple):
    progress: int  # how far into the log it got, in the log's own units
    rounds: int  # the last that agrees
    work: int
    difference: Difference | None = None
    is_cut: bool = False  # by the work limit
    reading: str = ""  # how the log was taken and how much was compared, in its own words too
    has_order: bool = False  # whether it shows piles, or the order of won cards

    @property
    def agrees(self) -> bool:
        return not (self.difference or self.is_cut)


class OutOfWorkError(Exception):
    pass


class OurGame:
    """It goes on round a loop, as a program that does not look for loops would."""

    def __init__(
        self,
        settings: Settings,
        number: int,
        choices: PlayerChoices,
        most_work: float,
        stop: Stop | None,
    ) -> None:
        self.settings, self.tracer = settings, Tracer.deal(settings, number)
        self.work = SETUP_WORK + choices.work(settings)
        self._choices, self._most_work, self._stop = choices, most_work, stop
        self._round_work = tracing_work(settings)

    def spend(self, work: int) -> None:
        if self._stop and self._stop.is_set:
            raise StoppedError
        if self.work + work > self._most_work:
            raise OutOfWorkError
        self.work += work

    def play(self, number: int) -> Round | None:
        """A later round than the last. None if the game is over before it."""
        ahead = min(number, self.settings.rules.round_limit) - self.tracer.rounds
        reading = _READING_WORK + _CARD_WORK * len(self.settings.deck.cards)
        self.spend(reading + self._round_work * ahead)
        self._choices.skip_to(self.tracer, number - 1, self._stop)
        return None if self.tracer.is_over else self._choices.play_round(self.tracer)

    def ending(self) -> tuple[int, bool]:
        """The winner or 0, and whether it ends in a win or a draw at all."""
        batch = self.tracer.copy().play_out(self._stop)
        self.work += batch.work + SETUP_WORK
        return int(batch.records["winner"][0]) + 1, bool(batch.ended[0])


def same_card(one: Card, other: Card) -> bool:
    return one == other or (one.rank == other.rank and not (one.suit and other.suit))


def same_cards(theirs: Hand, ours: Hand) -> bool:
    return len(theirs) == len(ours) and all(map(same_card, theirs, ours))


def without(cards: Iterable[Card], others: Iterable[Card]) -> Hand:
    """The cards that are left when each of the others has taken its match away."""
    left = list(cards)
    for other in others:
        if other in left:
            left.remove(other)
        elif match := next((card for card in left if same_card(card, other)), None):
            left.remove(match)
    return tuple(left)


def short_players(round: Round, settings: Settings) -> list[bool]:
    """At the first tie that anyone has too few cards for: which of the fighters have."""
    rules, before = settings.rules, round.before
    left = [*map(len, before.hands)] if rules.is_one_pass else before.held
    showing: dict[int, int] = {}
    for event in round.events:
        for laid in event.cards if isinstance(event, Play) else ():
            left[laid.player - 1] -= 1
            showing[laid.player] = laid.card.rank
        if isinstance(event, Tie):
            rank = showing[(round.forced_by or event.players)[0]]
            needed = 1 + face_down_after(rank, settings.deck.ace, rules)
            if any(short := [left[player - 1] < needed for player in event.players]):
                return short
    return []


def strays_in_piles(round: Round, theirs: Hand, ours: Hand) -> Strays | None:
    """Given all the piles. More than a pot's worth means that a pile was not printed."""
    if abs(len(theirs) - len(ours)) > len(round.pot):
        return None
    vanished, doubled = without(ours, theirs), without(theirs, ours)
    if 0 < max(len(vanished), len(doubled)) <= len(round.pot):
        return Strays(round.number, len(vanished), len(doubled), vanished, doubled)
    return None


def strays_in_counts(round: Round, extra: int) -> Strays | None:
    """The face-down cards are named if their number is just the one that is missing."""
    down = tuple(laid.card for laid in round.pot if not laid.face_up)
    vanished = down if extra == -len(down) else ()
    return Strays(round.number, max(0, -extra), max(0, extra), vanished) if extra else None
