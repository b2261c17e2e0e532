"""`war compare` and `war search`, and the words and pictures that they share with the pages."""

import json

import pytest

from war_engine.answers.as_html import strategies_html
from war_engine.cli import main
from war_engine.dashboard.widgets.sample_pot import AS_LAID, put_away
from war_engine.game.cards import hand_text
from war_engine.game.presets import PRESETS
from war_engine.game.rules import Rules
from war_engine.questions.best_strategy.template_search import search
from war_engine.questions.strategies import answers, charts
from war_engine.questions.strategies.tournament import compare
from war_engine.questions.strategies.words import (
    against_sentence,
    gap_lines,
    league_sentence,
    readable,
)
from war_engine.strategies.built_in import BUILT_IN

TWO_DOWN = PRESETS["two_down"].rules


@pytest.fixture
def war(capsys):
    def run(line, status=0):
        assert main(line.split()) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def test_json_is_what_python_gives(war):
    printed = war("compare hhl L --preset two_down --opponent HLL --games 300 --seed 5 --json")
    direct = compare(TWO_DOWN, ["HHL", "L"], opponent="HLL", games=300, seed=5)
    assert json.loads(printed) == direct.to_dict()

    printed = war("search --preset two_down --length 3 --budget 20000 --games 300 --json")
    assert json.loads(printed) == search(TWO_DOWN, length=3, budget=20_000, games=300).to_dict()


def test_compare_says_what_is_real_and_what_never_ends(war):
    printed = war("compare high_first H low_first --games 2000")
    assert "No strategy is clearly best against a random player: High first wins" in printed
    assert "cannot tell it from H." in printed
    assert "High first and H are too close to call." in printed
    assert "H leads Low first by about" in printed
    assert " endless" in printed
    assert "whole field" not in war("compare H L --no-league --games 10")


def test_an_answer_explains_the_opponent_and_every_entrant():
    both = compare(strategies=["high_first", "low_first"], opponent="mine_first", games=1)
    duels, league = (
        strategies_html(answers.leader(it).played) for it in (both.against, both.league)
    )
    assert all(f"{name} first: " in duels for name in ("High", "Low", "Mine"))
    assert all(f"{name} first: " in league for name in ("High", "Low"))


def test_search_reports_fresh_deals(war):
    printed = war("search --length 2 --budget 40000 --games 500")
    assert "The best template found is H, the same as High first" in printed
    assert "500 deals that the search never used" in printed


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("compare HHL", "choose 2 to 64 strategies"),
        ("compare HHL HXL", "unknown strategy 'HXL'"),
        ("compare --players 3", "needs two players"),
        ("search --length 33", "length must be a whole number from 1 to 32"),
        ("search --budget 99999999999", "budget must be"),
    ],
)
def test_bad_input_gets_one_line(war, line, message):
    (printed,) = war(line, status=2).splitlines()
    assert message in printed


@pytest.mark.parametrize(
    ("strategy", "order"),
    [
        ("as_laid", "7S 7H 3S AH KS 9H"),
        ("mine_first", "7S 3S KS 7H AH 9H"),
        ("high_first", "AH KS 9H 7S 7H 3S"),
        ("HLL", "AH 3S 7H KS 7S 9H"),
    ],
)
def test_sample_pot(strategy, order):
    assert hand_text(put_away(strategy)) == order


@pytest.mark.parametrize("strategy", BUILT_IN)
def test_every_strategy_puts_away_the_whole_sample_pot(strategy):
    assert sorted(put_away(strategy)) == sorted(AS_LAID)


@pytest.mark.parametrize("rules", [Rules(), Rules(round_limit=1), Rules(ranks=2, suits=1)])
@pytest.mark.parametrize("games", [1, 50])
def test_thin_results_still_have_words_and_charts(rules, games):
    both = compare(rules, ["H", "L", "random"], games=games)
    words = [
        against_sentence(both.against),
        league_sentence(both.league),
        readable(both.against).to_string(),
        *gap_lines(both.league),
    ]
    assert "nan" not in " ".join(words).lower()
    assert len(charts.ace_ranges(both.against).data) == 3
    assert len(charts.heat_map(both.league).data[-1].x) == 6
