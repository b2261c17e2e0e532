import re

from playwright.sync_api import expect

from tests.helpers.browser import answer, query, settle
from war_engine import PRESETS, replay, simulate
from war_engine.dashboard.overview.surprises import GAMES, SURPRISES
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
    for title in ("Overview", "Our game", "Compare", "Watch", "Play"):
        expect(page.get_by_role("link", name=title).first).to_be_in_viewport()
    charts = page.locator(".js-plotly-plot")
    expect(charts).to_have_count(3)
    assert max(map(top, charts.all())) < 800 - 60
    expect(page.locator(".st-key-opening")).to_contain_text("How often do you win?")
    expect(page.locator(".st-key-opening")).not_to_contain_text("of games are won")
    page.get_by_role("button", name="Skip to the answers").click()

    for title, (link, arguments) in SCENARIOS.items():
        few = simulate(**arguments, games=GAMES, seed=1)
        share = wilson(few.endless, GAMES) if "endless" in title else few.win_rate(1)
        card(page, title).click()  # Its middle, and not its title.
        expect(card(page, title).locator(".open b")).to_have_text(spoken_percent(share))
        expect(answer(page)).to_contain_text(edge_sentence(simulate(**arguments, seed=1)))
        settle(page)
        assert query(page) == link | {"seed": "1", "ask": "none"}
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


def test_each_surprise_is_guessed_in_turn_and_a_reload_keeps_the_place(visit):
    page = visit(width=390, height=800)
    opening = page.locator(".st-key-opening")
    for surprise in SURPRISES.values():
        expect(opening).to_contain_text(surprise.question)
        page.get_by_role("slider", name="Your guess").press("End")
        page.get_by_role("button", name="That's my guess").click()
        few = simulate(**SCENARIOS[surprise.title][1], games=GAMES)
        share = wilson(few.endless if "endless" in surprise.title else few.wins[0], GAMES)
        for is_reloaded in False, True:
            if is_reloaded and surprise is SURPRISES["sort"]:
                page.reload()
            expect(opening).to_contain_text(f"{spoken_percent(share)} {surprise.words}")
            expect(opening).to_contain_text("You guessed 100%: too high.")
            expect(opening.locator(".js-plotly-plot")).to_contain_text("Your guess: 100%")
        page.get_by_role("button", name=re.compile("Next question|See all four")).click()
    expect(page.locator("p.surprise")).to_have_count(4)


def test_watch_it_happen_opens_a_war_of_aces(visit):
    page = visit("/?p1=high_first&games=3000")
    page.get_by_role("link", name="Watch it happen: a war of aces won").click()
    expect(page.locator(".where")).to_contain_text("Round")
    game = replay(None, ["high_first", "random"], game=int(query(page).get("game", 0)))
    shown = next(game.stream(int(query(page)["round"]) - 1))
    assert ([laid.card.rank for laid in shown.plays[0].cards], shown.took.player) == ([14, 14], 1)
