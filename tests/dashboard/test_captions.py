"""Every settings line, footer and headline is true of the games that were played."""

import json
import re

import pytest

from tests.helpers.pages import open_page
from tests.helpers.spoken_claims import headline_of
from war_engine import Rules, simulate, vary
from war_engine.cli import main
from war_engine.questions.house_rules.words import brief
from war_engine.questions.lengths.answers import over_by_when


def layouts(app):
    return [json.loads(chart.proto.spec)["layout"] for chart in app.get("plotly_chart")]


def test_varied_presets_are_not_said_to_play_the_sidebars_strategies():
    app = open_page("vary", "x=preset&p1=high_first&each=20")
    for said in (app.main.caption[0].value, layouts(app)[0]["meta"]["source"]):
        assert "High first" not in said
        assert "face down" not in said


def test_a_setting_that_every_cell_shares_is_said_and_the_varied_one_is_not():
    app = open_page("vary", "x=face_down&face_down=7&jokers=2&p1=HHL&each=20")
    for said in (app.main.caption[0].value, layouts(app)[0]["meta"]["source"]):
        assert "2 jokers" in said
        assert "HHL against Random" in said
        assert "7 cards" not in said


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("p1=Mia+%3D+high_first", "Mia plays High first and player 2 plays Random"),
        ("p1=Mia+%3D+random&p2=Tom+%3D+HHL", "Mia plays Random and Tom plays HHL"),
        ("p1=Mia+%3D+random", "Everyone's strategy is Random"),
    ],
)
def test_a_players_name_does_not_hide_their_strategy(query, said):
    assert said in open_page("family", f"{query}&games=50").main.caption[0].value.replace("\\", "")


def test_a_chart_with_pins_gives_each_scenarios_own_rules_in_full():
    pin = "p1%3Dhigh_first%26face_down%3D1%26winnings%3Dside_pile%26jokers%3D"
    (layout,) = layouts(open_page("overview", f"games=50&a={pin}1&b={pin}2&show=wins"))
    own, _, shared = layout["meta"]["source"].partition("In all of them:")
    assert layout["meta"]["title"].startswith("Player 1 wins about 50% (Standard), ")
    assert (
        "Standard, changed, 2 jokers: 50 games, High first, 2 jokers, 1 card face down, side piles."
        in own
    )
    assert "Standard: 50 games, Random, no jokers, 3 cards face down, won cards going under." in own
    assert not re.search("face down|joker|side pile|under the hand", shared)
    labels = [note["text"].replace("<br>", " ") for note in layout["annotations"]]
    assert labels[2].startswith("Standard, changed, 2 jokers: ")


@pytest.mark.parametrize(
    ("page", "query"),
    [
        ("length", "show=still"),
        ("length", "show=changes"),
        ("vary", "measure=minutes&each=20"),
        ("deal", "measure=minutes&show=starts"),
    ],
)
def test_a_chart_in_minutes_gives_the_pace(page, query):
    (chart,) = open_page(page, f"games=50&ranks=4&seconds=5&{query}").get("plotly_chart")
    assert "at 5 seconds a play" in chart.proto.spec


def test_games_that_never_end_are_never_over():
    result = simulate(Rules(round_limit=10_000), ["reverse_laid"] * 2, 2000)
    (table,) = over_by_when(result, 3)
    over = table.rows.set_index("Games over")["Time"]
    assert (over["95%"], over["99%"]) == ("never", "never")
    games = result.per_game()
    median = games["plays"].where(games["outcome"] != "endless", 10**9).median()
    assert float(over["50%"].removesuffix(" minutes")) == pytest.approx(median / 20, abs=0.6)


def test_every_deal_with_chance_in_the_play_offers_shuffled_deals(capsys):
    assert main(["simulate", "--ranks", "2", "--deal", "every", "--p1", "low_first"]) == 0
    said = capsys.readouterr().out
    assert "chance remains in the play, so it takes shuffled deals" in said
    assert "takes more games" not in said
    app = open_page("overview", "ranks=2&deal=every&games=500&p1=counter&p2=random")
    next(each for each in app.button if each.label == "Use shuffled deals").click().run()
    assert "From 500 games." in [each.value for each in app.caption]


def test_vary_finds_the_same_small_gap_from_one_seat_and_from_both():
    values = {"wars_to_win": [20, None]}
    grid = vary(values, None, ["high_first", "random"])
    both = vary(values, None, ["high_first", "random"], swap_seats=True).gaps("win_rate")[1, 0]
    assert both.low > 0
    assert grid.gaps("win_rate")[1, 0].low > 0
    assert grid.gaps("win_rate")[1, 0].low < both.value < grid.gaps("win_rate")[1, 0].high
    assert "hardly matters" in headline_of(grid, "win_rate")


def test_varys_headline_says_which_setting_matters_and_which_way():
    grid = vary({"players": [3, 4], "face_down": [0, 1, 5]})
    cells = [brief("rounds", each.value) for each in grid.estimates("rounds")]
    said = re.fullmatch(
        r"With more face-down cards, games get shorter: a game averages about (\d+) rounds with 0 "
        r"cards face down, and about (\d+) with 5 cards face down \(both with (\d) players\)\. "
        r"“Players” hardly matters\.",
        headline_of(grid, "rounds"),
    )
    assert said.groups()[:2] == tuple(cells[3 * (int(said[3]) - 3) :][0:3:2])


@pytest.mark.parametrize(
    ("over", "opening"),
    [
        ({"face_down": [0, 1, 2, 3]}, "“Face-down cards in a war” matters, but not steadily"),
        ({"face_down": [1, 3, 5]}, "With more face-down cards, player 1 wins less often"),
        ({"winnings": ["under", "side_pile_shuffled"]}, "“Won cards go” matters: player 1 wins"),
        ({"hide_pots": [True, False]}, "“Hide the order of won cards” hardly matters."),
    ],
)
def test_a_trend_is_claimed_only_if_no_clear_step_goes_against_it(over, opening):
    assert headline_of(vary(over, None, ["H", "random"], 4000), "win_rate").startswith(opening)
