import json
from math import isnan

import pytest

from tests.helpers.page_parts import address, figures
from tests.helpers.pages import answer, open_page
from tests.helpers.spoken_claims import headline_of
from war_engine import PRESETS, Rules, compare, simulate, vary
from war_engine.cli import main
from war_engine.questions.house_rules.axes import SETTING, Axis
from war_engine.questions.house_rules.grids import Grid
from war_engine.questions.house_rules.measures import MEASURE
from war_engine.results.estimates import estimate
from war_engine.running.bridge.batches import SECOND
from war_engine.running.runner import Resources, last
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


def test_varied_strategies_play_from_both_seats():
    row = vary({"strategy": ["HHL", "low_first"]}, games=200).table().iloc[0]
    home, away = (simulate(None, seats, 200) for seats in (["HHL", "random"], ["random", "HHL"]))
    assert row.seats_swapped
    assert row.win_rate == (home.wins[0] + away.wins[1]) / 400
    assert row.wars == pytest.approx((home.mean("wars").value + away.mean("wars").value) / 2)
    assert row.win_rate == compare(None, ["HHL", "L"], games=200).against.table().win_rate[0]


def test_swapped_seats_play_the_games_of_the_last_release_with_sweep():
    def rates(over, strategies):
        return vary(over, None, strategies, 500, 7, swap_seats=True).table().win_rate.tolist()

    assert rates({"face_down": [0, 1, 3]}, ["high_first", "random"]) == [0.535, 0.686, 0.617]
    presets = ["standard", "two_down", "no_shuffle", "codingame", "bataille"]
    assert rates({"preset": presets}, ["HHL", "low_first"]) == [0.486, 0.584, 0.486, 0.187, 0.892]


def test_the_link_and_the_flag_swap_seats_too(capsys):
    link = "x=face_down&x_values=0,1,3&p1=high_first&p2=random&each=500&measure=win_rate&seed=7"
    app = open_page("vary", f"{link}&swap_seats=true")
    assert figures(app)[0]["data"][-1]["y"] == [0.535, 0.686, 0.617]
    assert "High first wins about 54% with 0 cards face down" in answer(app)
    flags = "--p1 high_first --games 500 --seed 7 --swap-seats"
    assert main(["vary", "face_down=0,1,3", *flags.split()]) == 0
    assert answer(app) in capsys.readouterr().out
    app.checkbox(key="widget_swap_seats").uncheck().run()
    assert "swap_seats" not in address(app)
    assert "player 1 wins" in answer(app)


def test_seats_are_not_swapped_among_three():
    table = vary({"players": [2, 3]}, games=20, swap_seats=True).table()
    assert table.games.tolist() == [20, 0]
    assert table.blank_because[1] == "swapping seats needs two players, not 3"
    with pytest.raises(ValueError, match="swap_seats must be true or false"):
        vary("jokers", swap_seats="no")


@pytest.mark.parametrize("name", SETTING.labels)
def test_every_setting_can_be_varied_and_drawn(name):
    rules = Rules() if name == "cards" else Rules(ranks=5)  # The usual hands need 52 cards.
    rules = Rules(jokers=2) if name == "jokers_held" else rules
    result = vary(name, rules, games=5, hands=["A", "rest"] if "hands" in name else None)
    assert len({cell.settings for cell in result.played}) == len(result.cells) >= 2
    assert result.plot("rounds", log="both").data
    for measure in MEASURE.labels:
        assert "nan" not in headline_of(result, measure)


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
