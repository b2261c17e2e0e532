"""Entries from files run in workers: kept apart, within limits, and the same as from Python."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
import threading
from pathlib import Path

import psutil
import pytest

from tests.helpers.pages import open_page
from war_engine import Rules, replay, simulate
from war_engine.cli import main
from war_engine.cli.strategy_files import LIMITS, offer_files, read_argument
from war_engine.links.flat_settings import command, complete
from war_engine.running.bridge import batches
from war_engine.running.bridge.functions import FunctionError
from war_engine.running.bridge.tracing import Tracer
from war_engine.running.stop import Stop, StoppedError
from war_engine.settings import make_settings
from war_engine.strategies.functions import ALIASES, OFFERED, Limits

QUICK = "--games 4 --round-limit 60"
# It uses all that a worker must keep between pots, and a generator cannot be pickled or copied.
THOUGHTFUL = """
def strategy(pot, view):
    turns = view.memory.setdefault("turns", (turn % 3 for turn in range(10**6)))
    wars = sum(seen.war for seen in view.history[-5:])
    return sorted(pot, reverse=(next(turns) + wars + view.rng.randrange(9)) % 2)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    usual = LIMITS.set(Limits())
    yield
    LIMITS.reset(usual)
    OFFERED.clear()
    ALIASES.clear()


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)
    return name


def entry(name, body="pass", top=""):
    imports = "import itertools, os, sys, time"
    return write(name, f"{imports}\n{top}\ndef strategy(pot, view):\n    {body}\n    return pot\n")


