"""Plays the most extreme settings allowed. test_bounds.py runs it on the checked build."""

import random

from tests.helpers.kernel_tools import EVERY_STRATEGY, any_settings, dealt, play_round
from war_engine.game.rules import MAX_CARDS, MAX_PLAYERS, ShortWar
from war_engine.kernel import entries, state
from war_engine.running.bridge.batches import play_batch
from war_engine.settings import make_settings


def extreme_hands(rng, players):
    """As lopsided or as even, and as tied or as varied, as set hands may be."""
    cards = rng.choice([MAX_CARDS, MAX_CARDS, MAX_CARDS - 1, 301, 33, players])
    sizes = [
        rng.choice([1, 1, min(2, cards // players), cards // players]) for _ in range(players - 1)
    ]
    sizes.insert(rng.randrange(players), cards - sum(sizes))
    pool = rng.choice(
        [[5], [5], [5] * 60 + [6], [2, 2, 2, 14], [2, 14, "joker"], [*range(100), "joker"]]
    )
    return [rng.choices(pool, k=size) for size in sizes]


def extreme_settings(rng):
    for short_war in ShortWar:
        for players in (2, 3, MAX_PLAYERS):
            for face_down in (0, 0, 1, 3, 6, 10):
                for _ in range(5):
                    fixed = {"short_war": short_war, "face_down": face_down}
                    usual = any_settings(rng, EVERY_STRATEGY, players, with_chance=True, **fixed)
                    hands, shuffled = extreme_hands(rng, players), rng.random() < 0.5
                    yield usual
                    yield make_settings(
                        usual.rules, usual.strategies, hands=hands, shuffle_hands=shuffled
                    )


def play_every_way(settings):
    play_batch(settings, 0, 4)
    games = dealt(settings, 0)
    for _ in range(min(6, settings.rules.round_limit)):
        if games[0]["ending"] == state.PLAYING:
            play_batch(settings, 0, 1, begin=entries.FROM_POSITION_RESHUFFLED, position=games)
            games["shuffle_first"] = True
            play_round(games, settings)


if __name__ == "__main__":
    for settings in extreme_settings(random.Random(1)):
        try:
            play_every_way(settings)
        except IndexError as error:
            error.add_note(str(settings.to_dict()))
            raise
