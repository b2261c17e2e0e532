"""Runs that visitors share, keyed by their jobs."""

import threading
from dataclasses import dataclass

import pytest

from war_engine.classroom.log_check import LogCheck
from war_engine.dashboard.serving.store import Store
from war_engine.questions.strategies.league import League
from war_engine.running.pickling import pickled_size
from war_engine.running.runner import FirstGames
from war_engine.settings import Settings
from war_engine.single_game.replays import replay


def finished(store, job, budget=None):
    with store.join(job, budget) as shared:
        shared.over.wait()
    assert shared.error is None
    return shared


starts, release = [], threading.Event()


@dataclass(frozen=True)
class Waiting:
    def snapshots(self, resources):
        starts.append(resources.budget)
        yield 1
        release.wait()
        yield 2


@dataclass(frozen=True)
class Large:
    number: int
    result_bytes: int
    log: bytes = b""

    def snapshots(self, resources):
        yield b"x" * self.result_bytes


def test_equal_jobs_share_one_run_until_the_last_visitor_leaves():
    store = Store(10**6)
    with store.join(Waiting()) as first:
        with store.join(Waiting()) as second:
            assert second is first
        assert not first.stop.is_set
    assert first.stop.is_set
    release.set()
    first.over.wait()
    assert not first.complete

    for _ in range(2):  # Started again once, then served from the cache.
        assert finished(store, Waiting()).latest == 2
    finished(store, Waiting(), budget=5)
    assert starts == [None, None, 5]


@pytest.mark.parametrize("bulk", [(200_000,), (0, b"x" * 200_000)], ids=["results", "jobs"])
def test_the_store_forgets_its_oldest_runs_whichever_part_is_large(bulk):
    store = Store(1_000_000)
    runs = [finished(store, Large(number, *bulk)) for number in range(50)]
    assert finished(store, Large(49, *bulk)) is runs[49]
    assert finished(store, Large(40, *bulk)) is not runs[40]


def test_a_run_that_failed_is_not_kept():
    store = Store(10**6)
    with store.join(LogCheck(Settings(), replay(), b"piles: 2 3 | 4 x\n")) as shared:
        shared.over.wait()
    assert "'x', is not a card" in str(shared.error)
    assert not store._runs


def test_more_games_go_on_from_those_already_played(monkeypatch):
    played, play = [], League.play

    def watched(league, first, count, stop):
        played.extend(range(first, first + count))
        return play(league, first, count, stop)

    monkeypatch.setattr(League, "play", watched)
    store, league = Store(10**6), League.of(Settings(), ("HL", "LH", "random"))
    finished(store, FirstGames(league, 300))
    resumed = finished(store, FirstGames(league, 500)).latest.total
    assert sorted(played) == list(range(500))
    assert resumed.to_dict() == play(league, 0, 500, None).to_dict()
    assert finished(store, FirstGames(league, 100)).latest.total.games == 100


def test_a_result_is_measured_even_while_a_page_fills_in_its_cached_properties():
    class Drawn:
        def __reduce__(self):
            result.setdefault("gaps", 1)
            return int, ()

    result = {"sums": Drawn(), "games": 2}
    assert pickled_size(result) == pickled_size({"sums": Drawn(), "games": 2, "gaps": 1})
