"""The random stream. Links depend on every line here: see docs/links-and-files.md.

It has no state. Each draw is a hash (SplitMix64) of the game's key, the round and the purpose, so
it does not matter how, where or in what order the games and their rounds are played.
"""

from typing import Any

import numpy as np

from war_engine.kernel.bounds import LANES
from war_engine.kernel.intrinsics import (
    load,
    peek,
    permute,
    plus,
    poke,
    shift_right,
    store,
    times,
    times_high,
)
from war_engine.kernel.jit import compiled, inlined

# What a draw is for. A player's purposes add their seat.
FOR_POT, FOR_COINS, FOR_WAR, FOR_HAND, FOR_SIDE_PILE = 0, 1, 2, 8, 16
TOSSED_AHEAD = 320

_GOLDEN = 0x9E3779B97F4A7C15 - 2**64
_MIX_1 = 0xBF58476D1CE4E5B9 - 2**64
_MIX_2 = 0x94D049BB133111EB - 2**64
# One 64-bit word settles at most this many arrangements, so their odds differ by under 2**-28.
_OUTCOMES_A_WORD = 2**36
# For any two lanes, the order in which they have changed places.
_ONE, _OTHER, _LANE = np.indices((LANES,) * 3, np.int8)
_SWAPS = np.select([_LANE == _ONE, _LANE == _OTHER], [_OTHER, _ONE], _LANE).ravel()

_Reading = tuple[
    int, int, int
]  # a word's index, its unread bits, and the outcomes that it has settled


@compiled
def word(key: int, index: int) -> int:
    """The 64 random bits at this index of the key's stream."""
    bits = plus(key, times(index + 1, _GOLDEN))
    bits = times(bits ^ shift_right(bits, 30), _MIX_1)
    bits = times(bits ^ shift_right(bits, 27), _MIX_2)
    return bits ^ shift_right(bits, 31)


@compiled
def slot(occasion: int, purpose: int) -> int:
    """Where in a stream the 256 words begin for this purpose in this round (or this war)."""
    return (occasion * 32 + purpose) << 8


@compiled
def coin(key: int, round_index: int) -> bool:
    """One word holds the coins of 64 rounds, lowest bit first."""
    return word(key, slot(round_index >> 6, FOR_COINS)) >> (round_index & 63) & 1 == 1


@inlined
def toss_ahead(words: Any, key: int, round_index: int) -> int:
    """Fill the words with the coins of the coming rounds. Returns the round of the first coin."""
    for at in range(TOSSED_AHEAD // 64 + 1):
        poke(words, at, word(key, slot((round_index >> 6) + at, FOR_COINS)))
    return round_index & -64


@inlined
def _pick(key: int, reading: _Reading, left: int) -> tuple[int, _Reading]:
    """A number below `left`. Each word is read as a fraction, digit by digit."""
    index, bits, outcomes = reading
    outcomes *= left
    if outcomes > _OUTCOMES_A_WORD:
        index += 1
        bits, outcomes = word(key, index), left
    return times_high(bits, left), (index, times(bits, left), outcomes)


@inlined
def _settle_down_to(
    items: Any, start: int, stop: int, key: int, index: int, unsettled: int
) -> _Reading:
    reading = index, word(key, index), 1
    for left in range(stop - start, unsettled, -1):
        picked, reading = _pick(key, reading, left)
        item = peek(items, start + picked)
        poke(items, start + picked, peek(items, start + left - 1))
        poke(items, start + left - 1, item)
    return reading


@compiled
def shuffle(items: Any, start: int, stop: int, key: int, index: int) -> None:
    """Fisher-Yates on items[start:stop], from the last item down."""
    _settle_down_to(items, start, stop, key, index, 1)


@compiled
def shuffle_cards(cards: Any, start: int, stop: int, key: int, index: int) -> None:
    """The same for bytes. The first sixteen change places in a register, which is quicker."""
    reading = _settle_down_to(cards, start, stop, key, index, LANES)
    first = load(cards, start)
    for left in range(min(stop - start, LANES), 1, -1):
        picked, reading = _pick(key, reading, left)
        first = permute(first, load(_SWAPS, ((left - 1) * LANES + picked) * LANES))
    store(cards, start, first)
