"""The Play page, in a real browser."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import SMALL, arrive, by_menu, jump, press, settle


def test_a_game_is_played_by_keyboard_to_its_end_and_reviewed(visit):
    page = visit("/play?hands=9S KS|3H 4H 2H&p1=high_first")
    expect(page.locator(".where")).to_have_text("The deal")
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
    expect(page.get_by_role("group", name="Player 1").locator(".you")).to_be_visible()
    press(page, "Forward")
    press(page, "Forward")
    expect(page.locator(".caption")).to_contain_text("takes 2 cards in the order 3, 9.")


def test_a_game_in_progress_waits_in_the_tab_and_new_rules_ask_first(visit):
    page = visit("/play?games=100")
    page.get_by_label("Let me order the pots I win").press(" ")
    for round in 1, 2, 3:
        page.keyboard.press("s")
        expect(page.locator(".where")).to_have_text(f"Round {round}")
    expect(page.locator(".spoken")).to_contain_text("You shuffle.")
    page.get_by_text("Aces are high").click()
    press(page, "Keep this game")
    expect(page.get_by_role("checkbox", name="Aces are high")).to_be_checked()
    expect(page.locator(".where")).to_have_text("Round 3")
    settle(page)

    press(page, "Shuffle, then play")
    expect(page.locator(".where")).to_have_text("Round 4")
    by_menu(page, "classroom")
    arrive(page, "classroom")
    page.reload()
    arrive(page, "classroom")
    by_menu(page, "play")
    expect(page.locator(".where")).to_have_text("Round 4")
    expect(page).to_have_url(re.compile("played="))
    played = page.url.partition("played=")[2]
    page.goto(page.url.partition("?")[0])
    expect(page).to_have_url(re.compile(re.escape(played)))
    expect(page.locator(".where")).to_have_text("Round 4")

    page.get_by_text("Aces are high").click()
    press(page, "Discard it")
    expect(page.locator(".where")).to_have_text("The deal")


@pytest.mark.slow
def test_a_game_that_has_outgrown_its_link_outlasts_a_reload(visit):
    page = visit("/play?games=100")
    page.get_by_label("Let me order the pots I win").press(" ")
    press(page, "Shuffle, then play")
    expect(page).to_have_url(re.compile("played="))
    # These pins leave no room in the address for any more of the game.
    pin = urlencode({"hands": "|".join(" ".join([card] * 250) for card in ("10S", "JH"))})
    jump(page, f"{page.url}&{urlencode(dict.fromkeys('abc', pin))}")
    expect(page.get_by_text("outgrown its link")).to_be_visible()
    press(page, "Shuffle, then play")
    expect(page.locator(".where")).to_have_text("Round 2")
    settle(page)
    page.reload()
    expect(page.locator(".where")).to_have_text("Round 2")
    press(page, "Finish for me")
    press(page, "Review this game")
    expect(page).to_have_url(re.compile("review=true"))
    arrive(page, "watch")
    page.reload()
    expect(page.get_by_text("Your game, as player 1").first).to_be_visible()


@pytest.mark.slow
def test_a_game_is_hurried_along_on_a_phone_and_a_new_start_is_a_new_game(visit):
    page = visit(f"/family?{SMALL}&cards=5", width=390)

    def start():
        page.get_by_role("link", name="Play from here").first.click()
        arrive(page, "play")
        expect(page.locator(".where")).to_have_text("The deal")

    start()
    press(page, "Finish for me")
    expect(page.locator(".banner")).to_have_text(re.compile("win|Draw"))
    settle(page)
    ended = page.locator(".where").inner_text()
    press(page, "New game")
    expect(page.locator(".where")).to_have_text("The deal")
    settle(page)
    page.go_back()
    expect(page.locator(".where")).to_have_text(ended)
    settle(page)
    page.go_back()
    arrive(page, "family")
    start()
    expect(page.locator(".count")).to_have_text(["5", "11"])
    press(page, "Play to the next war")
    expect(page.locator(".where")).to_contain_text("Round")
