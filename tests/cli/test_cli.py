import io
import json
import os
import re
import signal
import subprocess
import sys
import time

import pandas as pd
import pytest

from benchmarks.site import ROOT
from war_engine import PRESETS, Rules, replay, simulate
from war_engine.cli import main


@pytest.fixture
def war(capsys):
    def run(*words):
        assert main([str(word) for word in words]) == 0
        return capsys.readouterr().out

    return run


def test_flags_override_the_preset(war):
    printed = war("simulate", "--preset", "two_down", "--p1", "hhl", "--games", "2000", "--json")
    expected = simulate(PRESETS["two_down"].rules, ["HHL", "random"], games=2000)
    assert json.loads(printed) == expected.to_dict()


def test_the_report_is_readable(war):
    printed = war("simulate", "--preset", "no_shuffle", "--players", "3", "--games", "2000")
    result = simulate(Rules(players=3, round_limit=10_000), ["reverse_laid"] * 3, games=2000)
    assert "3 players share 52 cards" in printed
    assert re.search(rf"^  player 3 +{result.wins[2]:,} ", printed, re.M)
    assert f"rounds (game {result.records()['longest']['game']})" in printed


def test_replay_reads_a_file_of_hands(war, tmp_path):
    deal = tmp_path / "deal.txt"
    deal.write_text("3\nAD\nKC\nQC\n3\nKH\nQS\nJC\n")
    lines = war("replay", deal, "--preset", "codingame").splitlines()
    assert "Round 1: P1 lays AD, P2 lays KH; P1 takes AD KH; piles 4 2" in lines
    assert lines[-1].startswith("Player 1 wins after 3 rounds")
    assert json.loads(war("simulate", deal, "--games", "5", "--json"))["wins"] == [5, 0]


@pytest.mark.parametrize("flags", [["--game", "17"], ["--hands", "2 3", "3 2"]])
def test_an_exported_game_of_any_size_replays_whole(war, tmp_path, flags):
    rules = "--preset three_wars --at-limit most_cards --round-limit 20000"
    exported = war("replay", *flags, *rules.split(), "--json")
    assert (len(exported) > 10**6) == ("--hands" in flags)
    (tmp_path / "game.json").write_text(exported)
    assert war("replay", tmp_path / "game.json", "--json") == exported


def test_replay_is_the_game_of_the_python_call(war):
    assert json.loads(war("replay", "--seed", "4", "--game", "17", "--json")) == (
        replay(seed=4, game=17).to_dict()
    )


def test_out_writes_every_game(war, tmp_path):
    war("simulate", "--games", "40000", "--out", tmp_path / "games.csv")
    saved, expected = pd.read_csv(tmp_path / "games.csv"), simulate(games=40_000).per_game()
    pd.testing.assert_frame_equal(saved.astype(expected.dtypes), expected)
    assert [path.name for path in tmp_path.iterdir()] == ["games.csv"]


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_stops_and_leaves_the_old_file(sent, tmp_path):
    out = tmp_path / "games.csv"
    out.write_text("good")
    command = [sys.executable, "-m", "war_engine", "simulate", "--games", str(10**12), "--out", out]
    with subprocess.Popen(
        command,
        cwd=ROOT,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        try:
            while process.poll() is None and not any(
                part.stat().st_size for part in tmp_path.glob(".*.part")
            ):
                time.sleep(0.05)
            process.send_signal(sent)
            assert process.communicate(timeout=60)[1] == "war: stopped\n"
        finally:
            process.kill()
    assert process.returncode == 128 + sent
    assert list(tmp_path.iterdir()) == [out]
    assert out.read_text() == "good"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "COMMAND"),
        ("simulate --face-down 11", "face_down must be a whole number from 0 to 10, not 11"),
        ("simulate --games 1.5", "games must be a whole number"),
        ("simulate --aces 5", "five aces, and the deck has four"),
        ("simulate --p1 best", "unknown strategy 'best'"),
        ("simulate --p3 HHL", "--p3 has no seat"),
        ("simulate --preset chess", "preset must be one of standard"),
        ("simulate --hands A X", "player 2: card 1, 'X', is not a card"),
        ("simulate --hands A K --players 3", "2 hands but 3 players"),
        ("simulate --colour red", "unrecognized arguments"),
        ("simulate missing.txt", "cannot read missing.txt"),
        ("simulate --out no/such/folder.csv", "cannot write no/such/folder.csv"),
        ("replay --game -1", "game must be a whole number from 0"),
        ("replay --json --csv", "only one"),
        ("dashboard --port 99999", "port must be"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(capsys, words, cause):
    assert main(words.split()) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    assert cause in printed.err
    assert printed.err.count("\n") == 1


@pytest.mark.parametrize(
    ("words", "name"),
    [
        (["vary", "preset"], "Război"),
        (["compare", "Łukasz = HL", "random", "--csv"], "Łukasz"),
    ],
)
def test_redirected_output_is_utf8_whatever_the_code_page(words, name, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(file := io.BytesIO(), encoding="cp1252"))
    assert main([*words, "--games", "100"]) == 0
    assert name in file.getvalue().decode("utf-8")
