"""What a run makes of the address that it is given."""

from tests.helpers.pages import open_page
from war_engine.dashboard.compare import controls
from war_engine.dashboard.watch import sections
from war_engine.links.query import SETTING_PARSERS, without_tracking


def test_tracking_keys_are_ignored_and_a_mistyped_key_is_not():
    app = open_page("overview", "games=100&utm_source=a&fbclid=b&gclid=c&mc_eid=d&sede=2")
    assert app.warning[0].value.count("\n- ") == 1
    assert "sede" in app.warning[0].value


def test_none_of_our_keys_is_taken_for_tracking():
    ours = {key: ["1"] for key in SETTING_PARSERS | controls.KEYS | sections.KEYS}
    assert without_tracking(ours) == ours


def test_an_edit_outlives_a_late_address_and_reset_clears_the_pages_keys():
    app = open_page("length", "games=100&seed=1&minutes=30")
    app.slider(key="widget_seconds").set_value(7).run()
    del app.query_params["seconds"]
    app.run()
    assert app.slider(key="widget_seconds").value == 7
    next(each for each in app.button if each.label == "Reset everything").click().run()
    assert list(app.query_params) == ["seed"]
    assert app.slider(key="widget_minutes").value == 20
