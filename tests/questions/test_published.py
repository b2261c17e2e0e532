"""How a claim is judged. test_figures.py checks that the real claims hold."""

import pickle
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from war_engine import Rules, replay
from war_engine.game.events import RanOut
from war_engine.questions.published.answers import verdict_sentence
from war_engine.questions.published.charts import theirs_beside_ours
from war_engine.questions.published.checks import FEWEST_GAMES, Agreement, AllChecks, check
from war_engine.questions.published.claims import BACON, CLAIMS, SOURCES, Measure
from war_engine.results.estimates import Z
from war_engine.results.result import Result
from war_engine.results.tally import Simulation
from war_engine.running.bridge.batches import SECOND
from war_engine.running.runner import Resources, last

# Each source's figures, and the games behind each. Bacon gives his as counts of wins.
AS_PUBLISHED = {
    "Dave Bacon": [
        *((wins, 100_000) for wins in ("51,336", "40,632", "42,102", "54,854")),
        *((wins, 100_000) for wins in ("58,190", "40,653", "46,947", "50,196")),
        ("548,330", 1_000_000),
    ],
    "Peter Norvig": [("294", 100_000), ("224", 100_000), ("234", 100_000), ("3.1", 0)],
    "kevinabrandon": [("270.62", 1_000_000)],
    "zaporter": [("178.0", 10_000), ("136", 10_000), ("13.3", 10_000)],
    "sambecker": [("233.32", 100_000), ("232.75", 100_000)],
    "hectorpefo": [("80.9%", 10_000_000), ("71.7%", 10_000_000), ("65.5%", 10_000_000)],
    "Steciuk, Prugarewicz and Slojewski": [("66.03%", 1_000_000)],
    "squaaawk": [("132.05", 400_000), ("59.88", 400_000), ("268.42", 300_000), ("218.16", 300_000)],
    "The OEIS": [("30", 120), ("0", 720), ("2304", 5040)],
    "Delahaye and Mathieu": [("720", 34_650), ("37", 34_650)],
}
SAMPLED = [claim for claim in CLAIMS if not claim.is_exact]
ONE_OF_EACH_MEASURE = list({claim.measure: claim for claim in SAMPLED}.values())
each_measure = pytest.mark.parametrize(
    "claim", ONE_OF_EACH_MEASURE, ids=lambda claim: claim.measure.name
)


@cache
def play(settings, games=20_000):
    return Result(settings, Simulation(settings).play(0, games, None))


def test_the_claims_are_the_published_ones():
    def written(claim):
        return f"{round(claim.value * claim.games):,}" if claim in BACON.claims else claim.text

    assert {
        source.author: [(written(claim), claim.games) for claim in source.claims]
        for source in SOURCES
    } == AS_PUBLISHED
    assert len(CLAIMS) == 32


@each_measure
@pytest.mark.parametrize("factor", [0.9, 1.1])
def test_a_wrong_claim_shows_as_a_disagreement(claim, factor):
    result = play(claim.to_play(1))
    wrong = check(replace(claim, figure=f"{float(claim.figure) * factor:.2f}"), result)
    assert wrong.verdict == Agreement.DISAGREES
    assert "disagree with 1 of 2" in verdict_sentence([wrong, check(claim, result)])


def test_an_exact_count_that_is_one_out_disagrees():
    claim = next(claim for claim in CLAIMS if claim.settings.deck.deals)
    result = play(claim.to_play(1), claim.games)
    verdicts = [check(replace(claim, figure=figure), result).verdict for figure in ("30", "31")]
    assert verdicts == [Agreement.AGREES, Agreement.DISAGREES]


def test_both_sample_sizes_and_the_rounding_widen_the_range():
    claim = replace(BACON.claims[0], figure="51.0")

    def width(claim, games):
        judged = check(claim, play(claim.to_play(1), games))
        return judged.highest - judged.lowest

    usual = width(claim, 20_000)
    assert width(claim, 5000) > 1.5 * usual
    assert width(replace(claim, games=5000), 20_000) > 1.5 * usual
    assert width(replace(claim, figure="51"), 20_000) == pytest.approx(usual + 0.009)


@each_measure
def test_the_stated_error_is_the_real_scatter_over_seeds(claim):
    readings = [check(claim, play(claim.to_play(seed), 2000)).ours for seed in range(50)]
    stated = np.mean([(ours.high - ours.low) / (2 * Z) for ours in readings])
    # The sd of 50 samples is itself uncertain by a tenth.
    assert np.std([ours.value for ours in readings], ddof=1) == pytest.approx(stated, rel=0.4)


def test_ties_and_whole_rounds_match_the_games_counted_one_by_one():
    by_measure = {claim.measure: claim for claim in reversed(CLAIMS)}
    claim = by_measure[Measure.MEAN_TIES]
    games = [replay(Rules(), claim.settings.strategies, seed=1, game=n) for n in range(20)]
    ties = [sum(round.depth for round in game) for game in games]
    assert check(claim, play(claim.to_play(1), 20)).ours.value == pytest.approx(np.mean(ties))

    claim = by_measure[Measure.WHOLE_ROUNDS]
    games = [replay(claim.settings.rules, seed=1, game=n) for n in range(20)]
    whole = [
        sum(not any(isinstance(event, RanOut) for event in round.events) for round in game)
        for game in games
    ]
    assert check(claim, play(claim.to_play(1), 20)).ours.value == pytest.approx(np.mean(whole))

    claim = by_measure[Measure.ROUNDS_BEGUN]
    games = [list(replay(Rules(), claim.settings.strategies, game=n)) for n in range(20)]
    ran_out = [any(isinstance(event, RanOut) for event in game[-1].events) for game in games]
    assert 0 < sum(ran_out) < 20
    begun = np.mean([len(game) for game in games]) + 1 - np.mean(ran_out)
    assert check(claim, play(claim.to_play(1), 20)).ours.value == pytest.approx(begun)


@pytest.mark.parametrize("games", [1, 2, FEWEST_GAMES - 1])
def test_few_games_give_no_verdict(games):
    checks = last(AllChecks(tuple(CLAIMS), games, 1).snapshots(Resources()))
    assert {checks[claim].verdict for claim in SAMPLED} == {Agreement.TOO_FEW_GAMES}
    assert verdict_sentence(list(checks.values())).startswith("Too few games")
    assert len(pickle.loads(pickle.dumps(checks))) == len(CLAIMS)


def test_the_runs_share_one_budget():
    def games_played(claims):
        checks = last(AllChecks(tuple(claims), 10**9, 1).snapshots(Resources(budget=SECOND // 5)))
        return checks[claims[0]].games

    assert games_played(BACON.claims[:4]) < games_played(BACON.claims[:1]) / 2


def test_games_under_other_settings_are_refused():
    with pytest.raises(ValueError, match="not played under"):
        check(CLAIMS[0], play(CLAIMS[1].settings, 10))


def test_the_chart_puts_theirs_beside_ours():
    checks = [check(claim, play(claim.to_play(1), 2000)) for claim in BACON.claims[1:3]]
    theirs, ours = theirs_beside_ours(checks, 1).data
    assert theirs.y == ours.y == ("HL", "L")
    assert theirs.x == pytest.approx([0.42102, 0.40632])
    assert ours.x == (checks[1].ours.value, checks[0].ours.value)
