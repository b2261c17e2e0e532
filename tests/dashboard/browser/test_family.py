"""Our game, on a phone."""

import re

from playwright.sync_api import expect

from tests.helpers.browser import answer, by_top_bar, query, settle, type_in


def test_a_family_enters_its_game_and_takes_a_rule_for_bedtime(visit):
    page = visit("/family?players=3&jokers=2&games=2000&minutes=5", width=390)
    for label, text in {"Name": "Mia", "Cards": "44", "Cards, player 2": "4"}.items():
        type_in(page, label, text)
    page.get_by_role("heading", name="How is our game going?").click()
    expect(answer(page)).to_contain_text("Mia is ahead")
    expect(page.get_by_label("Cards, player 3")).to_have_attribute("placeholder", "6")
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390

    page.get_by_text("Bedtime", exact=True).click()
    expect(answer(page)).to_contain_text("One more rule ends 19 games in 20 within 5 minutes")
    settle(page)
    page.get_by_role("link", name="Use this rule").first.click()
    expect(answer(page)).to_contain_text("Nothing needs changing")
    assert query(page).items() >= {"minutes": "5", "cards": "44,4,", "p1": "Mia = random"}.items()


def test_an_old_link_opens_here_and_back_returns_to_where_it_was_found(visit):
    page = visit("/length?games=100&seed=1")
    found_on = page.url
    page.goto(found_on.split("/length")[0] + "/deal?my_cards=19&my_aces=3&games=500")
    expect(page).to_have_url(re.compile(r"/family\?.*cards=19"))
    cards = page.get_by_label("Cards", exact=True)
    expect(cards).to_have_value("19")
    settle(page)
    page.wait_for_function("window.warLabHistory")
    by_top_bar(page, "Watch")
    expect(page.get_by_role("heading", name="What happens in one game?")).to_be_visible()
    settle(page)
    page.go_back()
    expect(cards).to_have_value("19")
    page.evaluate("history.back()")
    expect(page).to_have_url(found_on)
