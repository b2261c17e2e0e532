"""The Watch page, in a real browser."""

import re
from collections import Counter
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import (
    SMALL,
    answer,
    app_of,
    arrive,
    by_menu,
    copied_link,
    jump,
    press,
    query,
    settle,
    type_in,
)
from tests.helpers.games import first_endless
from war_engine.game.rules import Rules
from war_engine.results.simulation import simulate
from war_engine.single_game.game_files import read_game
from war_engine.single_game.replays import replay

WAR = "/watch?hands=9S 8S 2S KS|4H 8H AH 3H&face_down=1&p1=HHL"


def expect_round(page, game, round):
    expect(page.locator(".where")).to_have_text(f"Round {round:,} of {game.rounds:,}")
    expect(page.locator(".count")).to_have_text([str(held) for held in game.position(round).held])


def shown_round(page):
    return int(page.locator(".where").inner_text().split()[1].replace(",", ""))


def test_a_game_is_stepped_through_without_the_server_and_its_round_is_kept(visit):
    game, page = replay(game=3), visit("/watch?game=3")
    expect(page).to_have_title(re.compile(r"What happens in one game\? Game 3"))
    expect(page.locator(".where")).to_have_text("The deal")
    expect(page.get_by_text("Game 3. Who will win?")).to_be_visible()
    expect(page.locator(".story-so-far").first).not_to_have_css("clip-path", "none")
    expect(page.get_by_role("button", name="Turning point")).to_have_count(0)
    page.evaluate("""() => {
        const send = socket.send.bind(socket);
        window.sent = 0;
        socket.send = (data) => (window.sent++, send(data));
    }""")
    press(page, "Forward")
    expect(page.locator(".lane .card")).to_have_count(2)
    page.keyboard.press("End")
    expect_round(page, game, game.rounds)
    expect(page.locator(".caption")).to_contain_text(game.summary)
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".caption")).not_to_contain_text(game.summary)
    press(page, "First", exact=True)
    press(page, "Next war")
    assert shown_round(page) == next(round.number for round in game if round.depth)
    page.locator(".scrubber").click()
    scrubbed = shown_round(page)
    assert 0.4 < scrubbed / game.rounds < 0.6
    page.get_by_label("Speed").select_option("10")
    page.keyboard.press(" ")
    expect(page.locator(".where")).not_to_contain_text(f"Round {scrubbed} ")
    press(page, "First", exact=True)
    assert page.evaluate("window.sent") == 0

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

    by_menu(page, "play")
    arrive(page, "play")
    by_menu(page, "watch")
    arrive(page, "watch")
    expect_round(page, game, round)
    expect(page).to_have_url(re.compile(f"round={round}(&|$)"))
    assert query(page)["game"] == "3"
    page.get_by_text("Aces are high").click()
    expect(page.locator(".where")).to_have_text("The deal")


@pytest.mark.slow
def test_wars_and_crowded_tables_are_laid_out_on_a_phone(visit):
    page = visit(WAR, width=390, height=800, color_scheme="dark")
    expect(page.locator(".war")).to_be_focused()
    page.keyboard.press("w")
    link = copied_link(page)
    assert link.endswith("round=2&step=1")

    # Cards leave a long war, whose face-up cards stay wide enough to read.
    down = "4 " * 11
    jump(page, f"/watch?war_size=pips&casualties=1&hands=A {down}9 3|A {down}8 2 K")
    expect(page.locator(".where")).to_have_text("The deal")
    for _ in range(4):
        page.locator(".war").press("ArrowRight")
    expect(page.locator(".lane .card.leaving")).to_have_attribute("aria-label", "8")
    expect(page.locator(".lane .tag")).to_have_text(["\N{MULTIPLICATION SIGN}11"] * 2)
    expect(page.locator(".gone")).to_have_text("1 card gone")
    assert page.locator(".lane .slot").first.bounding_box()["width"] > 30
    right = "lane => lane.lastChild.getBoundingClientRect().right"
    assert page.locator(".lane").first.evaluate(right) < 390
    page.keyboard.press("ArrowRight")
    expect(page.locator(".lane .card")).to_have_count(25)
    expect(page.locator(".graph.held .readout")).to_contain_text("1 gone")

    # The link opens in the middle of the war, whose pot follows the template.
    jump(page, link)
    expect(page.locator(".card.tied")).to_have_count(2)
    expect(page.locator(".caption[aria-live=polite]")).to_contain_text("A tie: war!")
    page.locator(".war").press("ArrowRight")
    expect(page.get_by_role("img", name="face-down card")).to_have_count(2)
    expect(page.locator(".template .next")).to_have_text("L")
    press(page, "Next ace captured")
    expect(page.locator(".tag")).to_have_text(list("LHHLHH"))
    names = page.locator(".lane .card").evaluate_all("cards => cards.map(card => card.ariaLabel)")
    assert [name.split()[0] for name in names] == ["2", "ace", "king", "3", "8", "8"]

    # The order numbers of a large pot do not overlap.
    jump(page, "/watch?hands=5 2 3 4 6 2 3 4 A|5 7 8 9 6 7 8 9 K&round=1&p1=random")
    expect(page.locator(".tag")).to_have_count(18)
    boxes = page.locator(".tag").evaluate_all("all => all.map(it => it.getBoundingClientRect())")
    for one, other in combinations(boxes, 2):
        assert other["x"] - one["x"] >= one["width"] or abs(other["y"] - one["y"]) >= one["height"]


