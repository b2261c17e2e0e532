"""Who is playing and what they hold survive everything but an edit of the table, or a reset."""

import re
from urllib.parse import urlencode

import pytest

from tests.helpers.page_parts import address, click_chart, figures, follow, labelled, press, said
from tests.helpers.pages import answer, open_page
from war_engine.game.presets import PRESETS

TABLE = {"players": "3", "jokers": "2", "cards": "20,20,14", "names": "Mia,Leo,Zoë"}


def at_the_table(page="family", **more):
    return open_page(page, urlencode(TABLE | {"games": 200} | more))


def has_table(app):
    return address(app).items() >= TABLE.items() and not app.error


def puts_it_back(app):
    assert not has_table(app)
    assert not app.error
    assert "Your table has been replaced." in said(app)
    press(app, "Put mine back")
    return has_table(app)


@pytest.mark.parametrize(("page", "presets"), [("family", PRESETS), ("watch", ["one_pass"])])
def test_presets_and_undo_keep_the_table_or_offer_it_back(page, presets):
    app = at_the_table(page, face_down=1, games=20)
    press(app, "Undo changes")
    assert has_table(app)
    assert "face_down" not in address(app)
    for preset in presets:
        app.sidebar.selectbox(key="widget_preset").set_value(preset).run()
        assert address(app)["names"] == TABLE["names"]
        assert has_table(app) or puts_it_back(app)


def test_switching_to_two_players_plays_and_offers_the_table_back():
    app = at_the_table("play")
    press(app, "two players")
    assert "You are Mia" in said(app)
    assert "The computer's strategy is Random" in said(app)
    assert puts_it_back(app)


def test_a_fair_start_can_be_watched_or_used_and_the_table_put_back():
    app = at_the_table(view="fair", helped=3, games=500)
    assert "for Zoë" in said(app)
    assert puts_it_back(follow(app, "Watch it"))
    press(app, "Use this start")
    assert "view" not in address(app)
    assert "Zoë is ahead" in said(app)
    assert puts_it_back(app)


def test_a_cell_of_the_heat_map_and_a_deal_of_aces_offer_the_table_back():
    app = at_the_table(starts="true", games=20)
    click_chart(app, "starts", len(figures(app)[-1]["data"]) - 1, 1)
    assert puts_it_back(app)
    app = at_the_table("deal")
    press(app, "Deal these aces")
    assert address(app)["names"] == TABLE["names"]
    assert has_table(app)


def test_a_name_survives_a_change_of_strategy_and_is_used_wherever_the_player_is_meant():
    app = at_the_table("overview", cards="40,7,7")
    app.sidebar.selectbox(key="widget_p1").set_value("high_first").run()
    assert address(app).items() >= {"names": "Mia,Leo,Zoë", "p1": "high_first"}.items()
    assert "Mia" in answer(app)
    assert "layer 1" not in said(app)
    table = at_the_table("watch").get("bidi_component")
    told = "".join(each.proto.json for each in table if "seats" in each.proto.json)
    assert "Leo" in told
    assert "layer 2" not in told


def test_a_row_can_be_out_or_removed_and_a_table_that_cannot_be_played_has_no_odds():
    app = at_the_table()
    app.number_input(key="widget_cards_1").set_value(0).run()
    assert address(app)["cards"] == "20,0,14"
    assert "Chances" not in said(app)
    assert address(open_page("family", urlencode(address(app)))) == address(app)
    app.number_input(key="widget_cards_0").set_value(40).run()
    assert " for Zoë. Leo is out." in said(app)
    assert figures(app)[0]["data"][0]["error_x"]["array"][1] == 0
    app.button(key="remove-1").click().run()
    assert address(app).items() >= {"names": "Mia,Zoë", "cards": "40,14"}.items()
    app.number_input(key="widget_cards_1").set_value(50).run()
    assert app.error
    assert "Chances" not in said(app)
    assert not app.get("plotly_chart")
    assert not any("shuffled deal" in each.label for each in app.button)


