"""What was typed, chosen or played stays, and what a button changes can be seen."""

import re

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import (
    answer,
    app_of,
    by_top_bar,
    copied_link,
    end_session,
    move_into_frame,
    query,
    reload_slowly,
    settle,
    type_in,
)
from war_engine import Rules, replay
from war_engine.wording.game_text import text_lines

pytestmark = pytest.mark.frugal

SMALL = "ranks=4&games=100"
BUILD = f"/build?{SMALL}&recipe=cards < 5: HLL; low_first"
NUMBER = "Cards: row 1, condition 1"


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def arrive(page, title):
    expect(page.locator("h1")).to_contain_text(title)
    settle(page)


def as_the_answer_moves_it(page, control):
    reload_slowly(page, "widget_deals")
    control.hover()
    before = control.bounding_box()
    page.mouse.down()
    page.evaluate("socket.catchUp()")
    settle(page)
    assert control.bounding_box()["y"] > before["y"] + before["height"] / 2
    page.mouse.up()


def as_the_server_sets_it_again(page, control):
    """It does so in reply to the tab's memory of other pages, if the control was not yet drawn."""
    held = []
    page.route("**/ButtonGroup.*.js", lambda route: held.append(route), times=1)
    reload_slowly(page, '"event":"last"')
    held.pop().continue_()
    control.click()
    page.wait_for_timeout(300)  # The reply is still on its way.
    page.evaluate("socket.catchUp()")


def test_two_recipes_typed_without_enter_join_what_compare_had(visit):
    page = visit(f"/compare?{SMALL}&strategies=HL,random&deals=100")
    by_top_bar(page, "Build", "Tinkerers")
    for recipe in "war: HL; random", "behind: LH; random":
        arrive(page, "build")
        type_in(page, "The same recipe as text", recipe)
        press(page, "Compare it with others")
        arrive(page, "Which")
        compared = query(page)
        page.go_back()
    assert compared["strategies"] == "behind: LH; random,war: HL; random,HL,random"
    page.go_forward()
    arrive(page, "Which")
    entrant = page.get_by_role("button", name="war: HL; random")
    entrant.click()
    expect(page).to_have_url(re.compile("unticked=war"))
    page.reload()
    entrant.click()
    expect(page).to_have_url(re.compile("strategies=[^&]*war"))

    for click_while_loading in as_the_server_sets_it_again, as_the_answer_moves_it:
        settle(page)
        entrant.click()
        expect(page).to_have_url(re.compile("unticked=war"))
        click_while_loading(page, entrant)
        expect(page).to_have_url(re.compile("strategies=[^&]*war"))
        settle(page)
        expect(entrant).to_have_attribute("aria-pressed", "true")


def test_a_number_or_name_that_cannot_be_used_stays_with_its_reason(visit):
    page = visit(BUILD)
    type_in(page, NUMBER, "7")
    press(page, "Use it as player 1")
    page.wait_for_url(lambda _: query(page).get("p1") == "cards < 7: HLL; low_first")
    number = type_in(page, NUMBER, "9999")
    name = type_in(page, "Give it a name", "random")
    name.blur()
    for _ in range(2):
        expect(page.get_by_role("alert")).to_contain_text(["9999", "built-in strategy"])
        expect(number).to_have_value("9999")
        expect(name).to_have_value("random")
        expect(page.get_by_role("button", name="Compare it with others")).to_be_disabled()
        page.reload()


def test_share_copies_a_pins_new_name_and_the_round_now_playing(visit):
    page = visit("/?games=100&a=face_down%3D1")
    press(page, "A: 1 card face down")
    type_in(page, "Name of pin A", "Gran")
    assert "name%3DGran" in copied_link(page)

    page = visit("/watch?games=100")
    page.get_by_role("button", name="Play", exact=True).click()
    page.get_by_role("button", name="Share", exact=True).click()
    box = page.locator("[popover]:popover-open input")
    expect(box).not_to_have_value(box.input_value())


def test_the_first_action_in_a_new_session_does_what_it_would_have_done(visit):
    page = visit(f"/?{SMALL}&face_down=1")
    end_session(page)
    page.get_by_role("slider", name="Face-down cards in a war").press("ArrowRight")
    expect(page).to_have_url(re.compile("face_down=2"))
    settle(page)
    end_session(page)
    by_top_bar(page, "Play")
    arrive(page, "beat")
    assert query(page)["face_down"] == "2"
    end_session(page)
    press(page, "Play a round")
    expect(page.locator(".where")).to_have_text("Round 1")


