import re
from inspect import signature

import numpy as np
import pytest

import war_engine
from war_engine import Rules, simulate
from war_engine.game.deals import Deal
from war_engine.game.options import written
from war_engine.game.rules import RULE_OPTIONS
from war_engine.strategies.reading import strategy_text

SPANS = {
    "players": (2, 8),
    "ranks": (2, 99),
    "suits": (1, 32),
    "jokers": (0, 8),
    "face_down": (0, 10),
    "wars_to_win": (1, 99),
    "round_limit": (1, 10_000_000),
}


@pytest.mark.parametrize("name", SPANS)
def test_a_rule_takes_its_whole_range_and_nothing_else(name):
    low, high = SPANS[name]
    for good in (low, high, np.int64(low)):
        assert getattr(Rules(**{name: good}), name) == good
    for bad in (low - 1, high + 1, low + 0.5, float(low), True, str(low), [low], 10**5000):
        with pytest.raises(ValueError, match=f"{name} must be a whole number from {low} to"):
            Rules(**{name: bad})


@pytest.mark.parametrize("option", RULE_OPTIONS.values(), ids=RULE_OPTIONS)
def test_every_value_reads_back_from_its_text(option):
    values = option.span or option.labels or (True, False)
    for value in (option.default, *values):
        assert option.parse(written(value)) == value


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"short_war": "cry"}, "one of lose, last_card, last_card_stays, fewer, draw, not 'cry'"),
        ({"ace_high": "no"}, "ace_high must be true or false"),
        ({"face_down": None}, "face_down must be"),
        ({"ranks": 99, "suits": 6}, "594 cards, but a deck holds at most 512"),
        ({"ranks": 2, "suits": 1, "players": 3}, "3 players need at least one card each"),
    ],
)
def test_bad_rules_name_their_cause(rules, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        Rules(**rules)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"aces": 5}, "five aces, and the deck has four"),
        ({"games": 0}, "games must be"),
        ({"seed": -1}, "seed must be"),
        ({"threads": 0}, "threads must be"),
        ({"executor": "dask"}, "executor must be"),
        ({"rules": "standard"}, "rules must be a Rules"),
        ({"strategies": "HHL"}, "strategies must be a list"),
        ({"strategies": ["random"]}, "each of the 2 players"),
        ({"strategies": ["HXL", "random"]}, "unknown strategy 'HXL'"),
        ({"strategies": ["H" * 33, "random"]}, "33 letters; the most is 32"),
        ({"strategies": [None, "random"]}, "unknown strategy None"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        simulate(**arguments)


@pytest.mark.parametrize("typed", ["HHL", "hhl", "high,high,low", "[hi, hi, lo]", " H H L "])
def test_a_template_can_be_typed_in_many_ways(typed):
    assert strategy_text(typed) == "HHL"


@pytest.mark.parametrize("name", ["simulate", "replay", "compare", "search", "vary"])
def test_help_lists_every_deal_argument_with_its_default(name):
    listed = signature(getattr(war_engine, name)).parameters
    assert {key: listed[key].default for key in vars(Deal())} == vars(Deal())


def test_a_misspelt_deal_argument_is_named():
    with pytest.raises(TypeError, match="unexpected keyword argument 'ace'"):
        war_engine.simulate(ace=4)
