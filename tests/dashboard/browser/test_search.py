"""The Search page in a real browser."""

import re

from playwright.sync_api import expect

from tests.helpers.browser import answer, query, settle
from war_engine.contests.template_search import search
from war_engine.game.presets import PRESETS
from war_engine.wording import verdicts

SMALL = "/search?preset=two_down&length=3&budget=100000&games=1000"


def test_the_winner_goes_to_the_sidebar_and_to_compare(visit):
    page = visit(SMALL)
    found = search(PRESETS["two_down"].rules, length=3, budget=100_000, games=1000)
    expect(answer(page)).to_have_text(verdicts.search_sentence(found))

    page.get_by_role("button", name="Use it as player 1").click()
    expect(page).to_have_url(re.compile(f"p1={found.winner}&"))
    settle(page)

    page.get_by_role("button", name="Compare it with others").click()
    expect(page.locator("h1")).to_have_text("Which strategy wins most?")
    expect(page.locator(".st-key-widget_strategies")).to_contain_text(found.winner)
    settle(page)
    assert query(page)["preset"] == "two_down"


def test_stop_measures_the_leader_so_far_and_so_does_its_link(visit):
    page = visit("/search?preset=two_down&length=1&games=1000")
    page.get_by_role("slider", name="Longest template").press("ArrowRight")
    expect(page.get_by_text("all that have up to 2 letters")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Use it as player 1").click()
    expect(page.get_by_role("button", name="It is player 1 on the other pages")).to_be_visible()
    settle(page)

    page.get_by_role("combobox", name="Search budget").click()
    page.get_by_role("option", name="10,000,000 games").click()
    expect(page.get_by_text("leads so far")).to_be_visible()
    page.get_by_role("button", name="Stop").last.click()
    expect(page.get_by_text("This search was stopped early")).to_be_visible()
    expect(answer(page)).to_contain_text("on fresh deals against Random it wins")
    expect(page.get_by_text("Left in at the stop")).to_be_visible()
    settle(page)
    friend = visit(page.url)
    expect(answer(friend)).to_have_text(answer(page).inner_text())
    expect(friend.get_by_text(page.get_by_text("Stopped early:").inner_text())).to_be_visible()


def test_a_search_past_the_limit_gives_the_command(visit):
    page = visit("/search?ranks=32&suits=16&opponent=shuffler")
    expect(page.get_by_test_id("stAlert")).to_contain_text("past the work limit")
    expect(page.get_by_test_id("stCode")).to_contain_text("war search --ranks 32 --suits 16")
