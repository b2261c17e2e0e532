"""Figures as sentences say them."""

import re
from math import nan

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from war_engine.answers.numbers import (
    spoken_minutes,
    spoken_number,
    spoken_percent,
    spoken_points,
    table_percent,
)
from war_engine.game.words import counted
from war_engine.results.estimates import UNKNOWN, Estimate, wilson


def exactly(value):
    return Estimate(value, value, value)


def figures(text):
    text = text.replace(",", "").replace("\N{MINUS SIGN}", "-")
    return [float(figure) for figure in re.findall(r"-?[\d.]+", text)]


@pytest.mark.parametrize(
    ("rate", "said"),
    [
        (wilson(63_200, 100_000), "63%"),
        (wilson(1264, 2000), "about 63%"),
        (wilson(np.int64(1264), np.int64(2000)), "about 63%"),
        (wilson(190, 300), "about 63%"),
        (wilson(6, 10), "between 31% and 84%"),
        (wilson(50_100, 100_000), "50%"),
        (wilson(504_000, 1_000_000), "50.4%"),
        (wilson(0, 10_000), "under 0.04%"),
        (wilson(10_000, 10_000), "over 99.96%"),
        (wilson(310, 100_000), "about 0.3%"),
        (wilson(1, 1), "over 20%"),
        (exactly(0), "0%"),
        (exactly(1), "100%"),
        (exactly(0.625), "62.5%"),
        (exactly(0.99999), "99.999%"),
        (UNKNOWN, "an unknown share"),
    ],
)
def test_rates(rate, said):
    assert spoken_percent(rate) == said


@pytest.mark.parametrize(
    ("figure", "said"),
    [
        (Estimate(11.2, 11.1, 11.3), "about 11"),
        (Estimate(235.7, 234.5, 236.9), "about 240"),
        (Estimate(4.26, 3.8, 4.7), "about 4"),
        (Estimate(180, 95, 420), "between 90 and 420"),
        (Estimate(4, 0.43, 7.6), "between 0.4 and 8"),
        (Estimate(12, nan, nan), "roughly 12"),
        (exactly(1234), "1,234"),
        (exactly(10.5), "10.5"),
        (exactly(10 / 3), "about 3.3"),
    ],
)
def test_numbers(figure, said):
    assert spoken_number(figure) == said


def test_units_and_small_edges():
    assert spoken_minutes(Estimate(11.3, 11.2, 11.4)) == "about 11 minutes"
    assert spoken_minutes(exactly(0.25)) == "15 seconds"
    assert spoken_minutes(exactly(1)) == "1 minute"
    assert spoken_minutes(Estimate(300, 297, 303)) == "about 5 hours"
    assert spoken_points(Estimate(0.055, 0.021, 0.089)) == "2 to 9 points"
    assert spoken_percent(wilson(253_000, 10**6), even=0.25) == "25.3%"


@given(st.integers(1, 10**9).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n))))
def test_a_spoken_rate_is_true_and_never_claims_certainty(counts):
    rate = wilson(*counts)
    said, (value, low, high) = spoken_percent(rate), rate.scaled(100)
    assert all(0 < figure < 100 for figure in figures(said))
    first, last = figures(said)[0], figures(said)[-1]
    if said.startswith(("between", "over")):
        assert first <= low + 1e-9
    if said.startswith(("between", "under")):
        assert last >= high - 1e-9
    if said.startswith("about"):
        assert abs(first - value) <= max(0.5, rate.margin * 100)
    if said[0].isdigit():
        assert high - 1.5 <= first <= low + 1.5


@given(st.floats(-1e7, 1e7), st.floats(1e-3, 1e5), st.floats(1e-3, 1e5))
def test_a_spoken_number_is_near_its_figure_or_spans_its_interval(value, below, above):
    said = figures(spoken_number(Estimate(value, value - below, value + above)))
    if len(said) == 2:
        assert said[0] - 1e-3 <= value - below < value + above <= said[1] + 1e-3
    else:
        assert abs(said[0] - value) <= 1.001 * max(0.05 * abs(value), 1.5 * max(below, above))


def test_a_share_of_nothing_is_a_dash_in_a_table():
    assert table_percent(wilson(0, 0)) == "–"


def test_one_point_lost_is_singular():
    assert [counted(count, "point") for count in (-2, -1)] == ["-2 points", "-1 point"]
