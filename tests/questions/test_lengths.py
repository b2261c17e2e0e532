import numpy as np
import pytest

from war_engine import PRESETS, simulate
from war_engine.questions import lengths
from war_engine.questions.lengths.charts import war_depths
from war_engine.results.estimates import Histogram
from war_engine.running.runner import Resources, last


@pytest.mark.parametrize("top", [30, 101, 333, 5000])
def test_bins_invent_no_pattern_from_odd_and_even(top):
    values = np.arange(1, 2 * top + 1)
    level = Histogram(values, np.where(values % 2, 1, 9))
    assert lengths.binned(level, lengths.linear_edges(level))["games"][:-1].nunique() == 1
    log = lengths.log_bins(level)
    assert set(log["games"] / (log["last"] - log["first"] + 1)) == {5}
    assert log["games"].sum() == level.size


def test_games_that_never_end_are_still_playing():
    result = simulate(*PRESETS["no_shuffle"][2:], games=2000)
    games = result.per_game()
    going = (games["outcome"] == "endless") | (games["rounds"] > 300)
    rates = lengths.still_playing(result, "rounds", np.array([0, 300, 10**6]))["rate"]
    assert rates.tolist() == [1, going.mean(), result.endless / 2000]


def test_an_example_game_is_the_first_of_that_length():
    result = simulate(games=20_000)
    games = result.per_game()
    for first, final in ((101, 120), (1201, 1400)):
        expected = games[games["rounds"].between(first, final)]["game"].iloc[0]
        assert (
            last(
                lengths.ExampleGame(
                    result.settings, result.games, "rounds", first, final
                ).snapshots(Resources())
            )
            == expected
        )
    assert (
        last(
            lengths.ExampleGame(result.settings, result.games, "rounds", 10**6, 10**7).snapshots(
                Resources()
            )
        )
        is None
    )


def test_the_rarest_wars_are_not_ticked_as_0_percent():
    chart = war_depths(simulate(games=100_000))
    whisker_end = min(chart.data[0].y) / 10
    lowest_tick = 10.0 ** np.floor(np.log10(whisker_end))
    label = format(lowest_tick, chart.layout.yaxis.tickformat.replace("~", ""))
    assert float(label.removesuffix("%")) / 100 == pytest.approx(lowest_tick, rel=1e-6, abs=0)


@pytest.mark.parametrize(("preset", "side"), [("standard", "left"), ("one_pass", "right")])
def test_the_medians_label_stays_on_the_chart(preset, side):
    median = simulate(PRESETS[preset].rules, games=2000).plot("lengths").layout.shapes[0].label
    assert (median.text, median.xanchor) == ("median", side)
