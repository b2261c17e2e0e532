import numpy as np
import pytest

from war_engine import PRESETS, Rules, simulate
from war_engine.dashboard.length import shortening
from war_engine.dashboard.length.sentences import no_median_reason
from war_engine.dashboard.length.shortening import RuleChanges
from war_engine.game.settings import Settings, make_settings
from war_engine.questions import lengths
from war_engine.results.estimates import Histogram
from war_engine.running.runner import Resources, last


@pytest.mark.parametrize("top", [30, 101, 333, 5000])
def test_bins_invent_no_pattern_from_odd_and_even(top):
    values = np.arange(1, 2 * top + 1)
    level = Histogram(values, np.where(values % 2, 1, 9))
    assert lengths.linear_bins(level)["games"][:-1].nunique() == 1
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


def test_rule_changes_are_ranked_by_the_median_of_all_games():
    variants = last(shortening.RuleChanges(Settings()).snapshots(Resources()))
    medians = {variant.label: variant.median_plays.value for variant in variants}
    assert list(medians.values()) == sorted(medians.values())
    assert "3 cards face down" not in medians
    expected = simulate(Rules(face_down=5), games=shortening.GAMES_EACH).quantile(0.5, "plays")
    assert medians["5 cards face down"] == expected.value < medians[shortening.UNCHANGED]


def test_a_change_that_leaves_most_games_unended_has_no_median():
    variants = last(shortening.RuleChanges(Settings(Rules(round_limit=100))).snapshots(Resources()))
    assert np.isnan({row.label: row for row in variants}[shortening.UNCHANGED].median_plays.value)
    assert np.isfinite(variants[0].median_plays.value)


def test_only_proved_loops_are_said_never_to_end():
    def reason(settings):
        unchanged = next(RuleChanges(settings).snapshots(Resources()))
        assert np.isnan(unchanged[0].median_plays.value)
        return no_median_reason(unchanged)

    assert reason(make_settings(Rules(round_limit=5))) == "reach the round limit"
    assert reason(make_settings(None, ["as_laid"] * 2, hands=["2 3", "3 2"])) == "never end"
