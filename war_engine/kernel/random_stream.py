"""The random stream. Links depend on every line here: see docs/links-and-files.md.

It has no state. Each draw is a hash (SplitMix64) of the game's key, the round and the purpose, so
it does not matter how, where or in what order the games and their rounds are played.
"""

from typing import Any

from war_engine.kernel.intrinsics import peek, plus, poke, shift_right, times, times_high
from war_engine.kernel.jit import compiled, inlined

# What a draw is for. A player's purposes add their seat.
FOR_POT, FOR_COINS, FOR_WAR, FOR_HAND, FOR_SIDE_PILE = 0, 1, 2, 8, 16
TOSSED_AHEAD = 320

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
