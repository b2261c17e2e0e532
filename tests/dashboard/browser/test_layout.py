"""What is in view, what fits a phone, and what Streamlit makes of a visitor's words."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import (
    SMALL,
    answer,
    fits_its_width,
    jump,
    press,
    settle,
    tap,
    type_in,
)
from war_engine.dashboard.shell.navigation import PLACES
from war_engine.links.query import write_list


def card(page, title):
    return page.locator("[class*=st-key-surprise-]").filter(has_text=title)


def top(locator):
    return locator.bounding_box()["y"]


def test_the_first_screen_on_a_laptop_and_on_a_phone_in_the_dark(visit):
    page = visit(height=800, color_scheme="dark")
    expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(17, 24, 22)")
    for width in 390, 1000, 1280:
        page.set_viewport_size({"width": width, "height": 800})
        for place in PLACES:
            expect(page.get_by_role("link", name=place, exact=True)).to_be_in_viewport(ratio=1)
    charts = page.locator(".js-plotly-plot")
    expect(charts).to_have_count(3)
    assert max(map(top, charts.all())) < 800 - 60
    page.get_by_role("slider", name="Your guess").press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="four aces alone")).to_be_focused()
    page.get_by_role("button", name="Share", exact=True).press("Enter")
    for key in "Tab", "Escape":
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Share", exact=True)).to_be_focused()

    page.set_viewport_size({"width": 390, "height": 800})
    jump(page, "/?games=100&ask=none")
    label = "button => getComputedStyle(button, '::after').content"
    assert page.get_by_test_id("stExpandSidebarButton").evaluate(label) == '"Settings"'
    expect(page.locator(".st-key-places-current")).to_have_text("Overview", use_inner_text=True)
    assert top(answer(page)) < 400 < top(card(page, "Count the cards"))
    card(page, "Count the cards").click()  # Its middle, and not its title.
    expect(page.get_by_text("Counting cards works only by seeing")).to_be_in_viewport()
    settle(page)
    assert fits_its_width(page)
    press(page, "Share", exact=True)
    expect(page.get_by_role("button", name="Copy link")).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("Put War Lab online")).to_be_visible()


def test_a_new_headline_is_in_view_and_a_menu_opens_after_typing(visit):
    page = visit(f"/build?{SMALL}", width=390, height=844)
    expect(answer(page)).to_be_in_viewport(ratio=1)
    type_in(page, "The same recipe as text", "war: HL; behind: L; low_first")
    page.get_by_label("Then: row 2", exact=True).click()
    expect(page).to_have_url(re.compile("recipe=war"))
    page.get_by_role("option", name="Mine first", exact=True).click()
    expect(page).to_have_url(re.compile("mine_first"))
    settle(page)
    copy = page.locator(".headline-copy")
    expect(copy).to_be_in_viewport(ratio=1)
    expect(copy).to_have_attribute("data-words", answer(page).text_content())

    page.get_by_test_id("stExpandSidebarButton").click()
    expect(page.get_by_label("Preset", exact=True)).to_be_in_viewport()
    assert top(page.get_by_label("Preset", exact=True)) < 200
    page.get_by_role("slider", name="Face-down cards in a war").press("ArrowLeft")
    expect(answer(page)).to_be_in_viewport(ratio=1)
    assert fits_its_width(page)


def test_names_stay_text_and_a_long_recipe_fits_a_phone(visit):
    names = [
        ":red[a] :smile: $b$ *c*",
        "www.a.com a@b.co -> --",
        "<b>d</b>, &lt; #000001",
        "1. :material/home: `e`\\",
    ]
    recipe = "war and behind and has A: restart HLL; cards < 12 and pot > 4: LHHHHHLH; low_first"
    texts = [
        *(f"{name} = {order}" for name, order in zip(names, ["H", "L", "HL", "HHL"], strict=True)),
        recipe,
        "=1+1 = random",
    ]
    link = {"strategies": write_list(texts), "opponent": texts[0], "deals": 100}
    page = visit("/compare?" + urlencode(link), width=390)
    main = page.get_by_test_id("stMain")

    def read(place):
        return " ".join(place.all_text_contents()).replace("\u2060", "")

    for name in names:
        assert name in read(main.locator("li"))
        assert name in read(page.locator(".st-key-widget_strategies button"))
        assert name in read(page.locator(".st-key-rates .annotation-text"))
    assert f"against {names[0]}:" in read(answer(page))
    expect(main.locator(".katex, a[href*='a.com'], a[href^='mailto']")).to_have_count(0)
    assert fits_its_width(page)

    jump(page, f"/compare?{SMALL}&deals=100&view=league&strategies=H,L&jokers=![x](y)<b>z</b>")
    expect(page.get_by_role("alert")).to_contain_text("not '![x](y)<b>z</b>'")
    expect(page.get_by_role("alert").locator("img, b, a")).to_have_count(0)
    tap(page, page.locator(".st-key-heat .nsewdrag"), 0.25, 0.25)
    expect(page.locator(".hovertext")).to_contain_text("does not play itself")


@pytest.mark.slow
def test_crowded_pages_fit_a_phone_and_long_ones_stay_short(visit):
    page = visit("/?players=8&games=100&a=face_down%3D1&b=jokers%3D99", width=390, height=700)
    assert fits_its_width(page)
    for link in (
        "/?players=8&games=100",
        "/deal?games=100&hands=2+3|3+2&p1=as_laid&p2=as_laid",
        f"/build?{SMALL}&recipe=Ana = not has K: mine_first; war and behind: HHL; random",
        f"/family?{SMALL}&players=3&jokers=2&cards=8,4,&preset=honorable&wars_to_win=3",
        f"/rules?{SMALL}",
        f"/tables?{SMALL}&a=ranks%3D3&b=ranks%3D5&c=preset%3Done_pass",
        f"/classroom?{SMALL}",
    ):
        jump(page, link)
        assert fits_its_width(page), link
    press(page, "Try an example")
    expect(page.get_by_text("The first mistake")).to_be_in_viewport()
    assert fits_its_width(page)
    jump(page, "/family?view=bedtime&games=100&minutes=2")
    press(page, "Use this rule")
    expect(page.get_by_role("button", name="Take it off")).to_be_in_viewport()

    page.set_viewport_size({"width": 1280, "height": 900})
    jump(page, "/vary?ranks=3&x=round_limit&x_values=1..60&each=100")
    assert page.get_by_test_id("stDataFrame").bounding_box()["height"] < 500
    jump(page, "/published?games=100")
    assert page.get_by_test_id("stMain").evaluate("node => node.scrollHeight") < 1800
    jump(page, f"/deal?{SMALL}&face_down=1")
    page.get_by_role("tab", name="Every deal").click()
    press(page, "Try all 34,650 deals")
    expect(page.get_by_role("button", name="Put mine back")).to_be_in_viewport()
