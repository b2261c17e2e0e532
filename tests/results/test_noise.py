"""Like seats are pooled, and every interval and verdict is wrong no more often than it says."""

import random
from itertools import combinations

import numpy as np
import pytest

from war_engine import Rules, replay, simulate
from war_engine.questions.house_rules.tables import real_gaps
from war_engine.results.estimates import Histogram
from war_engine.results.like_seats import like_seats
from war_engine.results.pooled import Pooled
from war_engine.results.scenarios import Scenario
from war_engine.settings import make_settings
from war_engine.strategies.built_in import BUILT_IN

FIXED_ORDERS = [name for name, each in BUILT_IN.items() if each.is_predictable]


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("strategy", [*FIXED_ORDERS, "HHL", "war: as_laid; H", "behind: L; H"])
def test_seats_are_alike_just_when_swapping_two_hands_swaps_the_game(strategy, players):
    rules, draw = Rules(players=players, face_down=1, round_limit=200), random.Random(1)

    def ending(hands, seats):
        game = replay(rules, [strategy] * players, hands=[hands[seat] for seat in seats])
        return game.rounds, game.winner and seats[game.winner - 1]

    def is_mirrored():
        hands = [[draw.randint(2, 7) for _ in range(6)] for _ in range(players)]
        seats = [*range(players)]
        return ending(hands, seats) == ending(hands, [1, 0, *seats[2:]])

    settings = make_settings(Rules(players=players, ranks=12), [strategy] * players)
    assert (len(like_seats(settings)) == 1) == all(is_mirrored() for _ in range(12))


@pytest.mark.parametrize(
    ("players", "strategies", "deal", "groups"),
    [
        (3, None, {}, [(0,), (1, 2)]),  # 18, 17 and 17 cards
        (4, ["Mia = random", "H", "random", "H"], {}, [(0, 2), (1, 3)]),
        (4, ["random", "random", "random", "seat_order"], {}, [(0,), (1,), (2,), (3,)]),
        (2, None, {"aces": 2}, [(0, 1)]),
        (2, None, {"aces": 3}, [(0,), (1,)]),
        (4, None, {"aces": 1}, [(0,), (1, 2, 3)]),
        (3, None, {"cards": [20, 12, 20]}, [(0, 2), (1,)]),
        (2, None, {"hands": ["A 2", "2 A"]}, [(0,), (1,)]),
        (2, None, {"hands": ["A 2", "2 A"], "shuffle_hands": True}, [(0, 1)]),
        (3, None, {"hands": ["A A", "rest", "rest"]}, [(0,), (1, 2)]),
    ],
)
def test_like_seats_have_the_same_strategy_and_hand(players, strategies, deal, groups):
    assert [*like_seats(make_settings(Rules(players=players), strategies, **deal))] == groups


@pytest.mark.parametrize("players", [2, 4])
def test_pooling_counts_each_seats_own_aces(players):
    rules = Rules(players=players, ranks=4, short_war="draw")
    hands, wins = np.zeros((2, 5), int)
    for number in range(60):
        game = replay(rules, game=number)
        for seat, hand in enumerate(game.hands, start=1):
            aces = sum(card.rank == 14 for card in hand)
            hands[aces] += 1
            wins[aces] += game.winner == seat
    table = Pooled.of(simulate(rules, games=60)).by_aces()
    assert table["games"].tolist() == hands[hands > 0].tolist()
    assert table["rate"].tolist() == pytest.approx(wins[hands > 0] / hands[hands > 0])


@pytest.mark.parametrize("players", [2, 4])
def test_pooled_intervals_cover_the_truth(players):
    rules = Rules(players=players, ranks=4, face_down=1, short_war="draw")
    truth = Pooled.of(simulate(rules, games=200_000, seed=0))
    rates, covered = truth.by_aces()["rate"], []
    for seed in range(1, 151):
        pooled = Pooled.of(simulate(rules, games=200, seed=seed))
        table, rate = pooled.by_aces().set_index("aces")[:3], pooled.win_rate(1)
        covered += [*(table["low"].le(rates[:3]) & table["high"].ge(rates[:3]))]
        covered += [rate.low <= truth.win_rate(1).value <= rate.high]
    assert 0.925 < np.mean(covered) < 0.99


@pytest.mark.parametrize("measure", ["rounds", "wars"])
@pytest.mark.parametrize("games", [5, 10, 30, 100])
def test_a_means_interval_covers_it_19_times_in_20(games, measure):
    lengths = simulate(games=20_000).per_game()[measure].to_numpy(int)
    samples = np.random.default_rng(1).choice(lengths, (2000, games))
    means = [Histogram.of(sample).mean for sample in samples]
    assert 0.935 < np.mean([low <= lengths.mean() <= high for _, low, high in means]) < 0.995


def test_a_change_of_seed_is_seldom_called_more_than_noise():
    runs = [simulate(Rules(ranks=6), ["H", "random"], 1000, seed) for seed in range(100)]
    alarms = [any(real_gaps([*map(Scenario, pair)])) for pair in combinations(runs, 2)]
    assert np.mean(alarms) < 0.015
