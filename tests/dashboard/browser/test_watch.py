"""The Watch page, in a real browser."""

import re
from collections import Counter
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import answer, by_top_bar, copied_link, query, settle
from tests.helpers.games import first_endless
from war_engine.game.rules import Rules
from war_engine.results.simulation import simulate
from war_engine.single_game.game_files import read_game
from war_engine.single_game.replays import replay

pytestmark = pytest.mark.frugal

WAR = "/watch?hands=9S 8S 2S KS|4H 8H AH 3H&face_down=1&p1=HHL"


@pytest.fixture
def watch(visit):
    def open_table(path, **options):
        page = visit(path, **options)
        expect(page.locator(".where")).to_be_visible()
        return page

    return open_table


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_round(page, game, round):
    expect(page.locator(".where")).to_have_text(f"Round {round:,} of {game.rounds:,}")
    expect(page.locator(".count")).to_have_text([str(held) for held in game.position(round).held])


def shown_round(page):
    return int(page.locator(".where").inner_text().split()[1].replace(",", ""))


def test_stepping_by_button_key_and_scrubber_never_asks_the_server(watch):
    game, page = replay(game=3), watch("/watch?game=3")
    page.evaluate("""() => {
        const send = WebSocket.prototype.send;
        window.sent = 0;
        WebSocket.prototype.send = function (data) { window.sent++; send.call(this, data); };
    }""")
    expect(page.locator(".where")).to_have_text("The deal")
    press(page, "Forward")
    expect(page.locator(".lane .card")).to_have_count(2)
    page.keyboard.press("End")
    expect_round(page, game, game.rounds)
    expect(page.locator(".caption")).to_contain_text(game.summary)
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".caption")).not_to_contain_text(game.summary)
    press(page, "First")
    press(page, "Next war")
    assert shown_round(page) == next(round.number for round in game if round.depth)
    page.locator(".scrubber").click()
    assert 0.4 < shown_round(page) / game.rounds < 0.6
    scrubbed = shown_round(page)
    page.get_by_label("Speed").select_option("10")
    page.keyboard.press(" ")
    expect(page.locator(".where")).not_to_contain_text(f"Round {scrubbed} ")
    page.keyboard.press(" ")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    expect(page).to_have_url(re.compile(f"round={shown_round(page)}(&|$)"))
    press(page, "First")
    page.keyboard.press(" ")
    expect(page.locator(".where")).to_contain_text(re.compile(r"Round ([5-9]|\d\d) "))
    copied = copied_link(page)
    assert 5 <= int(re.search(r"round=(\d+)", copied)[1]) <= shown_round(page)
    assert page.evaluate("window.sent") == 0


def test_a_war_is_laid_out_and_its_pot_follows_the_template(watch):
    page = watch(WAR)
    page.keyboard.press("w")
    assert copied_link(page).endswith("round=2&step=1")
    page.reload()
    expect(page.locator(".card.tied")).to_have_count(2)
    expect(page.locator(".caption[aria-live=polite]")).to_contain_text("A tie: war!")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("img", name="face-down card")).to_have_count(2)
    expect(page.locator(".template .next")).to_have_text("L")
    press(page, "Next ace captured")
    expect(page.locator(".tag")).to_have_text(list("LHHLHH"))
    names = [card.get_attribute("aria-label") for card in page.locator(".lane .card").all()]
    assert [name.split()[0] for name in names] == ["2", "ace", "king", "3", "8", "8"]


def test_cards_leave_a_long_war_whose_face_up_cards_fit_a_phone(watch):
    down = "4 " * 11
    page = watch(f"/watch?war_size=pips&casualties=1&hands=A {down}9 3|A {down}8 2 K")
    page.set_viewport_size({"width": 390, "height": 800})
    for _ in range(4):
        page.keyboard.press("ArrowRight")
    expect(page.locator(".lane .card.leaving")).to_have_attribute("aria-label", "8")
    expect(page.locator(".lane .tag")).to_have_text(["\N{MULTIPLICATION SIGN}11"] * 2)
    expect(page.locator(".gone")).to_have_text("1 card gone")
    assert page.locator(".lane .slot").first.bounding_box()["width"] > 30
    assert (
        page.locator(".lane").first.evaluate("lane => lane.lastChild.getBoundingClientRect().right")
        < 390
    )
    page.keyboard.press("ArrowRight")
    expect(page.locator(".lane .card")).to_have_count(25)
    expect(page.locator(".graph.held .readout")).to_contain_text("1 gone")


