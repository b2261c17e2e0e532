"""deal="every": always all the deals, and exact where nothing is left to chance."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from war_engine import Rules, compare, search, simulate, vary
from war_engine.cli import main
from war_engine.questions.house_rules.axes import Axis
from war_engine.questions.house_rules.grids import Grid
from war_engine.questions.our_game.bedtime import Bedtime
from war_engine.questions.strategies.words import against_sentence, gap_lines
from war_engine.results.tally import Simulation
from war_engine.running import runner
from war_engine.running.runner import FirstGames, Resources, TooManyDealsError, last, run
from war_engine.settings import make_settings

TWELVE = Rules(ranks=3, face_down=0)  # 34,650 deals
SIX = replace(TWELVE, suits=2)  # 90 deals
FIXED = ["last_pair_first"] * 2


def every(rules, strategies=FIXED):
    return make_settings(rules, strategies, deal="every")


def is_exact(table, low="low", high="high"):
    return (table[low] == table[high]).all()


@pytest.mark.parametrize("games", [1, 10**9])
def test_all_the_deals_are_played_whatever_games_says(games):
    result = simulate(TWELVE, FIXED, games, deal="every")
    assert (result.games, result.endless, result.records()["longest"]["rounds"]) == (34650, 720, 37)


def test_figures_are_those_of_the_whole_table():
    result = simulate(SIX, FIXED, deal="every")
    rows = result.per_game()
    rounds = rows[rows["outcome"].isin(["win", "draw"])]["rounds"]
    assert rows["game"].tolist() == list(range(90))
    assert result.win_rate() == ((rows["winner"] == 1).sum() / 90,) * 3
    assert result.mean() == pytest.approx((rounds.mean(),) * 3)
    assert result.tally.rounds.spread == pytest.approx((rounds.std(ddof=0),) * 3)
    assert result.quantile(1) == (rounds.max(),) * 3
    tables = result.outcomes(), result.by_aces(), result.distribution(), result.rank_worth()
    assert all(map(is_exact, tables))


def test_chance_in_the_play_keeps_the_intervals():
    shuffled_pile = replace(SIX, winnings="side_pile_shuffled")
    for rules, strategies in ((SIX, ["random", "HL"]), (shuffled_pile, FIXED)):
        result = simulate(rules, strategies, deal="every")
        assert result.games == 90
        assert result.win_rate().margin > 0.05
        assert result.mean().margin > 0


def test_an_executor_gives_the_same_result():
    with ThreadPoolExecutor(3) as pool:
        elsewhere = simulate(TWELVE, FIXED, 5, deal="every", executor=pool)
    here = simulate(TWELVE, FIXED, deal="every", threads=1)
    assert pickle.loads(pickle.dumps(elsewhere)).to_dict() == here.to_dict()


def test_only_pairings_without_chance_are_exact():
    result = compare(SIX, ["high_first", "low_first", "random"], opponent="HL", deal="every")
    assert result.games == 90
    margins = {name: result.against.win_rate(name).margin for name in result.against.names}
    assert margins["high_first"] == margins["low_first"] == 0 < margins["random"]
    for row in result.league.pairings().itertuples():
        assert (row.edge_low < row.edge_high) == ("random" in (row.strategy, row.opponent))
    assert (result.league.ranking()["score_low"] < result.league.ranking()["score_high"]).all()


def test_an_exact_tie_is_level_and_not_too_close_to_call():
    result = compare(SIX, ["high_first", "H"], opponent="low_first", deal="every")
    assert is_exact(result.league.ranking(), "score_low", "score_high")
    assert gap_lines(result.against)[0].endswith("are level.")
    assert " of 180 games" in against_sentence(result.against)


def test_vary_plays_every_deal_of_each_deck():
    grid = vary({"ranks": [2, 3, 13]}, SIX, FIXED, deal="every")
    assert grid.table()["games"].tolist() == [6, 90, 0]
    assert is_exact(grid.table()[:2], "rounds_low", "rounds_high")
    assert not grid.is_cut_short


def test_a_search_measures_its_winner_on_every_deal():
    found = search(SIX, "low_first", length=2, budget=20_000, deal="every")
    direct = compare(SIX, [found.winner, "random"], opponent="low_first", deal="every")
    assert found.fresh.games == 90
    assert found.win_rate == direct.against.win_rate(found.winner)


def test_a_budget_allows_all_or_refuses_before_the_first_chunk():
    job = Simulation(every(TWELVE))
    steps = list(run(job, 1, Resources()))
    assert [step.is_biased for step in steps] == [True] * (len(steps) - 1) + [False]
    work = steps[-1].total.work
    assert last(run(job, 1, Resources(budget=2 * work))).total.games == 34650
    with pytest.raises(TooManyDealsError, match="34,650"):
        next(run(job, 1, Resources(budget=work // 2)))
    assert FirstGames(job, 5) == FirstGames(job, 10**6)


def test_a_run_that_its_sample_misjudged_is_still_refused(monkeypatch):
    monkeypatch.setattr(runner, "check_affordable", lambda *_: None)
    with pytest.raises(TooManyDealsError):
        last(run(Simulation(every(TWELVE)), 1, Resources(budget=10**6)))


def test_decks_past_the_budget_are_left_out_and_the_others_are_whole():
    budget = Resources(budget=2 * 10**7)
    grid = Grid.of(every(SIX), [Axis.of("ranks", [3, 6, 7])], 10_000)
    small, *large = last(grid.snapshots(budget)).cells
    assert (small.games, large[0].games) == (90, 0)
    assert "7,484,400 deals" in large[0].reason
    now, changes, *_ = last(Bedtime(every(SIX), 1, 15).snapshots(budget))
    assert now.result.is_exact
    assert changes
    assert all(each.result.games == each.result.settings.deck.deals for each in changes)


def test_the_command_line_says_exactly(capsys, tmp_path):
    words = "simulate --preset bataille --ranks 3 --deal every --games 10 --out"
    main([*words.split(), str(tmp_path / "games.csv")])
    report = capsys.readouterr().out
    assert "exactly 720 of 34,650 never end" in report
    assert "±" not in report
    assert len((tmp_path / "games.csv").read_text().splitlines()) == 1 + 34650
