"""How does the time to solve a small deck compare with that of a million standard games?"""

import time
from collections.abc import Callable
from functools import partial

from war_engine import Rules, simulate, solve
from war_engine.dashboard.serving.limits import WORK_SECONDS


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def main() -> None:
    simulate(games=1), solve(Rules(ranks=2, suits=1))  # Compiling is no part of any time.
    standard = seconds(partial(simulate, games=10**6, threads=1))
    print(f"A million standard games on one core: {standard:.1f} s")
    times = []
    for ranks, suits in (3, 4), (5, 2):
        times.append(seconds(partial(solve, Rules(ranks=ranks, suits=suits))))
        print(
            f"{ranks} ranks in {suits} suits: {times[-1]:.1f} s, {times[-1] / standard:.1f} times"
        )
    raise SystemExit(max(times) > WORK_SECONDS.default)


if __name__ == "__main__":
    main()
