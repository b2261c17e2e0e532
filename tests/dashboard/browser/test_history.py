"""Back, Forward and reload, checked against the browser's own list of entries."""

import re

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import (
    SMALL,
    arrive,
    by_menu,
    copied_link,
    entries,
    one_step_to,
    press,
    query,
    travel,
)
from war_engine.dashboard.shell.navigation import HOME


def test_each_way_of_leaving_is_one_step_back(visit, server):
    page = visit(f"/length?{SMALL}&after=30&seconds=5&utm_source=x", width=700)
    arrive(page, "length")
    opened = [url for url in entries(page) if "/length" in url]
    assert opened == [f"{server.url}/length?{SMALL}&seconds=5&after=30"]
    with one_step_to(page, "watch"):
        page.locator(".js-plotly-plot .bars .point").nth(3).click(force=True)
    press(page, "Last", exact=True)
    expect(page).to_have_url(re.compile("round="))
    watched, where = query(page), page.locator(".where").inner_text()
    with one_step_to(page, HOME):
        by_menu(page, HOME)
    with one_step_to(page, "length"):
        page.get_by_role("link", name="More on game length").click()
    assert query(page)["seconds"] == "5"
    with one_step_to(page, "watch"):
        by_menu(page, "watch")
    assert query(page) == watched
    expect(page.locator(".where")).to_have_text(where)
    travel(page, -1)
    expect(page.get_by_text("After 30 rounds,")).to_be_visible()
    travel(page, +1)
    expect(page.locator(".where")).to_have_text(where)


@pytest.mark.slow
def test_a_button_and_an_edit_go_back_in_a_frame_whose_link_is_whole(visit):
    page = visit(f"/search?{SMALL}&length=2&budget=20000&embed=true")
    arrive(page, "search")
    opened = page.url
    with one_step_to(page, "compare"):
        press(page, "Compare it with others")
    travel(page, -1)
    assert copied_link(page) == opened.replace("embed=true&", "")
    page.get_by_text("Aces are high").click()
    expect(page).to_have_url(re.compile("ace_high=false"))
    travel(page, -1)
    expect(page.get_by_label("Aces are high", exact=True)).to_be_checked()


@pytest.mark.slow
def test_reset_returns_the_same_game_to_its_deal_and_back_undoes_that(visit):
    page = visit("/watch?games=100")
    press(page, "Last", exact=True)
    expect(page).to_have_url(re.compile("round="))
    where = page.locator(".where").inner_text()
    press(page, "Reset everything")
    expect(page.locator(".where")).to_have_text("The deal")
    expect(page).to_have_url(re.compile(r"/watch\?seed=1$"))
    travel(page, -1)
    expect(page.locator(".where")).to_have_text(where)


def test_an_old_link_is_passed_on_and_back_returns_to_where_it_was_found(visit):
    page = visit(f"/deal?{SMALL}&my_cards=7&my_aces=3")
    expect(page).to_have_url(re.compile(r"/family\?.*cards=7"))
    arrive(page, "family")
    by_menu(page, "watch")
    arrive(page, "watch")
    page.go_back()
    expect(page.get_by_label("Cards", exact=True)).to_have_value("7")
    page.evaluate("history.back()")
    expect(page).to_have_url(re.compile("(about:blank|/_stcore/health)$"))  # where a tab waits


@pytest.mark.slow
def test_the_menu_leaves_every_place_in_one_step(visit):
    page = visit(f"/compare?{SMALL}&deals=100&view=league&strategies=HL,random", width=390)
    arrive(page, "compare")
    opened = page.url
    others = ["search", "rules", "watch", "play", "family", "classroom", "published", "overview"]
    for name in others:
        with one_step_to(page, name):
            by_menu(page, name)
    travel(page, -len(others))
    expect(page.get_by_role("heading", name="Who beats whom?")).to_be_visible()
    assert page.url == opened
    before = entries(page)
    page.reload()
    arrive(page, "compare")
    assert (page.url, entries(page)) == (opened, before)
