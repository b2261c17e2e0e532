"""The random stream. Links depend on every line here: see docs/links-and-files.md.

It has no state. Each draw is a hash (SplitMix64) of the game's key, the round and the purpose, so
it does not matter how, where or in what order the games and their rounds are played.
"""

from typing import Any

from war_engine.kernel.jit import compiled, inlined
from war_engine.kernel.machine import peek, plus, poke, shift_right, times, times_high

# What a draw is for. A player's purposes add their seat.
FOR_POT, FOR_COINS, FOR_HAND, FOR_SIDE_PILE = 0, 1, 8, 16

_GOLDEN = 0x9E3779B97F4A7C15 - 2**64
_MIX_1 = 0xBF58476D1CE4E5B9 - 2**64
_MIX_2 = 0x94D049BB133111EB - 2**64
# One 64-bit word settles at most this many arrangements, so their odds differ by under 2**-28.
_OUTCOMES_A_WORD = 2**36


@compiled
def word(key: int, index: int) -> int:
    """The 64 random bits at this index of the key's stream."""
    bits = plus(key, times(index + 1, _GOLDEN))
    bits = times(bits ^ shift_right(bits, 30), _MIX_1)
    bits = times(bits ^ shift_right(bits, 27), _MIX_2)
    return bits ^ shift_right(bits, 31)


@compiled
def slot(round_index: int, purpose: int) -> int:
    """Where in a stream the 256 words for this round and purpose begin."""
    return (round_index * 32 + purpose) << 8


@inlined
def coins(key: int, round_index: int) -> int:
    """One coin a round, from this round on, lowest bit first."""
    block, used = round_index >> 6, round_index & 63
    this, following = word(key, slot(block, FOR_COINS)), word(key, slot(block + 1, FOR_COINS))
    return shift_right(this, used) | (following << 1 << (63 - used))


@compiled
def shuffle(items: Any, start: int, stop: int, key: int, index: int) -> None:
    """Fisher-Yates on items[start:stop], reading each word as a fraction, digit by digit."""
    bits, outcomes = word(key, index), 1
    for left in range(stop - start, 1, -1):
        outcomes *= left
        if outcomes > _OUTCOMES_A_WORD:
            index += 1
            bits, outcomes = word(key, index), left
        last, picked = start + left - 1, start + times_high(bits, left)
        bits = times(bits, left)
        item = peek(items, picked)
        poke(items, picked, peek(items, last))
        poke(items, last, item)
