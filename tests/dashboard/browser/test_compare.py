"""The Compare page in a real browser."""

import re
from urllib.parse import urlencode

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.helpers.browser import answer, query, settle
from war_engine.contests.sweeps import sweep
from war_engine.contests.tournament import compare
from war_engine.links.query import write_list
from war_engine.wording import verdicts


def type_strategy(page, text):
    box = page.get_by_role("textbox", name="Add a strategy of your own")
    if not box.is_visible():
        page.get_by_text("More strategies, or your own").click()
    box.fill(text)
    box.press("Enter")


def test_it_opens_with_an_answer_and_a_table_to_download(visit):
    page, expected = visit("/compare?deals=1000"), compare(games=1000).against
    expect(answer(page)).to_have_text(verdicts.against_sentence(expected))
    expect(page.get_by_text("Sorts the pot, highest card first.")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_test_id("stDownloadButton").get_by_role("button").click()
    table = pd.read_csv(download.value.path())
    assert list(table.wins) == list(expected.ranking().wins)


def test_a_typed_template_travels_in_the_link(visit):
    page = visit("/compare?strategies=low_first,random&deals=1000&opponent=HL")
    type_strategy(page, "high,high,high,low")
    expect(answer(page)).to_contain_text("HHHL wins most against HL")
    settle(page)
    assert query(page)["strategies"] == "low_first,random,HHHL"
    expect(answer(visit(page.url))).to_have_text(answer(page).inner_text())

    type_strategy(page, "HHLH")
    expect(page).to_have_url(re.compile("HHHL%2CHHLH"))
    settle(page)
    type_strategy(page, "**HXL**")
    expect(page.get_by_test_id("stAlert")).to_contain_text("unknown strategy '**HXL**'")


def test_too_short_a_selection_gets_a_message(visit):
    page = visit("/compare?deals=100&strategies=random,HHLH")
    picks = page.locator(".st-key-widget_strategies")
    picks.get_by_text("HHLH", exact=True).click()
    expect(page.get_by_test_id("stAlert")).to_contain_text("choose 2 to 12 strategies")
    picks.get_by_text("Card counter").click()
    expect(answer(page)).to_contain_text("Card counter wins most")
    settle(page)
    assert query(page)["strategies"] == "random,counter"


def test_clicking_a_cell_opens_that_pairing(visit):
    page = visit("/compare?strategies=random,high_first&deals=1000&face_down=1")
    page.get_by_text("All against all").click()
    cell = page.locator(".st-key-heat .scatterlayer .point").last
    cell.wait_for(state="attached")
    settle(page)
    cell.scroll_into_view_if_needed()
    cell.hover(force=True)
    expect(page.locator(".hovertext")).to_contain_text("High first against Random")
    cell.click(force=True)
    expect(page.locator("h1")).to_have_text("Who wins at War?")
    settle(page)
    assert query(page) == {"face_down": "1", "p1": "high_first", "seed": "1"}


def test_a_tap_opens_the_cell_under_the_finger_and_the_ranking_downloads(visit):
    link = "/compare?view=league&strategies=counter,high_first,random&deals=1000"
    page = visit(link, width=390, has_touch=True, is_mobile=True)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the ranking").click()
    table = pd.read_csv(download.value.path())
    assert list(table.strategy) == ["counter", "high_first", "random"]
    assert table.score.is_monotonic_decreasing

    grid = page.locator(".st-key-heat .nsewdrag")
    grid.scroll_into_view_if_needed()
    box = grid.bounding_box()

    def tap(across, down):
        x, y = box["x"] + box["width"] * across / 3, box["y"] + box["height"] * down / 3
        page.touchscreen.tap(x, y)

    tap(1.5, 1.1)
    expect(page.locator(".hovertext")).to_contain_text("High first does not play itself")
    settle(page)
    page.wait_for_timeout(400)  # Two quick taps are a double click.
    tap(0.9, 1.9)
    expect(page.locator("h1")).to_have_text("Who wins at War?")
    settle(page)
    assert query(page) == {"p1": "high_first", "p2": "counter", "seed": "1"}


def test_rules_side_by_side(visit):
    page = visit("/compare?view=rules&sweep=jokers&values=0,8&strategy=HHL&deals=1000")
    expected = sweep(None, "HHL", "jokers", [0, 8], games=1000)
    expect(answer(page)).to_have_text(verdicts.sweep_sentence(expected))
    page.get_by_role("combobox", name="Rule to vary").fill("Preset")
    page.get_by_role("option", name="Preset").click()
    expected = sweep(None, "HHL", "preset", games=1000)
    expect(answer(page)).to_have_text(verdicts.sweep_sentence(expected))


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("strategies=HHL", "choose 2 to 12 strategies"),
        ("view=rules&values=1,99", "face_down must be"),
        ("players=3", "needs two players"),
    ],
)
def test_a_bad_link_is_named(visit, link, message):
    expect(visit(f"/compare?deals=100&{link}").get_by_test_id("stAlert")).to_contain_text(message)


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
    assert main.evaluate("main => main.scrollWidth <= main.clientWidth")

    page.get_by_text("All against all").click()
    expect(answer(page)).to_contain_text("against the whole field")
    settle(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the ranking").click()
    assert "'=1+1" in list(pd.read_csv(download.value.path()).strategy)
    assert query(page)["strategies"] == link["strategies"]