def test_a_leavers_cards_are_dealt_round_and_a_mistake_is_put_by_name():
    app = at_the_table(aces="1,1,2")
    app.button(key="remove-2").click().run()
    assert (address(app)["cards"], address(app).get("aces")) == ("27,27", None)
    assert puts_it_back(app)
    assert "Zoë cannot hold" in said(at_the_table(cards="34,20,0", jokers_held=",,2"))


def test_a_table_is_put_back_under_the_preset_that_was_chosen_last():
    app = at_the_table(games=20)
    for preset in "no_shuffle", "drunkard", "standard":
        app.sidebar.selectbox(key="widget_preset").set_value(preset).run()
    assert puts_it_back(app)
    assert address(app) == TABLE | {"games": "20", "seed": "1"}


def test_a_timer_keeps_its_minutes_when_the_pace_changes():
    app = at_the_table(timer=20, round_limit=300, at_limit="most_cards", added="round_limit=100000")
    labelled(app.main.selectbox, "Seconds").set_value(6).run()
    assert address(app)["round_limit"] == "150"
    assert "Your timer ends it within 20 minutes." in said(app)


@pytest.mark.parametrize(
    ("rule", "headings"),
    [
        ("", {"Cards", "Aces"}),
        ("wars_to_win=3", {"Cards", "Aces", "Wars won"}),
        ("winnings=kept", {"Cards", "Cards won"}),
        ("casualties=1&jokers=2", {"Cards", "Aces", "Jokers", "Cards in the box"}),
    ],
)
def test_a_count_is_asked_for_only_when_the_rules_make_it_matter(rule, headings):
    app = open_page("family", f"games=20&{rule}")
    counts = *app.main.number_input, *app.main.selectbox
    assert {it.label for it in counts if re.search(r"_0(_|$)|cards_out", it.key)} == headings


def test_cards_that_nobody_holds_are_in_the_box_where_the_rules_have_one():
    app = open_page("family", "games=200&casualties=1")
    app.number_input(key="widget_cards_0").set_value(20).run()
    app.number_input(key="widget_cards_1").set_value(20).run()
    assert address(app).items() >= {"cards": "20,20", "cards_out": "12"}.items()
    assert "Nobody is ahead" in said(app)


def test_set_hands_show_as_their_counts():
    app = open_page("family", urlencode({"games": 20, "hands": "A A 5|rest"}))
    assert [each.value for each in app.main.number_input] == [3, 49]
    assert labelled(app.main.selectbox, "Aces").value == 2


def test_bedtime_offers_a_timer_first_and_keeps_a_rule_in_view_until_it_is_taken_off():
    app = at_the_table(view="bedtime", minutes=10, games=2000)
    offers = [each.key for each in app.button if each.label == "Use this rule"]
    assert offers[0].startswith("use-round_limit")
    assert "“Play for ten more minutes; most cards wins.”" in said(app)
    before = address(app)
    for offer in offers[:2]:
        app.button(key=offer).click().run()
        assert "Your extra rule: “" in said(app)
        assert "Nothing needs changing" not in said(app)
        assert "Your extra rule: “" in said(open_page("family", urlencode(address(app))))
        press(app, "Take it off")
        assert address(app).items() >= before.items()
        assert not address(app).keys() & {"round_limit", "at_limit", "wars_to_win", "added"}


def test_names_in_released_links_become_the_players():
    app = open_page("family", urlencode({"p1": "Mia = HL", "p2": "Leo = random", "games": 20}))
    assert address(app).items() >= {"names": "Mia,Leo", "p1": "HL"}.items()
    app = open_page("overview", urlencode({"p1": "Mine = HL", "p2": "Leo = random", "games": 20}))
    assert address(app).items() >= {"names": ",Leo", "p1": "Mine = HL"}.items()
