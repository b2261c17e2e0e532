"""`visit("/watch?game=3")` opens the dashboard in Chromium and waits for the page to settle."""

import os

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.site import CHROMIUM_FLAGS, find_chromium, serve
from tests.helpers.browser import settle


@pytest.fixture(scope="package")
def browser():
    chromium = find_chromium()
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Chromium on PATH")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        yield launched
        launched.close()


@pytest.fixture(scope="package")
def server(browser):
    with serve() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Each visit is a new visitor. None may meet an error or a request to another host."""
    contexts, faults = [], []

    def open_page(path="/", *, width=1280, height=900, **options):
        context = browser.new_context(
            viewport={"width": width, "height": height},
            permissions=["clipboard-read", "clipboard-write"],
            **options,
        )
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", note_other_host)
        page.goto(path if path.startswith("http") else server.url + path)
        settle(page)
        return page

    def note_other_host(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:")):
            faults.append(request.url)

    yield open_page
    for context in contexts:
        for page in context.pages:
            faults += page.get_by_test_id("stException").all_inner_texts()
        context.close()
    assert faults == []
