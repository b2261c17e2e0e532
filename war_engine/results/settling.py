"""A rate as the games come in: running totals at fixed marks, and separate samples between them."""

import numpy as np
import pandas as pd

from war_engine.game.outcomes import Ending
from war_engine.results.estimates import wilson
from war_engine.running.bridge.batches import Batch, Counts
from war_engine.settings import MOST_GAMES

SAMPLES = 30
SAMPLE_SIZES = 10, 30, 100, 300, 1000
FOLLOWED = "wins", "endless"  # player 1's wins, and the games that never end
_STEPS = np.unique(np.geomspace(1, MOST_GAMES, 12 * 12 + 1).round().astype(np.int64))
_MARKS = np.union1d(_STEPS, np.outer(SAMPLE_SIZES, range(SAMPLES + 1)))


def count_before_marks(batch: Batch) -> Counts:
    """By FOLLOWED and mark. The counts of batches add up."""
    followed = batch.records["winner"] == 0, batch.records["ending"] == Ending.REPEATED
    return np.array([np.flatnonzero(each).searchsorted(_MARKS - batch.first) for each in followed])


def _rates(table: pd.DataFrame) -> pd.DataFrame:
    rates = map(wilson, table["count"], table["games"])
    return table.join(pd.DataFrame(rates, columns=["rate", "low", "high"]))


def running_rates(before_marks: Counts, games: int, followed: str) -> pd.DataFrame:
    """After 1, 2, … 10, … 100 and all of the games."""
    counts, steps = before_marks[FOLLOWED.index(followed)], _STEPS[games > _STEPS]
    so_far = [*counts[_MARKS.searchsorted(steps)], counts[-1]]
    return _rates(pd.DataFrame({"games": [*steps, games], "count": so_far}))


def samples(before_marks: Counts, games: int, size: int) -> pd.DataFrame:
    """Player 1's wins in stretches that follow each other from game 0, as far as there are games.

    One `covers` if its interval holds the rate of all the games.
    """
    wins, edges = before_marks[0], size * np.arange(min(SAMPLES, games // size) + 1)
    counts = np.diff(wins[_MARKS.searchsorted(edges)])
    table = _rates(pd.DataFrame({"first": edges[:-1], "games": size, "count": counts}))
    return table.assign(
        covers=table["low"].le(wins[-1] / games) & table["high"].ge(wins[-1] / games)
    )


def fitting_size(games: int) -> int:
    """The largest sample, up to 100 games, of which there are games for a full set."""
    fitting = (size for size in SAMPLE_SIZES if size <= min(100, games // SAMPLES))
    return max(fitting, default=SAMPLE_SIZES[0])
