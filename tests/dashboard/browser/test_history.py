"""Back, Forward and reload, checked against the browser's own list of entries."""

import re
from urllib.parse import urlparse

import pytest
from playwright.sync_api import expect

from benchmarks.site import serve
from tests.helpers.browser import SMALL_LIMIT, copied_link, query, settle
from war_engine.dashboard.shell.navigation import HOME, PAGE_NAMES

pytestmark = pytest.mark.frugal

SMALL = "ranks=5&games=100&seed=4"
ENTRIES = "navigation.entries().map(entry => entry.url)"


def path(name):
    return "/" if name == HOME else f"/{name}"


def arrive(page, name):
    """Wait until the new page has started to run, and then until it has finished."""
    page.wait_for_function(
        "path => location.pathname === path && window.warLabHistory?.path === path",
        arg=path(name),
    )
    settle(page)
    expect(page.get_by_text("Part of this link was left out")).to_have_count(0)


def by_menu(name):
    """On a narrow screen, where every page is in one list."""

    def choose(page):
        page.get_by_test_id("stExpandSidebarButton").click()
        links = page.get_by_test_id("stSidebarNavLink")
        links.nth(PAGE_NAMES.index(name)).click()
        expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")

    return choose


def by(role, name):
    return lambda page: page.get_by_role(role, name=name).first.click()


def by_bar(page):
    page.locator(".js-plotly-plot .bars .point").nth(3).click(force=True)


def leave(page, action, name):
    """The action must add one entry and leave the earlier ones alone."""
    before = page.evaluate(ENTRIES)[: page.evaluate("navigation.currentEntry.index") + 1]
    action(page)
    arrive(page, name)
    assert page.evaluate(ENTRIES) == [*before, page.url]


def travel(page, steps):
    entries = page.evaluate(ENTRIES)
    target = entries[entries.index(page.url) + steps]
    page.evaluate("steps => history.go(steps)", steps)
    arrive(page, urlparse(target).path.strip("/") or HOME)
    assert (page.url, page.evaluate(ENTRIES)) == (target, entries)


@pytest.fixture
def site():
    """As on Community Cloud, where a new run starts before the last one has stopped."""
    with serve(SMALL_LIMIT | {"STREAMLIT_RUNNER_FAST_RERUNS": "true"}) as fast:
        yield fast.url


def test_each_way_of_leaving_is_one_step_back_with_fast_reruns(site, visit):
    page = visit(f"{site}/length?{SMALL}&minutes=30&seconds=5&utm_source=x", width=700)
    arrive(page, "length")
    opened = [url for url in page.evaluate(ENTRIES) if "/length" in url]
    assert opened == [f"{site}/length?{SMALL}&seconds=5&minutes=30"]
    leave(page, by_bar, "watch")
    travel(page, -1)
    expect(page.get_by_text("With 30 minutes to go")).to_be_visible()
    travel(page, +1)

    page.get_by_role("button", name="Last", exact=True).click()
    expect(page).to_have_url(re.compile("round="))
    watched, where = query(page), page.locator(".where").inner_text()
    leave(page, by_menu(HOME), HOME)
    leave(page, by("link", "More on game length"), "length")
    assert query(page)["seconds"] == "5"
    leave(page, by_menu("watch"), "watch")
    assert query(page) == watched
    expect(page.locator(".where")).to_have_text(where)


def test_the_menu_leaves_every_page_in_one_step(visit):
    page = visit(f"/compare?{SMALL}&deals=100&view=league&strategies=HL,random", width=390)
    arrive(page, "compare")
    opened = page.url
    others = [name for name in PAGE_NAMES if name != "compare"]
    for name in others:
        leave(page, by_menu(name), name)
    travel(page, -len(others))
    expect(page.get_by_role("heading", name="Who beats whom?")).to_be_visible()
    assert page.url == opened
    entries = page.evaluate(ENTRIES)
    page.reload()
    arrive(page, "compare")
    assert (page.url, page.evaluate(ENTRIES)) == (opened, entries)


def test_a_button_and_an_edit_go_back_in_a_frame_whose_link_is_whole(visit):
    page = visit(f"/search?{SMALL}&length=2&budget=200000&embed=true")
    arrive(page, "search")
    opened = page.url
    leave(page, by("button", "Compare it with others"), "compare")
    travel(page, -1)
    assert copied_link(page) == opened.replace("embed=true&", "")
    page.get_by_text("Aces are high").click()
    expect(page).to_have_url(re.compile("ace_high=false"))
    travel(page, -1)
    expect(page.get_by_label("Aces are high", exact=True)).to_be_checked()


def test_reset_returns_the_same_game_to_its_deal_and_back_undoes_that(visit):
    page = visit("/watch?games=100")
    page.get_by_role("button", name="Last", exact=True).click()
    expect(page).to_have_url(re.compile("round="))
    where = page.locator(".where").inner_text()
    page.get_by_role("button", name="Reset everything").click()
    expect(page.locator(".where")).to_have_text("The deal")
    expect(page).to_have_url(re.compile(r"/watch\?seed=1$"))
    travel(page, -1)
    expect(page.locator(".where")).to_have_text(where)
