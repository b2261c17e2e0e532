import numpy as np
import pytest

from war_engine import PRESETS, Rules, simulate
from war_engine.results import settling


def test_running_rates_and_samples_are_those_of_the_runs_own_games():
    preset = PRESETS["no_shuffle"]
    result = simulate(preset.rules, preset.strategies, games=34_567)
    rows, marks = result.per_game(), result.tally.before_marks
    won = rows["winner"].eq(1).fillna(False).to_numpy(bool)
    for followed, happened in ("wins", won), ("endless", rows["outcome"].eq("endless").to_numpy()):
        table = settling.running_rates(marks, result.games, followed)
        assert {10, 100, 1000, 34_567} <= {*table["games"]}
        assert list(table["rate"]) == [happened[:games].mean() for games in table["games"]]
    for size in settling.SAMPLE_SIZES:
        table = settling.samples(marks, result.games, size)
        assert list(table["count"]) == list(won[: 30 * size].reshape(30, size).sum(axis=1))


def test_about_19_in_20_samples_cover():
    runs = (simulate(Rules(ranks=4), games=30_000, seed=seed) for seed in range(40))
    covers = [settling.samples(run.tally.before_marks, run.games, 100)["covers"] for run in runs]
    assert np.mean(covers) == pytest.approx(0.95, abs=0.025)


def test_few_games_give_few_samples_and_every_deal_gives_none():
    few = simulate(games=35)
    assert sum(len(trace.x) for trace in few.plot("samples").data) == 3
    with pytest.raises(ValueError, match="no chart called 'settle'"):
        simulate(Rules(ranks=2), deal="every").plot("settle")
