"""Save this page: one file that holds what the page showed, and needs nothing else."""

import io
import shlex
from urllib.parse import urlencode

import pandas as pd
import pytest
from playwright.sync_api import expect

from benchmarks.site import ROOT
from tests.helpers.browser import answer, copied_link, settle
from war_engine.cli import main
from war_engine.dashboard.shell.navigation import HOME, PAGE_NAMES, question

pytestmark = pytest.mark.frugal

SMALL = "ranks=4&games=100&seed=4"
OWN_KEYS = {"compare": "&deals=100", "search": "&length=2&budget=200000", "vary": "&each=100"}
NAME = "</script><b>Gran</b>"


@pytest.fixture
def save(browser, tmp_path):
    """Saves a page, and opens the file on a phone with no network."""
    contexts, faults = [], []

    def save_and_open(page, scripts=False):
        page.get_by_role("button", name="Share", exact=True).click()
        with page.expect_download() as saved:
            page.get_by_role("button", name="Save this page").click()
        page.keyboard.press("Escape")
        saved.value.save_as(path := tmp_path / saved.value.suggested_filename)
        assert path.stat().st_size < 10**6
        phone = {"width": 390, "height": 800}
        contexts.append(
            browser.new_context(java_script_enabled=scripts, offline=True, viewport=phone)
        )
        file = contexts[-1].new_page()
        file.on("pageerror", lambda error: faults.append(error))
        file.on("request", lambda it: it.url.startswith(("file:", "data:")) or faults.append(it))
        file.goto(path.as_uri())
        assert file.evaluate("document.documentElement.scrollWidth") <= 390
        return file

    yield save_and_open
    for context in contexts:
        context.close()
    assert faults == []


@pytest.mark.parametrize("name", PAGE_NAMES)
def test_every_page_saves_its_answer_charts_link_and_a_command_that_runs(visit, save, name):
    page = visit(f"/{'' if name == HOME else name}?{SMALL}{OWN_KEYS.get(name, '')}")
    file = save(page)
    expect(file.locator("h1")).to_have_text(question(name))
    assert file.locator(".answer").all_inner_texts() == answer(page).all_inner_texts()
    titles = page.locator(".js-plotly-plot").evaluate_all(
        "all => all.map(it => it.layout.meta.title)"
    )
    drawn = file.locator("img").evaluate_all("all => all.map(it => it.naturalWidth && it.alt)")
    assert drawn == titles
    tables = page.locator("[data-testid=stTable], [data-testid=stDataFrame]")
    assert file.locator("main table").count() == tables.count()
    expect(file.locator("footer a")).to_have_attribute("href", copied_link(page))
    if name != "published":
        expect(file.locator("footer")).to_contain_text("4 ranks")
    war, *words = shlex.split(file.locator("footer pre").first.text_content())
    assert (war, main(words)) == ("war", 0)


def test_builds_command_gives_builds_figure(visit, save, capsys):
    page = visit(f"/build?{SMALL}&recipe=war: HL; low_first&rank=true")
    saved = save(page)
    expect(saved.locator("summary", has_text="among the built-in")).to_have_count(1)
    expect(saved.get_by_text("How much must you remember?")).to_have_count(0)  # never opened
    main([*shlex.split(saved.locator("footer pre").first.text_content())[1:], "--csv"])
    rate = (
        pd.read_csv(io.StringIO(capsys.readouterr().out), index_col="strategy")
        .win_rate.drop("high_first")
        .item()
    )
    expect(page.locator(".st-key-ladder")).to_contain_text(f"Your recipe: {rate:.0%}")


def test_pins_get_a_table_of_what_differs_and_a_name_stays_text(visit, save):
    pin = urlencode({"a": urlencode({"ranks": 4, "face_down": 1, "p1": "HL", "name": NAME})})
    file = save(visit(f"/?{SMALL}&{pin}", color_scheme="dark"))
    rows = [row.split("\t") for row in file.locator("footer tr").all_inner_texts()]
    assert rows[0][2] == f"A: {NAME}"
    assert rows[1:] == [
        ["Face-down cards in a war", "3", "1"],
        ["Player 1's strategy", "Random", "HL"],
    ]
    assert file.locator("footer pre").count() == 2
    assert file.locator("script").count() == 0


def test_watchs_file_shows_its_round_and_steps_where_scripts_run(visit, save):
    page = visit("/watch?" + urlencode({"game": 3, "round": 5, "p1": f"{NAME} = HL"}))
    expect(page.locator(".where")).to_contain_text("Round 5")
    where, cards = (page.locator(part).all_inner_texts() for part in (".where", ".count"))
    for scripts in False, True:
        file = save(page, scripts)
        expect(file.locator(".where")).to_have_text(where)
        expect(file.locator(".count")).to_have_text(cards)
        expect(file.locator("details").first).to_contain_text("wins after")
    expect(file.locator("#table")).to_contain_text(NAME)
    for each in page, file:
        each.get_by_role("button", name="Last", exact=True).click()
    expect(file.locator(".caption")).to_have_text(page.locator(".caption").inner_text())


def test_share_says_who_can_open_the_link_and_then_leads_with_the_file(visit):
    page = visit(f"/watch?{SMALL}")
    page.get_by_role("button", name="Share", exact=True).click()
    panel = page.locator("[popover]:popover-open")
    expect(panel.get_by_role("status")).to_contain_text("only on this computer")
    expect(panel.get_by_role("button").first).to_have_text("Save this page")
    page.keyboard.press("Escape")
    settle(page)
    page.evaluate("history.replaceState(null, '', '?played=' + 'x'.repeat(8000))")
    page.get_by_role("button", name="Share", exact=True).click()
    expect(panel.get_by_role("status")).to_contain_text("refuse a link past 8,000")


@pytest.mark.parametrize(
    ("host", "said"),
    [
        ("localhost", "this computer"),
        ("[::1]", "this computer"),
        ("192.168.1.5", "own network"),
        ("172.20.0.2", "own network"),
        ("den.local", "own network"),
        ("172.32.0.2", None),
        ("10.example.org", None),
    ],
)
def test_which_addresses_are_private(browser, host, said):
    """Only the text of each address is judged. None is visited."""
    script = (ROOT / "war_engine/dashboard/shell/share.js").read_text().split("export default")[0]
    page = browser.new_page()
    doubt = page.evaluate(
        f"link => {{ {script}; return doubtAbout(link, 8000) }}", f"http://{host}/"
    )
    page.close()
    assert said in doubt if said else doubt == ""
