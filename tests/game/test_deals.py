from collections import Counter
from math import comb

import numpy as np
import pytest

from war_engine import Rules, simulate
from war_engine.game.cards import ACE, JOKER, Card
from war_engine.game.deals import Deal, build_deck, full_deck, read_hands
from war_engine.results.estimates import wilson
from war_engine.settings import make_settings


def deal_once(deck, seed=0):
    cards = list(deck.cards)
    random = np.random.default_rng(seed)
    for start, stop in deck.shuffles:
        cards[start:stop] = [cards[at] for at in random.permutation(range(start, stop))]
    dealt = iter(cards)
    return [[next(dealt) for _ in range(size)] for size in deck.hand_sizes]


def test_decks():
    assert Counter(card.rank for card in full_deck(Rules(ranks=9))) == dict.fromkeys(
        range(6, 15), 4
    )
    assert [card.rank for card in full_deck(Rules(ranks=20, suits=1))] == list(range(1, 21))
    assert len(set(full_deck(Rules()))) == 52
    assert build_deck(Rules(players=5, jokers=1), Deal()).hand_sizes == (11, 11, 11, 10, 10)


def test_a_low_ace_is_weakest_and_a_joker_strongest():
    deck = build_deck(Rules(ace_high=False, jokers=2), Deal())
    assert list(deck.powers) == [ACE, *range(2, 14), JOKER]
    assert build_deck(Rules(ranks=30), Deal()).ace == 30


@pytest.mark.parametrize("players", [2, 4, 8])
def test_a_balanced_deal_gives_everyone_the_same_ranks(players):
    deck = build_deck(Rules(players=players, suits=8, jokers=8), Deal("balanced"))
    hands = [[card.rank for card in hand] for hand in deal_once(deck)]
    assert all(sorted(hand) == sorted(hands[0]) for hand in hands)
    assert hands[0] != hands[1]


@pytest.mark.parametrize("players", [2, 3, 8])
@pytest.mark.parametrize("aces", range(5))
def test_player_one_gets_exactly_the_aces_asked_for(players, aces):
    rules = Rules(players=players)
    for seed in range(10):
        hands = deal_once(build_deck(rules, Deal(aces=aces)), seed)
        assert sum(card.rank == ACE for card in hands[0]) == aces
        assert sorted(card for hand in hands for card in hand) == sorted(full_deck(rules))


def test_given_aces_leave_the_other_cards_uniform():
    result = simulate(Rules(round_limit=1), games=20_000, aces=1)
    kings = result.tally.by_copies[result.settings.deck.powers[13]].sum(axis=1)
    for held, games in enumerate(kings):
        seen = wilson(games, result.games, z=4)
        assert seen.low < comb(4, held) * comb(44, 25 - held) / comb(48, 25) < seen.high


def test_rest_shares_out_what_nobody_holds():
    settings = make_settings(Rules(players=3), hands=["A AS K", "rest", "REST"])
    first, second, third = deal_once(settings.deck)
    assert first == [Card(ACE), Card(ACE, "S"), Card(13)]
    assert (len(second), len(third)) == (25, 24)
    assert Card(ACE, "S") not in second + third
    assert Counter(card.rank for card in first + second + third) == dict.fromkeys(range(2, 15), 4)


def test_written_hands_keep_their_order_unless_shuffled():
    hands = ["2 3 4 5 6 7 8 9", "A K"]
    kept, shuffled = (
        deal_once(make_settings(hands=hands, shuffle_hands=shuffle).deck)[0]
        for shuffle in (False, True)
    )
    assert [card.rank for card in kept] == list(range(2, 10))
    assert sorted(shuffled) == kept != shuffled


def test_hands_may_be_lists():
    hands = read_hands([[14, "K", (10, "D"), Card(JOKER)], np.array([2, 3])])
    assert Deal(hands=hands).hand_texts() == ["A K 10D joker", "2 3"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"aces": 5}, "five aces, and the deck has four"),
        ({"rules": Rules(ranks=2, players=8), "aces": 2}, "cannot hold two aces in one card"),
        ({"aces": 1, "deal": "balanced"}, "only one of them"),
        ({"shuffle_hands": True}, "needs hands"),
        ({"rules": Rules(players=3), "deal": "balanced"}, "4 suits equally among 3"),
        ({"hands": "A K"}, "must be a list"),
        ({"hands": {"A": "2", "K": "3"}}, "must be a list"),
        ({"hands": [{2, 3}, "A"]}, "text or a list"),
        ({"hands": [b"23", "A"]}, "text or a list"),
        ({"hands": ["A"]}, "2 to 8 hands"),
        ({"hands": ["A", "K", "Q"]}, "3 hands but 2 players"),
        ({"hands": ["rest", "rest"]}, "every hand is 'rest'"),
        ({"hands": ["A A A A A", "rest"]}, "4 of rank A, but the hands hold 5"),
        ({"hands": ["AS AS", "rest"]}, "AS more often"),
        ({"rules": Rules(ranks=2, suits=1), "hands": ["A K", "rest"]}, "only 0 are left"),
    ],
)
def test_impossible_deals_are_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        make_settings(**arguments)
