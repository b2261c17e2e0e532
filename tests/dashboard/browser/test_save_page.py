"""Save this page: one file that holds what the page showed, and needs nothing else."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from benchmarks.site import ROOT
from tests.helpers.browser import SMALL, answer, copied_link, jump, path, press, settle
from war_engine.dashboard.overview.settling import SETTLE
from war_engine.dashboard.shell.navigation import HOME, question

OWN_KEYS = {
    "compare": "&deals=100&strategies=HL,random",
    "search": "&length=2&budget=20000",
    "vary": "&each=100&x_values=2,3",
    "build": "&recipe=war: HL; low_first&rank=true",
}
NAME = "</script><b>Gran</b>"


def holds_the_page(file, page, name):
    expect(file.locator("h1")).to_have_text(question(name))
    said = [it.removesuffix(" Press play to find out.") for it in answer(page).all_inner_texts()]
    assert file.locator(".answer").all_inner_texts() == said
    titles = page.locator(".js-plotly-plot").evaluate_all(
        "all => all.map(it => it.layout.meta.title)"
    )
    drawn = file.locator("img").evaluate_all("all => all.map(it => it.naturalWidth && it.alt)")
    assert drawn == titles
    assert file.locator("main table").count() >= page.get_by_test_id("stDataFrame").count()
    assert "127.0.0.1" not in file.locator("body").inner_html()  # No friend could open that link.
    if name != "published":
        expect(file.locator("footer")).to_contain_text("Random: Shuffles the pot")
        expect(file.locator("footer")).to_contain_text("4 ranks")
    if name != "play":
        assert file.locator("footer pre").first.text_content().startswith("war ")
    captions = file.locator("figcaption").all_inner_texts()
    assert not [each for each in captions if each.startswith(tuple(said))]


def test_a_file_holds_the_answer_charts_tables_and_pins_and_a_name_stays_text(visit, save):
    pin = urlencode({"a": urlencode({"ranks": 4, "face_down": 1, "p1": "HL", "name": NAME})})
    page = visit(f"/?{SMALL}&{pin}", color_scheme="dark")
    legend = ["Standard, 4 ranks", NAME]
    expect(page.locator(".legendtext")).to_contain_text(legend * 2)
    holds_the_page(file := save(page), page, HOME)
    rows = [row.split("\t") for row in file.locator("footer tr").all_inner_texts()]
    assert rows[0][2] == NAME
    assert rows[1:] == [
        ["Face-down cards in a war", "3", "1"],
        ["Player 1's strategy", "Random", "HL"],
    ]
    assert file.locator("footer pre").count() == 2
    expect(file.locator("main")).to_contain_text("What if you changed one rule?")
    assert file.locator("script").count() == 0
    expect(page.locator("summary", has_text=SETTLE.label)).to_have_count(1)
    expect(file.get_by_text(SETTLE.label)).to_have_count(0)  # never opened

    jump(page, f"/vary?{SMALL}{OWN_KEYS['vary']}")
    holds_the_page(save(page), page, "vary")
    public = "https://war.example/vary"
    page.evaluate(
        "() => { warLabSaves.download = async (file) => (window.saved = await file.text()) }"
    )
    page.evaluate("link => warLabSavePage(() => link, true)", public)
    assert f'<a href="{public}">' in page.wait_for_function("window.saved").json_value()


@pytest.mark.slow
def test_every_other_kind_of_picture_can_be_saved(visit, save):
    """test_saved_file.py reads the words and tables of every page."""
    page = visit(f"/classroom?{SMALL}")
    for name in "classroom", "deal", "compare", "build", "play", "published":
        jump(page, f"{path(name)}?{SMALL}{OWN_KEYS.get(name, '')}")
        holds_the_page(save(page), page, name)


@pytest.mark.slow
def test_watchs_file_shows_its_round_and_steps_where_scripts_run(visit, save):
    page = visit("/watch?" + urlencode({"ranks": 6, "game": 3, "round": 5, "p1": f"{NAME} = HL"}))
    expect(page.locator(".where")).to_contain_text("Round 5")
    where, cards = (page.locator(part).all_inner_texts() for part in (".where", ".count"))
    for scripts in False, True:
        file = save(page, scripts)
        expect(file.locator(".where")).to_have_text(where)
        expect(file.locator(".count")).to_have_text(cards)
        expect(file.locator("details").first).to_contain_text("wins after")
    expect(file.locator("#table")).to_contain_text(NAME)
    for each in page, file:
        press(each, "Last", exact=True)
    expect(file.locator(".caption")).to_have_text(page.locator(".caption").inner_text())


def test_share_says_who_can_open_the_link_and_then_leads_with_the_file(visit):
    page = visit(f"/classroom?{SMALL}&before=face_down%3D1")
    assert "before" in page.url and "before" not in copied_link(page)
    press(page, "Share", exact=True)
    panel = page.locator("[popover]:popover-open")
    expect(panel.get_by_role("status")).to_contain_text("only on this computer")
    expect(panel.get_by_role("button").first).to_have_text("Save this page")
    page.keyboard.press("Escape")
    settle(page)
    page.evaluate("history.replaceState(null, '', '?played=' + 'x'.repeat(8000))")
    press(page, "Share", exact=True)
    expect(panel.get_by_role("status")).to_contain_text("refuse a link past 8,000")

    # Only the text of each address is judged. None is visited.
    script = (ROOT / "war_engine/dashboard/shell/share.js").read_text().split("export default")[0]
    for host, said in {
        "localhost": "this computer",
        "[::1]": "this computer",
        "192.168.1.5": "own network",
        "172.20.0.2": "own network",
        "den.local": "own network",
        "172.32.0.2": None,
        "10.example.org": None,
    }.items():
        judge = f"link => {{ {script}; return doubtAbout(link, 8000) }}"
        doubt = page.evaluate(judge, f"http://{host}/")
        assert said in doubt if said else doubt == "", host
