"""How a pot is put in order. The kernel and its fast path both work from this one definition."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from war_engine.game.rules import MAX_CARDS, MAX_PLAYERS

LONGEST_TEMPLATE = 32

# What a card in a pot can be sorted by, and how many values each can take.
FEATURES = {
    "mine": 2,  # 1 if the winner laid it
    "seat": MAX_PLAYERS,  # of whoever laid it
    "play": MAX_CARDS,  # in which it was laid, from the pot's first
    "power": 128,
    "laid": MAX_CARDS,  # its place on the table
}


class OrderKind(IntEnum):
    SORTED = 1
    SHUFFLED = 2
    COUNTED = 3  # sorted, then improved from memory
    ASKED = 4  # of a Python function


@dataclass(frozen=True)
class Order:
    """Line the pot up by `keys`, then take from its front (H) or back (L) as the `letters` say.

    A key is a feature, lowest first, or highest first after a minus. Equal cards stay as laid.
    """

    keys: tuple[str, ...] = ()
    letters: str = "H"
    kind: OrderKind = OrderKind.SORTED
    restarts: bool = False  # at the first letter for every pot, instead of carrying on

    @cached_property
    def weights(self) -> dict[str, int]:
        """Sorting by the weighted sum of a card's features is sorting by the keys."""
        keys = self.keys if {"laid", "-laid"} & set(self.keys) else (*self.keys, "laid")
        weights, unit = dict.fromkeys(FEATURES, 0), 1
        for key in reversed(keys):
            feature = key.removeprefix("-")
            weights[feature] = unit if key == feature else -unit
            unit *= FEATURES[feature]
        return weights

    def letters_from(self, place: int, count: int) -> str:
        return (self.letters * (place + count))[place : place + count]

    def arrange(self, pot: Sequence[Mapping[str, int]], place: int = 0) -> list[int]:
        """The places of these cards, given by their features, in the order that they go under."""
        weights = self.weights
        sums = [sum(weights[name] * value for name, value in card.items()) for card in pot]
        line = sorted(range(len(pot)), key=sums.__getitem__)
        return [
            line.pop(0 if letter == "H" else -1) for letter in self.letters_from(place, len(pot))
        ]


BY_POWER = ("-power",)
