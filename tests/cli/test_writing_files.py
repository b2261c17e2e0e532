"""No command loses a file of the user's, and a path that fails is explained."""

import os
from pathlib import Path
from unittest.mock import patch

import pytest

from war_engine.cli import main
from war_engine.strategies.functions import ALIASES, OFFERED

CASES = "cases --ranks 2 --suits 1"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("hands.csv").write_text("A,K,3\n2,Q,7\n")
    Path("mine.py").write_text("def strategy(pot, view):\n    return pot\n")
    Path("course").mkdir()
    with patch.dict(OFFERED), patch.dict(ALIASES):
        yield


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.fixture
def refusal(capsys):
    """The message of a command that must fail and leave every file as it was."""

    def run(line):
        before = contents()
        assert main(line.split()) == 2
        assert contents() == before
        message = capsys.readouterr().err
        assert "Errno" not in message
        return message

    return run


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("hands.csv", "hands.csv"),
        ("--p1 mine.py", "mine.py"),
        ("--players 3 --p3 Ana=mine.py:strategy", "mine.py"),
        ("--strategies *.py", "mine.py"),
    ],
)
def test_simulate_never_writes_over_an_input(refusal, words, name):
    Path("soft").symlink_to(name)
    os.link(name, "hard")
    for out in name, f"course/../{name}", Path.cwd() / name, "soft", "hard":
        assert f"replace the input {name}" in refusal(f"simulate {words} --games 1 --out {out}")


def test_simulate_replaces_its_earlier_output():
    for games in "1", "2":
        assert main(["simulate", "hands.csv", "--games", games, "--out", "games.csv"]) == 0
    assert len(Path("games.csv").read_text().splitlines()) == 3


def test_cases_never_writes_over_an_input_even_by_force(refusal):
    Path("course/cases.json").symlink_to("../mine.py")
    assert "input mine.py" in refusal(f"{CASES} --strategies mine.py --out course --force")


@pytest.mark.parametrize("name", ["rules.md", "cases.json"])
def test_cases_replaces_other_contents_only_by_force(refusal, name):
    (mine := Path("course", name)).write_text("mine")
    message = refusal(f"{CASES} --out course")
    assert str(mine) in message and "--force" in message
    assert main(f"{CASES} --out course --force".split()) == 0
    assert mine.read_text() != "mine"
    assert main(f"{CASES} --out course".split()) == 0  # The same contents lose nothing.


def test_cases_writes_nothing_if_a_later_file_has_no_place(refusal):
    Path("course/cases.json").mkdir()
    assert "cases.json: it is not a file" in refusal(f"{CASES} --out course --force")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{CASES} --out hands.csv", "cannot write in hands.csv: it is not a folder"),
        (f"{CASES} --out hands.csv/more", "cannot write in hands.csv: it is not a folder"),
        (f"{CASES} --out loop.py", "cannot write in loop.py: it is not a folder"),
        (f"{CASES} --out {'x' * 300}", "xxx/rules.md: File name too long"),
        (f"{CASES} --force", "no --out"),
        ("simulate --out course", "cannot write course: Is a directory"),
        ("simulate --out loop.py", "cannot write loop.py: Too many levels"),
        ("simulate --strategies loop.py", "there is no file loop.py"),
        (f"simulate --p1 {'x' * 300}.py", "xxx.py: File name too long"),
    ],
    ids=lambda text: text[:50],
)
def test_a_path_that_fails_is_named_with_the_cause(refusal, line, cause):
    Path("loop.py").symlink_to("loop.py")
    assert cause in refusal(line)
