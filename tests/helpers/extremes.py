"""Plays the most extreme settings allowed. test_bounds.py runs it on the checked build."""

import random
from itertools import chain, islice

from tests.helpers.kernel_tools import EVERY_STRATEGY, any_settings, dealt, play_round
from tests.helpers.small_decks import small_settings
from war_engine import solve
from war_engine.game.rules import MAX_CARDS, MAX_PLAYERS, Rules, ShortWar, Winnings
from war_engine.kernel import entries, state
from war_engine.running.bridge.batches import play_batch
from war_engine.running.runner import Resources, last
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


def games_under_way():
    """The largest deck, with nearly all of it boxed, won or in one pile."""
    for winnings in Winnings:
        removal = {"ties": "discarded"} if winnings == Winnings.UNDER else {"casualties": 3}
        rules = Rules(players=8, ranks=63, suits=8, jokers=8, winnings=winnings, **removal)
        out = [0] * 6 * (winnings != Winnings.KEPT) or [1] * 6
        for cards, boxed in (20, 480), (499, 1):
            piles = [*out, cards, None]
            counts = {"cards_won": [0] * 6 + [cards - 1, 0], "aces": [None] * 6 + [8, None]}
            yield make_settings(rules, cards=piles, cards_out=boxed, **counts)


def play_every_way(settings):
    play_batch(settings, 0, 4)
    games = dealt(settings, 0)
    for _ in range(min(6, settings.rules.round_limit)):
        if games[0]["ending"] == state.PLAYING:
            play_batch(settings, 0, 1, begin=entries.FROM_POSITION_RESHUFFLED, position=games)
            games["shuffle_first"] = True
            play_round(games, settings)


def solve_every_way():
    for job in islice(small_settings(random.Random(1)), 60):
        last(job.snapshots(Resources()))
    solve(None, ["H", "L"], hands=["5 " * 300 + "6", "5 " * 211])


if __name__ == "__main__":
    solve_every_way()
    for settings in chain(games_under_way(), extreme_settings(random.Random(1))):
        try:
            play_every_way(settings)
        except IndexError as error:
            error.add_note(str(settings.to_dict()))
            raise
