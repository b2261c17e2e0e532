"""The Play page, in a real browser."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from benchmarks.site import serve
from tests.helpers.browser import PATIENCE_MS, by_top_bar, query, settle

pytestmark = pytest.mark.frugal


@pytest.fixture
def play(visit):
    def open_table(path, **options):
        page = visit(path, **options)
        expect(page.locator(".where")).to_have_text("The deal")
        return page

    return open_table


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_a_game_is_played_by_keyboard_to_its_end_and_reviewed(play):
    page = play("/play?hands=9S KS|3H 4H 2H&p1=high_first")
    entries = page.evaluate("history.length")
    expect(page.get_by_label("Let me order the pots I win")).to_be_checked()
    expect(page.get_by_role("group", name="You").get_by_text("Your own order")).to_be_visible()
    page.keyboard.press("Enter")
    page.get_by_role("button", name="3 of hearts").press("Enter")
    expect(page.locator(".spoken")).to_contain_text("You take 2 cards in the order 3, 9.")
    page.keyboard.press("Enter")
    expect(page.locator(".chooser")).to_contain_text("Leave it to High first")
    page.get_by_text("Hint: what would").click()
    expect(page.get_by_text("The watcher would put them under as")).to_be_visible()
    press(page, "Finish for me")
    expect(page.locator(".banner")).to_have_text("You win")
    assert page.evaluate("history.length") == entries
    page.reload()
    settle(page)
    press(page, "Undo “Finish for me”")
    expect(page.locator(".chooser")).to_contain_text("Leave it to High first")
    page.keyboard.press("Enter")
    expect(page.locator(".spoken")).to_contain_text("in the order king, 4.")
    page.keyboard.press("Enter")
    expect(page.locator(".banner")).to_have_text("You win")
    press(page, "Review this game")
    expect(page.get_by_text("Your game, as player 1. Player 1 wins after 3")).to_be_visible()
    page.reload()
    expect(page.get_by_role("group", name="Player 1").locator(".you")).to_be_visible()
    press(page, "Forward")
    press(page, "Forward")
    expect(page.locator(".caption")).to_contain_text("takes 2 cards in the order 3, 9.")


def test_a_game_survives_another_page_and_new_rules_ask_first(play):
    page = play("/play?games=100")
    page.get_by_label("Let me order the pots I win").press(" ")
    for round in 1, 2, 3:
        page.keyboard.press("s")
        expect(page.locator(".where")).to_have_text(f"Round {round}")
    expect(page.locator(".spoken")).to_contain_text("You shuffle.")
    page.get_by_role("link", name="Overview").click()
    expect(page.get_by_role("heading", name="Who wins at War?")).to_be_visible()
    settle(page)
    by_top_bar(page, "Play")
    expect(page.locator(".where")).to_have_text("Round 3")
    page.get_by_text("Aces are high").click()
    press(page, "Keep this game")
    expect(page.get_by_role("checkbox", name="Aces are high")).to_be_checked()
    expect(page.locator(".where")).to_have_text("Round 3")
    page.get_by_text("Aces are high").click()
    press(page, "Discard it")
    expect(page.locator(".where")).to_have_text("The deal")

    # These pins leave no room in the address for any more of the game.
    press(page, "Shuffle, then play")
    expect(page).to_have_url(re.compile("played="))
    pin = urlencode({"hands": "|".join(" ".join([card] * 250) for card in ("10S", "JH"))})
    page.goto(f"{page.url}&{urlencode(dict.fromkeys('abc', pin))}")
    expect(page.get_by_text("outgrown its link")).to_be_visible()
    for round in 2, 3:
        press(page, "Shuffle, then play")
        expect(page.locator(".where")).to_have_text(f"Round {round}")
        settle(page)
        page.reload()
        expect(page.locator(".where")).to_have_text(f"Round {round}")
    press(page, "Finish for me")
    press(page, "Review this game")
    expect(page).to_have_url(re.compile("review=true"))
    settle(page)
    page.reload()
    expect(page.get_by_text("Your game, as player 1").first).to_be_visible()


def test_a_long_game_is_hurried_along_by_touch(play):
    page = play("/play?p2=counter&deal=balanced", width=390, has_touch=True)
    page.get_by_role("button", name="Play to the next war").tap()
    expect(page.locator(".where")).to_contain_text("Round")
    page.get_by_role("button", name="Finish for me").tap()
    expect(page.locator(".banner")).to_have_text(re.compile("win|Draw"))
    ended = page.locator(".where").inner_text()
    page.get_by_role("button", name="New game").tap()
    expect(page.locator(".count")).to_have_text(["26", "26"])
    page.go_back()
    expect(page.locator(".where")).to_have_text(ended)


def test_an_open_game_carries_on_after_the_server_restarts(play):
    with serve() as first:
        page = play(first.url + "/play?hands=9 K Q J|3 4 2 5")
        page.get_by_label("Let me order the pots I win").press(" ")
        page.keyboard.press("s")
        expect(page).to_have_url(re.compile("played="))
        played = query(page)["played"]
    press(page, "Play a round")  # with no server to hear it
    with serve(port=int(first.url.rpartition(":")[2])):
        expect(page.locator(".count")).to_have_text(["6", "2"], timeout=PATIENCE_MS)
        settle(page)
        assert query(page)["played"] != played


def test_more_players_are_told_that_it_needs_two(visit):
    expect(visit("/play?players=3").get_by_text("needs two players")).to_be_visible()
