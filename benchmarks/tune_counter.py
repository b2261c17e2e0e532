"""Tune a watcher's weights against `random` under the standard rules, on one thread.

    python -m benchmarks.tune_counter A --steps 200

It climbs from the present weights by an evolution strategy, and prints the win rate on other
deals. With --write it rewrites kernel/counters/watcher_weights.py, which changes the games of
every counter:R, so that tests/stored fails.
"""

import argparse
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from war_engine.kernel.counters import watcher_weights
from war_engine.kernel.counters.watcher_values import (
    Weights,
    watcher_table,
    weakest_remembered,
    weights_for,
)
from war_engine.running.bridge.batches import play_batch
from war_engine.running.bridge.prepare import prepare
from war_engine.settings import Settings, make_settings

TRIALS, GAMES = 12, 400  # opposite pairs of changes in a step, and games for each change
TUNING_SEED, CHECKING_SEED = 1_000_001, 1_000_002
# How far each weight is moved in a trial.
SPREADS = {"decided_by": 200, "decider": 200, "tying": 150, "singles": 150, "hiding": 100}
SPREADS |= {"eagerness": 25, "leading": 25, "prize": 30, "unknown_prize": 12}
USUAL_SPREAD = 45


def win_rate(settings: Settings, weakest: int, weights: Weights, first: int, games: int) -> float:
    setup = prepare(settings)[0]  # Nothing else in this process shares it.
    setup["watcher_tables"][0] = watcher_table(setup, weakest, weights)
    return float(np.mean(play_batch(settings, first, games).records["winner"] == 0))


def tune(settings: Settings, weakest: int, start: Weights, steps: int, rate: float) -> Weights:
    def named(vector: Any) -> Weights:
        numbers = iter(np.rint(vector).astype(int).tolist())
        return {name: list(islice(numbers, len(values))) for name, values in start.items()}

    spread = np.array([SPREADS.get(name, USUAL_SPREAD) for name in start for _ in start[name]])
    path = [np.concatenate(list(start.values())).astype(float)]
    rng = np.random.default_rng(settings.seed)
    for step in range(steps):
        moves, gains = rng.standard_normal((TRIALS, len(spread))), []
        for trial, move in enumerate(moves * spread):
            first = (step * TRIALS + trial) * GAMES
            up, down = (
                win_rate(settings, weakest, named(path[-1] + sign * move), first, GAMES)
                for sign in (1, -1)
            )
            gains.append(up - down)
        slope = np.array(gains) @ moves / (np.linalg.norm(gains) * TRIALS**0.5 + 1e-9)
        path.append(path[-1] + rate * (1 - 0.7 * step / steps) * spread * slope)
    return named(np.mean(path[-(steps // 4 + 1) :], axis=0))  # The mean is steadier than the end.


def write(remembered: int, weights: Weights) -> None:
    file = Path(watcher_weights.__file__)
    lines = [file.read_text().partition("TUNED = ")[0] + "TUNED = {"]
    for cards, each in sorted({**watcher_weights.TUNED, remembered: weights}.items()):
        rows = (f'        "{name}": {list(values)},' for name, values in each.items())
        lines += [f"    {cards}: {{", *rows, "    },"]
    file.write_text("\n".join([*lines, "}\n"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rank")
    parser.add_argument("--start", help="begin from the weights for this rank instead")
    parser.add_argument("--steps", type=int, default=200)
    parser.add_argument("--rate", type=float, default=0.6)
    parser.add_argument("--seed", type=int, default=TUNING_SEED)
    parser.add_argument("--write", action="store_true")
    given = parser.parse_args()

    def table(rank: str, seed: int) -> tuple[Settings, int, int]:
        settings = make_settings(None, [f"counter:{rank}", "random"], seed)
        deck = settings.deck
        weakest = weakest_remembered(deck, settings.strategies[0].remembers_from or 0)
        return settings, weakest, sum(deck.powers[card.rank] >= weakest for card in deck.cards)

    settings, weakest, remembered = table(given.rank, given.seed)
    start = weights_for(table(given.start or given.rank, given.seed)[2], 52)
    tuned = tune(settings, weakest, start, given.steps, given.rate)
    checking = table(given.rank, CHECKING_SEED)[0]
    before, after = (win_rate(checking, weakest, each, 0, 40_000) for each in (start, tuned))
    print(f"counter:{given.rank} on 40,000 other deals: {before:.1%} before, {after:.1%} after")
    if given.write:
        write(remembered, tuned)


if __name__ == "__main__":
    main()
