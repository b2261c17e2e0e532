"""What a watcher thinks things are worth, as a table for watcher.py.

The weights are whole, and so is all arithmetic on them, so that it plays alike on every machine.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from war_engine.game.cards import JOKER
from war_engine.game.deals import Deck
from war_engine.kernel.bounds import POWERS, WATCHER_ROWS
from war_engine.kernel.counters import watcher
from war_engine.kernel.counters.counter_values import meeting_results
from war_engine.kernel.counters.watcher import SURE
from war_engine.kernel.counters.watcher_weights import TUNED

Weights = Mapping[str, Sequence[int]]


def weakest_remembered(deck: Deck, rank: int) -> int:
    """The power of this rank, or of the next stronger one if the deck lacks it."""
    if rank in deck.powers:
        return deck.powers[rank]
    if rank == deck.ace and not deck.ace_high:
        return 1
    stronger = (
        deck.powers[each] for each, value in deck.values.items() if each == JOKER or value > rank
    )
    return min(stronger, default=len(deck.powers) + 1)


def weights_for(remembered: int, cards: int) -> Weights:
    """Between the weights tuned for the nearest shares of a deck, which TUNED gives out of 52."""
    share = min(max(52 * remembered // cards, min(TUNED)), max(TUNED))
    low = max(each for each in TUNED if each <= share)
    high = min(each for each in TUNED if each >= share)
    return {
        name: [
            a + (b - a) * (share - low) // max(1, high - low)
            for a, b in zip(values, TUNED[high][name], strict=True)
        ]
        for name, values in TUNED[low].items()
    }


def watcher_table(setup: Any, weakest: int, weights: Weights | None = None) -> NDArray[np.int64]:
    """For a watcher that remembers this power and up, given the rules and the deck."""
    copies, result = meeting_results(setup)
    powers, weak = np.arange(len(copies)), weakest - 1
    weights = weights or weights_for(int(copies[weakest:].sum()), int(copies.sum()))
    beaten = copies @ (result > 0)
    strength = SURE * beaten // max(1, beaten.max())
    fourth = strength**4 // SURE**3
    shapes = np.array([strength, fourth, fourth**4 // SURE**3])

    def curve(name: str) -> Any:
        """Weights for a card's strength to the first, fourth and sixteenth power."""
        return np.array(weights[name]) @ shapes // SURE

    table = np.zeros((WATCHER_ROWS, POWERS), np.int64)
    by_power, worth = table[:, : len(copies)], 100 + curve("worth")
    by_power[watcher.WORTH] = worth
    by_power[watcher.PRIZE] = curve("prize") * (powers > weak)
    by_power[watcher.PRIZE, 0] = weights["unknown_prize"][0]
    for row in ("hiding", "leading", "price", "tying"):
        by_power[getattr(watcher, row.upper())] = curve(row)
    gains = (result > 0) * worth[:, None] - (result < 0) * worth
    for kind, (name, met) in enumerate((("unknown", copies), ("weak", copies * (powers <= weak)))):
        by_power[watcher.ODDS + kind] = SURE * (met @ result) // max(1, met.sum())
        by_power[watcher.MEETING + kind] = met @ gains // max(1, met.sum()) + curve(name)
    if_unknown, if_weak, if_strong = weights["decided_by"]
    by_power[watcher.DECIDED_BY] = np.where(powers > weak, if_strong + curve("decider"), if_weak)
    by_power[watcher.DECIDED_BY, 0] = if_unknown

    face_down = int(setup["face_down"])
    # Three weights for the face-down places, however many there are, and one for the tie's.
    distances = [*(3 * step // face_down for step in range(face_down)), 3]
    for row in ("own_behind", "theirs_behind", "theirs_ahead"):
        table[getattr(watcher, row.upper()), 1 : face_down + 2] = np.take(weights[row], distances)
    for row in ("eagerness", "settling"):
        table[getattr(watcher, row.upper())] = np.take(weights[row], range(POWERS), mode="clip")
    singles = weak, *weights["singles"]
    table[watcher.SINGLES, : len(singles)] = singles
    return table.ravel()
