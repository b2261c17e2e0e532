"""What a Python function is shown: cards, a view of the table, and the history of the game."""

import random
from copy import deepcopy
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple, NoReturn

import numpy as np

from war_engine.game.cards import card_text
from war_engine.game.deals import Deck
from war_engine.kernel import state
from war_engine.kernel.bounds import SEATS
from war_engine.settings import Settings


class PotCard(int):
    """A card with its `rank`, `suit` and `owner`. As a number it is its strength."""

    rank: int
    suit: str
    owner: int
    _text: str

    def __repr__(self) -> str:
        return self._text

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a card cannot be changed")

    def __deepcopy__(self, memo: object) -> "PotCard":
        return self


@lru_cache(maxsize=8)
def pot_cards(deck: Deck) -> list[PotCard]:
    """By identity * SEATS + owner, as the kernel sends them."""
    cards = []
    for card in deck.cards:
        for seat in range(SEATS):
            cards.append(PotCard(deck.values[card.rank]))
            text = card_text(card, deck.numbered)
            vars(cards[-1]).update(rank=card.rank, suit=card.suit, owner=seat + 1, _text=text)
    return cards


class SeenRound(NamedTuple):
    """An earlier round, as one player saw it."""

    round: int
    war: bool
    face_up: tuple[PotCard, ...]  # as laid
    taker: int | None
    pot_size: int
    order: tuple[PotCard, ...] | None  # as they went under, if this player could see that
    shuffled: tuple[int, ...]  # the players who shuffled their hands


@dataclass
class _Onlooker:
    """Reads the kernel's notes into one seat's history."""

    seat: int
    rounds: list[SeenRound] = field(default_factory=list)
    bytes_read: int = 0
    on_table: dict[int, PotCard] = field(default_factory=dict)

    def catch_up(self, log: bytearray, settings: Settings) -> None:
        notes = np.frombuffer(log[self.bytes_read :], np.int16).reshape(-1, 3).tolist()
        self.bytes_read, start = len(log), 0
        for end, (kind, _, ties) in enumerate(notes):
            if kind == state.ROUND_OVER:
                self.rounds.append(self._seen(notes[start:end], ties > 0, settings))
                start = end + 1

    def _seen(self, notes: list[list[int]], is_war: bool, settings: Settings) -> SeenRound:
        cards, is_plain = pot_cards(settings.deck), not (is_war or self.on_table)
        face_up, order, shuffled, taker = [], [], [], None
        for kind, seat, value in notes:
            if kind in (state.LAID_UP, state.LAID_DOWN):
                self.on_table[value] = cards[value * SEATS + seat]
                face_up += [self.on_table[value]] * (kind == state.LAID_UP)
            elif kind == state.SHUFFLED:
                shuffled.append(seat + 1)
            elif kind == state.GONE:
                del self.on_table[value]
            elif kind == state.TOOK:
                taker = seat + 1
            elif kind == state.CARD and taker:
                order.append(self.on_table.pop(value))
        in_view = taker == self.seat + 1 or (is_plain and not settings.rules.hide_pots)
        seen_order = tuple(order) if in_view else None
        number = len(self.rounds) + 1
        return SeenRound(
            number, is_war, tuple(face_up), taker, len(order), seen_order, tuple(shuffled)
        )


@dataclass
class AskedPot:
    """A pot that a worker was asked about. It keeps the function's state after it, by `key`."""

    numbers: list[int]  # as the kernel wrote them
    log_size: int
    key: int = field(default_factory=count().__next__)
    is_forked: bool = False  # A copy of the game goes on from here too.


@dataclass
class FunctionState:
    """All that the functions keep during one game. Each part is made when first asked for."""

    game: int
    memories: dict[int, dict[Any, Any]] = field(default_factory=dict)
    rngs: dict[int, random.Random] = field(default_factory=dict)
    onlookers: dict[int, _Onlooker] = field(default_factory=dict)
    log: bytearray = field(default_factory=bytearray)  # the notes of earlier rounds
    notes_logged: int = 0  # of those still in the kernel's buffer
    asked: dict[int, list[AskedPot]] = field(default_factory=dict)  # of a worker, by seat

    def copy(self) -> "FunctionState":
        try:
            memories, rngs = deepcopy((self.memories, self.rngs))
        except Exception as error:
            raise ValueError(f"a function's memory cannot be copied: {error}") from None
        onlookers = {
            seat: _Onlooker(seat, list(each.rounds), each.bytes_read, dict(each.on_table))
            for seat, each in self.onlookers.items()
        }
        asked = {seat: each.copy() for seat, each in self.asked.items()}
        for questions in asked.values():
            questions[-1].is_forked = True
        return FunctionState(
            self.game, memories, rngs, onlookers, self.log.copy(), self.notes_logged, asked
        )

    def history(self, seat: int, settings: Settings) -> list[SeenRound]:
        onlooker = self.onlookers.setdefault(seat, _Onlooker(seat))
        onlooker.catch_up(self.log, settings)
        return onlooker.rounds


class View:
    """What a function may know when it wins a pot. Players and rounds are numbered from 1."""

    __slots__ = ("_asker", "_question", "_seat")

    def __init__(self, asker: Any, seat: int, question: list[int]) -> None:
        self._asker, self._seat, self._question = asker, seat, question

    def __repr__(self) -> str:
        return f"View(seat={self.seat}, round={self.round}, war={self.war}, held={self.held})"

    @property
    def seat(self) -> int:
        return self._seat + 1

    @property
    def round(self) -> int:
        return self._question[0]

    @property
    def war(self) -> bool:
        return self._question[1] > 0

    @property
    def held(self) -> list[int]:
        return self._question[2 : 2 + self._asker.settings.rules.players]

    @property
    def history(self) -> list[SeenRound]:
        return self._asker.history(self._seat)

    @property
    def memory(self) -> dict[Any, Any]:
        return self._asker.kept.memories.setdefault(self._seat, {})

    @property
    def rng(self) -> random.Random:
        kept = self._asker.kept
        if self._seat not in kept.rngs:
            seed = f"{self._asker.settings.seed} {kept.game} {self.seat}"
            kept.rngs[self._seat] = random.Random(seed)
        return kept.rngs[self._seat]
