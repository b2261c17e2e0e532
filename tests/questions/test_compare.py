"""Comparisons: fair, exact in their counts, and honest in their intervals."""

import json

import numpy as np
import pytest

from war_engine.game.presets import PRESETS
from war_engine.game.rules import Rules
from war_engine.questions.strategies.tournament import Tournament, against, compare
from war_engine.results.gaps import Gaps, gap, is_real
from war_engine.results.simulation import simulate
from war_engine.results.sums import Sums
from war_engine.running.bridge.batches import SECOND, play_batch
from war_engine.running.runner import Resources, last, run
from war_engine.settings import Settings

TWO_DOWN = PRESETS["two_down"].rules
SMALL = Rules(ranks=5, face_down=1)


def duel(rules, strategies, games, seed=1, opponent="random"):
    job = against(Settings(rules, seed=seed), strategies, opponent)
    return last(run(job, games, Resources())).total


def test_counts_are_those_of_simulating_both_seats():
    rules, games = Rules(short_war="draw", round_limit=1500), 2000
    result = compare(rules, ["low_first", "HHL"], opponent="high_first", games=games, seed=3)
    home = simulate(rules, ["low_first", "high_first"], games, 3)
    away = simulate(rules, ["high_first", "low_first"], games, 3)
    row = result.against.table().iloc[0]
    assert (row.wins, row.losses) == (home.wins[0] + away.wins[1], home.wins[1] + away.wins[0])
    for outcome in ("draws", "endless", "unfinished"):
        assert row[outcome] == getattr(home, outcome) + getattr(away, outcome) > 0
    rounds = home.tally.rounds + away.tally.rounds
    assert row.mean_rounds == pytest.approx(rounds.mean.value)
    assert row.median_rounds == rounds.quantile(0.5).value


def test_ace_curve_counts_the_strategys_own_aces_from_either_seat():
    games = 3000
    home = play_batch(Settings(Rules(), ("HHL", "random")), 0, games).records
    away = play_batch(Settings(Rules(), ("random", "HHL")), 0, games).records
    aces = np.concatenate([home["aces"], 4 - away["aces"]])
    won = np.concatenate([home["winner"] == 0, away["winner"] == 1])
    result = duel(Rules(), ["HHL", "L"], games)
    curve = result.by_aces().query("strategy == 'HHL'")
    assert list(curve.games) == list(np.bincount(aces))
    assert list(curve.rate) == pytest.approx([won[aces == held].mean() for held in range(5)])
    assert result.table().per_ace[0] == pytest.approx(np.polyfit(aces, won, 1)[0])


@pytest.mark.parametrize("strategy", ["random", "reverse_laid", "seat_order", "HHL", "counter"])
def test_a_strategy_against_itself_is_credited_with_both_seats_games(strategy):
    # Four aces make the seats unequal, so counting either seat twice would show.
    rules, games = Rules(round_limit=2000), 2000
    alone = simulate(rules, [strategy, strategy], games, aces=4)
    both = compare(rules, [strategy, "L"], opponent=strategy, games=games, aces=4).against
    row = both.table().iloc[0]
    assert alone.wins[0] > alone.wins[1]
    assert row.wins == row.losses == sum(alone.wins)
    assert (row.draws, row.endless, row.unfinished) == (
        2 * alone.draws,
        2 * alone.endless,
        2 * alone.unfinished,
    )
    assert not row.edge_is_real


@pytest.mark.parametrize("strategy", ["random", "mine_first", "HHL", "counter"])
def test_a_strategy_that_ignores_seats_comes_out_even_against_itself(strategy):
    first, second = simulate(Rules(round_limit=2000), [strategy, strategy], 20_000).wins
    assert abs(first - second) < 4 * (first + second) ** 0.5  # standard deviations


def test_both_seats_cancel_the_advantage_of_one():
    # Two names for one order: the engine cannot tell that this is a strategy against itself.
    one_seat = simulate(Rules(), ["H", "high_first"], 500, aces=4)
    both = compare(strategies=["H", "high_first"], games=500, aces=4).league
    assert one_seat.wins[0] > 2 * one_seat.wins[1]
    assert list(both.ranking().score) == [0.5, 0.5]
    assert not both.differences().real.any()


