"""What every job promises: it is its own key, it can be stopped, and it plays only on the pool."""

import pickle
import threading
from importlib import import_module
from inspect import getmembers, isclass
from pkgutil import walk_packages

import pytest

import war_engine
from war_engine.classroom.cases import CaseSearch, without_chance
from war_engine.classroom.log_check import LogCheck
from war_engine.dashboard.card_table.one_game import Replaying
from war_engine.dashboard.watch.table_data import Window
from war_engine.game.rules import Rules
from war_engine.kernel import entries, positions
from war_engine.questions.best_strategy.template_search import FreshMeasurement, Search
from war_engine.questions.best_strategy.trial import Trial
from war_engine.questions.house_rules.axes import Axis
from war_engine.questions.house_rules.grids import Grid
from war_engine.questions.house_rules.one_rule import OneRuleChanges
from war_engine.questions.lengths import ExampleGame
from war_engine.questions.our_game.bedtime import Bedtime
from war_engine.questions.our_game.fair_starts import FairStarts
from war_engine.questions.published.checks import AllChecks
from war_engine.questions.published.claims import CLAIMS
from war_engine.questions.strategies.league import League
from war_engine.questions.strategies.tournament import against
from war_engine.questions.why.reason import ExampleRound
from war_engine.results.per_game import GamesCsv
from war_engine.results.solution import Solving
from war_engine.results.tally import Simulation
from war_engine.running.bridge import builds
from war_engine.running.bridge.batches import SECOND
from war_engine.running.runner import FirstGames, Job, Resources, last
from war_engine.running.stop import StoppedError
from war_engine.settings import Settings
from war_engine.single_game.game_files import GameFile, write_json
from war_engine.single_game.replays import PlayerChoices, replay
from war_engine.single_game.win_chance import WinChances


def small_search():
    return Search.against(Settings(), "random", 2, 20_000)


def small_check():
    return LogCheck(Settings(), replay(), b"round,p1_held\n1,27\n2,99\n")


JOBS = {
    "simulation": lambda: FirstGames(Simulation(Settings()), 100),
    "duels": lambda: FirstGames(against(Settings(), ("HL", "LH"), "random"), 100),
    "league": lambda: FirstGames(League.of(Settings(), ("HL", "LH")), 100),
    "grid": lambda: Grid.of(Settings(), [Axis.of("jokers", [0, 2])], 100),
    "rows": lambda: GamesCsv(Settings(), 100),
    "file": lambda: GameFile(replay(), write_json, 10_000),
    "check": small_check,
    "cases": lambda: CaseSearch(without_chance(Settings())),
    "search": small_search,
    "fresh": lambda: FreshMeasurement(last(small_search().snapshots(Resources())), 100),
    "trial": lambda: FirstGames(Trial.of(Settings()), 100),
    "improvement": lambda: Search.against(Settings(Rules(round_limit=5)), "H", 1, 20_000, "HL"),
    "one rule": lambda: OneRuleChanges(Settings(), 20),
    "round": lambda: ExampleRound(Settings(), 1, 5),
    "published": lambda: AllChecks(tuple(CLAIMS[:2]), 100, 1),
    "bedtime": lambda: Bedtime(Settings(), 10, 3, 100),
    "fair starts": lambda: FairStarts(Settings(), 0, 0.6, 100),
    "example": lambda: ExampleGame(Settings(), 1000, "rounds", 100, 120),
    "solving": lambda: Solving(Settings(Rules(ranks=4, suits=1))),
    "replay": lambda: Replaying(Settings(), 3, PlayerChoices(2, frozenset({1}))),
    "window": lambda: Window(replay(), 2, 10),
    "chances": lambda: WinChances(replay(), 2, 10),
}


def test_every_job_in_the_package_is_tried():
    modules = (each.name for each in walk_packages(war_engine.__path__, "war_engine."))
    found = {
        kind
        for name in modules
        if not name.endswith("__main__")
        for _, kind in getmembers(import_module(name), isclass)
        if hasattr(kind, "snapshots")
    }
    assert found - {Job} == {type(make()) for make in JOBS.values()}


@pytest.mark.parametrize("make", JOBS.values(), ids=JOBS)
def test_a_job_is_its_own_key_and_plays_only_on_the_pool(make, monkeypatch):
    monkeypatch.setattr(builds._Partials, "compiler", None)  # An earlier page test may have set it.
    job, threads = make(), set()
    assert len({job, make()}) == 1

    def watched(entry):
        def noting_the_thread(*arguments):
            threads.add(threading.current_thread().name.rpartition("_")[0])
            return entry(*arguments)

        return noting_the_thread

    for name in ("play_games", "deal_game", "trace_rounds"):
        monkeypatch.setattr(entries, name, watched(getattr(entries, name)))
    monkeypatch.setattr(positions, "follow_positions", watched(positions.follow_positions))
    pickle.dumps((job, last(job.snapshots(Resources(budget=SECOND // 5)))))
    assert threads
    assert threads <= {"war", "war-heavy"}

    stopped = Resources()
    stopped.stop.set()
    with pytest.raises(StoppedError):
        last(job.snapshots(stopped))