def test_the_graphs_jump_and_the_link_keeps_the_round(watch):
    game, page = replay(game=3), watch("/watch?game=3")
    expect(page.get_by_text("Game 3. Who will win?")).to_be_visible()
    expect(page.locator(".story-so-far").first).not_to_have_css("clip-path", "none")
    expect(page.get_by_role("button", name="Turning point")).to_have_count(0)
    page.get_by_text("Show who wins").click()
    expect(answer(page)).to_have_text(f"Game 3. {game.summary}")
    expect(page.locator(".story-so-far").first).to_have_css("clip-path", "none")
    page.locator(".graph.held svg[role=img]").click()
    middle = shown_round(page)
    assert 0.4 < middle / game.rounds < 0.6
    expect_round(page, game, middle)
    expect(page.locator(".graph.chance")).to_contain_text("every pile reshuffled")
    expect(page.locator(".graph.chance .readout")).to_contain_text("±")
    turning_point = page.get_by_role("button", name="Turning point")
    turning_point.click()
    round = shown_round(page)
    assert turning_point.inner_text().endswith(f" {round:,}.")
    expect(page).to_have_url(re.compile(f"round={round}(&|$)"))
    by_top_bar(page, "Play")
    expect(page.locator(".where")).to_have_text("The deal")
    settle(page)
    by_top_bar(page, "Watch")
    expect_round(page, game, round)
    expect(page).to_have_url(re.compile(f"round={round}(&|$)"))
    assert query(page)["game"] == "3"
    page.get_by_text("Aces are high").click()
    expect(page.locator(".where")).to_have_text("The deal")


def test_eight_players_on_a_phone_show_each_card_once(watch):
    game = replay(Rules(players=8, winnings="side_pile_shuffled"))
    path = f"/watch?players=8&winnings=side_pile_shuffled&round={game.rounds // 2}"
    page = watch(path, width=390, has_touch=True, reduced_motion="reduce", color_scheme="dark")
    page.get_by_text("Show all cards").tap()
    chips = page.locator(".chip").evaluate_all("chips => chips.map(chip => chip.ariaLabel)")
    assert (len(chips), max(Counter(chips).values())) == (52, 1)
    expect(page.locator(".chip.ace")).to_have_count(4)
    page.get_by_role("button", name="Forward").tap()
    assert page.locator(".cloth").evaluate("n => n.getAnimations({subtree: true}).length") == 0
    assert page.locator(".war").evaluate("node => node.scrollWidth <= node.clientWidth")


def test_the_order_numbers_of_a_large_pot_do_not_overlap_on_a_phone(watch):
    page = watch("/watch?hands=5 2 3 4 6 2 3 4 A|5 7 8 9 6 7 8 9 K&round=1&p1=random", width=390)
    boxes = [tag.bounding_box() for tag in page.locator(".tag").all()]
    assert len(boxes) == 18
    for one, other in combinations(boxes, 2):
        assert other["x"] - one["x"] >= one["width"] or abs(other["y"] - one["y"]) >= one["height"]


def test_an_endless_game_shows_its_loop(watch):
    game = first_endless()
    page = watch(f"/watch?preset=no_shuffle&game={game.number}")
    press(page, "Go to the start of the loop")
    expect_round(page, game, game.loop_start)
    expect(page.locator(".caption")).to_contain_text(f"A loop of {game.period:,} rounds starts")


def test_a_long_game_comes_in_windows(watch):
    number = first_endless().number
    game = replay(Rules(at_limit="most_cards"), ["reverse_laid"] * 2, game=number)
    page = watch(
        f"/watch?p1=reverse_laid&p2=reverse_laid&at_limit=most_cards&game={number}&round=2000"
    )
    expect(page.locator(".paging")).to_contain_text("rounds 1,001 to 2,000 of 100,000")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".where")).to_have_text("Round 2,001 of 100,000")
    press(page, "Last")
    expect_round(page, game, 100_000)
    press(page, "Earlier rounds")
    expect_round(page, game, 99_000)


def test_a_record_game_downloads_and_reopens(watch, tmp_path):
    shortest = simulate(games=500).records()["shortest"]["game"]
    page = watch("/watch?games=500")
    page.get_by_role("button", name="Record games").click()
    page.get_by_role("menuitem", name="Shortest game").click()
    expect(page.get_by_text(f"Game {shortest}. Who")).to_be_visible()
    settle(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download JSON").click()
    download.value.save_as(file := tmp_path / "game.json")
    assert read_game(file.read_text()) == replay(game=shortest)
    file.write_text(file.read_text(), encoding="utf-16")  # as Windows PowerShell saves it
    page.get_by_role("button", name="Random game").click()
    expect(page.get_by_text(f"Game {shortest}. Who")).to_have_count(0)
    expect(page.locator(".war")).to_be_focused()
    page.keyboard.press(" ")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    page.get_by_text("Open a downloaded game").click()
    page.get_by_test_id("stMain").locator("input[type=file]").first.set_input_files(file)
    expect(page.get_by_test_id("stToast")).to_contain_text("Opened game.json")
    expect(page.get_by_text(f"Game {shortest}. Who")).to_be_visible()


def test_numbers_out_of_range_get_a_message(watch):
    page = watch("/watch?game=-4&round=9999999")
    expect(page.get_by_text("game must be a whole number from 0")).to_be_visible()
    expect(page.get_by_text("This game has no round 9,999,999")).to_be_visible()
