import re

from playwright.sync_api import expect

from tests.helpers.browser import query, settle

NAME = "<i>*Gran's*</i> & $co$"


def test_pins_last_across_pages_and_open_in_a_fresh_context(visit):
    page = visit("/?face_down=1&games=2000")
    page.get_by_role("button", name="Pin this").click()
    expect(page).to_have_url(re.compile("a=face_down%3D1$"))
    page.get_by_role("slider", name="Face-down cards in a war").press("ArrowRight")
    expect(page.get_by_text("Compared with A: 1 card face down")).to_contain_text("more than noise")
    page.get_by_role("button", name="A: 1 card face down").click()
    page.get_by_role("textbox", name="Name of pin A").fill(NAME)
    page.keyboard.press("Enter")
    legend = ["Now: 2 cards face down", f"A: {NAME}"]
    expect(page.locator(".legendtext")).to_contain_text(legend * 2)
    page.keyboard.press("Escape")
    settle(page)
    link, pinned = page.url, query(page)["a"]

    page.get_by_role("link", name="More on game length").click()
    expect(page.get_by_role("heading", name="How long does a game last")).to_be_visible()
    settle(page)
    expect(page.locator(".legendtext")).to_contain_text(legend * 2)
    page.locator(".scatterlayer .trace:nth-child(2) .point").nth(20).click(force=True)
    expect(page).to_have_url(re.compile(r"/watch\?face_down=1&.*game=\d+"))
    assert query(page)["a"] == pinned
    settle(page)
    page.go_back()
    expect(page.locator(".legendtext")).to_contain_text(legend * 2)
    page.get_by_role("link", name="Overview").first.click()
    expect(page).to_have_url(link)

    other = visit(link + "&b=jokers%3D99", width=390, fresh=True)
    expect(other.locator(".legendtext")).to_contain_text(legend * 2)
    expect(other.get_by_text(f"Compared with A: {NAME}")).to_be_visible()
    expect(other.get_by_role("alert")).to_contain_text("pin b: jokers must be")
    assert other.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390
