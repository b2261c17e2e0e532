"""What was typed or clicked counts, however slow the server is and whatever it has forgotten."""

import re

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import (
    SMALL,
    arrive,
    by_menu,
    copied_link,
    end_session,
    press,
    query,
    reload_slowly,
    settle,
    type_in,
    until,
)


def test_what_was_typed_without_enter_goes_with_the_next_click(visit):
    page = visit(f"/build?{SMALL}&recipe=cards < 5: HLL; low_first")
    type_in(page, "Cards: row 1, condition 1", "7")
    press(page, "Use it as player 1")
    page.wait_for_url(lambda _: query(page).get("p1") == "cards < 7: HLL; low_first")
    settle(page)
    type_in(page, "Give it a name", "Gran")
    assert "recipe=Gran" in copied_link(page)
    settle(page)
    type_in(page, "The same recipe as text", "war: HL; random")
    waits = "button => (button.click(), warLabActionQueue.held.length)"
    assert page.get_by_role("button", name="Play against it").evaluate(waits) == 1
    arrive(page, "play")
    assert query(page)["p2"].endswith("war: HL; random")


def test_a_click_on_a_page_that_is_still_loading_counts(visit):
    page = visit(f"/classroom?{SMALL}")  # so that the tab has another page to tell a session of
    page.wait_for_function("sessionStorage.getItem('war-lab-pages')")
    link = page.url.replace("classroom", "compare") + "&deals=100&strategies=H,L&unticked=HLL"
    page.evaluate("link => History.prototype.pushState.call(history, {}, '', link)", link)

    # The reply to the tab's memory sets again each control that had not yet been drawn.
    held, entrant = [], page.get_by_role("button", name="HLL", exact=True)
    page.route("**/ButtonGroup.*.js", lambda route: held.append(route), times=1)
    reload_slowly(page, asking='"event":"last"', drawn="widget_deals")
    assert until(page, lambda: held)
    held.pop().continue_()
    entrant.click()
    assert page.evaluate("warLabActionQueue.held.length") == 1
    page.evaluate("socket.catchUp()")
    expect(page).to_have_url(re.compile("strategies=[^&]*HLL"))
    settle(page)
    expect(entrant).to_have_attribute("aria-pressed", "true")

    # An answer that arrives pushes the controls from under a pressed mouse.
    entrant.hover()
    before = entrant.bounding_box()
    page.mouse.down()
    page.locator("h1").evaluate("title => title.style.height = '150px'")
    assert entrant.bounding_box()["y"] > before["y"] + before["height"]
    page.mouse.up()
    expect(page).to_have_url(re.compile("unticked=HLL"))
    settle(page)
    expect(entrant).to_have_attribute("aria-pressed", "false")


def test_the_first_action_in_a_new_session_does_what_it_would_have_done(visit):
    page = visit(f"/classroom?{SMALL}&face_down=1")
    arrive(page, "classroom")
    end_session(page)
    page.get_by_role("slider", name="Face-down cards in a war").press("ArrowRight")
    expect(page).to_have_url(re.compile("face_down=2"))
    settle(page)
    end_session(page)
    by_menu(page, "play")
    arrive(page, "play")
    assert query(page)["face_down"] == "2"
    end_session(page)
    press(page, "Play a round")
    expect(page.locator(".where")).to_have_text("Round 1")


@pytest.mark.slow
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
    page.get_by_role("button", name="Share", exact=True).click()
    expect(page.locator("[popover]:popover-open [role=status]")).to_contain_text("not your log")
    page.keyboard.press("Escape")
    press(page, "Reset every")
    expect(box).to_have_value("")
    page.wait_for_function("!sessionStorage.getItem('war-lab-text-printout')")