def test_a_game_in_progress_waits_in_the_browser(visit):
    page = visit("/play?games=100")
    press(page, "Play a round")
    expect(page).to_have_url(re.compile("played="))
    played = page.url
    by_top_bar(page, "Watch")
    arrive(page, "one game")
    page.reload()
    arrive(page, "one game")
    by_top_bar(page, "Play")
    expect(page).to_have_url(played)
    page.goto(played.partition("?")[0])
    expect(page).to_have_url(re.compile(re.escape(played.partition("played=")[2])))
    expect(page.locator(".where")).to_have_text("Round 1")


def test_a_new_start_after_a_finished_game_is_a_new_game(visit):
    page = visit(f"/family?{SMALL}&cards=5")
    for _ in range(2):
        page.get_by_role("link", name="Play from here").first.click()
        expect(page.locator(".where")).to_have_text("The deal")
        press(page, "Finish for me")
        expect(page.locator(".banner")).to_have_text(re.compile("win|Draw"))
        settle(page)
        page.go_back()
        arrive(page, "our game")


def test_watchs_round_reaches_the_hosts_address_and_its_heading_follows_the_table(visit):
    page = visit(f"/watch?{SMALL}")
    move_into_frame(page)
    app = app_of(page)
    type_in(app, "Game number", "3").press("Enter")
    expect(answer(app)).to_contain_text("Game 3. Who will win?")
    page.keyboard.press("End")
    expect(page).to_have_url(re.compile("/host/watch.*round="))
    expect(app.locator(".st-key-heading")).to_have_text(
        re.compile("^Game 3. Player . wins"), use_inner_text=True
    )
    where = app.locator(".where").inner_text()
    page.reload()
    expect(app_of(page).locator(".where")).to_have_text(where)


def test_a_finger_scrolling_over_a_graph_leaves_the_game_alone(visit):
    page = visit("/watch?games=100&result=true", width=390)
    graph = page.locator(".graph.held > svg")
    for pointer, is_moved in ("touch", False), ("mouse", True):
        move = {"pointerType": pointer, "buttons": 1, "clientX": 200}
        graph.dispatch_event("pointermove", move)
        assert (page.locator(".where").inner_text() != "The deal") == is_moved


def test_a_click_with_no_hover_opens_a_heat_maps_cell(visit):
    page = visit(f"/compare?{SMALL}&strategies=HL,random&view=league&deals=100")
    cells = page.locator(".st-key-heat .nsewdrag")
    cells.scroll_into_view_if_needed()
    box = cells.bounding_box()
    page.mouse.move(box["x"] + box["width"] * 0.25, box["y"] + box["height"] * 0.25)
    page.mouse.click(box["x"] + box["width"] * 0.75, box["y"] + box["height"] * 0.25)
    arrive(page, "Who wins")
    assert "HL" in (query(page).get("p1"), query(page).get("p2"))


def test_an_example_is_seen_and_can_be_taken_back_after_a_reload(visit):
    page = visit(f"/deal?{SMALL}&face_down=1")
    expect(page).to_have_url(re.compile("seed=1"))
    mine = page.url
    page.get_by_role("tab", name="Every deal").click()
    press(page, "Try all 34,650 deals")
    expect(page.get_by_role("button", name="Put mine back")).to_be_in_viewport()
    assert "before" not in copied_link(page)
    page.reload()
    press(page, "Put mine back")
    expect(page).to_have_url(mine)


def test_a_files_options_do_not_reach_the_next_and_a_refusal_is_beside_it(visit):
    page = visit("/deal?games=100")
    page.get_by_role("tab", name="Exact hands").click()

    def upload(name, data):
        file = {"name": name, "mimeType": "text/plain", "buffer": data}
        page.locator("input[type=file]").set_input_files(file)

    upload("deck.txt", b"A 2 K 3")
    expect(page.get_by_role("alert").filter(has_text="deck.txt")).to_be_visible()
    page.get_by_role("combobox", name="Deal out a deck").click()
    page.get_by_role("option", name="Alternately").click()
    page.wait_for_url(lambda _: query(page).get("hands") == "A K|2 3")
    upload("hands.txt", b"A 2\nK 3")
    page.wait_for_url(lambda _: query(page).get("hands") == "A 2|K 3")
    upload("bad.txt", b"A 2\nK X")
    expect(page.get_by_role("alert").filter(has_text="bad.txt")).to_be_visible()
    expect(page.get_by_text("still the odds of the deal before")).to_be_visible()


