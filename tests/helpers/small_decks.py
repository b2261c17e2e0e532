"""Seeded settings that are small enough to solve."""

from contextlib import suppress

from war_engine.game.rules import RULE_OPTIONS, Rules
from war_engine.results.solution import Solving
from war_engine.settings import make_settings
from war_engine.strategies.built_in import BUILT_IN


def small_settings(chance):
    """Without end. Every rule, deal and kind of strategy that can be solved comes up."""
    strategies = [name for name in BUILT_IN if name != "counter"] + ["random"] * 12
    strategies += ["shuffler", "HL", "LLH", "war: H; random", "behind: random; HL"] * 2
    numbers = {"jokers": (0, 0, 1, 2), "face_down": (0, 1, 2, 3), "casualties": (0, 0, 1)}
    numbers |= {"wars_to_win": (None, None, 2), "round_limit": (3, 8, 1000, 1000, 1000)}
    deals = [{}] * 4 + [{"deal": "balanced"}, {"aces": 1}, {"cards": 2}, {"best_held": [None, 1]}]
    deals += [{"cards": [4, None], "cards_won": [1, 1], "wars_won": [0, 1]}, {"jokers_held": 1}]
    deals += [{"hands": ["A K", "rest"]}, {"hands": ["A 2 K", "K 3 A 2"]}]
    deals += [{"hands": ["A 2 2", "K A"], "shuffle_hands": True}]
    while True:
        ranks, suits = chance.choice([(2, 3), (3, 2), (3, 2), (4, 2), (5, 1), (6, 1), (2, 4)])
        rules = {"players": 2, "ranks": ranks, "suits": suits}
        for name in sorted(RULE_OPTIONS.keys() - rules.keys()):
            option = RULE_OPTIONS[name]
            unusual = [*option.labels] or [True, False]
            rules[name] = chance.choice(numbers.get(name) or [option.default] * 2 + unusual)
        with suppress(ValueError):
            seats, seed = chance.choices(strategies, k=2), chance.randrange(10**6)
            settings = make_settings(Rules(**rules), seats, seed, **chance.choice(deals))
            yield Solving(settings, 60_000)
