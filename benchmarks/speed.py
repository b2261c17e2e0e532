"""How fast is the engine? Prints Markdown tables of ratios measured in this one run."""

import argparse
import os
import platform
import runpy
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from loky import cpu_count

from benchmarks import baseline
from war_engine import Rules, simulate
from war_engine.game.presets import PRESETS
from war_engine.strategies.strategy import AnyStrategy

REPEATS = 7
SECONDS_A_TIMING = 0.15
SAMPLE_GAMES = 20_000
FUNCTION_SAMPLE_GAMES = 500
FUNCTION_TARGET = 0.4  # of the yardstick's games a second


class Case(NamedTuple):
    rules: Rules
    strategies: Sequence[AnyStrategy] | None = None
    floor: float | None = None  # the least share of `standard`'s rounds a second that will do


_HOUSE_RULES: dict[str, dict[str, Any]] = {
    "`war_size=pips`": {"war_size": "pips"},
    "`war_card=joker`, two jokers": {"war_card": "joker", "jokers": 2},
    "`ties=discarded`": {"ties": "discarded"},
    "`casualties=1`": {"casualties": 1},
    "`winnings=kept`": {"winnings": "kept"},
    "`hide_pots`": {"hide_pots": True},
}
_ONE_RULE_PRESETS = "razboi", "peace", "twos_make_war"
CASES = {
    **{
        f"`{name}`": Case(
            preset.rules, preset.strategies, 0.2 if name in _ONE_RULE_PRESETS else None
        )
        for name, preset in PRESETS.items()
    },
    **{name: Case(Rules(**rule), floor=0.2) for name, rule in _HOUSE_RULES.items()},
    "`side_pile`": Case(Rules(winnings="side_pile")),
    "`side_pile_shuffled`, `last_card`": Case(
        Rules(winnings="side_pile_shuffled", short_war="last_card"), floor=0.33
    ),
    "3 players": Case(Rules(players=3), floor=0.25),
    "4 players": Case(Rules(players=4), floor=0.25),
    "8 players": Case(Rules(players=8), floor=0.15),
    "`war: HLL; behind: H; L` against `random`": Case(
        Rules(), ["war: HLL; behind: H; L", "random"], 0.2
    ),
    "`counter` against `random`": Case(Rules(), ["counter", "random"]),
    "`counter:A` against `random`": Case(Rules(), ["counter:A", "random"], 0.1),
}

_START = """
from war_engine import replay, simulate
simulate(games=1)
replay().to_dict()
"""
# Not getrusage: its peak is inherited from the parent process.
_STATUS = Path("/proc/self/status")
_PEAK_KILOBYTES = """
from war_engine import simulate
simulate(games={games})
print(open("{status}").read().split("VmHWM:")[1].split()[0])
"""


def seconds(work: Callable[[], object], clock: Callable[[], float]) -> float:
    began = clock()
    work()
    return clock() - began


def child_time() -> float:
    """The CPU time of finished child processes, or wall time on Windows, which does not tell."""
    used = os.times()
    return time.perf_counter() if os.name == "nt" else used.children_user + used.children_system


def run_python(script: str, **environment: str) -> str:
    command = [sys.executable, "-c", script]
    return subprocess.check_output(command, env=os.environ | environment, text=True)


class Timer:
    """Times one case again and again, on enough games for a steady reading."""

    def __init__(self, case: Case, sample: int = SAMPLE_GAMES) -> None:
        self._case = case
        self._cpu_time(1)  # Compiling is no part of it.
        self.games = int(sample * SECONDS_A_TIMING / self._cpu_time(sample))
        rounds = simulate(case.rules, case.strategies, self.games).per_game()["rounds"]
        self.rounds_a_game = float(rounds.mean())

    def _cpu_time(self, games: int) -> float:
        rules, strategies, _ = self._case
        return seconds(lambda: simulate(rules, strategies, games, threads=1), time.process_time)

    def games_a_second(self) -> float:
        return self.games / self._cpu_time(self.games)

    def rounds_a_second(self) -> float:
        return self.games_a_second() * self.rounds_a_game


def with_range(ratios: Sequence[float], places: int) -> str:
    middle, least, most = (
        f"{each:,.{places}f}" for each in (median(ratios), min(ratios), max(ratios))
    )
    return f"{middle} ({least} to {most})"


def print_speeds() -> None:
    standard = Timer(CASES["`standard`"])
    print("| Settings | Games a second | Million rounds a second | Share of `standard` | Floor |")
    print("|---|--:|--:|--:|--:|")
    for name, case in CASES.items():
        timer = Timer(case)
        turns = [(timer.rounds_a_second(), standard.rounds_a_second()) for _ in range(REPEATS)]
        rounds, shares = median(ours for ours, _ in turns), [ours / usual for ours, usual in turns]
        floor = f"{case.floor}{', missed' * (median(shares) < case.floor)}" if case.floor else ""
        print(
            f"| {name} | {rounds / timer.rounds_a_game:,.0f} | {rounds / 1e6:,.0f} "
            f"| {with_range(shares, 2 + (median(shares) < 0.15))} | {floor} |",
            flush=True,
        )


def print_against_plain_python(yardstick: Callable[[], float]) -> None:
    sorting = Case(Rules(), [lambda pot, view: sorted(pot, reverse=True), "random"])
    rows = (
        ("`standard`", Timer(CASES["`standard`"]), 0, "aim 650"),
        ("A Python function", Timer(sorting, FUNCTION_SAMPLE_GAMES), 2, f"floor {FUNCTION_TARGET}"),
    )
    print("| Settings | Times the yardstick's games a second | Target |\n|---|--:|--:|")
    for name, timer, places, target in rows:
        ratios = [timer.games_a_second() / yardstick() for _ in range(REPEATS)]
        print(f"| {name} | {with_range(ratios, places)} | {target} |", flush=True)


def two_threads_gain() -> float:
    def wall_time(threads: int) -> float:
        return seconds(lambda: simulate(games=1_000_000, threads=threads), time.perf_counter)

    return median(wall_time(1) / wall_time(2) for _ in range(REPEATS))


def print_resources() -> None:
    print("| Measure | Result |")
    print("|---|--:|")
    print(f"| Two threads against one, wall time | {two_threads_gain():.2f}× |", flush=True)
    if _STATUS.exists():
        for games in (1_000_000, 10_000_000):
            megabytes = int(run_python(_PEAK_KILOBYTES.format(games=games, status=_STATUS))) / 1024
            print(f"| Peak memory, {games:,} games | {megabytes:,.0f} MB |", flush=True)
    with tempfile.TemporaryDirectory() as cache:
        for name in ("First start with compiling", "Later start"):
            took = seconds(lambda: run_python(_START, NUMBA_CACHE_DIR=cache), child_time)
            print(f"| {name}, CPU time | {took:.1f} s |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--baseline",
        type=Path,
        metavar="PATH",
        help="a Python file whose games_per_second() plays standard War, as the yardstick",
    )
    path, yardstick = parser.parse_args().baseline, baseline.games_per_second
    if path is not None:
        found = runpy.run_path(str(path)).get("games_per_second") if path.is_file() else None
        if found is None:
            parser.error(f"{path} is not a Python file that defines games_per_second")
        yardstick = found
    print(f"Python {platform.python_version()} on {platform.machine()}, {cpu_count()} cores.\n")
    print_speeds()
    print()
    print_against_plain_python(yardstick)
    print()
    print_resources()


if __name__ == "__main__":
    main()
