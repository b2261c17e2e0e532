"""Checks of chance. Each fails by luck under once in 10,000."""

from collections import Counter
from math import sqrt

import numpy as np

from tests.helpers.kernel_tools import dealt, pile
from war_engine.kernel import entries
from war_engine.running.bridge.batches import stream_key
from war_engine.running.bridge.prepare import prepare

Z = 4.0


def assert_fits(counts, expected, freedom=None, scale=1.0):
    """Pearson's test, by the Wilson-Hilferty approximation."""
    counts, expected = np.broadcast_arrays(np.ravel(counts), np.ravel(expected))
    freedom = freedom or len(counts) - 1
    statistic = scale * ((counts - expected) ** 2 / expected).sum()
    variance = 2 / (9 * freedom)
    assert ((statistic / freedom) ** (1 / 3) - 1 + variance) / sqrt(variance) < Z


def assert_uniform(samples, outcomes):
    counts = Counter(map(tuple, samples))
    assert len(counts) == outcomes
    assert_fits(list(counts.values()), len(samples) / outcomes)


def deals(settings, count, rounds=0, field="identities"):
    """Each game's piles end to end, after some rounds."""
    games, setups, key = dealt(settings, 0), prepare(settings), stream_key(settings.seed)
    no_notes, seats, rows = np.zeros((0, 3), np.int16), range(settings.rules.players), []
    for number in range(count):
        entries.deal_game(games, setups, key, number)
        entries.trace_rounds(games, setups, rounds, no_notes)
        rows.append(np.concatenate([pile(games, seat, field) for seat in seats]))
    return np.array(rows)
