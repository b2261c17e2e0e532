"""The Deal page's curve, bands, charts and sentences."""

from math import comb

import numpy as np
import pandas as pd
import pytest

from war_engine import Rules, simulate
from war_engine.questions.deal_strength import (
    answers,
    band_width,
    by_aces_and_band,
    charts,
    fit_strength,
    is_thin,
)
from war_engine.results.pooled import Pooled


@pytest.fixture(scope="module")
def standard():
    return simulate(games=30_000)


def test_the_band_covers_a_known_curve_at_its_stated_rate():
    random, strength = np.random.default_rng(1), np.arange(-40, 41)
    truth = 1 / (1 + np.exp(1 - 0.05 * strength))
    covered = 0
    for _ in range(400):
        table = pd.DataFrame(
            {"strength": strength, "games": 50, "wins": random.binomial(50, truth)}
        )
        fitted = fit_strength(table).at([20]).iloc[0]
        covered += fitted["low"] < 0.5 < fitted["high"]
    assert 0.92 < covered / 400 < 0.99


@pytest.mark.parametrize("wins", [[0, 0, 0], [50, 50, 50], [0, 20, 50], [50, 0, 0]])
def test_no_curve_is_fitted_to_a_flat_line_or_a_step(wins):
    assert fit_strength(pd.DataFrame({"strength": [-1, 0, 1], "games": 50, "wins": wins})) is None


def test_bands_hold_every_game_once(standard):
    table, width = by_aces_and_band(standard), band_width(standard)
    assert (table["games"].sum(), table["wins"].sum()) == (standard.games, standard.wins[0])
    middle = standard.by_aces_and_strength().query(f"aces == 2 and 0 <= strength < {width}")
    assert table.query("aces == 2 and band == 0")["games"].item() == middle["games"].sum()


def test_thin_cells_are_grey_and_the_others_show_their_rate(standard):
    table = by_aces_and_band(Pooled.of(standard))
    grey, coloured = (
        [rate for row in layer.z for rate in row if rate is not None]
        for layer in charts.aces_and_strength(standard).data
    )
    assert len(grey) == is_thin(table).sum() > 0
    assert sorted(coloured) == sorted(table["rate"][~is_thin(table)])
    assert table["games"][~is_thin(table)].min() > 10


def test_hands_occur_as_often_as_counting_says(standard):
    exact = [comb(4, aces) * comb(48, 26 - aces) / comb(52, 26) for aces in range(5)]
    assert charts.ace_frequency(standard).data[0].y == pytest.approx(exact, abs=0.012)


def test_the_sentences_name_what_matters(standard):
    assert "one more ace adds" in answers.worth_sentence(standard)
    low_ace = simulate(Rules(ace_high=False), games=30_000)
    assert "one more king adds" in answers.worth_sentence(low_ace)
    looping = simulate(Rules(), ["as_laid"] * 2, 1, hands=["2 3", "3 2"])
    assert "It never ends: it repeats every 2 rounds." in answers.odds(looping).parts


@pytest.mark.parametrize("games", [1, 3, 300])
@pytest.mark.parametrize(
    "rules",
    [
        Rules(players=8, jokers=2),
        Rules(ranks=2, suits=1),
        Rules(ranks=99, suits=5, round_limit=200, at_limit="most_cards"),
        Rules(ranks=3, suits=32),
        Rules(round_limit=1),
    ],
)
def test_odd_settings_give_charts_and_sentences_with_only_real_numbers(rules, games):
    result = simulate(rules, games=games)
    for chart in (
        charts.ace_frequency,
        charts.strength_curve,
        charts.aces_and_strength,
        charts.rank_worth,
    ):
        assert "nan" not in chart(result).to_json().replace("nanchor", "")
    for sentence in (answers.strength_sentence, answers.worth_sentence):
        assert "nan" not in sentence(result)
