from playwright.sync_api import expect

from tests.helpers.browser import answer, query, settle
from war_engine import PRESETS, simulate
from war_engine.dashboard.overview.surprises import GAMES
from war_engine.results.estimates import wilson
from war_engine.wording.numbers import spoken_percent
from war_engine.wording.sentences import edge_sentence

NO_SHUFFLE = PRESETS["no_shuffle"]
# Each card's title -> its link, and the same scenario in Python.
SCENARIOS = {
    "Sort your winnings": ({"p1": "high_first"}, {"strategies": ["high_first", "random"]}),
    "Count the cards": ({"p1": "counter"}, {"strategies": ["counter", "random"]}),
    "Just four aces": (
        {"hands": "A A A A|rest", "shuffle_hands": "true"},
        {"hands": ["A A A A", "rest"], "shuffle_hands": True},
    ),
    "The endless game": (
        {"preset": "no_shuffle"},
        {"rules": NO_SHUFFLE.rules, "strategies": NO_SHUFFLE.strategies},
    ),
}


def card(page, title):
    return page.locator("[class*=st-key-surprise-]").filter(has_text=title)


def top(locator):
    return locator.bounding_box()["y"]


def test_the_first_screen_and_each_surprise(visit):
    page = visit(height=800)
    for title in ("Overview", "Compare", "Build", "Watch", "Play"):
        expect(page.get_by_role("link", name=title).first).to_be_in_viewport()
    charts = page.locator(".js-plotly-plot")
    expect(charts).to_have_count(3)
    assert max(map(top, charts.all())) < 800 - 60

    for title, (link, arguments) in SCENARIOS.items():
        few = simulate(**arguments, games=GAMES, seed=1)
        share = wilson(few.endless, GAMES) if "endless" in title else few.win_rate(1)
        expect(card(page, title).locator("b")).to_have_text(spoken_percent(share))
        card(page, title).click()  # Its middle, and not its title.
        expect(card(page, title).locator(".open")).to_be_visible()
        expect(answer(page)).to_contain_text(edge_sentence(simulate(**arguments, seed=1)))
        settle(page)
        assert query(page) == link | {"seed": "1"}
        assert top(card(page, title)) < top(answer(page))

    page.set_viewport_size({"width": 390, "height": 800})
    page.reload()
    settle(page)
    expect(page.locator(".st-key-tab-current")).to_have_text("Overview", use_inner_text=True)
    assert top(answer(page)) < 400 < top(card(page, "Count the cards"))
    card(page, "Count the cards").click()
    expect(page.get_by_text("Counting cards works only by seeing")).to_be_in_viewport()
    settle(page)
    page.get_by_role("button", name="More").first.click()
    page.get_by_test_id("stPopoverBody").get_by_role("link", name="Aces and the deal").click()
    expect(page.get_by_role("heading", name="How many aces")).to_be_visible()
    expect(page.get_by_test_id("stPopoverBody")).to_be_hidden()
    expect(page.get_by_text("Card counter against Random").filter(visible=True)).to_be_visible()
