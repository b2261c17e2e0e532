"""The interval for a change between two runs."""

from functools import cache, reduce
from operator import add

import numpy as np
import pytest

from war_engine import Rules, simulate
from war_engine.answers.sources import differences
from war_engine.questions.house_rules.tables import finding
from war_engine.results.gaps import Gaps
from war_engine.results.scenarios import Scenario
from war_engine.results.tally import Simulation
from war_engine.settings import make_settings

FIGURES = "wins", "ace_advantage", "plays"
SMALL = Rules(ranks=5, face_down=1)


@cache
def sums(strategy, first, games, seed=1):
    settings = make_settings(SMALL, [strategy, "random"], seed)
    return Simulation(settings).play(first, games, None).sums


def test_groups_give_the_figures_of_the_games_however_they_are_chunked():
    result = simulate(Rules(round_limit=300), ["HHL", "random"], 3000)
    rows, total = result.per_game(), result.tally.sums
    won = (rows["winner"] == 1).fillna(False).astype(float)
    assert total.measurement("wins").value == result.win_rate().value
    assert total.measurement("ace_advantage").value == pytest.approx(
        np.polyfit(rows["aces"], won, 1)[0]
    )
    assert total.measurement("plays").value == result.mean("plays").value
    in_two = sums("HHL", 0, 77) + sums("HHL", 77, 400)
    assert (in_two.by_group == sums("HHL", 0, 477).by_group).all()


def change(figure, before, after):
    """With a 95% interval, whose misses are common enough to count."""
    return Gaps({0: before.measurement(figure), 1: after.measurement(figure)}, doubt=0.05)[1, 0]


@pytest.mark.parametrize(("seed", "games"), [(1, 500), (2, 500), (1, 300)])
def test_the_interval_covers_95_in_100_whether_deals_are_all_none_or_partly_shared(seed, games):
    firsts = range(0, 600 * 500, 500)
    runs = [(sums("random", at, 500), sums("high_first", at, games, seed)) for at in firsts]
    for figure in FIGURES:
        truth = change(figure, *(reduce(add, each) for each in zip(*runs, strict=True))).value
        gaps = [change(figure, *run) for run in runs]
        covered = np.mean([gap.low <= truth <= gap.high for gap in gaps])
        assert covered == pytest.approx(0.95, abs=0.03)  # 3.4 standard errors


def test_shared_deals_narrow_the_interval():
    one, paired, unpaired = (
        simulate(Rules(round_limit=limit, at_limit="most_cards"), games=20_000, seed=seed)
        for limit, seed in ((20, 1), (22, 1), (22, 2))
    )
    narrow, wide = (
        change("wins", one.tally.sums, other.tally.sums).margin for other in (paired, unpaired)
    )
    assert narrow < 0.6 * wide


def test_the_headline_tells_a_change_from_noise_and_from_too_few_games():
    def headline(*results):
        return finding([*map(Scenario, results, "AB")], 3).headline

    plain, sorting = (simulate(None, [name, "random"], 20_000) for name in ("random", "high_first"))
    rate = f"{sorting.win_rate().value:.0%}"
    assert (
        headline(plain, sorting)
        == f"Player 1 wins more often at “B” than at “A”: {rate} against 50%."
    )
    assert headline(plain, plain).startswith("These tables play the same game.")
    assert headline(plain, simulate(None, ["H", "random"], 5)).startswith(
        "These games show no clear"
    )


def test_a_label_says_only_what_differs():
    usual = make_settings(None, ["HHL", "random"])
    other = make_settings(Rules(players=3, face_down=1), ["HHL", "random", "random"], aces=1)
    assert differences(other, [usual]) == "3 players, 1 card face down, dealt 1 ace"
    assert differences(usual, [other]) == "2 players, 3 cards face down, a shuffled deal"
