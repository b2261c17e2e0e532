"""Declared values together on a page: it gives its answer in plain words, or is due to refuse."""

import os
import re
from unittest.mock import patch
from urllib.parse import parse_qs, urlencode

import pytest

from tests.helpers.pages import RAW, answer, open_page, sentences
from tests.helpers.pairwise import FUNCTION, each_value, meeting_values
from war_engine.dashboard.shell.navigation import PAGE_NAMES
from war_engine.links.query import read_settings
from war_engine.strategies.functions import OFFERED

# The search for test cases goes on to the work limit, and a game may end before a link's round.
HARMLESS = "To search further", "This game has no round 4,"


@pytest.fixture(autouse=True)
def host(monkeypatch, small_limit):
    monkeypatch.setitem(OFFERED, FUNCTION.text, FUNCTION)


def as_markup(app):
    """Where the name `Ana *A*` would come out in italics."""
    shown = *app.markdown, *app.caption, *app.info, *app.warning, *app.header, *app.subheader
    return [each.value for each in shown if "Ana *A*" in re.sub("`+.*?`+", "", each.value)]


def refusal(page, link):
    """Words of the message that is due in place of an answer, if one is."""
    flat, _ = read_settings(parse_qs(urlencode(link)))
    if page == "classroom" and link["view"] == "cases":
        return "no chance in it" if flat["winnings"] == "side_pile_shuffled" else None
    return None


def check(page, link):
    app = open_page(page, link)
    if any(re.search("work limit|server's limit", it.value) for it in (*app.error, *app.warning)):
        with patch.dict(
            os.environ, WAR_LAB_WORK_SECONDS="150"
        ):  # `small_limit` makes it the usual.
            app = open_page(page, link)
    errors = [each.value for each in app.error]
    if due := refusal(page, link):
        assert [due in error for error in errors] == [True]
        assert not answer(app)
    else:
        assert errors == []
        waits_for_a_guess = (link.get("ask"), link.get("guessed")) == ("this", "false")
        assert bool(answer(app)) != waits_for_a_guess
    assert [each.value for each in app.warning if not each.value.startswith(HARMLESS)] == []
    assert [*filter(RAW.search, sentences(app))] == []
    assert as_markup(app) == []


def faults(page, links):
    assert links
    found = {}
    for link in links:
        try:
            check(page, link)
        except AssertionError as fault:
            found[f"/{page}?{urlencode(link)}"] = str(fault)[:1000]
    return "\n".join(f"{link}\n{fault}" for link, fault in found.items())


@pytest.mark.parametrize("page", PAGE_NAMES)
def test_every_value_gives_an_answer_in_plain_words(page):
    if found := faults(page, each_value()[page]):
        pytest.fail(found, pytrace=False)


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGE_NAMES)
def test_values_that_meet_give_an_answer_in_plain_words(page):
    if found := faults(page, meeting_values()[page]):
        pytest.fail(found, pytrace=False)


@pytest.mark.parametrize(
    ("page", "query", "message"),
    [
        ("compare", "strategies=HL", "choose 2 to 12 strategies"),
        ("classroom", "view=cases&winnings=side_pile_shuffled", "no chance in it"),
        *(
            (page, "players=3", "needs two players")
            for page in ("compare", "build", "search", "play")
        ),
    ],
)
def test_a_link_that_cannot_be_answered_says_why(page, query, message):
    app = open_page(page, query)
    assert [message in each.value for each in (*app.main.error, *app.main.info)] == [True]
    assert not answer(app)


@pytest.mark.parametrize("page", ["deal", "family", "overview", "length", "watch"])
def test_a_name_in_a_deal_by_seat_stays_text(page):
    app = open_page(page, "games=100&ranks=4&aces=3&p1=Ana *A* = random")
    assert any("Ana *A*" in each for each in sentences(app))
    assert not as_markup(app)


def test_raw_values_are_seen():
    for text in ("the lower card wins: true", "Won cards go side_pile", "about nan rounds"):
        assert RAW.search(text)
