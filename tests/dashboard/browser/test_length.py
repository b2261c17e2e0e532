import re
from urllib.parse import parse_qs, urlparse

import pandas as pd
from playwright.sync_api import expect

from tests.helpers.browser import settle
from war_engine import replay, simulate
from war_engine.questions import lengths


def test_the_slider_turns_plays_into_minutes(visit):
    median = simulate().quantile(0.5, "plays").value
    page = visit("/length?seconds=5")
    page.get_by_role("slider", name="Seconds a play").press("ArrowRight")
    expect(
        page.get_by_text(f"A typical game takes about {median / 10:.0f} minutes")
    ).to_be_visible()
    in_time = (simulate().per_game()["plays"] <= 200).mean()
    expect(page.get_by_text(f"With 20 minutes to go, {in_time:.0%}")).to_be_visible()
    page.get_by_role("radio", name="Odd and even").click()
    expect(page.get_by_text("Each bar is one exact length.")).to_be_visible()
    expect(page).to_have_url(re.compile("seconds=6&view=parity"))


def test_a_clicked_bar_opens_a_game_of_that_length(visit):
    expected = lengths.linear_bins(simulate().tally.rounds).iloc[5]
    page = visit("/length")
    page.locator(".js-plotly-plot .bars .point").nth(5).click(force=True)
    expect(page).to_have_url(re.compile(r"/watch\?"))
    settle(page)
    game = int(parse_qs(urlparse(page.url).query).get("game", ["0"])[0])
    assert expected["first"] <= replay(game=game).rounds <= expected["last"]


def test_endless_games_are_explained_and_every_game_downloads(visit):
    page = visit("/length?preset=no_shuffle&games=1000")
    expect(page.get_by_text("were proved never to end")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download 1,000 games").click()
    games = pd.read_csv(download.value.path())
    assert games["game"].tolist() == list(range(1000))
    assert "endless" in set(games["outcome"])
