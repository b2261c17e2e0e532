import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from war_engine import Rules
from war_engine.dashboard.store import Store
from war_engine.game.settings import Settings
from war_engine.results.result import Result
from war_engine.results.simulation import Simulation
from war_engine.running.batches import Stop, StoppedError
from war_engine.running.runner import SECOND, Resources, in_order, last, run

JOB = Simulation(Settings())


def figures(progress):
    return Result(JOB.settings, progress.total).to_dict()


def test_a_limited_run_is_the_first_games_in_full_whatever_the_threads():
    limited = [last(run(JOB, 10**9, Resources(n, budget=SECOND // 20))) for n in (1, 5)]
    games = limited[0].total.games
    assert games == limited[0].affordable < 10**6
    assert limited[0].total.work == pytest.approx(SECOND // 20, rel=0.2)
    assert figures(limited[0]) == figures(limited[1]) == figures(last(run(JOB, games, Resources())))


def test_more_games_reuse_those_played():
    played = []

    class Watched(Simulation):
        def play(self, first, count, stop):
            played.extend(range(first, first + count))
            return super().play(first, count, stop)

    job = Watched(JOB.settings)
    resumed = last(run(job, 5000, Resources(), last(run(job, 3000, Resources()))))
    assert sorted(played) == list(range(5000))
    assert figures(resumed) == figures(last(run(JOB, 5000, Resources())))
    assert last(run(job, 5000, Resources(), resumed)) is resumed


def test_stop_ends_a_batch_that_would_take_hours():
    settings = Settings(Rules(ranks=99, suits=5, round_limit=10**7), ("shuffler", "shuffler"))
    stop = Stop()
    threading.Timer(0.2, stop.set).start()
    with pytest.raises(StoppedError):
        Simulation(settings).play(0, 10**5, stop)


def test_only_a_few_chunks_are_in_flight():
    submitted = []

    class Counting(ThreadPoolExecutor):
        def submit(self, function, *arguments):
            submitted.append(arguments[0])
            return super().submit(function, *arguments)

    with Counting(2) as executor:
        calls = ((lambda number, stop: number, (number,)) for number in range(500))
        for expected, number in enumerate(in_order(calls, Resources(3, executor))):
            assert number == expected
            assert len(submitted) <= number + 13


def test_identical_requests_share_one_run_until_the_last_visitor_leaves():
    store, starts, release = Store(10**6), [], threading.Event()

    def produce(stop):
        starts.append(stop)
        yield 1
        release.wait()
        yield 2

    with store.watch("key", produce) as first:
        with store.watch("key", produce) as second:
            assert second is first
        assert not first.stop.is_set
    assert first.stop.is_set
    release.set()
    first.over.wait()
    assert not first.complete

    for _ in range(2):  # Started again once, then served from the cache.
        with store.watch("key", produce) as again:
            again.over.wait()
            assert (again.latest, again.error) == (2, None)
    assert len(starts) == 2


def test_the_store_forgets_its_oldest_results():
    store = Store(100_000)
    for key in range(50):
        with store.watch(key, lambda stop: [b"x" * 10_000]) as shared:
            shared.over.wait()
    kept = [key for key, _ in store.snapshots()]
    assert kept[-1] == 49
    assert len(kept) < 10
