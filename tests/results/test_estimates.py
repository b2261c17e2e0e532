from math import isnan, nan

import numpy as np
import pytest

from war_engine.answers.numbers import number, percent, quantile_text
from war_engine.results.estimates import Estimate, Histogram, bonferroni_z, wilson


@pytest.mark.parametrize(
    ("successes", "trials", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (0, 20, 0.0, 0.1611), (1, 29, 0.0061, 0.1718), (5, 5, 0.5655, 1.0)],
)
def test_wilson_gives_the_textbook_intervals(successes, trials, low, high):
    assert wilson(successes, trials)[1:] == pytest.approx((low, high), abs=5e-5)


@pytest.mark.parametrize("top", [5, 1000, 10**7])
def test_a_merged_histogram_agrees_with_numpy(top):
    samples = np.random.default_rng(1).integers(0, top, 1000)
    histogram = (
        Histogram.of(samples[:0]) + Histogram.of(samples[:300]) + Histogram.of(samples[300:])
    )
    assert histogram.mean.value == pytest.approx(samples.mean())
    assert histogram.sd == pytest.approx(samples.std(ddof=1))
    for share in (0, 0.05, 0.5, 0.95, 1):
        assert histogram.quantile(share).value == np.quantile(samples, share, method="inverted_cdf")


def test_intervals_cover_at_their_stated_rate():
    rng, repeats = np.random.default_rng(2), 1000
    histograms = [Histogram.of(rng.integers(0, 10_001, 400)) for _ in range(repeats)]
    for estimates in ([h.mean for h in histograms], [h.quantile(0.5) for h in histograms]):
        covered = sum(low <= 5000 <= high for _, low, high in estimates) / repeats
        assert 0.925 < covered < 0.98


def test_no_games_give_no_figure():
    empty = Histogram.of(np.array([], np.int64))
    assert all(map(isnan, [*empty.mean, *empty.quantile(0.5), *wilson(0, 0)]))


def test_figures_are_written_with_their_uncertainty():
    assert percent(wilson(58_300, 100_000)) == "58.3% ± 0.3"
    assert percent(wilson(5_830_000, 10**7)) == "58.30% ± 0.03"
    assert percent(wilson(0, 20)) == "0.0% (0.0 to 16.1)"
    assert quantile_text(Estimate(3, 3, 5)) == "3 (3 to 5)"
    assert quantile_text(Estimate(7, 3, nan)) == "7 (too few games for an interval)"
    assert number(Estimate(nan, nan, nan)) == "–"


def test_bonferroni_shares_the_doubt_among_comparisons_and_sides():
    assert bonferroni_z(1) == pytest.approx(2.5758, abs=5e-5)
    assert bonferroni_z(10) == pytest.approx(3.2905, abs=5e-5)
    assert bonferroni_z(2, 0.05, sides=1) == pytest.approx(1.9600, abs=5e-5)
