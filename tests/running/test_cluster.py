import json
import os
import sys
import threading
import time

import psutil
import pytest
from distributed import Client, LocalCluster, Status

from benchmarks.site import free_port
from war_engine import Rules, compare, search, simulate
from war_engine.cli import main
from war_engine.results.result import Result
from war_engine.results.tally import Simulation
from war_engine.running import cluster
from war_engine.running.runner import Resources, run
from war_engine.running.stop import Stop
from war_engine.settings import Settings

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def client():
    simulate(games=1)  # Compile once here, not in every worker.
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    http = {"dashboard_address": "127.0.0.1:0", "dashboard": False}
    with (
        LocalCluster(n_workers=2, scheduler_kwargs=http, **options) as local,
        Client(local) as made,
    ):
        yield made


def test_every_deal_is_played_on_the_workers(client):
    every = {"rules": Rules(ranks=3), "strategies": ["HL", "LH"], "games": 1, "deal": "every"}
    result = simulate(**every, executor=client.get_executor())
    assert result.games == 34650
    assert result.to_dict() == simulate(**every).to_dict()


def test_the_command_gives_the_local_result(client, capsys):
    address = client.scheduler.address
    assert main(["simulate", "--games", "50000", "--json", "--scheduler", address]) == 0
    assert json.loads(capsys.readouterr().out) == simulate(games=50_000).to_dict()


def test_compare_and_search_give_the_local_result(client):
    executor, strategies = client.get_executor(pure=False), ["HHL", "low_first"]
    remote = compare(strategies=strategies, games=2000, executor=executor)
    assert remote.to_dict() == compare(strategies=strategies, games=2000).to_dict()
    assert search(length=2, executor=executor).to_dict() == search(length=2).to_dict()


def test_recipes_and_functions_travel(client, capsys, tmp_path):
    (tmp_path / "ana.py").write_text("def order(pot, view):\n    return sorted(pot)\n")
    (tmp_path / "ben.py").write_text("def order(pot, view):\n    return pot[:10]\n")
    words = ["compare", str(tmp_path / "*.py"), "Cy = war: H; L", "--games", "8", "--json"]
    assert main(words) == 0
    local = json.loads(capsys.readouterr().out)
    assert [failure["strategy"] for failure in local["failures"]] == ["ben"]
    assert main([*words, "--scheduler", client.scheduler.address]) == 0
    assert json.loads(capsys.readouterr().out) == local

    lock = threading.Lock()
    with pytest.raises(ValueError, match="'lambda' cannot be pickled"):
        simulate(strategies=[lambda pot, view: lock and pot, "H"], executor=client.get_executor())


def test_a_worker_killed_midway_changes_nothing(client):
    games, settings = 600_000, Settings()
    victim = psutil.Process(next(iter(client.run(os.getpid).values())))
    resources, killed_at = Resources(4, client.get_executor(pure=False)), None
    for progress in run(Simulation(settings), games, resources):
        if killed_at is None and progress.total.games > games // 4:
            victim.kill()
            killed_at = progress.total.games
    assert killed_at < games // 2
    assert Result(settings, progress.total).to_dict() == simulate(games=games).to_dict()


def test_an_unreachable_scheduler_gets_one_clear_line(capsys):
    address = f"tcp://127.0.0.1:{free_port()}"
    assert main(["simulate", "--scheduler", address]) == 2
    error = capsys.readouterr().err
    assert error.startswith(f"war: cannot reach the Dask scheduler at '{address}'")
    assert error.count("\n") == 1


def test_without_dask_the_message_says_what_to_install(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert main(["simulate", "--scheduler", f"tcp://127.0.0.1:{free_port()}"]) == 2
    assert ".[cluster]" in capsys.readouterr().err


def test_a_run_whose_workers_have_all_gone_says_so_in_one_line(capsys, monkeypatch):
    monkeypatch.setattr(cluster, "_WORKER_SECONDS", 1)
    options = {"host": "127.0.0.1", "dashboard_address": None, "protocol": "tcp://"}
    http = {"dashboard_address": "127.0.0.1:0", "dashboard": False}
    with LocalCluster(n_workers=1, processes=False, scheduler_kwargs=http, **options) as small:

        def leave_once_busy():
            while not small.scheduler.tasks:
                time.sleep(0.05)
            small.scale(0)

        threading.Thread(target=leave_once_busy, daemon=True).start()
        words = ["simulate", "--games", str(10**11), "--scheduler", small.scheduler_address]
        assert main(words) == 2
        said = [line for line in capsys.readouterr().err.splitlines() if line.startswith("war:")]
    assert len(said) == 1
    assert "has no workers left" in said[0]


def test_a_worker_that_has_only_paused_is_waited_for(monkeypatch):
    monkeypatch.setattr(cluster, "_WORKER_SECONDS", 0.5)
    options = {"host": "127.0.0.1", "dashboard_address": None, "protocol": "tcp://"}
    http = {"dashboard_address": "127.0.0.1:0", "dashboard": False}
    options |= {"scheduler_kwargs": http, "memory_limit": 0}
    with LocalCluster(n_workers=1, processes=False, **options) as small:
        (worker,) = small.workers.values()
        with cluster.connect(small.scheduler_address, stop := Stop()) as executor:
            worker.loop.add_callback(setattr, worker, "status", Status.paused)
            time.sleep(2.5)
            assert not small.scheduler.running
            worker.loop.add_callback(setattr, worker, "status", Status.running)
            assert executor.submit(abs, -3).result(timeout=30) == 3
        assert not stop.is_set
