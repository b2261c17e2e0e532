"""What a run makes of the address that it is given."""

from unittest.mock import patch
from urllib.parse import urlencode

import pytest
from streamlit.runtime.scriptrunner import StopException

from tests.helpers.pages import open_page, page_keys
from war_engine.dashboard.shell import session
from war_engine.dashboard.shell.navigation import PAGE_NAMES
from war_engine.links.flat_settings import complete
from war_engine.links.played import PlayedLink, write_played
from war_engine.links.query import LONGEST_ADDRESS, SETTING_PARSERS, without_tracking


def test_tracking_keys_are_ignored_and_a_mistyped_key_is_not():
    app = open_page("overview", "games=100&utm_source=a&fbclid=b&gclid=c&mc_eid=d&sede=2")
    assert app.warning[0].value.count("\n- ") == 1
    assert "sede" in app.warning[0].value


def test_none_of_our_keys_is_taken_for_tracking():
    ours = {key: ["1"] for page in PAGE_NAMES for key in SETTING_PARSERS | page_keys(page)}
    assert without_tracking(ours) == ours


def test_an_edit_outlives_a_late_address_and_reset_clears_the_pages_keys():
    app = open_page("length", "games=100&seed=1&after=30")
    app.slider(key="widget_seconds").set_value(7).run()
    del app.query_params["seconds"]
    app.run()
    assert app.slider(key="widget_seconds").value == 7
    next(each for each in app.button if each.label == "Reset everything").click().run()
    assert list(app.query_params) == ["seed"]
    assert app.number_input(key="widget_after").value == 500


@pytest.mark.parametrize(("pins", "is_too_long"), [("a", False), ("abc", True)])
def test_a_played_game_stays_out_of_an_address_that_a_proxy_would_refuse(pins, is_too_long):
    pin = urlencode({"hands": "|".join(" ".join([card] * 250) for card in ("10S", "JH"))})
    played = write_played(PlayedLink(complete({}), 3, 2))
    link = dict.fromkeys(pins, pin) | {"played": played}
    assert (len(urlencode(link)) > LONGEST_ADDRESS) == is_too_long
    app = open_page("play", link)
    assert ["outgrown its link" in each.value for each in app.main.warning] == [True] * is_too_long


def test_an_edit_outlives_a_run_that_is_cut_short_while_storing_it():
    app = open_page("length", "games=100")
    slider = app.slider(key="widget_seconds").set_value(7)
    with patch.object(session, "put", side_effect=StopException):
        slider.run()
    slider.run()  # The next action sends the same value, so Streamlit sees no change.
    assert app.slider(key="widget_seconds").value == 7


def test_an_old_option_that_arrives_with_the_next_file_is_not_an_edit():
    app = open_page("deal", "ranks=4&games=100")
    app.file_uploader[0].set_value(("deck.txt", b"A 2 K 3", "text/plain")).run()
    app.selectbox(key="widget_file_deal_out").set_value("alternate").run()
    app.file_uploader[0].set_value(None).run()
    app.selectbox(key="widget_file_deal_out").set_value("alternate")
    app.file_uploader[0].set_value(("hands.txt", b"A 2\nK 3", "text/plain")).run()
    assert list(app.session_state["session"].flat["hands"]) == ["A 2", "K 3"]
    assert app.selectbox(key="widget_file_deal_out").value == ""
