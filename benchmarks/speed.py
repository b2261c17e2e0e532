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

from benchmarks import baseline
from war_engine import Rules, simulate
from war_engine.game.presets import PRESETS
from war_engine.running.cores import cores
from war_engine.strategies.strategy import AnyStrategy

REPEATS = 3
SECONDS_A_TIMING = 0.25
SAMPLE_GAMES = 20_000
FUNCTION_SAMPLE_GAMES = 500
FUNCTION_TARGET = 0.4  # of the yardstick's games a second

_TWO_DOWN = PRESETS["two_down"].rules
CASES: dict[str, tuple[Rules, Sequence[str]]] = {
    **{f"`{name}`": (preset.rules, preset.strategies) for name, preset in PRESETS.items()},
    "`two_down`, `HHL` against `random`": (_TWO_DOWN, ["HHL", "random"]),
    "side pile": (Rules(winnings="side_pile"), ["random"] * 2),
    "side pile, shuffled": (Rules(winnings="side_pile_shuffled"), ["random"] * 2),
    "`counter` against `random`": (Rules(), ["counter", "random"]),
    "four players": (Rules(players=4), ["random"] * 4),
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


def speed(
    rules: Rules,
    strategies: Sequence[AnyStrategy],
    yardstick: Callable[[], float],
    sample: int = SAMPLE_GAMES,
) -> tuple[float, float, float]:
    """Games and rounds a second, and the yardstick's games a second, taking turns."""

    def cpu_time(games: int) -> float:
        return seconds(lambda: simulate(rules, strategies, games, threads=1), time.process_time)

    cpu_time(1)  # Compiling is no part of it.
    games = int(sample * SECONDS_A_TIMING / cpu_time(sample))
    rounds = int(simulate(rules, strategies, games).per_game()["rounds"].sum())
    yardsticks, timings = [], []
    for _ in range(REPEATS):
        yardsticks.append(yardstick())
        timings.append(cpu_time(games))
    return games / median(timings), rounds / median(timings), median(yardsticks)


def print_speeds(yardstick: Callable[[], float]) -> None:
    print("| Settings | Games/s | Million rounds/s | × yardstick's games/s | × its rounds/s |")
    print("|---|--:|--:|--:|--:|")
    for name, (rules, strategies) in CASES.items():
        games, rounds, plain_games = speed(rules, strategies, yardstick)
        print(
            f"| {name} | {games:,.0f} | {rounds / 1e6:,.1f} | {games / plain_games:,.0f} "
            f"| {rounds / (plain_games * baseline.MEAN_ROUNDS):,.0f} |",
            flush=True,
        )


def print_function_speed(yardstick: Callable[[], float]) -> None:
    strategies: list[AnyStrategy] = [lambda pot, view: sorted(pot, reverse=True), "random"]
    games, _, plain_games = speed(Rules(), strategies, yardstick, FUNCTION_SAMPLE_GAMES)
    print("| Python function against `random` | Games/s | × yardstick's games/s | Target |")
    print("|---|--:|--:|--:|")
    print(
        f"| `sorted(pot, reverse=True)` | {games:,.0f} | {games / plain_games:.2f} "
        f"| {FUNCTION_TARGET} |",
        flush=True,
    )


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
    print(f"Python {platform.python_version()} on {platform.machine()}, {cores()} cores.\n")
    print_speeds(yardstick)
    print()
    print_function_speed(yardstick)
    print()
    print_resources()


if __name__ == "__main__":
    main()
