"""The docs' examples run, and their links lead somewhere."""

import re
import shlex
import tomllib
from pkgutil import resolve_name

import pytest

import war_engine
from benchmarks.site import ROOT
from war_engine.cli import main
from war_engine.game.presets import PRESETS
from war_engine.links.flat_settings import OPTIONS
from war_engine.strategies.built_in import BUILT_IN

DOCS = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
# Every name that a release has promised, at the path it had then. Only ever add to this.
RELEASED = {
    "war_engine": ["PRESETS", "Rules", "compare", "replay", "search", "simulate", "solve", "vary"],
    "war_engine.cli": ["main"],
    "war_engine.deal_files": ["read_deal"],
    "war_engine.questions.deal_strength": ["fit_strength", "is_thin"],
    "war_engine.single_game.game_files": ["read_game", "write_json"],
}
PUBLIC = {(module, name) for module, names in RELEASED.items() for name in names}
# These change only how long a command takes.
SOONER = dict.fromkeys(("simulate", "compare", "vary"), "--games 200")
SOONER["search"] = "--games 200 --budget 20000"


def blocks(doc, language):
    return re.findall(rf"^```{language}\n(.*?)^```", doc.read_text("utf-8"), re.M | re.S)


def commands(doc):
    lines = "".join(blocks(doc, "sh")).splitlines()
    return [line for line in lines if re.match(r"war (?!dashboard)", line)]


@pytest.mark.parametrize("doc", [doc for doc in DOCS if blocks(doc, "python")], ids=str)
@pytest.mark.slow  # They are played at their full size.
def test_python_examples_run(doc, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(compile("\n".join(blocks(doc, "python")), doc.name, "exec"), {})


@pytest.mark.parametrize("doc", [doc for doc in DOCS if commands(doc)], ids=str)
def test_commands_run(doc, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for line in commands(doc):
        command, _, target = line.partition(" > ")
        words = shlex.split(command, comments=True)[1:]
        assert main([*words, *SOONER.get(words[0], "").split()]) == 0, line
        printed = capsys.readouterr().out
        assert printed
        if target:
            (tmp_path / target.split()[0]).write_text(printed, "utf-8")


@pytest.mark.parametrize("doc", DOCS, ids=lambda doc: doc.name)
def test_links_lead_somewhere(doc):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", doc.read_text("utf-8")):
        target = doc.parent / path if path else doc
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@pytest.mark.parametrize(("module", "name"), sorted(PUBLIC))
def test_a_public_name_is_where_it_was_released(module, name):
    found = resolve_name(f"{module}:{name}")
    assert found is PRESETS if name == "PRESETS" else callable(found)


def test_the_package_exports_its_public_names_and_the_command():
    assert sorted(war_engine.__all__) == RELEASED["war_engine"]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["scripts"] == {"war": "war_engine.cli:main"}


def test_the_docs_list_exactly_the_public_names():
    text = (ROOT / "docs/python-and-command-line.md").read_text("utf-8")
    listed = re.findall(r"^\| `(\w+)` \| `(war_engine[\w.]*)` \|", text, re.M)
    assert {(module, name) for name, module in listed} == PUBLIC


@pytest.mark.parametrize("doc", [doc for doc in DOCS if blocks(doc, "python")], ids=str)
def test_examples_import_only_public_names(doc):
    imports = re.findall(r"^from (war_engine\S*) import (.*)", "".join(blocks(doc, "python")), re.M)
    assert {(module, name) for module, names in imports for name in names.split(", ")} <= PUBLIC


def test_every_option_preset_and_strategy_is_documented():
    text = "".join(doc.read_text("utf-8") for doc in DOCS)
    assert [name for name in (*OPTIONS, *PRESETS, *BUILT_IN) if f"`{name}`" not in text] == []


@pytest.mark.slow
def test_the_manuals_function_with_memory_wins_as_often_as_it_says():
    doc = ROOT / "docs/python-and-command-line.md"
    names = {"simulate": war_engine.simulate, "Rules": war_engine.Rules}
    exec(next(block for block in blocks(doc, "python") if "def guard" in block), names)
    rules = war_engine.Rules(hide_pots=True)
    rate = war_engine.simulate(rules, [names["guard"], "random"], games=1000).win_rate(1)
    assert 0.6 < rate.low < 0.66 < rate.high


def test_the_page_that_the_architecture_shows_is_the_real_one():
    (shown,) = blocks(ROOT / "docs/architecture.md", "py")
    assert (ROOT / "pages/tables.py").read_text("utf-8").endswith(shown)
