import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import NamedTuple

import pytest

from war_engine import Rules
from war_engine.results.result import Result
from war_engine.results.tally import Simulation
from war_engine.running.bridge.batches import SECOND
from war_engine.running.runner import Allowance, Resources, in_order, last, run
from war_engine.running.stop import Stop, StoppedError
from war_engine.settings import Settings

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


class Spent(NamedTuple):
    number: int
    work: int


@pytest.mark.parametrize("threads", [1, 7])
def test_an_allowance_ends_with_the_call_that_uses_it_up(threads):
    resources = Resources(threads, budget=95)
    allowance = Allowance(resources)
    calls = ((lambda number, stop: Spent(number, 10), (number,)) for number in count())
    assert [each.number for each in allowance.spend(calls)] == list(range(10))
    assert (allowance.spent, allowance.is_used_up) == (100, True)
    assert list(allowance.spend(calls)) == []
    assert not resources.stop.is_set  # What comes next in the job may still run.
