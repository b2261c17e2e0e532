"""Counts of cards, aces and jokers for each player."""

import io
import json
import shlex
from itertools import accumulate, pairwise, permutations, product
from urllib.parse import parse_qs

import numpy as np
import pytest

from tests.helpers.uniformity import assert_uniform, deals
from war_engine import Rules, compare, replay, search, simulate, vary
from war_engine.answers.settings_words import deal_sentence
from war_engine.cli import main
from war_engine.game.cards import ACE, JOKER
from war_engine.links.flat_settings import command, from_settings, to_settings
from war_engine.links.pins import Pin, read_pin, write_pin
from war_engine.links.query import read_settings, write_link
from war_engine.settings import make_settings
from war_engine.single_game.game_files import read_game, write_json
from war_engine.single_game.replays import replay_game

THREE = Rules(players=3, jokers=2)
TABLE = {"cards": [10, 30, 14], "aces": [1, 2, 1], "jokers_held": [2, None, None]}
SMALL = Rules(players=3, ranks=2, suits=2, jokers=2)


def fitting(row, sizes, aces, jokers):
    hands = [row[start:stop] for start, stop in pairwise([0, *accumulate(sizes)])]
    return all(
        count in (None, hand.count(rank))
        for rank, counts in ((ACE, aces), (JOKER, jokers))
        for hand, count in zip(hands, counts, strict=True)
    )


@pytest.mark.parametrize(
    ("sizes", "aces", "jokers"),
    [
        # An ace in seat 3 takes a place from the jokers, and one in seat 2 does not.
        ([2, 2, 2], [0, None, None], [None, 0, None]),
        ([2, 1, 3], [1, None, None], [None, 0, None]),
        ([3, 2, 1], [1, 1, 0], [None, None, None]),
        ([1, 3, 2], [None, None, None], [None, 1, None]),
        ([2, 2, 2], [1, 0, 1], [1, 1, 0]),
    ],
)
def test_every_order_that_fits_is_equally_likely_suits_and_all(sizes, aces, jokers):
    settings = make_settings(SMALL, cards=sizes, aces=aces, jokers_held=jokers)
    cards = settings.deck.cards
    possible = {
        row for row in permutations(cards) if fitting([c.rank for c in row], sizes, aces, jokers)
    }
    same = np.array([cards.index(card) for card in cards])  # Jokers cannot be told apart.
    rows = same[deals(settings, 6000)]
    assert {tuple(cards[at] for at in row) for row in rows} == possible
    assert_uniform(rows, len(possible))
    powers = np.array([settings.deck.powers[card.rank] for card in cards])
    assert np.array_equal(deals(settings, 50, field="piles"), powers[rows[:50]])


def test_a_table_is_refused_only_if_no_order_fits():
    orders, sizes = {*permutations([13, 13, ACE, ACE, JOKER, JOKER])}, [1, 3, 2]
    for aces, jokers in product(product([None, 0, 1, 2], repeat=3), repeat=2):
        try:
            is_dealt = bool(make_settings(SMALL, cards=sizes, aces=aces, jokers_held=jokers))
        except ValueError:
            is_dealt = False
        assert is_dealt == any(fitting(row, sizes, aces, jokers) for row in orders), (aces, jokers)


@pytest.mark.parametrize(
    ("jokers", "wins", "rounds"),
    [([2, 0, 0], [59.4, 29.5, 11.1], 283), ([0, 1, 1], [9.4, 53.9, 36.7], 289)],
)
def test_the_figures_of_independent_code(jokers, wins, rounds):
    result = simulate(THREE, **TABLE | {"jokers_held": jokers})
    # Three standard errors of a difference between two runs of 100,000, and the rounding.
    assert [count / 1000 for count in result.wins] == pytest.approx(wins, abs=0.72)
    assert result.mean().value == pytest.approx(rounds, abs=3.7)


def test_unknown_piles_share_the_rest_and_the_best_cards_follow_the_rules():
    settings = make_settings(Rules(players=4), cards=[None, 11, None, None])
    assert settings.deck.hand_sizes == (14, 11, 14, 13)
    for rules, best in ((Rules(low_wins=True), "2"), (Rules(ace_high=False), "K")):
        hands = replay(rules, best_held=[1, None], game=5).hand_texts
        assert [hand.count(best) for hand in hands] == [1, 3]


@pytest.mark.parametrize(
    ("counts", "message"),
    [
        ({"aces": [2, 2, 1]}, "That is five aces, and the deck has four."),
        ({"aces": [1, 1, 1]}, "That is three aces, and the deck has four."),
        ({"jokers_held": 3}, "That is three jokers, and the deck has two."),
        ({"cards": [10, 30, 15]}, "That is 55 cards, and the deck has 54."),
        ({"cards": 53}, "That leaves one card of the deck's 54 for the other players"),
        ({"cards": 2, "aces": 2, "jokers_held": 1}, "cannot hold two aces and one joker in two"),
        ({"cards": [50, 1, None], "aces": [0, None, 0]}, "four aces and two jokers to deal"),
        ({"aces": [1, 3]}, "There are three players, and aces are given for 2."),
        ({"aces": [1]}, "a value for each of 2 to 8 players"),
        ({"aces": [1, [2], 1]}, "aces must be a whole number"),
        ({"cards": [-1, 30, None]}, "cards must be a whole number from 0"),
        ({"aces": 1, "best_held": 1}, "only one of them"),
    ],
)
def test_an_impossible_table_is_refused_in_a_familys_words(counts, message):
    with pytest.raises(ValueError, match=message):
        make_settings(THREE, **counts)


def test_it_travels_in_links_pins_commands_and_files(capsys):
    settings = make_settings(THREE, names=["Mia"], **TABLE)
    link = "players=3&jokers=2&aces=1,2,1&cards=10,30,14&jokers_held=2,,&names=Mia&seed=1"
    flat, problems = read_settings(parse_qs(link))
    assert (to_settings(flat), problems) == (settings, [])
    assert flat == from_settings(settings, "standard")
    assert write_link(flat) == {key: text for key, (text,) in parse_qs(link).items()}
    assert read_pin(write_pin(Pin(flat))).flat == flat
    assert main(shlex.split(command("simulate", flat | {"games": 50}, "--json"))[1:]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed == simulate(THREE, settings.strategies, 50, **TABLE).to_dict()
    write_json(replay_game(settings, 0), file := io.StringIO())
    assert read_game(file.getvalue()).settings == settings
    assert deal_sentence(settings).startswith(
        "Mia is dealt 10 cards, including exactly 1 ace and 2 jokers. Player 2 is dealt 30 cards"
    )


def test_every_function_takes_it():
    rules, table = Rules(jokers=2), {"cards": [None, 20], "jokers_held": np.array([0, 2])}
    wanted = make_settings(rules, **table).deal
    assert compare(rules, ["HL", "LH"], games=5, **table).against.job.pairings[0].deal == wanted
    assert vary("face_down", rules, games=5, **table).cells[0].settings.deal == wanted
    assert "jokers_held" in json.dumps(
        search(rules, length=1, budget=20_000, games=5, **table).to_dict()
    )
    grid = vary({"aces": [[1, 3], [None, 1]]}, games=5)
    assert grid.table()["aces"].tolist() == ["1,3", ",1"]
    assert grid.plot()