def test_intervals_cover_at_their_stated_rate():
    seeds, strategies = 400, ["high_first", "low_first"]
    truth = duel(SMALL, strategies, 400_000, seed=seeds)
    jobs = (against(Settings(SMALL, seed=seed), strategies, "random") for seed in range(seeds))
    runs = [job.play(0, 300, None) for job in jobs]
    exact, tables = truth.table().iloc[0], [result.table(strategies[:1]).iloc[0] for result in runs]
    for figure in ("win_rate", "per_ace", "mean_rounds"):
        hits = [row[f"{figure}_low"] <= exact[figure] <= row[f"{figure}_high"] for row in tables]
        assert 0.915 <= np.mean(hits) <= 0.985, figure  # 95%, give or take 3.2 standard errors

    even_split = truth.by_aces().rate[2]
    curves = [
        next(row for row in result.by_aces().itertuples() if row.aces == 2) for result in runs
    ]
    assert 0.915 <= np.mean([row.low <= even_split <= row.high for row in curves]) <= 0.985

    lead = truth.win_rate("high_first").value - truth.win_rate("low_first").value
    gaps = [result.differences().iloc[0] for result in runs]
    signed = [(row, lead if row.ahead == "high_first" else -lead) for row in gaps]
    assert np.mean([row.low <= true <= row.high for row, true in signed]) >= 0.98


def summed(wins):
    return Sums.of(0, {"games": 2, "wins": wins})


def test_twelve_equal_strategies_rarely_show_a_real_difference():
    chance, trials = np.random.default_rng(1), 300
    corrected = uncorrected = 0
    for _ in range(trials):
        wins = chance.binomial(2, chance.uniform(0.2, 0.8, 1000), (12, 1000))
        readings = {at: summed(row).measurement("wins") for at, row in enumerate(wins)}
        corrected += Gaps(readings).widest is not None
        uncorrected += Gaps(readings, comparisons=1).widest is not None
    assert corrected <= 0.03 * trials < 0.15 * trials < uncorrected


def test_pairing_reveals_a_gap_that_separate_intervals_hide():
    worse = np.random.default_rng(1).integers(0, 3, 4000)
    better = np.minimum(2, worse + (np.arange(4000) % 40 == 0))
    better, worse = summed(better), summed(worse)
    assert better.win_rate.low < worse.win_rate.high
    assert is_real(gap(better.measurement("wins"), worse.measurement("wins")))


@pytest.mark.parametrize("deals", [1, 2, 5])
def test_a_few_deals_never_look_certain(deals):
    always, never = summed(np.full(deals, 2)), summed(np.zeros(deals, int))
    assert always.win_rate.low < 0.6 < always.win_rate.high == 1
    assert not is_real(gap(always.measurement("wins"), never.measurement("wins")))


def test_league_accounts_for_every_game():
    league = compare(strategies=["high_first", "low_first", "mine_first"], games=1000).league
    pairings, ranking = league.pairings(), league.ranking()
    outcomes = ["wins", "losses", "draws", "endless", "unfinished"]
    assert (pairings[outcomes].sum(axis=1) == 2000).all()
    assert pairings.endless.max() > 0
    halves = ranking.draws + ranking.endless + ranking.unfinished
    assert list(ranking.score) == pytest.approx(list((ranking.wins + halves / 2) / 4000))
    assert ranking.score.is_monotonic_decreasing
    direct = duel(Rules(), ["low_first", "L"], 1000, opponent="mine_first")
    assert league.matrix().loc["low_first", "mine_first"] == direct.win_rate("low_first").value


def test_threads_and_executors_change_nothing(other_process):
    def played(**where):
        return compare(TWO_DOWN, ["HHL", "L", "random"], games=3000, **where).to_dict()

    assert played(threads=1) == played(threads=5) == played(executor=other_process)


def test_a_work_limit_keeps_the_first_deals_whole():
    rules, strategies = Rules(ranks=32, suits=8), ["high_first", "low_first"]
    job = Tournament.of(Settings(rules), strategies, "random")
    limited = last(run(job, 10**9, Resources(budget=SECOND // 5))).total
    assert 0 < limited.games < 10_000
    assert limited.to_dict() == compare(rules, strategies, games=limited.games).to_dict()


@pytest.mark.parametrize(
    "arguments",
    [
        {"games": 1},
        {"rules": Rules(round_limit=1), "games": 5},
        {"hands": ["2H 3H", "3S 2S"], "games": 5},
        {"deal": "balanced", "games": 5},
    ],
)
def test_thin_results_are_still_valid_json(arguments):
    data = compare(strategies=["as_laid", "HL"], opponent="as_laid", **arguments).to_dict()
    assert json.loads(json.dumps(data, allow_nan=False))["games"] == arguments["games"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"strategies": []}, "choose 2 to 64 strategies to compare, not 0"),
        ({"strategies": ["H" * n for n in range(1, 14)] * 5}, "not 65"),
        ({"strategies": "HHL"}, "must be a list"),
        ({"strategies": ["HHL", "HXL"]}, "unknown strategy 'HXL'"),
        ({"strategies": ["HHL", "high,high,low"]}, "HHL is chosen more than once"),
        ({"opponent": "nobody"}, "unknown strategy 'nobody'"),
        ({"rules": Rules(players=3)}, "needs two players"),
        ({"games": 0}, "games must be"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        compare(**arguments)
