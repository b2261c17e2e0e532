"""Python files on the command line, and nowhere else."""

import json
import shlex
from pathlib import Path

import pytest

from tests.helpers.pages import open_page
from war_engine import Rules, replay, simulate
from war_engine.cli import main
from war_engine.links.flat_settings import command, complete
from war_engine.links.query import read_settings
from war_engine.single_game.game_files import read_game
from war_engine.strategies.functions import ALIASES, OFFERED
from war_engine.strategies.templates import templates_up_to

HIGH = "def {}(pot, view):\n    return sorted(pot, reverse=True)\n"
FILES = {
    "entries/ana.py": "from operator import add\ndef is_ace(card): ...\n" + HIGH.format("order"),
    "entries/ben.py": HIGH.format("spare") + "def strategy(pot, view):\n print(1)\n return pot",
    "entries/=1+1.py": "print('loading')\n" + HIGH.format("order"),
    "entries/crash.py": "def order(pot, view):\n    return pot[9]\n",
    "entries/exits.py": "import sys\nsys.exit(0)\n",
    "entries/two.py": HIGH.format("a") + HIGH.format("b"),
    "entries/typo.py": "def order(pot, view)\n",
    "cy/strategy.py": HIGH.format("strategy"),
    "trap.py": "open('sprung', 'w').close()\n" + HIGH.format("f"),
}
QUICK = "--games 10 --round-limit 30"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, source in FILES.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(source, "utf-8")
    yield
    OFFERED.clear()
    ALIASES.clear()


@pytest.fixture
def war(capsys):
    def run(line, status=0):
        assert main(shlex.split(line)) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def test_a_function_takes_any_seat(war):
    seats = "--players 3 --p1 entries/two.py:b --p2 'Di = entries/ana.py' --p3 cy/strategy.py"
    printed = json.loads(war(f"simulate {seats} --games 10 --json"))
    assert printed["settings"]["strategies"] == ["python:b", "Di = python:ana", "cy = python:cy"]
    against = json.loads(war(f"compare H L --opponent entries/two.py:a {QUICK} --json"))
    built_in = json.loads(war(f"compare H L --opponent high_first {QUICK} --json"))
    assert against["opponent"] == "python:a"
    assert [row["wins"] for row in against["against"]["ranking"]] == [
        row["wins"] for row in built_in["against"]["ranking"]
    ]


def test_a_class_plays_on_without_the_files_that_fail(war):
    result = json.loads(war(f"compare entries/*.py cy/*.py HHL {QUICK} --json"))
    assert result["strategies"] == ["=1+1", "ana", "ben", "cy", "HHL"]
    failures = {each["strategy"]: each["message"] for each in result["failures"]}
    assert list(failures) == ["exits", "two", "typo", "crash"]
    assert "does not load at line 2: SystemExit" in failures["exits"]
    assert "several functions (a, b)" in failures["two"]
    assert "SyntaxError" in failures["typo"]
    assert "'crash' failed in game 0, round" in failures["crash"]
    assert war(f"compare entries/*.py {QUICK}").count("Withdrawn: ") == 4
    assert "\n'=1+1," in war(f"compare entries/*.py {QUICK} --csv")


def test_entries_with_one_name_are_told_apart(war):
    Path("cy/ana.py").write_text(HIGH.format("f"))
    words = "entries/ana.py:order entries/=1+1.py:order entries/two.py:a cy/ana.py"
    result = json.loads(war(f"compare {words} {QUICK} --no-league --json"))
    assert list(result["settings"]) == ["ana", "=1+1", "python:a", "ana 2"]


def test_a_large_league_prints_a_short_report(war):
    lines = war(f"compare {' '.join(templates_up_to(4)[:16])} --games 1").splitlines()
    assert len(lines) < 2 * 16 + 32
    assert any("--json gives every pairing" in line for line in lines)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (r"simulate --p1 'C:\class\ana.py:order'", r"--p1: there is no file C:\class\ana.py\n"),
        ("simulate --p2 entries/two.py:c", "no function 'c' that takes (pot, view); it has a, b"),
        ("simulate --p1 entries/crash.py", "'crash' failed in game 0"),
        ("compare none/*.py", "no file matches none/*.py"),
        ("compare entries/typo.py H", "typo.py does not load"),
        ("replay --strategies entries/ana.py game.json", "game.json is not a .py file"),
        ("dashboard --strategies entries/typo.py", "typo.py does not load"),
    ],
)
def test_a_bad_file_gets_one_line(war, line, message):
    error = war(line, 2)
    assert message.replace("\\n", "\n") in error
    assert error.count("\n") == 1


@pytest.mark.parametrize("seat", ["entries/ana.py", "entries/ana.py:order"])
def test_a_saved_game_needs_its_function(war, seat):
    saved = war(f"replay --p1 {seat} --p2 '=1+1 = war: H; L' --round-limit 900 --json")
    Path("game.json").write_text(saved)
    assert "cannot be opened: this needs the Python function" in war("replay game.json", 2)
    assert war("replay game.json --json --strategies entries/ana.py") == saved
    Path("entries/ana.py").write_text("def order(pot, view):\n    return sorted(pot)\n")
    assert "its function has changed" in war("replay game.json --strategies entries/ana.py", 2)


def test_the_dashboard_offers_each_function_once(war, monkeypatch):
    monkeypatch.setattr("war_engine.dashboard.web.server.serve", lambda *_, **__: None)
    war("dashboard --strategies entries/[ab=]*.py entries/two.py")
    labels = {strategy.label for strategy in OFFERED.values()}
    assert labels == {"11", "ana", "ben", "spare", "a", "b"}
    assert read_settings({"p1": ["python:spare"]})[1] == []


def test_the_compare_page_reports_a_withdrawal(war, monkeypatch):
    monkeypatch.setattr("war_engine.dashboard.web.server.serve", lambda *_, **__: None)
    war("dashboard --strategies entries/crash.py")
    app = open_page("compare", "view=league&strategies=python:order,H,L&deals=5")
    assert "Withdrawn: the function 'order' failed in game 0" in app.warning[0].value


def test_no_link_or_game_file_can_load_code(war):
    saved = replay(Rules(round_limit=5)).to_dict()
    texts = ["trap.py", "trap.py:f", "python:trap.py:f", "python:trap.f", "x = trap.py:f"]
    for text in [*texts, str(Path("trap.py").resolve()), "python:os.getcwd"]:
        assert read_settings({"p1": [text]})[1]
        saved["settings"]["strategies"][0] = text
        with pytest.raises(ValueError, match="game"):
            read_game(json.dumps(saved))
        Path("game.json").write_text(json.dumps(saved))
        war("replay game.json", 2)
        with pytest.raises(ValueError, match=r"strategy|recipe|row|function"):
            simulate(strategies=[text, "H"])
    link = {"strategies": "trap.py,H", "opponent": "trap.py:f", "p1": "trap.py", "deals": "1"}
    assert open_page("compare", link).warning
    assert not Path("sprung").exists()
    war("simulate --p1 trap.py --games 1")
    assert Path("sprung").exists()


@pytest.mark.parametrize("name", ["=1+1", "-h", "--json", "a; b & c", "trap.py", "*"])
def test_a_shown_command_keeps_a_name_as_text(war, name):
    line = command("compare", complete({}), f"{name} = H", "L", "--games", "2", "--json")
    assert json.loads(war(line.removeprefix("war ")))["strategies"] == [name, "L"]
    assert not Path("sprung").exists()
