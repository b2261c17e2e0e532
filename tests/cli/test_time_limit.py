"""A tournament always ends, whatever its entries do."""

import json
import shlex
import subprocess
import sys

import pytest

from war_engine.cli import main
from war_engine.links.flat_settings import command, complete
from war_engine.strategies.functions import ALIASES, OFFERED

HEAD = "import time\ndef strategy(pot, view):\n"
GOOD = HEAD + "    return pot\n"
STUCK = {
    "loops": "while view.round > 2: pass",
    "sleeps": "time.sleep(999 * (view.round > 2))",
    "asks": "view.round > 2 and input()",
    "swallows": "while view.round > 2:\n        try:\n            while True: pass\n"
    "        except BaseException: pass",
}
LOADING = {"spins": "while True: pass\n", "prompts": "name = input()\n"}


def war(folder, line):
    words = [sys.executable, "-m", "war_engine", *shlex.split(line)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(words, cwd=folder, text=True, **pipes)


@pytest.fixture
def offered():
    yield
    OFFERED.clear()
    ALIASES.clear()


@pytest.mark.slow
def test_stuck_entries_are_withdrawn_by_name_and_the_rest_finish(tmp_path):
    files = {name: f"{HEAD}    {body}\n    return pot\n" for name, body in STUCK.items()}
    files |= {name: start + GOOD for name, start in (LOADING | {"ana": "", "ben": ""}).items()}
    for name, text in files.items():
        (tmp_path / f"{name}.py").write_text(text)
    line = "compare *.py --games 20 --round-limit 50 --time-limit 0.5 --json"
    with war(tmp_path, line) as process:  # Its input stays open, as a terminal's does.
        result = json.loads(process.stdout.read())
        assert process.wait() == 0
    failures = {each["strategy"]: each for each in result["failures"]}
    assert (sorted(result["strategies"]), failures.keys()) == (["ana", "ben"], {*STUCK, *LOADING})
    for name in STUCK:
        failure = failures[name]
        assert f"game {failure['game']}, round {failure['round']}" in failure["message"]
        assert failure["round"] > 2
        assert ("for input" if name == "asks" else "within 0.5 seconds") in failure["message"]


@pytest.mark.slow
def test_ctrl_c_names_the_function(tmp_path):
    (tmp_path / "ana.py").write_text(HEAD + "    print('in', flush=True)\n    time.sleep(999)\n")
    with war(tmp_path, "simulate --p1 ana.py --time-limit 30") as process:
        assert process.stderr.readline() == "in\n"
        process.terminate()  # Taken as Ctrl-C, which a background job would ignore.
        assert "stopped while the function 'ana' was playing in game" in process.stderr.read()


@pytest.mark.usefixtures("offered")
def test_offered_files_are_limited_and_named_in_commands(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ana b.py").write_text(GOOD)
    (tmp_path / "slow.py").write_text(HEAD + "    time.sleep(999)\n")
    (tmp_path / "spins.py").write_text(LOADING["spins"])
    given = "--opponent python:slow --time-limit 0.2 --strategies *.py"
    assert main(["search", "--length", "1", *given.split()]) == 2
    said = capsys.readouterr().err
    assert "Withdrawn: spins.py does not load" in said
    assert "'slow' failed in a trial game, round" in said

    line = command("compare", complete({"round_limit": 9}), "python:anab", "HL", "--games", "2")
    OFFERED.clear()
    assert main(shlex.split(line)[1:]) == 0
