import io
import re

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import settle
from war_engine import Rules, replay, simulate
from war_engine.dashboard.deal.hand_sentences import strength_sentence, worth_sentence
from war_engine.single_game.game_files import write_csv, write_json
from war_engine.wording.sentences import aces_sentence, edge_sentence

pytestmark = pytest.mark.frugal

GAMES = 5000
PATH = f"/deal?games={GAMES}"


def shows_odds(page, rules=None, **deal):
    expect(
        page.get_by_text(edge_sentence(simulate(rules, games=GAMES, **deal)), exact=True)
    ).to_be_visible()
    settle(page)


def upload(page, data):
    file = {"name": "deal.csv", "mimeType": "text/csv", "buffer": data}
    page.locator("input[type=file]").set_input_files(file)


def test_the_page_answers_and_four_aces_take_one_click(visit):
    page, result = visit(PATH), simulate(games=GAMES)
    expect(page.locator(".js-plotly-plot")).to_have_count(2)
    page.get_by_text("What about the other cards?").click()
    for sentence in (aces_sentence, strength_sentence, worth_sentence):
        expect(page.get_by_text(sentence(result))).to_be_visible()
    expect(page.locator(".js-plotly-plot")).to_have_count(5)

    page.get_by_role("button", name="four aces against the other 48").click()
    four_aces = {"hands": ["A A A A", "rest"], "shuffle_hands": True}
    shows_odds(page, **four_aces)
    shows_odds(visit(page.url), **four_aces)
    page.get_by_role("link", name="Watch this deal").click()
    expect(page).to_have_url(re.compile(r"/watch\?.*hands=A"))
    page.get_by_role("button", name="Remove the deal").click()
    expect(page).not_to_have_url(re.compile("hands"))


def test_each_kind_of_deal_replaces_the_last(visit):
    page = visit(PATH + "&players=4")
    rules = Rules(players=4)
    page.get_by_role("button", name="Deal these aces").click()
    shows_odds(page, rules, aces=4)

    page.get_by_role("tab", name="Balanced").click()
    page.get_by_role("button", name="Deal balanced hands").click()
    shows_odds(page, rules, deal="balanced")

    page.get_by_role("tab", name="Chosen cards").click()
    page.get_by_role("textbox", name="Player 1's cards").fill("ace, ace, K♥")
    page.get_by_role("button", name="Deal these cards").click()
    shows_odds(page, rules, hands=["A A KH", "rest", "rest", "rest"], shuffle_hands=True)

    page.get_by_role("tab", name="Exact hands").click()
    page.get_by_role("textbox", name="One hand a line").fill("A 3 4\nK Q 2\n9 9 5")
    page.get_by_role("button", name="Deal these hands").click()
    shows_odds(page, Rules(players=3), hands=["A 3 4", "K Q 2", "9 9 5"])


def test_uploads_are_read_and_a_bad_one_leaves_the_deal_alone(visit):
    page = visit(PATH)
    page.get_by_role("tab", name="Exact hands").click()
    upload(page, "Our game;\r\nP1;P2\r\nA;9\r\n3;Q\r\n;7\r\n".encode("utf-16"))
    shows_odds(page, hands=["A 3", "9 Q 7"])

    upload(page, b"A K\n![x](y) 2 3")
    expect(page.get_by_text("player 2 (line 2): card 1, '![x](y', is not a card")).to_be_visible()
    shows_odds(page, hands=["A 3", "9 Q 7"])

    game, log, export = replay(game=3), io.StringIO(), io.StringIO()
    write_csv(game, log)
    upload(page, log.getvalue().encode())
    expect(page.get_by_text("use its JSON download")).to_be_visible()
    write_json(game, export)
    upload(page, export.getvalue().encode())
    shows_odds(page, hands=game.hand_texts)


def test_a_deal_without_chance_is_one_game_and_fits_a_phone(visit):
    page = visit(PATH + "&hands=2+3|3+2&p1=as_laid&p2=as_laid", width=390)
    expect(page.get_by_text("It never ends: it repeats every 2 rounds.")).to_be_visible()
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
