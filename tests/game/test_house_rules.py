"""The family rules, and the deals `cards=n` and `every`, against figures from independent code."""

import random
from itertools import permutations

import numpy as np
import pytest

from tests.helpers.kernel_tools import EVERY_STRATEGY, any_settings
from war_engine import PRESETS, Rules, replay, simulate
from war_engine.results.estimates import wilson
from war_engine.results.result import Result
from war_engine.results.tally import Simulation
from war_engine.running.bridge.batches import play_batch
from war_engine.settings import make_settings
from war_engine.single_game.replays import replay_game


def assert_close(ours, theirs, their_error):
    assert abs(ours.value - theirs) < 3.5 * np.hypot(their_error, ours.margin / 1.96)


@pytest.mark.parametrize(
    ("rules", "rounds", "error"),
    [
        (PRESETS["honorable"].rules, 131.0, 0.2),
        (Rules(war_size="pips"), 75.4, 0.4),
        (Rules(war_card="two"), 69.3, 0.4),
    ],
)
def test_mean_rounds(rules, rounds, error):
    assert_close(simulate(rules, games=40_000).mean(), rounds, error)


def test_one_pass_always_takes_26_rounds():
    result = simulate(PRESETS["one_pass"].rules, games=40_000)
    assert result.distribution()["rounds"].tolist() == [26]
    assert_close(wilson(result.draws, result.games), 0.081, 0.001)


@pytest.mark.parametrize(
    ("cards", "aces", "rate", "rounds"), [(14, 2, 0.384, 229), (20, 3, 0.593, 246)]
)
def test_a_game_in_progress(cards, aces, rate, rounds):
    result = simulate(cards=cards, aces=aces)
    assert_close(result.win_rate(), rate, 0.0005)
    assert_close(result.mean(), rounds, 0.5)
    game = replay(Rules(players=4), cards=cards, aces=aces)
    assert [len(hand) for hand in game.hands] == [
        cards,
        *(len(range(k, 52 - cards, 3)) for k in range(3)),
    ]
    assert [card.rank for card in game.hands[0]].count(14) == aces


def test_held_table_and_gone_always_add_up_to_the_deck():
    rng, left = random.Random(1), 0
    for _ in range(200):
        players = rng.choice([2, 2, 3, 8])
        settings = any_settings(rng, EVERY_STRATEGY, players, with_chance=True, round_limit=60)
        gone = []
        for round in replay_game(settings, 0):
            gone += [laid.card for laid in round.removed.cards] if round.removed else []
            after = round.after
            held = [card for pile in after.hands + after.side_piles for card in pile]
            on_table = [laid.card for laid in after.pot]
            assert sorted(held + on_table + gone) == sorted(settings.deck.cards), settings
            assert after.gone == len(gone)
            if round.took:
                assert sorted(round.took.cards) == sorted(laid.card for laid in round.to_take)
        left += len(gone)
    assert left > 200


@pytest.mark.parametrize(
    "rules", [Rules(ranks=2, suits=2, jokers=1), Rules(ranks=3, suits=2, players=3, low_wins=True)]
)
def test_every_deal_appears_exactly_once_alone_and_in_any_chunk(rules):
    settings = make_settings(rules, ["as_laid"] * rules.players, deal="every")
    games = [replay_game(settings, number) for number in range(settings.deck.deals)]
    rows = [[card for hand in game.hands for card in hand] for game in games]
    assert all(sorted(row) == sorted(settings.deck.cards) for row in rows)
    expected = sorted(set(permutations(card.rank for card in settings.deck.cards)))
    assert [tuple(card.rank for card in row) for row in rows] == expected
    for first in (0, 7):
        records = play_batch(settings, first, len(games) - first).records
        assert records["plays"].tolist() == [game.plays for game in games[first:]]
    with pytest.raises(ValueError, match=f"no game {len(games)}"):
        replay_game(settings, len(games))


def every_deal(rules, strategy):
    settings = make_settings(rules, [strategy] * 2, deal="every")
    return Result(settings, Simulation(settings).play(0, settings.deck.deals, None))


@pytest.mark.parametrize(("ranks", "endless"), [(5, 30), (6, 0), (7, 2304)])
def test_endless_deals_of_one_suit(ranks, endless):
    assert every_deal(Rules(ranks=ranks, suits=1, face_down=0), "mine_first").endless == endless


def test_every_bataille_of_twelve_cards():
    result = every_deal(Rules(ranks=3, face_down=0), "last_pair_first")
    assert (result.games, result.endless) == (34_650, 720)
    assert result.records()["longest"]["rounds"] == 37


def test_impossible_deals_are_refused_with_their_cause():
    with pytest.raises(ValueError, match=r"over 10\^49 distinct deals"):
        simulate(deal="every")
    with pytest.raises(ValueError, match="leaves one card of the deck's 52"):
        simulate(Rules(players=3), cards=51)
    with pytest.raises(ValueError, match="three aces to deal, and the other piles have no room"):
        simulate(cards=50, aces=1)
