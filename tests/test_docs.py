"""The docs' examples run, and their links lead somewhere."""

import re
import shlex

import pytest

from benchmarks.site import ROOT
from war_engine.cli import main
from war_engine.game.presets import PRESETS
from war_engine.links.flat_settings import OPTIONS
from war_engine.strategies.built_in import BUILT_IN

DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(doc, language):
    return re.findall(rf"^```{language}\n(.*?)^```", doc.read_text("utf-8"), re.M | re.S)


def commands(doc):
    lines = "".join(blocks(doc, "sh")).splitlines()
    return [line for line in lines if re.match(r"war (?!dashboard)", line)]


@pytest.mark.parametrize("doc", [doc for doc in DOCS if blocks(doc, "python")], ids=str)
def test_python_examples_run(doc, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(compile("\n".join(blocks(doc, "python")), doc.name, "exec"), {})


@pytest.mark.parametrize("doc", [doc for doc in DOCS if commands(doc)], ids=str)
def test_commands_run(doc, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for line in commands(doc):
        command, _, target = line.partition(" > ")
        assert main(shlex.split(command, comments=True)[1:]) == 0, line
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


def test_every_public_name_is_documented():
    text = "".join(doc.read_text("utf-8") for doc in DOCS)
    assert [name for name in (*OPTIONS, *PRESETS, *BUILT_IN) if f"`{name}`" not in text] == []
