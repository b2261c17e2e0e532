"""What the card counter thinks things are worth, in points, as tables for counter.py.

The numbers were tuned by simulation against `random`, with one to three cards face down. They are
whole, and so is all arithmetic on them, so that the counter plays alike on every machine.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from war_engine.kernel.state import DECIDING, HIDDEN, OPENING

_ALL = 256  # Shares, chances and weights are out of this.

# A card is worth the base, plus these for its strength to the first, fourth and sixteenth power.
_ANY_CARD, _MIDDLING, _HIGH, _TOP = 100, 110, 140, 280
_DECIDER = 180  # more for each card that a player lays in the war it decides
_HIDDEN_RISK = 140  # the chance of losing a card laid face down
_TIE_COST = 190  # of staking the strongest card on a tie
# The average result of a card against an unknown one: its weight, and the cost of its strength.
_BLIND_WEIGHT, _BLIND_COST = 330, 60

# By the card that will decide a war: if nothing beats it, more if everything does, and if unknown.
_WAR = -1500, 2800, -100
_EACH_PRIZE = 140, 490, 280
_PRIZE_SHARE = 32  # of the deck, from the top

# What tempts it to tie from a large pot: [it holds a winner instead][the place decides a war].
_POT_APPETITE = (40, 430), (40, -900)
_OWN_DECIDER = 340  # more if the same pot will supply the deciding card

# By face-down cards. Some patterns happen to put high cards where wars are decided.
_BLIND_TEMPLATES = {0: "HHLH", 2: "HLL", 4: "HHLL"}


def blind_template(face_down: int) -> str:
    """The order that the counter uses where it knows nothing."""
    return _BLIND_TEMPLATES.get(face_down, "H")


def meeting_results(setup: Any) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The copies of each power, and result[against, card]: 1 if the card wins, -1 if it loses."""
    copies = np.bincount(setup["deck"][: setup["cards"]]).astype(np.int64)
    powers = np.arange(len(copies))
    result = np.sign(powers - powers[:, None])
    if setup["lowest_beats_highest"] and (highest := setup["highest"]) > 1:
        result[highest, 1], result[1, highest] = 1, -1
    return copies, result


def set_counter_values(setup: Any) -> None:
    """Fill in the counter's tables, given the rules and the deck."""
    copies, result = meeting_results(setup)
    powers, cards = np.arange(len(copies)), copies.sum()
    _set_meetings(setup, result, copies)

    for name, (base, slope, unknown) in (("war_value", _WAR), ("prize_value", _EACH_PRIZE)):
        setup[name][powers] = base + slope * ((result > 0) @ copies) // cards
        setup[name][0] = unknown
    ordinary = np.cumsum(copies) * _ALL < cards * (_ALL - _PRIZE_SHARE)
    setup["best_ordinary"] = powers[ordinary].max()
    setup["pot_appetite"], setup["own_decider"] = _POT_APPETITE, _OWN_DECIDER


def _set_meetings(setup: Any, result: NDArray[np.int64], copies: NDArray[np.int64]) -> None:
    """The value won less the value lost when two cards meet, for each part that they can play."""
    beaten = copies @ (result > 0)
    strength = _ALL * beaten // max(1, beaten.max())
    fourth = strength**4 // _ALL**3
    sixteenth = fourth**4 // _ALL**3
    worth = _ANY_CARD + (_MIDDLING * strength + _HIGH * fourth + _TOP * sixteenth) // _ALL

    opening = (result > 0) * worth[:, None] - (result < 0) * worth
    deciding = opening + result * _DECIDER * (setup["face_down"] + 1)
    for table in (opening, deciding):
        average = copies @ table // copies.sum()
        table[0] = (_BLIND_WEIGHT * average - _BLIND_COST * strength) // _ALL
    meeting = setup["meeting"][:, : len(copies), : len(copies)]
    meeting[OPENING] = opening - np.diag(_TIE_COST * strength // _ALL)
    meeting[DECIDING] = deciding
    meeting[HIDDEN] = -_HIDDEN_RISK * worth // _ALL
