"""The Build page in a real browser."""

from playwright.sync_api import expect

from tests.helpers.browser import answer, query, settle

BUILT = "not has K: mine_first; war and behind: HHL; random"
NAME = "**A** <b>,&=1"


def test_a_recipe_built_from_menus_survives_its_link(visit):
    page = visit("/build?games=200&recipe=war:HHL;pot>2:L;random", width=390)
    text = page.get_by_role("textbox", name="The same recipe as text")
    expect(page.locator(".st-key-row1")).to_contain_text("Never used")

    def press(key, becomes):
        page.locator(f".st-key-{key}").get_by_role("button").click()
        expect(text).to_have_value(becomes)

    def choose(menu, option, becomes):
        page.get_by_role("combobox", name=menu).click()
        page.get_by_role("option", name=option, exact=True).click()
        expect(text).to_have_value(becomes)

    press("row1_remove", "war: HHL; random")
    page.wait_for_url(lambda url: "pot" not in url)
    settle(page)
    page.go_back()
    expect(text).to_have_value("war: HHL; pot > 2: L; random")
    settle(page)
    press("row1_remove", "war: HHL; random")
    press("row0_and", "war and behind: HHL; random")
    page.get_by_role("button", name="Add a row").click()
    expect(text).to_have_value("war and behind: HHL; has A: low_first; random")
    press("row1_up", "has A: low_first; war and behind: HHL; random")
    choose("Then: row 1", "Mine first", "has A: mine_first; war and behind: HHL; random")
    choose("Rank: row 1", "K", BUILT.removeprefix("not "))
    page.get_by_role("combobox", name="When: row 1").click()
    page.keyboard.press("End")
    page.get_by_role("option", name="the pot has no …").click()
    expect(text).to_have_value(BUILT)
    page.get_by_role("textbox", name="Give it a name").fill(NAME)
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: "%2A%2AA" in url or "**A" in url)
    settle(page)
    assert query(page)["recipe"] == f"{NAME} = {BUILT}"
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390

    said = answer(page).inner_text()
    page.goto(page.url)
    expect(text).to_have_value(BUILT)
    expect(page.get_by_role("textbox", name="Give it a name")).to_have_value(NAME)
    expect(answer(page)).to_have_text(said)
    settle(page)
    page.get_by_role("button", name="Play against it").click()
    expect(page.locator("h1")).to_have_text("Can you beat the computer?")
    settle(page)
    assert query(page)["p2"] == f"{NAME} = {BUILT}"
