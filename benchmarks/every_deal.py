"""How does the time for every deal of 16 cards compare with that of standard games?"""

import argparse
import sys
import time
from dataclasses import replace

from war_engine.game.presets import PRESETS
from war_engine.results.simulation import simulate
from war_engine.results.tally import Simulation
from war_engine.running.runner import Resources, run
from war_engine.settings import make_settings

STANDARD_GAMES = 40_000_000


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--share", type=float, default=1, help="Play only this share of each.")
    share = parser.parse_args().share
    preset = PRESETS["bataille"]
    settings = make_settings(replace(preset.rules, ranks=4), preset.strategies, deal="every")
    deals, games = settings.games_to_play(1), max(1, round(share * STANDARD_GAMES))

    simulate(games=1)  # Compiling is no part of either time.
    began = time.perf_counter()
    simulate(games=games)
    standard_seconds = time.perf_counter() - began

    began = time.perf_counter()
    for progress in run(Simulation(settings), deals, Resources()):
        if progress.total.games >= share * deals:
            break
    every_seconds = time.perf_counter() - began

    tally, ratio = progress.total, every_seconds / standard_seconds
    print(f"{games:,} standard games: {standard_seconds:.1f} s")
    print(f"{tally.games:,} of the {deals:,} deals under bataille: {every_seconds:.1f} s")
    print(f"Endless: {tally.periods.size:,}. Longest: {tally.records['longest'].value} rounds")
    print(f"Time ratio: {ratio:.2f} (goal: at most 1)")
    return 0 if ratio <= 1 else 1


if __name__ == "__main__":
    sys.exit(main())
