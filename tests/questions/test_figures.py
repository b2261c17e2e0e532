"""The engine against figures that other programs produced."""

from functools import cache
from math import hypot

import pytest

from war_engine import PRESETS, Rules, simulate
from war_engine.questions.published.checks import Agreement, AllChecks
from war_engine.questions.published.claims import BACON, CLAIMS
from war_engine.results.estimates import Z, wilson
from war_engine.running.runner import Resources, last

GAMES = 100_000


@cache
def checks():
    return last(AllChecks(tuple(CLAIMS), GAMES, 1).snapshots(Resources()))


@cache
def preset(name):
    return simulate(PRESETS[name].rules, PRESETS[name].strategies, GAMES)


def assert_near(ours, figure, rounding, margin=0.0):
    """Within four standard errors of the difference. `margin` is the figure's own 95% margin."""
    assert abs(ours.value - figure) <= rounding + 4 * hypot(ours.margin, margin) / Z, ours


@pytest.mark.parametrize(
    "claim", CLAIMS, ids=lambda claim: f"{claim.subject}: {claim.measure.name}"
)
def test_published_figure(claim):
    assert checks()[claim].verdict == Agreement.AGREES, checks()[claim][1:]


def test_all_eight_of_bacons_templates_are_checked():
    templates = {claim.settings.strategies[0].text for claim in BACON.claims}
    assert templates == {"H", "L", "HL", "HLL", "HHL", "LLLH", "LLHH", "LHHH"}


def test_standard_length():
    assert_near(preset("standard").mean("rounds"), 235.7, 0.05)
    assert_near(preset("standard").mean("wars"), 14.0, 0.05)


@pytest.mark.parametrize(("aces", "rate"), list(enumerate([0.21, 0.35, 0.50, 0.65, 0.80])))
def test_standard_ace_advantage(aces, rate):
    row = preset("standard").by_aces().set_index("aces").loc[aces]
    assert_near(wilson(row["wins"], row["games"]), rate, 0.005)


def test_no_shuffle_loops_and_favours_player_two():
    result = preset("no_shuffle")
    assert_near(wilson(result.endless, GAMES), 0.103, 0.0005, margin=0.003)
    assert_near(result.mean("rounds"), 541, 0.5, margin=5)
    assert wilson(result.wins[1], sum(result.wins), z=3).low > 0.5


def test_three_wars():
    result = preset("three_wars")
    assert_near(wilson(result.endless, GAMES), 0.027, 0.0005, margin=0.001)
    assert_near(result.mean("rounds"), 104.0, 0.05, margin=0.3)


def test_four_cards_loop_in_a_fixed_order_and_always_end_in_a_random_one():
    hands = ["2H 3H", "3S 2S"]
    fixed = simulate(Rules(), ["as_laid", "as_laid"], 10, hands=hands)
    assert fixed.periods()[["period", "games"]].to_numpy().tolist() == [[2, 10]]
    shuffled = simulate(Rules(), ["random", "random"], 10_000, hands=hands)
    assert sum(shuffled.wins) + shuffled.draws == 10_000


def test_the_best_known_template_of_eight_letters():
    result = simulate(PRESETS["two_down"].rules, ["LHHHHHLH", "random"], GAMES)
    assert_near(result.win_rate(1), 0.607, 0.0005)
