"""Recipes as text. tests/kernel/test_games.py plays generated ones against the oracle."""

import random
import re
from collections import Counter

import numpy as np
import pytest

from tests.helpers.kernel_tools import EVERY_STRATEGY, any_recipe, any_settings
from war_engine import PRESETS, Rules, replay, simulate
from war_engine.running.bridge.batches import play_batch
from war_engine.single_game.replays import replay_game
from war_engine.strategies.built_in import BUILT_IN
from war_engine.strategies.reading import read_strategy
from war_engine.strategies.recipes import NAMED_ORDERS, clauses_of, recipe


def test_any_recipe_reads_back_as_itself_whatever_its_case_and_spacing():
    rng = random.Random(1)
    for _ in range(500):
        text = any_recipe(rng, EVERY_STRATEGY)
        strategy = read_strategy(text)
        assert strategy.text == text
        assert recipe(clauses_of(strategy)) == strategy
        cramped = re.sub(" ?([:;<>]) ?", r"\1", text)
        for typed in (text.upper(), text.lower(), cramped, text.replace(" ", "  ")):
            assert read_strategy(typed) == strategy


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("else: high first", "high_first"),
        ("war: high, low\nelse: L;", "war: HL; L"),
        ("hasA and has10 and has king: restartHL; L", "has A and has 10 and has K: restart HL; L"),
        ("H;L", "HL"),
        ("Ana=war:H;L", "Ana = war: H; L"),
        ("=1+1 = hhl", "=1+1 = HHL"),
        ("a;b: c, <d> = counter", "a;b: c, <d> = counter"),
    ],
)
def test_other_spellings(typed, text):
    assert read_strategy(typed).text == text
    assert read_strategy(text) == read_strategy(typed)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("war: H; behnd: L; H", ["row 2", "'behnd' cannot", "war, plain, ahead"]),
        ("war or behind: H; L", ["row 1", "'or' cannot", "'and'"]),
        ("Ana = cards >= 5: H; L", ["row 1", "'>=' cannot", "< or >"]),
        ("pot > 2.5: H; L", ["'2.5' cannot", "0 to 512"]),
        ("has X: H; L", ["'x' cannot", "a rank"]),
        ("war and: H; L", ["missing as a condition"]),
        ("war: counter; L", ["'counter' cannot", "a template"]),
        ("war: low frist; L", ["such as low_first"]),
        ("hihg first", ["unknown strategy 'hihg first': try high_first", "HHL"]),
        ("war H; L", ["row 1", "a colon"]),
        ("restart random", ["'random' cannot", "a template"]),
        ("war: H", ["row 1", "is the last"]),
        ("random; war: H; L", ["row 1", "could never be used"]),
        ("war: H; " * 8 + "L", ["1 to 8 rows, not 9"]),
        ("war and " * 60 + "war: H; L", ["at most 60 conditions"]),
        ("x" * 25 + " = H", ["25 characters", "24"]),
        ("python:os.system", ["'os.system'", "not loaded"]),
    ],
)
def test_a_bad_recipe_names_its_clause_the_word_and_what_is_allowed(typed, words):
    with pytest.raises(ValueError) as raised:
        read_strategy(typed)
    assert [word for word in words if word not in str(raised.value)] == []


@pytest.mark.parametrize("order", [*NAMED_ORDERS, "HHL"])
def test_a_recipe_of_one_order_plays_the_games_of_that_order(order):
    def games(strategy):
        return simulate(Rules(round_limit=2000), [strategy, "random"], 200).per_game()

    for same in (f"else: {order}", f"Ana = {order}", f"war: {order}; behind: {order}; {order}"):
        assert games(same).equals(games(order))


@pytest.mark.parametrize(
    ("text", "preset", "rate", "error"),
    [
        ("behind: H; L", "standard", 0.581, 0.004),
        ("war: H; L", "standard", 0.612, 0.004),
        ("restart HLL", "two_down", 0.442, 0.005),
    ],
)
def test_win_rates_agree_with_independent_code(text, preset, rate, error):
    ours = simulate(PRESETS[preset].rules, [text, "random"], 20_000).win_rate(1)
    assert abs(ours.value - rate) < 3.5 * np.hypot(error, ours.margin / 1.96)


def test_the_uses_of_each_clause_are_those_of_the_replay():
    rng = random.Random(2)
    for _ in range(60):
        settings = any_settings(rng, EVERY_STRATEGY, rng.choice([2, 2, 3]), round_limit=600)
        expected = Counter(
            (round.took.player - 1, round.took.clause)
            for number in range(2)
            for round in replay_game(settings, number)
            if round.took and settings.strategies[round.took.player - 1].clauses
        )
        uses = play_batch(settings, 0, 2).clause_uses
        assert {key: count for key, count in np.ndenumerate(uses) if count} == expected, settings


def test_a_recipe_proves_loops_unless_it_holds_random():
    def outcome(text):
        return replay(Rules(round_limit=999), [text] * 2, hands=["2 3", "3 2"]).outcome

    assert outcome("war: H; as_laid") == "endless"
    assert outcome("war: random; as_laid") == "unfinished"


def test_text_that_is_no_strategy_gets_only_the_nearest_names():
    for typed in "hihg first", "zzz", "pairs":
        with pytest.raises(ValueError) as raised:
            read_strategy(typed)
        assert 1 <= len({*re.findall(r"\w+", str(raised.value))} & BUILT_IN.keys()) <= 3
