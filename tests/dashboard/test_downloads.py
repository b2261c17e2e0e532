"""Every CSV download starts with the byte order mark that Excel needs, and we still read it."""

import io
import re

import pytest

from benchmarks.site import ROOT
from war_engine import replay
from war_engine.cli import main
from war_engine.dashboard.widgets import controls
from war_engine.single_game.game_files import write_csv


@pytest.fixture
def download(monkeypatch):
    def press(contents, name):
        sent = []
        monkeypatch.setattr("streamlit.download_button", lambda _, data, *a, **k: sent.append(data))
        controls.download_button("Download", contents, name)
        return (sent[0]() if callable(sent[0]) else sent[0]).encode()

    return press


@pytest.mark.parametrize("contents", ["Zoë\n", lambda: "Zoë\n"], ids=["ready", "made on the click"])
def test_only_a_csv_gets_the_mark(download, contents):
    assert download(contents, "war.csv") == "Zoë\n".encode("utf-8-sig")
    assert download(contents, "war.json") == "Zoë\n".encode()


def test_no_page_has_a_download_button_of_its_own():
    sources = [*ROOT.glob("pages/*.py"), *ROOT.glob("war_engine/**/*.py")]
    users = [
        path.name for path in sources if re.search(r"\.download_button\(", path.read_text("utf-8"))
    ]
    assert users == ["controls.py"]


def test_a_downloaded_log_passes_our_own_check(download, tmp_path):
    write_csv(replay(), log := io.StringIO(), piles=True)
    (tmp_path / "log.csv").write_bytes(download(log.getvalue(), "log.csv"))
    assert main(["replay", "--check", str(tmp_path / "log.csv")]) == 0
