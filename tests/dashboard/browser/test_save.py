"""Taking a chart away: as a picture, as data, and in another site's frame."""

import html
import re
from xml.etree import ElementTree

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.helpers.browser import settle
from war_engine import simulate


def save(page, chart, choice):
    page.locator(f".st-key-{chart}").get_by_label("Save this chart").press("Enter")
    with page.expect_download() as saved:
        page.get_by_role("button", name=choice).press("Enter")
    return saved.value.path()


def test_a_chart_is_saved_and_embedded(visit):
    page = visit("/?games=1000&seed=5&p1=HHL", width=390, color_scheme="dark")
    words = "".join(ElementTree.parse(save(page, "aces", "SVG")).getroot().itertext())
    for part in (
        "The deal decides a lot",
        "Aces dealt to player 1",
        "1,000 games",
        "HHL",
        "Seed 5",
    ):
        assert part in words
    assert save(page, "aces", "PNG").read_bytes().startswith(b"\x89PNG")
    expected = simulate(games=1000, seed=5, strategies=["HHL", "random"]).by_aces()
    saved = pd.read_csv(save(page, "aces", "CSV"))
    columns = ["Aces dealt to player 1", "Player 1 wins", "low", "high"]
    assert saved[columns].values == pytest.approx(expected[["aces", "rate", "low", "high"]].values)

    whole_page = page.url
    page.get_by_role("button", name="Share").click()
    page.get_by_label("A chart for your own site").select_option(index=1)
    code = page.get_by_label("The iframe code").input_value()
    page.goto(html.unescape(re.search(r'<iframe src="(.*?)"', code)[1]))
    settle(page)
    assert "show=aces" in page.url and "embed=true" in page.url
    expect(page.locator(".js-plotly-plot")).to_have_count(1)
    expect(page.get_by_role("heading")).to_have_text([re.compile("^The deal decides a lot")])
    expect(page.get_by_test_id("stMain").get_by_role("link")).to_have_attribute("href", whole_page)
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
