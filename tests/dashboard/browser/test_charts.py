"""Charts that move, and charts that are clicked."""

import re

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import arrive, query, settle, tap

# In each frame: does the chart's place hold it or its stand-in, and how long is its first bar?
# A busy server can send the page in two parts, and between them there is no such place.
NOTE_FRAMES = """() => {
    window.noted = [];
    const note = () => {
        const host = document.querySelector("[class*=st-key-wins]");
        const bar = host?.querySelector(".bars path");
        const isThere = Boolean(!host || bar || host.querySelector(".stand-in"));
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


@pytest.mark.slow
def test_a_chart_keeps_its_place_and_moves_to_its_new_values_unless_asked_not_to(visit):
    page = visit("/?games=2000&p1=high_first")
    page.wait_for_function("window.warLabCharts?.get('/wins')?.standIn")
    page.evaluate(NOTE_FRAMES)
    for motion, strategy in ("no-preference", "Low first"), ("reduce", "High first"):
        page.emulate_media(reduced_motion=motion)
        before = page.evaluate("window.hasMoved = false, noted.at(-1)[1]")
        page.get_by_role("combobox", name="Player 1's strategy").click()
        page.get_by_role("option", name=re.compile(f"^{strategy}")).click()
        expect(page.locator(".st-key-wins .js-plotly-plot")).to_contain_text([strategy])
        settle(page)
        page.wait_for_function("before => Math.abs(noted.at(-1)[1] - before) > 1", arg=before)
        assert all(is_there for is_there, *_ in page.evaluate("noted"))
        assert page.evaluate("window.hasMoved") == (motion != "reduce")
        expect(page.locator(".stand-in")).to_have_count(0)


@pytest.mark.slow
def test_a_quick_click_or_a_tap_opens_the_cell_under_it(visit):
    page = visit("/compare?view=league&strategies=counter,high_first,random&deals=1000&games=100")
    grid = page.locator(".st-key-heat .nsewdrag")
    grid.scroll_into_view_if_needed()
    box = grid.bounding_box()

    def at(across, down):
        return box["x"] + box["width"] * across / 3, box["y"] + box["height"] * down / 3

    page.mouse.move(*at(1.5, 0.5))
    expect(page.locator(".hovertext")).to_contain_text("Card counter against High first")
    page.mouse.move(*at(0.5, 0.5))
    page.mouse.click(*at(2.5, 1.5))  # before Plotly has hovered there
    arrive(page, "overview")
    assert query(page) == {"p1": "high_first", "games": "100", "seed": "1"}

    page.go_back()
    arrive(page, "compare")
    tap(page, grid, 0.9 / 3, 1.9 / 3)
    arrive(page, "overview")
    assert query(page) == {"p1": "high_first", "p2": "counter", "games": "100", "seed": "1"}
