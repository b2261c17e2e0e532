"""Our game: everyone's odds, fair starts and an end by bedtime."""

import json
from dataclasses import replace

import pytest

from tests.helpers.page_parts import address, said
from tests.helpers.pages import open_page
from war_engine import Rules, simulate, vary
from war_engine.answers import settings_words
from war_engine.answers.settings_words import swapped_deal_sentence
from war_engine.game.rules import RULE_OPTIONS
from war_engine.questions.lengths import in_time
from war_engine.questions.our_game import answers, words
from war_engine.questions.our_game.bedtime import Bedtime
from war_engine.results.result import Result
from war_engine.results.tally import Simulation
from war_engine.running.runner import Resources, last
from war_engine.settings import make_settings

THREE = Rules(players=3, jokers=2)


def named(games, **counts):
    settings = make_settings(THREE, names=["Mia", "Ben"], **counts)
    return Result(settings, Simulation(settings).play(0, games, None))


def menu(app, label):
    return next(each for each in app.main.selectbox if each.label == label)


def other_games(settings, games=20_000):
    settings = replace(settings, seed=777)
    return Result(settings, Simulation(settings).play(0, games, None))


def test_the_table_is_the_deal_and_the_last_pile_fills_itself_in():
    app = open_page("family", "games=300&players=3&jokers=2&cards=20,20,14")
    app.text_input(key="widget_name_p1").set_value("Mia").run()
    app.text_input(key="widget_name_p2").set_value("Ben").run()
    app.number_input(key="widget_cards_0").set_value(10).run()
    app.number_input(key="widget_cards_1").set_value(30).run()
    app.number_input(key="widget_cards_2").set_value(None).run()
    assert app.number_input(key="widget_cards_2").placeholder == "14"
    menu(app, "Jokers").set_value(2).run()
    menu(app, "Aces, player 2").set_value(2).run()
    counts = {"cards": [10, 30, None], "aces": [None, 2, None], "jokers_held": [2, None, None]}
    result = named(300, **counts)
    assert words.odds_sentence(result).startswith("Mia is ahead. Chances: ")
    assert words.odds_sentence(result) in said(app)
    assert words.time_left_sentence(result, 3) in said(app)
    assert address(app).items() >= {"cards": "10,30,", "aces": ",2,", "jokers_held": "2,,"}.items()

    menu(app, "Aces").set_value(3).run()
    assert "That is five aces, and the deck has four." in said(app)
    assert "Chances" not in said(app)
    menu(app, "Aces").set_value(-1).run()
    assert words.odds_sentence(result) in said(app)

    menu(app, "Players").set_value(2).run()
    app.sidebar.selectbox(key="widget_p2").set_value("high_first").run()
    assert not app.error
    assert address(app)["p2"] == "high_first"
    app.sidebar.selectbox(key="widget_preset").set_value("two_down").run()
    assert address(app)["names"] == "Mia,Ben"


def test_the_odds_say_who_holds_what_under_headings():
    result = named(20, cards=[10, 30, None], aces=[None, 2, None])
    *_, table = answers.odds(result, 3)
    assert table.rows.to_dict("list") == {
        "Player": ["Mia", "Ben", "Player 3"],
        "Cards": ["10", "30", "14"],
        "Aces": ["not counted", "2", "not counted"],
    }


@pytest.mark.parametrize(("rule", "best"), [("low_wins=true", "twos"), ("ace_high=false", "kings")])
def test_where_another_card_is_best_it_can_be_counted(rule, best):
    app = open_page("family", f"games=300&aces=1&{rule}")
    assert f"{best} are the best cards, and the answer ignores who holds them" in said(app)
    next(each for each in app.button if f"Count {best}" in each.label).click().run()
    menu(app, best.capitalize()).set_value(4).run()
    assert address(app)["best_held"] == "4,"
    assert "Player 1 is ahead" in said(app)
    assert "ignores" not in said(app)


def test_equal_players_need_no_help_and_a_chance_out_of_reach_gets_the_nearest():
    assert "Player 1 needs no help" in said(open_page("family", "view=fair&chance=50"))
    app = open_page("family", "view=fair&ranks=2&suits=1&chance=80")
    assert "No start that we tried gives player 1 80%. This comes nearest." in said(app)