def test_eight_players_show_each_card_once_and_a_scrolling_finger_leaves_the_game_alone(visit):
    game = replay(Rules(players=8, winnings="side_pile_shuffled"))
    link = f"/watch?players=8&winnings=side_pile_shuffled&round={game.rounds // 2}"
    page = visit(link + "&result=true", width=390)
    page.emulate_media(reduced_motion="reduce")
    page.get_by_text("Show all cards").click()
    expect(page.locator(".chip.ace")).to_have_count(4)
    chips = page.locator(".chip").evaluate_all("chips => chips.map(chip => chip.ariaLabel)")
    assert (len(chips), max(Counter(chips).values())) == (52, 1)
    press(page, "Forward")
    assert page.locator(".cloth").evaluate("n => n.getAnimations({subtree: true}).length") == 0
    assert page.locator(".war").evaluate("node => node.scrollWidth <= node.clientWidth")

    press(page, "First", exact=True)
    for pointer, is_moved in ("touch", False), ("mouse", True):
        move = {"pointerType": pointer, "buttons": 1, "clientX": 200}
        page.locator(".graph.held > svg").dispatch_event("pointermove", move)
        assert (page.locator(".where").inner_text() != "The deal") == is_moved


@pytest.mark.slow
def test_an_endless_game_shows_its_loop_or_comes_in_windows_that_share_follows(visit):
    endless = first_endless()
    page = visit(f"/watch?preset=no_shuffle&game={endless.number}")
    press(page, "Go to the start of the loop")
    expect_round(page, endless, endless.loop_start)
    expect(page.locator(".caption")).to_contain_text(f"A loop of {endless.period:,} rounds starts")

    game = replay(Rules(at_limit="most_cards"), ["reverse_laid"] * 2, game=endless.number)
    rules = "p1=reverse_laid&p2=reverse_laid&at_limit=most_cards"
    jump(page, f"/watch?{rules}&game={endless.number}&round=2000")
    expect(page.locator(".paging")).to_contain_text("rounds 1,001 to 2,000 of 100,000")
    page.locator(".war").press("ArrowRight")
    expect(page.locator(".where")).to_have_text("Round 2,001 of 100,000")
    settle(page)

    # This game would play for hours, so it is playing for however long the test takes.
    page.keyboard.press(" ")
    press(page, "Share", exact=True)
    box = page.locator("[popover]:popover-open input")
    expect(box).not_to_have_value(box.input_value())
    page.keyboard.press("Escape")
    page.locator(".war").press(" ")
    expect(page.locator(".war").get_by_role("button", name="Play", exact=True)).to_be_visible()
    assert re.search(f"round={shown_round(page)}(&|$)", copied_link(page))

    press(page, "Last", exact=True)
    expect_round(page, game, 100_000)
    press(page, "Earlier rounds")
    expect_round(page, game, 99_000)


@pytest.mark.slow
def test_a_record_game_downloads_and_reopens(visit, tmp_path):
    shortest = simulate(Rules(ranks=4), games=100, seed=4).records()["shortest"]["game"]
    page = visit(f"/watch?{SMALL}")
    press(page, "Record games")
    page.get_by_role("menuitem", name="Shortest game").click()
    expect(answer(page)).to_contain_text(f"Game {shortest}. ")
    settle(page)
    with page.expect_download() as download:
        press(page, "Download JSON")
    download.value.save_as(file := tmp_path / "game.json")
    assert read_game(file.read_text()) == replay(Rules(ranks=4), seed=4, game=shortest)
    file.write_text(file.read_text(), encoding="utf-16")  # as Windows PowerShell saves it
    press(page, "Random game")
    expect(answer(page)).not_to_contain_text(f"Game {shortest}. ")
    expect(page.locator(".war")).to_be_focused()
    page.get_by_text("Open a downloaded game").click()
    page.get_by_test_id("stMain").locator("input[type=file]").first.set_input_files(file)
    expect(page.get_by_text("It is on the table above")).to_be_visible()
    expect(answer(page)).to_contain_text(f"Game {shortest}. ")


def test_the_round_reaches_a_hosts_address_and_the_heading_follows_the_table(visit):
    page = visit("/host/watch?ranks=4&games=100")
    app = app_of(page)
    type_in(app, "Game number", "3").press("Enter")
    expect(answer(app)).to_contain_text("Game 3. Who will win?")
    expect(app.locator(".war")).to_be_focused()
    page.keyboard.press("End")
    rounds = replay(Rules(ranks=4), game=3).rounds
    expect(page).to_have_url(re.compile(f"/host/watch.*game=3.*round={rounds}"))
    expect(app.locator(".st-key-heading")).to_have_text(
        re.compile("^Game 3. Player . wins"), use_inner_text=True
    )
