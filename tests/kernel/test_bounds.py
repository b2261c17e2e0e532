"""The kernel stays inside its buffers, and its cache never stops a run."""

import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from benchmarks.site import ROOT
from war_engine import Rules, replay
from war_engine.kernel import cache, jit


def run_checked(*arguments):
    environment = os.environ | {"WAR_LAB_CHECKED_KERNEL": "1"}
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)


def test_a_war_can_be_deeper_than_half_the_deck():
    game = replay(Rules(face_down=0, short_war="last_card_stays"), hands=["5", "5 " * 511])
    assert (game.outcome, game.rounds, next(iter(game)).depth) == ("draw", 1, 511)


@pytest.mark.slow
def test_extreme_settings_stay_inside_every_buffer():
    done = run_checked("-m", "tests.helpers.extremes")
    assert done.returncode == 0, done.stderr


OVERRUNS = """
import numpy as np, pytest
from war_engine.kernel.jit import compiled, entry
from war_engine.kernel.intrinsics import load, peek, poke, repeat, store, where_equal

@compiled
def touch(cards, way, at):
    if way == 0: return peek(cards, at)
    if way == 1: poke(cards, at, 1)
    if way == 2: return cards[at]
    if way == 3: return where_equal(load(cards, at), repeat(0))
    if way == 4: store(cards, at, repeat(1))
    return 0

@entry
def probe(records, way, at):
    return touch(records[0].cards, way, at)

probe._cache.save_overload = lambda *_: None
records = np.zeros(1, [("before", "i1", 99), ("cards", "i1", 32), ("after", "i1", 99)])
for way, last in enumerate([31, 31, 31, 16, 16]):
    probe(records, way, last)
    for at in (last + 1, -33):
        with pytest.raises(IndexError):
            probe(records, way, at)
"""


def test_the_checked_build_catches_every_kind_of_access_one_place_too_far():
    done = run_checked("-c", OVERRUNS)
    assert done.returncode == 0, done.stderr


def triple(number):
    return 3 * number


def start_afresh():
    """Whether a new start loads the code, and does not compile it."""
    function = jit.entry(triple)
    assert function(14) == 42
    return bool(function.stats.cache_hits)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:500] + bytes(1000) + data[1500:],
    ],
    ids=["emptied", "truncated", "partly zeroed"],
)
def test_a_damaged_cache_is_compiled_again(damage, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "FOLDER", tmp_path)
    assert [start_afresh(), start_afresh()] == [False, True]
    (path,) = tmp_path.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [start_afresh(), start_afresh()] == [False, True]


@pytest.mark.parametrize("folder", [None, "missing", "x" * 300])
def test_a_cache_that_cannot_be_saved_stops_nothing(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "FOLDER", folder and tmp_path / folder)
    assert [start_afresh(), start_afresh()] == [False, False]


def test_code_saved_on_another_machine_does_not_count_as_saved(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "FOLDER", tmp_path)
    start_afresh()
    (path,) = tmp_path.iterdir()
    saved = cache.VerifiedCache(path.name.rsplit("-", 2)[0])
    assert saved.is_saved
    monkeypatch.setattr(cache, "sys", SimpleNamespace(version_info=(3, 99)))
    assert not saved.is_saved
