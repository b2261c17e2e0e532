"""Replayed games for tests to look at."""

import random

from tests.helpers.kernel_tools import EVERY_STRATEGY, any_settings
from war_engine.settings import make_settings
from war_engine.single_game.replays import replay_game

NO_SHUFFLE = make_settings(strategies=["reverse_laid"] * 2)


def generated_games(count, seed):
    rng = random.Random(seed)
    for _ in range(count):
        players = rng.choice([2, 2, 2, 3, 4, 8])
        settings = any_settings(rng, EVERY_STRATEGY, players, with_chance=True)
        yield replay_game(settings, rng.randrange(6))


def first_endless():
    return next(game for n in range(200) if (game := replay_game(NO_SHUFFLE, n)).period)