def test_bedtime_keeps_the_most_play_that_ends_in_time():
    base = make_settings(replace(THREE, winnings="side_pile_shuffled"))
    now, changes, *_ = last(Bedtime(base, 10, 3).snapshots(Resources()))
    enough = {each.rule: each for each in changes if each.is_enough}
    assert not now.is_enough
    settings = enough["wars_to_win"].result.settings
    assert settings.rules.wars_to_win == 4
    assert in_time(other_games(settings), 10, 3).high > 0.95
    longer = replace(settings, rules=replace(settings.rules, wars_to_win=5))
    assert in_time(other_games(longer), 10, 3).value < 0.95


def test_bedtime_says_what_a_rule_does_to_the_chances_and_when_none_is_needed():
    app = open_page("family", "view=bedtime&minutes=3&cards=8&aces=4&games=3000")
    assert "Play for three more minutes; most cards wins." in said(app)
    assert "(was " in said(app)
    assert "ranks" not in said(app)
    assert "Nothing needs changing" in said(open_page("family", "view=bedtime&minutes=90"))


def test_every_shorter_rule_has_words_for_a_child():
    for option in RULE_OPTIONS.values():
        assert len({*map(option.told, option.shortens)}) == len(option.shortens)


def test_only_proved_loops_are_said_never_to_end():
    limited = simulate(Rules(round_limit=5), games=50)
    looping = simulate(None, ["as_laid"] * 2, 50, hands=["2 3", "3 2"])
    assert words.time_left_sentence(limited, 3) == "Most of these games reach the round limit."
    assert words.time_left_sentence(looping, 3) == "Most of these games never end."
    both = simulate(Rules(round_limit=3000), ["seat_order"] * 2, 500)
    assert both.unfinished
    assert "over 1 in 20 never end," in words.time_left_sentence(both, 3)


@pytest.mark.parametrize(
    ("link", "now"),
    [
        ("my_cards=19&my_aces=3&seconds=5", {"cards": "19", "aces": "3", "seconds": "5"}),
        ("my_aces=1", {"cards": "14", "aces": "1"}),
        ("my_cards=1&my_aces=3", {"cards": "1", "aces": "1"}),
        ("players=3&cards=9&my_aces=0", {"players": "3", "cards": "9", "aces": "0"}),
        ("chance=70&p2=HL", {"p2": "HL", "view": "fair", "chance": "70"}),
    ],
)
def test_the_deal_pages_links_are_passed_on(link, now):
    app = open_page("deal", "games=100&" + link)
    assert app.title[0].value == "How is our game going?"
    assert address(app) == now | {"games": "100", "seed": "1"}
    assert "deal" not in app.session_state["session"].last


@pytest.mark.parametrize(
    ("page", "chart", "title"),
    [("deal", "starts", "With more"), ("length", "changes", "Nothing needs")],
)
def test_charts_that_moved_keep_their_links(page, chart, title):
    (shown,) = open_page(page, f"games=100&ranks=4&minutes=90&show={chart}").get("plotly_chart")
    assert json.loads(shown.proto.spec)["layout"]["meta"]["title"].startswith(title)


def test_a_deal_of_so_many_cards_is_described_and_varied():
    settings = make_settings(cards=14, aces=2)
    dealt = "dealt 14 cards, including exactly 2 aces"
    assert settings_words.deal_sentence(settings) == f"Player 1 is {dealt}."
    assert swapped_deal_sentence(settings).startswith(f"One seat is {dealt}, and")
    assert settings_words.uneven_deal_sentence(settings) is None
    uneven = settings_words.uneven_deal_sentence(make_settings(Rules(players=4), cards=14))
    assert "players 2 to 3 start with one more" in uneven
    cell = vary({"aces": [1, 2]}, games=50, cards=14).cells[1]
    assert cell.settings == settings


def test_dealing_aces_keeps_the_number_of_cards_and_reset_clears_the_file_options():
    app = open_page("deal", "games=100&ranks=4&cards=3")

    def press(label):
        next(each for each in app.button if each.label == label).click().run()

    press("Deal these aces")
    flat = app.session_state["session"].flat
    assert (flat["cards"], flat["aces"]) == (3, 3)
    app.checkbox(key="widget_file_bottom_first").check().run()
    press("Reset everything")
    assert not app.checkbox(key="widget_file_bottom_first").value
