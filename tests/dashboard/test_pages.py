"""Every page, run without a browser, on links that are bad, odd or as heavy as a link can be."""

import random
import re
import tomllib

import pytest

from benchmarks.site import ROOT
from tests.helpers.bad_input import BAD_TEXTS
from tests.helpers.pages import open_page
from war_engine.charts.palette import PLAYER_COLOURS
from war_engine.dashboard.shell.navigation import PAGE_NAMES
from war_engine.links.query import SETTING_PARSERS


@pytest.fixture(autouse=True)
def small_limit(monkeypatch):
    monkeypatch.setenv("WAR_LAB_WORK_SECONDS", "1")


@pytest.mark.parametrize("name", PAGE_NAMES)
@pytest.mark.slow
def test_bad_links_get_a_message_that_renders_no_markup(name):
    own_keys = list(open_page(name, "games=200").session_state["session"].page_keys[name])
    rng = random.Random(name)
    for text in BAD_TEXTS:
        keys = [*rng.sample(sorted(SETTING_PARSERS.keys() - {"games"}), 3), *own_keys]
        del keys[500_000 // max(1, len(text) + 20) :]  # Streamlit drops a longer query unread.
        query = {key: [text] for key in keys} | {"games": ["200"], "**odd**": ["1"]}
        query[keys[0]] = ["1", "2"]
        warning = open_page(name, query).warning[0].value
        for key in (*keys[:3], "**odd**"):
            assert key in warning
        assert len(warning) < 5000
        outside_code = re.sub(r"(?m)^- `[^`\n]*`$", "", warning)
        assert outside_code.strip() == "Part of this link was left out. The rest applies."


@pytest.mark.parametrize("name", PAGE_NAMES)
@pytest.mark.parametrize(
    "query",
    [
        "games=1",
        "games=300&round_limit=1",
        "games=300&ranks=2&suits=1",
        "games=300&hands=2H 3H|3S 2S&p1=as_laid&p2=as_laid",
        "games=300&hands=7|7",
        "games=300&players=8&jokers=8&ace_high=false&p3=counter&winnings=side_pile",
        "games=1000000000000&ranks=16&suits=32&round_limit=10000000&p1=as_laid&p2=as_laid",
        "games=1000000000000&ranks=99&suits=5&face_down=0&round_limit=10000000&p1=shuffler",
    ],
)
@pytest.mark.slow
def test_odd_and_heavy_settings_still_give_a_page(name, query):
    if name == "search" and "games=300&" in query:
        query += "&length=2&budget=20000"  # The usual race would only run into the work limit.
    errors = [error.value for error in open_page(name, query).error]
    if name == "search" and errors:
        assert "past the work limit" in errors.pop()
    assert errors == []


def test_the_work_limit_labels_a_partial_result_and_gives_the_command():
    app = open_page("overview", "games=1000000000&face_down=2")
    assert re.search(r"Partial result: the first [\d,]+ of 1,000,000,000", app.warning[0].value)
    assert app.code[0].value == "war simulate --face-down 2 --games 1000000000"


def test_a_bad_limit_is_named(monkeypatch):
    monkeypatch.setenv("WAR_LAB_WORK_SECONDS", "lots")
    assert "WAR_LAB_WORK_SECONDS must be" in open_page("overview", "").error[0].value


def test_an_impossible_edit_is_explained_beside_the_controls_and_kept():
    app = open_page("overview", "games=100&aces=4")
    app.slider(key="widget_suits").set_value(2).run()
    assert "aces=4 is impossible" in app.sidebar.error[0].value
    app.slider(key="widget_suits").set_value(5).run()
    assert not app.error
    assert "exactly 4 aces" in app.main.caption[0].value


def test_the_theme_uses_the_players_colours():
    theme = tomllib.loads((ROOT / ".streamlit/config.toml").read_text())["theme"]
    assert tuple(theme["chartCategoricalColors"][:8]) == PLAYER_COLOURS
