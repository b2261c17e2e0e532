"""How runs share a server's cores."""

import threading
import time
from math import inf

import pytest

from war_engine.dashboard.serving import scheduler as scheduling
from war_engine.dashboard.serving.line import RankedLine
from war_engine.dashboard.serving.scheduler import Lane, Scheduler
from war_engine.running.runner import Resources, call
from war_engine.running.stop import Stop, StoppedError


def called(*tickets):
    return [ticket.called.is_set() for ticket in tickets]


def test_a_line_serves_by_rank_then_by_arrival_and_forgets_those_who_leave():
    line = RankedLine(1)
    holder, late, gone, first, second = (line.join(rank) for rank in (5, 9, 0, 1, 1))
    assert line.ahead_of(late) == 3
    gone.leave()
    assert called(holder, first, second, late) == [True, False, False, False]
    holder.leave()
    assert called(gone, first, second, late) == [False, True, False, False]
    for ticket in (first, second, late):
        assert line.is_busy
        ticket.leave()
    assert not line.is_busy


def test_a_line_that_gives_way_still_moves_and_nobody_holds_it_for_ever():
    line = RankedLine(1, lease=0.01, gives_way=lambda: True)
    line.join()
    following = line.join()
    assert any(following.wait(0.01) for _ in range(1000))


def test_extras_and_long_runs_wait_for_light_work_and_can_be_stopped_there(monkeypatch):
    monkeypatch.setattr(scheduling, "_LEASE_SECONDS", 10**6)
    scheduler, order = Scheduler(1), []
    scheduler.heavy.join().leave()  # It is allowed one call in each lease.
    busy = scheduler.light.join()

    def submit(name, expected, stop=None, is_extra=False):
        lane = Lane(scheduler, is_extra)
        return lane.submit(expected, stop or Stop(), lambda _: order.append(name))

    stop = Stop()
    waiting = [submit("extra", 0, is_extra=True), submit("longer", 5), submit("long", 2)]
    abandoned = submit("abandoned", 3, stop)
    with scheduler.heavy.join(inf) as probe:
        while scheduler.heavy.ahead_of(probe) < 4:
            time.sleep(0.001)
    submit("light", 0.1).result()
    stop.set()
    with pytest.raises(StoppedError):
        abandoned.result()
    assert order == ["light"]
    busy.leave()
    for future in waiting:
        future.result()
    assert order == ["light", "long", "longer", "extra"]


def test_only_a_run_with_a_lane_is_scheduled():
    def thread_name(_stop):
        return threading.current_thread().name

    assert call(Resources(budget=1), thread_name).startswith("war_")
    assert call(Resources(lane=Lane(Scheduler(1))), thread_name).startswith("war-light")
