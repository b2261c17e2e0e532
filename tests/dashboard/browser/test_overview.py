import re

import pytest
from playwright.sync_api import expect

from benchmarks.site import serve
from tests.helpers.browser import copied_link, query, settle
from war_engine import PRESETS, Rules, simulate
from war_engine.wording.sentences import edge_sentence, length_sentence


def shows(page, result):
    for sentence in (edge_sentence(result), length_sentence(result)):
        expect(page.get_by_text(sentence).filter(visible=True)).to_have_count(1)
    settle(page)


def choose(page, label, option):
    page.get_by_role("combobox", name=re.compile(label)).click()
    page.get_by_role("option", name=option).click()


def test_a_slider_changes_the_numbers_and_the_copied_link_repeats_them(visit):
    page = visit("/?seed=5")
    shows(page, simulate(seed=5))
    expect(page.locator(".js-plotly-plot")).to_have_count(3)
    slider = page.get_by_role("slider", name="Face-down cards in a war")
    slider.press("ArrowLeft")
    slider.press("ArrowLeft")
    changed = simulate(Rules(face_down=1), seed=5)
    shows(page, changed)
    expect(page.get_by_test_id("stSidebar")).to_contain_text("Customised")

    link = copied_link(page)
    assert link.endswith("/?face_down=1&seed=5")
    shows(visit(link), changed)

    page.get_by_role("button", name="Reset everything").click()
    shows(page, simulate())


# In each frame: is there a chart or its stand-in, and how long is its first bar?
NOTE_FRAMES = """() => {
    window.noted = [];
    const note = () => {
        const host = document.querySelector("[class*=st-key-wins]");
        const bar = host?.querySelector(".bars path");
        const isThere = Boolean(bar || host?.querySelector(".stand-in"));
        noted.push([isThere, bar?.getBBox().width]);
        requestAnimationFrame(note);
    };
    note();
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...given) {
        window.hasMoved ||= this.matches(".st-key-wins .bars path");
        return animate.apply(this, given);
    };
}"""


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_chart_keeps_its_place_and_moves_to_its_new_values(visit, motion):
    page = visit("/?games=2000&p1=high_first", reduced_motion=motion)
    page.wait_for_function("window.warLabCharts?.get('/wins')?.standIn")
    page.evaluate(NOTE_FRAMES)
    choose(page, "Player 1's strategy", re.compile("^Low first"))
    shows(page, simulate(None, ["low_first", "random"], 2000, seed=int(query(page)["seed"])))
    expect(page.locator(".st-key-wins")).to_contain_text("Low first")
    page.wait_for_function("noted.at(-1)[1] < noted[0][1]")
    assert all(is_there for is_there, *_ in page.evaluate("noted"))
    assert bool(page.evaluate("window.hasMoved")) == (motion != "reduce")
    expect(page.locator(".stand-in")).to_have_count(0)


def test_a_preset_and_a_typed_template(visit):
    page = visit()
    choose(page, "Preset", "Two cards down")
    template = page.get_by_role("textbox", name="template")
    expect(template).to_have_value("HLL")
    template.fill("**H**x")
    template.press("Enter")
    expect(page.get_by_test_id("stSidebar").get_by_role("alert")).to_contain_text("'**H**x'")
    template.fill("high, high, low")
    template.press("Enter")
    shows(page, simulate(PRESETS["two_down"].rules, ["HHL", "random"]))
    assert page.url.endswith("/?preset=two_down&p1=HHL&seed=1")


def test_settings_survive_a_page_switch_and_the_back_button(visit):
    page = visit("/?face_down=2&seed=9")
    page.get_by_test_id("stTopNavSection").filter(visible=True).first.click()
    page.get_by_test_id("stTopNavDropdownLink").filter(has_text="Game length").click()
    expect(page).to_have_url(re.compile(r"/length\?face_down=2&seed=9$"))
    settle(page)
    page.go_back()
    shows(page, simulate(Rules(face_down=2), seed=9))


def test_a_bad_value_in_a_link_is_named_as_plain_text(visit):
    page = visit("/?face_down=![x](y)<b>z</b>&jokers=2")
    expect(page.get_by_role("alert")).to_contain_text("not '![x](y)<b>z</b>'")
    expect(page.get_by_role("alert").locator("img, b, a")).to_have_count(0)
    shows(page, simulate(Rules(jokers=2)))


def test_a_long_run_settles_live_and_is_abandoned_for_a_new_one(visit):
    page = visit("/?games=100&p1=shuffler")
    page.get_by_role("slider", name="Games").press("End")
    expect(page.get_by_text(re.compile(r"Played [\d,]+ of"))).to_be_visible()
    expect(page.get_by_text(re.compile(r"From [\d,]{5,} games"))).to_be_visible()
    page.get_by_role("button", name="Reset everything").click()
    shows(page, simulate())


def test_a_deep_link_is_the_first_request_to_a_server_behind_a_sub_path(visit):
    with serve({"STREAMLIT_SERVER_BASE_URL_PATH": "games/war"}) as fresh:
        page = visit(f"{fresh.url}/games/war/length?jokers=1&games=2000&seed=3")
        expect(page.get_by_role("heading", name="How long does a game last")).to_be_visible()
        page.get_by_role("link", name="Overview").first.click()
        shows(page, simulate(Rules(jokers=1), games=2000, seed=3))
        link = copied_link(page)
        assert re.fullmatch(rf"{fresh.url}/games/war/?\?jokers=1&games=2000&seed=3", link)
        page.close()


def test_it_fits_a_phone_in_the_dark(visit):
    page = visit("/?players=8&games=2000", width=390, color_scheme="dark")
    expect(page.get_by_text("Player 8 · Random")).to_be_visible()
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390
    expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(17, 24, 22)")


def test_the_keyboard_can_skip_the_sidebar(visit):
    page = visit("/?seed=1")
    for key in ("Tab", "Enter", "Tab"):
        page.keyboard.press(key)
    expect(page.get_by_test_id("stMain").get_by_role("slider")).to_be_focused()