def test_a_phone_finds_the_settings_the_top_of_a_page_and_what_a_button_changed(visit):
    page = visit("/family?view=bedtime&games=100&minutes=2", width=390, height=700)
    label = "button => getComputedStyle(button, '::after').content"
    assert page.get_by_test_id("stExpandSidebarButton").evaluate(label) == '"Settings"'
    page.get_by_role("link", name="Use this rule").first.click()
    expect(page.locator(".st-key-settings-line")).to_be_in_viewport()
    page.goto(page.url.partition("/family")[0] + BUILD)
    settle(page)
    press(page, "Compare it with others")
    arrive(page, "Which")
    expect(page.locator("h1")).to_be_in_viewport()


def test_back_finds_a_published_source_still_open(visit):
    page = visit("/published?games=100")
    page.get_by_text("Peter Norvig").first.click()
    expect(page).to_have_url(re.compile("open=peter-norvig"))
    by_top_bar(page, "Watch")
    arrive(page, "one game")
    page.go_back()
    expect(page.get_by_role("link", name="war.ipynb")).to_be_visible()


def test_a_printout_is_checked_without_enter_and_outlasts_a_look_at_the_game(visit):
    text = "\n".join(text_lines(replay(Rules(face_down=1), ["mine_first"] * 2, seed=5)))
    page = visit("/watch?games=100", width=390, height=700)
    page.get_by_role("link", name="Check my program").click()
    arrive(page, "program")
    page.get_by_label("Paste what your program printed").fill(text)
    press(page, "Check it")
    expect(page.get_by_text("The first difference")).to_be_in_viewport()
    expect(page.get_by_text("Two changes together explain")).to_be_visible()
    settle(page)
    page.get_by_role("link", name="Watch round").click()
    arrive(page, "one game")
    page.go_back()
    arrive(page, "program")
    press(page, "Apply")
    expect(page).to_have_url(re.compile("face_down=1.*p1=mine_first"))
    expect(page.get_by_test_id("stAlertContentSuccess")).to_be_visible()
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390


def test_a_printout_outlasts_a_reload_and_a_new_session_but_not_a_reset(visit):
    page = visit("/classroom?games=100")
    box = page.get_by_label("Paste what your program printed")
    press(page, "Try an example")
    expect(page.get_by_text("cards vanish")).to_be_visible()
    text = box.input_value()
    for lose in page.reload, lambda: end_session(page):
        box.fill(text := text + "\nThanks!")  # not sent yet
        lose()
        settle(page)
        expect(page.get_by_text("cards vanish")).to_be_visible()
        expect(box).to_have_value(text)
    press(page, "Reset every")
    expect(box).to_have_value("")
    page.reload()
    expect(page.get_by_role("button", name="Try an example")).to_be_visible()
    settle(page)
    expect(box).to_have_value("")


def test_an_accepted_change_brings_the_recipe_into_view(visit):
    page = visit("/build?games=2000&recipe=low_first&improve=true", width=390, height=700)
    press(page, "Make this change")
    expect(page.get_by_role("heading", name="Your recipe")).to_be_in_viewport()


def test_a_control_whose_code_arrives_after_later_runs_still_shows_the_links_value(visit):
    page, held = visit("/?games=100", fresh=True), []
    page.route(re.compile(r"/(Selectbox|TextInput)\.[^/]*\.js"), lambda route: held.append(route))
    page.goto(page.url.partition("?")[0] + "?games=100&preset=two_down&p1=HHL")
    for is_high in False, True:
        page.wait_for_timeout(1500)  # past the time for which a value is sent again anyway
        page.get_by_text("Aces are high").click()
        page.wait_for_url(lambda _, is_high=is_high: ("ace_high" in query(page)) != is_high)
    assert held
    for route in held:
        route.continue_()
    expect(page.get_by_role("combobox", name="Preset")).to_have_value("Two cards down")
    expect(page.get_by_role("textbox", name="template or recipe")).to_have_value("HHL")
