import json
from math import isnan

import pytest

from tests.helpers.pages import open_page
from war_engine import PRESETS, Rules, simulate, sweep, vary
from war_engine.cli import main
from war_engine.questions.house_rules.axes import SETTING, Axis
from war_engine.questions.house_rules.grids import Grid
from war_engine.questions.house_rules.measures import MEASURE
from war_engine.questions.house_rules.words import headline
from war_engine.results.estimates import estimate
from war_engine.running.runner import SECOND, Resources, last
from war_engine.settings import Settings


def test_each_cell_equals_simulate():
    over = {"players": [2, 3], "short_war": ["lose", "draw"]}
    rows = vary(over, Rules(ranks=6), ["HHL", "as_laid"], 300, 7).table(2).to_dict("records")
    assert len(rows) == 4
    for row in rows:
        rules = Rules(ranks=6, players=row["players"], short_war=row["short_war"])
        alone = simulate(rules, ["HHL", "as_laid", "as_laid"][: rules.players], 300, 7)
        assert estimate(row, "win_rate") == alone.win_rate()
        assert estimate(row, "rounds") == alone.mean()
        assert estimate(row, "wars") == alone.mean("wars")
        assert row["minutes"] == pytest.approx(alone.mean("plays").value * 2 / 60)
        assert row["ace_advantage"] == alone.rank_worth().set_index("rank").worth["A"]
        assert (row["draws"], row["endless"]) == (alone.draws / 300, alone.endless / 300)


def test_a_preset_brings_its_strategies_and_the_other_setting_overrides_it():
    row = vary({"face_down": [0, 1], "preset": ["standard", "two_down"]}, games=200).table().iloc[3]
    rules = Rules(face_down=1, short_war="last_card_stays")
    assert row.rounds == simulate(rules, PRESETS["two_down"].strategies, 200).mean().value


def test_seats_are_swapped_only_for_strategies():
    row = vary({"strategy": ["HHL", "low_first"]}, games=200).table().iloc[0]
    home, away = (simulate(None, seats, 200) for seats in (["HHL", "random"], ["random", "HHL"]))
    assert row.seats_swapped
    assert row.win_rate == (home.wins[0] + away.wins[1]) / 400
    assert row.wars == pytest.approx((home.mean("wars").value + away.mean("wars").value) / 2)
    assert row.win_rate == sweep(None, "HHL", values=[3, 4], games=200).table().win_rate[0]


@pytest.mark.parametrize("name", SETTING.labels)
def test_every_setting_can_be_varied_and_drawn(name):
    rules = Rules() if name == "cards" else Rules(ranks=5)  # The usual hands need 52 cards.
    rules = Rules(jokers=2) if name == "jokers_held" else rules
    result = vary(name, rules, games=5, hands=["A", "rest"] if "hands" in name else None)
    assert len({cell.settings for cell in result.played}) == len(result.cells) >= 2
    assert result.plot("rounds", log="both").data
    for measure in MEASURE.labels:
        assert "nan" not in headline(result, measure, 3)


def test_an_impossible_cell_is_blank_with_its_reason():
    result = vary({"suits": [2, 4], "aces": [1, 3]}, games=20)
    table = result.table()
    assert list(table.games) == [20, 0, 20, 20]
    assert isnan(table.win_rate[1])
    assert "three aces, and the deck has two" in table.blank_because[1]
    assert result.plot().data[0].z[1][0] is None


@pytest.mark.parametrize(
    ("over", "message"),
    [
        ({"ranks": range(2, 52), "suits": range(1, 10)}, "make 450 cells, but the most is 400"),
        ({"round_limit": range(1, 10**7)}, "9,999,999 cells"),
        (["ranks", "suits", "jokers"], "one or two settings, not 3"),
        (["ranks", "ranks"], "varied twice"),
        ("colour", "setting must be one of"),
        (Rules(), "name the settings to vary"),
        ({"players": [2, 9]}, "players must be"),
    ],
)
def test_a_bad_grid_is_refused(over, message):
    with pytest.raises(ValueError, match=message):
        vary(over)


def test_the_cells_share_one_budget():
    def games(values):
        grid = Grid.of(Settings(), [Axis.of("jokers", values)], 10**9)
        result = last(grid.snapshots(Resources(budget=SECOND // 10)))
        assert result.is_cut_short
        return sum(cell.games for cell in result.cells)

    assert games(range(6)) < 1.5 * games(range(2))


def test_the_command_prints_what_the_function_gives(capsys):
    assert main(["vary", "players=2..3", "wars-to-win=3,none", "--games", "50", "--json"]) == 0
    expected = vary({"players": [2, 3], "wars_to_win": [3, None]}, games=50).to_dict()
    assert json.loads(capsys.readouterr().out) == expected


def test_the_page_refuses_too_many_cells_with_their_number():
    app = open_page("vary", "x=ranks&x_values=2..51&y=suits&y_values=1..9")
    assert "450 cells" in app.error[0].value
