"""`visit("/watch?game=3")` opens the dashboard in Chromium and waits for the page to settle."""

import os
from functools import partialmethod
from itertools import count
from urllib.parse import urljoin

import pytest
from playwright.sync_api import Locator, sync_playwright

from benchmarks.site import CHROMIUM_FLAGS, SHORT_VISIT_FLAGS, find_chromium, serve
from tests.helpers.browser import (
    FORGETFUL,
    NOTE_SOCKETS,
    PATIENCE_MS,
    SMALL_LIMIT,
    app_of,
    press,
    serve_host,
    settle,
)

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
def server():
    """Extras, such as win chances and the grid of starts, grow to fill a part of the work limit."""
    with serve(SMALL_LIMIT | FORGETFUL) as running:
        yield running


def new_tab(browser):
    permissions = ["clipboard-read", "clipboard-write"]
    context = browser.new_context(permissions=permissions)
    context.set_default_timeout(PATIENCE_MS)
    context.add_init_script(STILL + NOTE_SOCKETS)
    serve_host(page := context.new_page())
    return page


@pytest.fixture(scope="package")
def warm_tabs():
    """A tab that has already compiled Streamlit's scripts opens a page in a third of the time."""
    return []


def wipe(page):
    page.unroute_all()
    page.goto(urljoin(page.url, "/_stcore/health"))
    page.evaluate("localStorage.clear(); sessionStorage.clear()")
    page.context.new_cdp_session(page).send("Page.resetNavigationHistory")


@pytest.fixture
def visit(browser, warm_tabs, request):
    """Each visit is a new visitor. None may meet an error or a request to another host.

    A path opens on the shared server, and a whole address on a server of the test's own.
    """
    tabs, faults = [], []

    def open_page(link="/", *, width=1280, height=900, color_scheme="light"):
        site = request.getfixturevalue("server").url if link.startswith("/") else ""
        is_kept = bool(site)
        page = warm_tabs.pop() if is_kept and warm_tabs else new_tab(browser)
        tabs.append((page, is_kept))
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(color_scheme=color_scheme, reduced_motion="no-preference")
        page.on("pageerror", note_error)
        page.on("request", note_other_host)
        page.goto(site + link)
        settle(app_of(page))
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
            wipe(page)
            warm_tabs.append(page)
        else:
            page.context.close()
    assert faults == []


@pytest.fixture
def save(browser, tmp_path):
    """Saves a page, and opens the file on a phone with no network. It replaces the last file."""
    phones, faults, numbers = {}, [], count()

    def phone(scripts):
        size = {"width": 390, "height": 800}
        file = browser.new_page(java_script_enabled=scripts, offline=True, viewport=size)
        file.set_default_timeout(PATIENCE_MS)
        file.on("pageerror", lambda error: faults.append(error))
        file.on("request", lambda it: it.url.startswith(("file:", "data:")) or faults.append(it))
        return file

    def save_and_open(page, scripts=False):
        press(page, "Share", exact=True)
        with page.expect_download() as saved:
            press(page, "Save this page")
        page.keyboard.press("Escape")
        saved.value.save_as(path := tmp_path / f"{next(numbers)}-{saved.value.suggested_filename}")
        assert path.stat().st_size < 10**6
        file = phones[scripts] = phones.get(scripts) or phone(scripts)
        file.goto(path.as_uri())
        assert file.evaluate("document.documentElement.scrollWidth") <= 390
        return file

    yield save_and_open
    for file in phones.values():
        file.close()
    assert faults == []
