"""`visit("/watch?game=3")` opens the dashboard in Chromium and waits for the page to settle."""

import os
from functools import partialmethod

import pytest
from playwright.sync_api import Locator, sync_playwright

from benchmarks.site import CHROMIUM_FLAGS, SHORT_VISIT_FLAGS, find_chromium, serve
from tests.helpers.browser import FORGETFUL, NOTE_SOCKETS, SMALL_LIMIT, settle

# Streamlit's spinners and fades would be painted frame by frame, with no graphics card.
STILL = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("* { animation: none !important; transition: none !important }");
    document.adoptedStyleSheets.push(sheet);
}"""


@pytest.fixture(autouse=True)
def hold_each_click(monkeypatch):
    """As a hand does. A box that is left by the press is sent before the release is."""
    monkeypatch.setattr(Locator, "click", partialmethod(Locator.click, delay=100))


@pytest.fixture(scope="package")
def browser():
    chromium = find_chromium()
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Chromium on PATH")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(
            executable_path=chromium, args=CHROMIUM_FLAGS + SHORT_VISIT_FLAGS
        )
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def usual_server():
    with serve() as running:
        yield running


@pytest.fixture(scope="session")
def frugal_server():
    """Extras, such as win chances and the grid of starts, grow to fill a part of the work limit."""
    with serve(SMALL_LIMIT | FORGETFUL) as running:
        yield running


@pytest.fixture
def server(browser, request):
    is_frugal = request.node.get_closest_marker("frugal")
    return request.getfixturevalue("frugal_server" if is_frugal else "usual_server")


def new_tab(browser, **options):
    permissions = ["clipboard-read", "clipboard-write"]
    context = browser.new_context(permissions=permissions, **options)
    context.add_init_script(STILL + NOTE_SOCKETS)
    return context.new_page()


@pytest.fixture(scope="package")
def warm_tabs():
    """A tab that has already compiled Streamlit's scripts opens a page in a third of the time."""
    return []


def wipe(page, server):
    page.unroute_all()
    page.goto(server.url + "/_stcore/health")
    page.evaluate("localStorage.clear(); sessionStorage.clear()")
    page.context.new_cdp_session(page).send("Page.resetNavigationHistory")


@pytest.fixture
def visit(browser, server, warm_tabs):
    """Each visit is a new visitor. None may meet an error or a request to another host.

    With `fresh` or any option of Playwright's, the visit has a browser context never used before.
    """
    tabs, faults = [], []

    def open_page(
        path="/", *, width=1280, height=900, color_scheme="light", fresh=False, **options
    ):
        is_kept = not (fresh or options)
        page = warm_tabs.pop() if is_kept and warm_tabs else new_tab(browser, **options)
        tabs.append((page, is_kept))
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(color_scheme=color_scheme)
        page.on("pageerror", note_error)
        page.on("request", note_other_host)
        page.goto(path if path.startswith("http") else server.url + path)
        settle(page)
        return page

    def note_error(error):
        faults.append(str(error))

    def note_other_host(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:")):
            faults.append(request.url)

    yield open_page
    for page, is_kept in tabs:
        for each in page.context.pages:
            faults += each.get_by_test_id("stException").all_inner_texts()
        if is_kept and page.context.pages == [page]:
            page.remove_listener("pageerror", note_error)
            page.remove_listener("request", note_other_host)
            wipe(page, server)
            warm_tabs.append(page)
        else:
            page.context.close()
    assert faults == []
