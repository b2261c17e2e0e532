"""Waiting for a page in Chromium, and reading it."""

import re
from urllib.parse import parse_qs, urlparse

from playwright.sync_api import expect

from benchmarks.site import SETTLED

PATIENCE_MS = 120_000  # The first page may have to compile the kernel.
SMALL_LIMIT = {"WAR_LAB_WORK_SECONDS": "2"}
expect.set_options(timeout=30_000)


def settle(page):
    page.wait_for_function(SETTLED, timeout=PATIENCE_MS, polling=50)


def answer(page):
    return page.locator(".st-key-answer")


def copied_link(page):
    page.get_by_role("button", name="Share", exact=True).click()
    page.get_by_role("button", name=re.compile("^(Copy link|Copied)$")).click()
    page.keyboard.press("Escape")
    return page.evaluate("navigator.clipboard.readText()")


def query(page):
    return {key: texts[0] for key, texts in parse_qs(urlparse(page.url).query).items()}


def by_top_bar(page, title):
    page.get_by_test_id("stTopNavLink").filter(has_text=title, visible=True).first.click()