@pytest.fixture
def war(capsys):
    def run(line):
        assert main([*shlex.split(line), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def withdrawn(result):
    return {each["strategy"]: each["message"] for each in result["failures"]}


@pytest.mark.parametrize(
    ("top", "inside"),
    [
        ("import helpers", ""),
        ("", "import helpers; "),
        ("sys.path.insert(0, os.path.dirname(__file__))", "import helpers; "),
        ("", "from tools import helpers; "),
    ],
)
def test_each_entry_has_its_own_modules(war, top, inside):
    for name, is_high in ("ana", True), ("ben", False):
        entry(f"{name}/strategy.py", inside + "pot.sort(reverse=helpers.IS_HIGH)", top)
        for place in "helpers.py", "tools/helpers.py":
            write(f"{name}/{place}", f"IS_HIGH = {is_high}")
    log = war("replay --p1 ana/strategy.py --p2 ben/strategy.py --round-limit 60")["log"]
    built_in = replay(Rules(round_limit=60), ["high_first", "low_first"]).to_dict()["log"]
    assert [each["held"] for each in log] == [each["held"] for each in built_in]
    played = war("simulate --p1 ana/strategy.py --p2 ben/strategy.py --games 50 --round-limit 300")
    built_in = simulate(Rules(round_limit=300), ["high_first", "low_first"], games=50)
    assert played["wins"] == built_in.wins


def test_an_entry_called_random_shadows_nothing(war):
    entry("class/random.py", "import random; random.Random")
    entry("class/colorsys.py", "import colorsys; colorsys.rgb_to_hls")
    assert not withdrawn(war(f"compare class/*.py H {QUICK}"))


@pytest.mark.parametrize("is_compiled", [True, False])
def test_a_file_plays_the_games_that_python_does_but_never_here(monkeypatch, is_compiled):
    if not is_compiled:
        monkeypatch.setattr(batches, "_workers_can_play", lambda _: False)
    exec(THOUGHTFUL, names := {})
    write("ana.py", f"import os\nassert os.getpid() != {os.getpid()}\n{THOUGHTFUL}")
    rules, here, there = Rules(round_limit=90), names["strategy"], read_argument("ana.py")
    results = [simulate(rules, [each, each], games=6).per_game() for each in (here, there)]
    assert results[0].equals(results[1])
    assert list(replay(rules, [here, here])) == list(replay(rules, [there, there]))


@pytest.mark.slow
def test_pages_play_a_file_elsewhere():
    offer_files([entry("ana.py", f"assert os.getpid() != {os.getpid()}; open('ran', 'w').close()")])
    app = open_page("watch", "p1=python:ana&p2=python:ana&round_limit=20")
    assert Path("ran").exists()
    assert not (app.exception or app.error or app.warning)


def test_the_manuals_guard_is_well_inside_the_limits(war):
    manual = (Path(__file__).parents[2] / "docs/python-and-command-line.md").read_text("utf-8")
    write("guard.py", re.search(r"from functools import cache.*?return best\n", manual, re.S)[0])
    assert war("simulate --p1 guard.py --games 100 --memory-limit 128")["games"] == 100


def test_a_traced_game_outlives_a_copy_and_a_lost_worker():
    body = "view.memory[view.round] = 1; pot.sort(reverse=len(view.memory) % 3 == 0)"
    settings = make_settings(Rules(round_limit=80), ["H", read_argument(entry("ana.py", body))])
    rounds, tracer = list(replay(settings.rules, settings.strategies)), Tracer.deal(settings, 0)
    tracer.skip_to(30)
    copy = tracer.copy()
    for each in copy, tracer:
        assert [each.play_round() for _ in range(20)] == rounds[30:50]
    crashing = make_settings(None, [read_argument(entry("ben.py", "os._exit(0)"))] * 2)
    with pytest.raises(FunctionError, match=r"'ben' failed in game 0, .* crashed its process"):
        Tracer.deal(crashing, 0).skip_to(1)
    assert [tracer.play_round() for _ in range(20)] == rounds[50:70]


@pytest.mark.slow
def test_a_slow_entry_is_withdrawn_at_one_place_whatever_the_threads(war):
    entry("slow.py", "time.sleep(0.05)")
    line = "compare slow.py H L --games 1000 --round-limit 500 --time-limit 1 --threads"
    one, two = (withdrawn(war(f"{line} {threads}")) for threads in (1, 2))
    assert one == two
    assert re.search(r"game 0, round \d+, .* averaged over 0.01 seconds", one["slow"])


@pytest.mark.slow
def test_stuck_entries_are_withdrawn_by_name_and_the_rest_finish(war):
    entry("power.py", "view.round > 2 and 10**10**10")
    entry("asks.py", "view.round > 2 and input()")
    entry("stalls.py", top="time.sleep(999)")
    result = war(f"compare *.py H L {QUICK} --time-limit 0.5")
    assert result["strategies"] == ["H", "L"]
    assert "still running after 1.5 seconds" in withdrawn(result)["stalls"]
    for failure in result["failures"][1:]:
        fault = "for input" if failure["strategy"] == "asks" else "within 0.5 seconds"
        assert re.search(f"game 0, round {failure['round']}, .*{fault}", failure["message"])
        assert failure["round"] > 2


@pytest.mark.slow
def test_memory_is_limited_and_the_right_entry_is_blamed(war):
    entry("hog.py", "list(itertools.permutations(pot * 9))")
    entry("table.py", top="table = list(itertools.permutations(range(20)))")
    for name in "ana", "ben":  # Together they would pass the limit.
        entry(f"{name}.py", top="table = bytearray(20 * 2**20)")
    failures = withdrawn(war("compare *.py --no-league --games 1 --memory-limit 32 --time-limit 9"))
    assert failures.keys() == {"hog", "table"}
    assert all("needs over 32 MB" in message for message in failures.values())


def test_a_stop_ends_a_call_and_its_work_is_counted():
    LIMITS.set(Limits(call=None))
    entry("ana.py", "len(view.history) > 5000 and (open('stuck', 'w'), time.sleep(999))")
    endless = make_settings(Rules(suits=32, round_limit=10**6), [read_argument("ana.py")] * 2)
    stop = Stop()

    def stop_when_stuck():
        while not (Path("stuck").exists() and stop.work):
            threading.Event().wait(0.02)
        stop.set()

    threading.Thread(target=stop_when_stuck, daemon=True).start()
    with pytest.raises(StoppedError):
        batches.play_batch(endless, 0, 1000, stop)
    assert stop.work > 4000 * batches.play_work(endless)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="signals")
@pytest.mark.parametrize("ending", ["SIGTERM", "SIGKILL"])  # A background job ignores Ctrl-C.
def test_no_process_outlives_the_command(ending):
    entry("ana.py", "print(input()); 10**10**10")
    line = "-m war_engine simulate --p1 ana.py --games 1 --time-limit none"
    pipes = dict.fromkeys(("stdin", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, *line.split()], text=True, **pipes) as process:
        print("typed", file=process.stdin, flush=True)
        assert process.stderr.readline() == "typed\n"
        assert psutil.Process(process.pid).children()
        process.send_signal(getattr(signal, ending))
        said = process.stderr.read()  # It ends when every child has closed it too.
    assert re.fullmatch(
        "war: stopped while the function 'ana' was playing in game 0.*\n" * (ending == "SIGTERM"),
        said,
    )


def test_offered_files_are_limited_and_named_in_commands(capsys):
    entry("ana b.py")
    entry("slow.py", "time.sleep(999)")
    entry("asks.py", top="input()")
    given = "--opponent python:slow --time-limit 0.3 --strategies *.py"
    assert main(["search", "--length", "1", *given.split()]) == 2
    said = capsys.readouterr().err
    assert "Withdrawn: asks.py does not load" in said
    assert "'slow' failed in a trial game, round" in said

    line = command("compare", complete({"round_limit": 9}), "python:anab", "HL", "--games", "2")
    OFFERED.clear()
    assert main(shlex.split(line)[1:]) == 0
