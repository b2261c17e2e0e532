"""Does a search find a good template, and how does its time compare with plain games?"""

import sys
import time

from war_engine.answers.numbers import percent
from war_engine.game.presets import PRESETS
from war_engine.questions.best_strategy.template_search import search
from war_engine.results.simulation import simulate

PLAIN_GAMES = 10_000_000
FRESH_DEALS = 500_000  # The best templates are only 0.2 points above the goal.
GOAL = 0.603


def main() -> int:
    simulate(games=1)  # Compiling is no part of either time.
    began = time.perf_counter()
    simulate(games=PLAIN_GAMES)
    plain_seconds = time.perf_counter() - began

    began = time.perf_counter()
    found = search(PRESETS["two_down"].rules, "random", length=8, games=FRESH_DEALS)
    search_seconds = time.perf_counter() - began

    ratio = search_seconds / plain_seconds
    print(f"{PLAIN_GAMES:,} standard games: {plain_seconds:.1f} s")
    print(f"Search under two_down, length 8, with its fresh deals: {search_seconds:.1f} s")
    print(f"Time ratio: {ratio:.2f} (goal: at most 1)")
    print(f"{found.winner} wins {percent(found.win_rate)} (goal: at least {GOAL:.1%})")
    return 0 if ratio <= 1 and found.win_rate.value >= GOAL else 1


if __name__ == "__main__":
    sys.exit(main())
