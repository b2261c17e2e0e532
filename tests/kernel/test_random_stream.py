"""Everything that is left to chance is uniform. Each check fails by luck under once in 10,000."""

from itertools import permutations
from math import comb, factorial, sqrt

import numpy as np
import pytest

from tests.helpers.kernel_tools import dealt
from tests.helpers.uniformity import Z, assert_fits, assert_uniform, deals
from war_engine.game.rules import Rules
from war_engine.kernel import entries, state
from war_engine.running.bridge.batches import play_batch
from war_engine.running.bridge.prepare import prepare
from war_engine.settings import make_settings


def assert_any_card_anywhere(orders):
    """For shuffles with too many outcomes to count: each card is equally often in each place."""
    size = len(orders[0])
    counts = [np.bincount(column, minlength=size) for column in np.transpose(orders)]
    assert_fits(counts, len(orders) / size, (size - 1) ** 2, (size - 1) / size)


def test_every_order_of_a_small_deck_is_equally_likely():
    assert_uniform(deals(make_settings(Rules(ranks=6, suits=1)), 15_000), factorial(6))


@pytest.mark.parametrize(("ranks", "suits"), [(13, 4), (16, 32)])
def test_any_card_is_dealt_anywhere(ranks, suits):
    assert_any_card_anywhere(deals(make_settings(Rules(ranks=ranks, suits=suits)), 8_000))


def test_aces_fall_as_the_hypergeometric_law_says():
    aces = play_batch(make_settings(Rules(round_limit=1)), 0, 200_000).records["aces"]
    odds = [comb(4, held) * comb(48, 26 - held) / comb(52, 26) for held in range(5)]
    assert_fits(np.bincount(aces), np.multiply(odds, len(aces)))


def test_balanced_deals_are_uniform():
    rows = deals(make_settings(Rules(ranks=4, suits=2), deal="balanced"), 12_000, field="piles")
    assert (np.sort(rows.reshape(-1, 4)) == [1, 2, 3, 4]).all()
    assert_uniform(rows, factorial(4) ** 2)


@pytest.mark.parametrize("aces", range(3))
def test_deals_with_given_aces_are_uniform(aces):
    rows = deals(make_settings(Rules(ranks=3, suits=2), aces=aces), 4_000, field="piles")
    possible = {row for row in permutations([1, 1, 2, 2, 3, 3]) if row[:3].count(3) == aces}
    assert set(map(tuple, rows)) == possible
    assert_uniform(rows, len(possible))


def test_shuffled_hands_are_uniform():
    settings = make_settings(hands=["2 3 4", "5 6 7"], shuffle_hands=True)
    assert_uniform(deals(settings, 2_000), factorial(3) ** 2)


def test_a_random_player_orders_a_small_pot_uniformly():
    settings = make_settings(Rules(face_down=1), hands=["5 2 A", "5 3 4"])
    assert_uniform(deals(settings, 15_000, rounds=1), factorial(6))


def test_a_random_player_orders_a_large_pot_uniformly():
    settings = make_settings(Rules(face_down=10), hands=["5 " * 11 + "A", "5 " * 12])
    assert_any_card_anywhere(deals(settings, 5_000, rounds=1))


def test_plain_pots_are_tossed_independently():
    settings = make_settings(hands=["A " * 140, "2 " * 140])
    tosses = deals(settings, 3_000, rounds=140, field="piles")[:, ::2] - 1
    assert_uniform(tosses.reshape(-1, 7), 2**7)
    for lag in (32, 64, 128):
        assert_uniform(np.stack([tosses[:, :12].ravel(), tosses[:, lag : lag + 12].ravel()], 1), 4)


@pytest.mark.parametrize("face_down", range(4))
def test_the_ready_made_shuffles_hold_every_order_once(face_down):
    setup, size = prepare(make_settings(Rules(face_down=face_down)))[0], 2 * face_down + 4
    tables = np.split(setup["ready_shuffles"].reshape(-1, 16), np.cumsum(setup["shuffle_outcomes"]))
    orders = np.arange(size, dtype=np.int8)[None]
    for table in tables[:-1]:
        orders = orders[:, table[:, :size]].reshape(-1, size)
    codes = np.sort(sum(orders[:, at].astype(np.int64) << 4 * at for at in range(size)))
    assert len(codes) == factorial(size)
    assert np.diff(codes).all()


def test_a_shuffler_shuffles_uniformly():
    settings = make_settings(None, ["shuffler", "as_laid"], hands=["3 4 5 6", "A"])
    assert_uniform(deals(settings, 2_000, rounds=1), factorial(4))


def test_a_side_pile_is_shuffled_uniformly():
    rules = Rules(winnings="side_pile_shuffled")
    settings = make_settings(rules, ["as_laid"] * 2, hands=["5 6", "2 3 A"])
    assert_uniform(deals(settings, 2_000, rounds=3), factorial(4))


def test_a_reshuffled_position_is_worth_what_shuffled_hands_are():
    hands, games = ["A A A 2 3 4 5 6", "K K Q Q 9 9 7 7 3 2"], 40_000
    settings = make_settings(None, ["mine_first", "random"], hands=hands)
    shuffled = make_settings(None, settings.strategies, 2, hands=hands, shuffle_hands=True)
    begin, position = entries.FROM_POSITION_RESHUFFLED, dealt(settings, 0)
    one = play_batch(settings, 0, games, begin=begin, position=position).records["winner"] == 0
    other = play_batch(shuffled, 0, games).records["winner"] == 0
    assert abs(one.mean() - other.mean()) < Z * sqrt((one.var() + other.var()) / games)


def test_strategies_meet_the_same_deals():
    one, other = (make_settings(None, [name, "random"]) for name in ("HHL", "shuffler"))
    assert np.array_equal(deals(one, 20), deals(other, 20))


@pytest.mark.parametrize(
    ("players", "strategy", "rules"),
    [
        (2, "random", {}),
        (2, "random", {"winnings": "side_pile_shuffled"}),
        (2, "HHL", {"face_down": 2, "short_war": "last_card_stays"}),
        (2, "shuffler", {"ranks": 6}),
        (2, "counter", {}),
        (3, "random", {"ranks": 6}),
        (4, "random", {"ranks": 6, "war_between": "everyone", "short_war": "fewer"}),
        (8, "random", {"ranks": 6, "face_down": 1}),
    ],
)
def test_equal_seats_win_equally(players, strategy, rules):
    settings = make_settings(Rules(players=players, **rules), [strategy] * players)
    winners = play_batch(settings, 0, 30_000).records["winner"]
    wins = np.bincount(winners[winners != state.NOBODY], minlength=players)
    assert_fits(wins, wins.mean())


def test_no_game_foretells_a_later_one():
    """Every interval assumes this. A stream that repeated would show at its period."""
    games, lags = 200_000, 150_000
    won = play_batch(make_settings(Rules()), 0, games).records["winner"] == 0
    spectrum = np.fft.rfft((won - won.mean()) / won.std(), 2 * games)
    sums = np.fft.irfft(np.abs(spectrum) ** 2)[1 : lags + 1]
    # Wider than Z because there are so many lags.
    assert np.abs(sums / np.sqrt(games - np.arange(1, lags + 1))).max() < 6.25
