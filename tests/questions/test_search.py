"""The template search: what it tries, what it finds, and how it reports it."""

import json
from dataclasses import replace
from itertools import islice

import pytest

from war_engine.game.presets import PRESETS
from war_engine.game.rules import Rules
from war_engine.questions.best_strategy import answers, template_search
from war_engine.questions.best_strategy.charts import leaderboard
from war_engine.questions.best_strategy.template_search import FreshMeasurement, Search, search
from war_engine.questions.strategies.tournament import compare
from war_engine.results import lineup
from war_engine.results.simulation import simulate
from war_engine.running.bridge.batches import SECOND
from war_engine.running.runner import Resources, last
from war_engine.settings import MOST_GAMES, Settings
from war_engine.strategies.templates import neighbours, shortest_form, templates_up_to

TWO_DOWN = PRESETS["two_down"].rules


def test_templates_that_repeat_a_shorter_one_are_dropped():
    assert templates_up_to(2) == ["H", "L", "HL", "LH"]
    # The counts of aperiodic binary words, by Möbius inversion.
    lengths = [len(template) for template in templates_up_to(8)]
    assert [lengths.count(size) for size in range(1, 9)] == [2, 2, 6, 12, 30, 54, 126, 240]
    assert shortest_form("HHLHHL") == "HHL"


def test_neighbours_are_new_short_enough_and_not_repeats():
    near = neighbours("HHL", 6)
    assert {"H", "HLL", "HLH", "HHHL", "HHLHLL"} <= near <= set(templates_up_to(6)) - {"HHL"}


@pytest.mark.slow
def test_it_finds_a_template_of_sixty_percent():
    found = search(TWO_DOWN, length=8, games=50_000)
    assert found.standings.tried == 472
    assert found.standings.games <= found.standings.budget
    assert found.win_rate.low > 0.595  # Bacon's best, HHL, wins 58.2%.


@pytest.mark.slow
def test_local_search_beats_everything_that_was_listed():
    races = list(Search.against(Settings(TWO_DOWN), "random", 12, 10**6).snapshots(Resources()))
    listed = last(standings for standings in races if standings.race == 1)
    before, after = (
        last(FreshMeasurement(at, 150_000).snapshots(Resources())) for at in (listed, races[-1])
    )
    assert len(before.winner) <= listed.listed < len(after.winner) <= 12
    assert after.win_rate.low > before.win_rate.high
    assert races[-1].games <= 10**6


def test_the_winner_is_measured_on_deals_that_no_race_used(monkeypatch):
    played, play_batch = [], lineup.play_batch

    def watched(settings, first, count, stop):
        played.append((first, count))
        return play_batch(settings, first, count, stop)

    monkeypatch.setattr(lineup, "play_batch", watched)
    standings = last(Search.against(Settings(), "random", 3, 20_000).snapshots(Resources()))
    assert min(first for first, _ in played) >= MOST_GAMES

    found = last(FreshMeasurement(standings, 1000).snapshots(Resources()))
    home = simulate(Rules(), [found.winner, "random"], 1000)
    away = simulate(Rules(), ["random", found.winner], 1000)
    assert found.win_rate.value == (home.wins[0] + away.wins[1]) / 2000


def test_a_stopped_search_still_has_a_leader_to_measure():
    racing = Search.against(Settings(), "random", 8).snapshots(Resources())
    standings = last(islice(racing, 5))
    racing.close()
    assert not standings.is_finished
    assert len(standings.leaderboard()) == 5
    assert (
        last(FreshMeasurement(standings, 200).snapshots(Resources())).winner == standings.ranked[0]
    )


def test_threads_and_executors_change_nothing(other_process):
    def found(**where):
        return search(length=20, budget=30_000, games=500, **where).to_dict()

    here = found(threads=1)
    assert here == found(threads=5) == found(executor=other_process)
    assert len(json.loads(json.dumps(here, allow_nan=False))["winner"]) <= 20


def test_a_work_limit_shrinks_the_search_the_same_way_everywhere():
    wanted = Search.against(Settings(), "random", 8)
    one, many = (
        last(wanted.snapshots(Resources(threads, budget=SECOND // 4))) for threads in (1, 4)
    )
    assert one == many
    assert one.is_limited
    assert one.games <= one.budget < wanted.budget


def test_a_search_past_the_work_limit_says_so():
    wanted = Search.against(Settings(Rules(ranks=32, suits=16)), "random", 8)
    with pytest.raises(ValueError, match="past the work limit"):
        last(wanted.snapshots(Resources(budget=SECOND // 4)))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"length": 33}, "length must be a whole number from 1 to 32, not 33"),
        ({"length": 0}, "length must be"),
        ({"budget": 10**11}, "budget must be a whole number from 20,000 to 10,000,000,000"),
        ({"budget": 100}, "budget must be"),
        ({"opponent": "HXL"}, "unknown strategy 'HXL'"),
        ({"rules": Rules(players=4)}, "needs two players"),
        ({"games": -1}, "games must be"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        search(**arguments)


def test_a_search_can_be_raced_again_to_any_point_of_it():
    whole = Search.against(Settings(Rules(ranks=5, suits=2)), "random", 14, 40_000)
    *moments, end = whole.snapshots(Resources(2))
    assert end.race > 1
    assert len({now.games for now in moments}) == len(moments)
    ends_of_races = {now.race: now for now in moments}
    for now in (moments[0], moments[7], ends_of_races[1], moments[-9], moments[-1]):
        again = last(replace(whole, stop_at=now.games).snapshots(Resources(1)))
        assert again == replace(now, is_stopped=True)
        assert leaderboard(again).data[0].name == "Left in at the stop"
    assert last(replace(whole, stop_at=10**9).snapshots(Resources(1))) == end


def test_the_mark_to_beat_is_high_first_on_the_first_of_the_fresh_deals(monkeypatch):
    monkeypatch.setattr(template_search, "_MOST_MARK_DEALS", 300)
    found = search(TWO_DOWN, length=3, budget=100_000, games=1000)
    plain = compare(TWO_DOWN, ["high_first", found.winner], games=300).against
    assert (found.fresh.games, found.mark.deals) == (1000, 300)
    assert found.mark.win_rate == plain.win_rate("high_first")
    told = answers.winner(found)
    assert told.parts[-1].startswith("That beats plain High first, which wins about 5")
    assert "high_first" in [each.strategies[0].text for each in told.played]
