"""Waiting for a page in Chromium, and reading it."""

import re
import time
from base64 import b64encode
from contextlib import contextmanager
from urllib.parse import parse_qs, urlparse

from playwright.sync_api import expect

from benchmarks.site import SETTLED
from war_engine.dashboard.shell.navigation import HOME, PLACES, question

PATIENCE_MS = 120_000  # for anything at all: only a test that fails waits this long
SMALL_LIMIT = {"WAR_LAB_WORK_SECONDS": "2"}
FORGETFUL = {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "0"}  # as after a long sleep
SMALL = "ranks=4&games=100&seed=4"
# Every tab has this, for `end_session` and `reload_slowly`.
NOTE_SOCKETS = """{
    const [asking, drawn] = window.name.split("|").slice(1);
    if (asking) {
        window.name = "";
        // Our scripts give up on a server after some seconds, and this one is slow on purpose.
        const later = setTimeout;
        window.setTimeout = (act, ms, ...rest) => later(act, ms >= 5000 ? 1e6 : ms, ...rest);
    }
    const has = (data, mark) => new TextDecoder().decode(data).includes(mark);
    window.WebSocket = class extends WebSocket {
        constructor(...given) {
            super(...given);
            window.socket = this;
            if (!asking) return;
            const send = this.send.bind(this);
            const ask = () => {
                if (!this.isDrawn || !this.unsent) return;
                this.held = [];
                this.send = send;
                this.unsent.forEach(send);
            };
            this.send = (data) => {
                if (!this.unsent && !has(data, asking)) return send(data);
                (this.unsent ??= []).push(data.slice());
                ask();
            };
            this.addEventListener("message", (event) => {
                if (!event.isTrusted || this.isCaughtUp) return;
                if (!this.held) return (this.isDrawn ||= has(event.data, drawn)), ask();
                event.stopImmediatePropagation();
                this.held.push(event.data);
            });
        }
        async catchUp() {
            while (this.held.length) {
                this.dispatchEvent(new MessageEvent("message", { data: this.held.shift() }));
                await new Promise((resolve) => setTimeout(resolve));
            }
            this.isCaughtUp = true;
        }
    };
}"""
_JUMP = """link => {
    window.isAnswered = false;
    addEventListener("war-lab-answer", () => (window.isAnswered = true), { once: true });
    History.prototype.pushState.call(history, history.state, "", link);
    dispatchEvent(new PopStateEvent("popstate"));
}"""
# Like Community Cloud's page: the app is in a frame, and the address follows its messages.
_HOST = """<body style="margin: 0"><iframe name="app" style="border: 0; width: 100%; height: 99vh"
    allow="clipboard-write"></iframe><script>
document.querySelector("iframe").src = location.href.replace("/host/", "/");
addEventListener("message", ({ data }) => {
    const address = new URL(location.href);
    if (data.type === "SET_QUERY_PARAM") address.search = data.queryParams;
    if (data.type === "SET_CURRENT_PAGE_NAME") address.pathname = `/host/${data.currentPageName}`;
    history.replaceState(null, "", address);
});
</script>"""
expect.set_options(timeout=PATIENCE_MS)


def settle(page):
    page.wait_for_function(SETTLED, polling=50)


def until(page, is_so):
    """For what only Python can see. Returns whether it came about."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (found := is_so()) and time.monotonic() < deadline:
        page.wait_for_timeout(50)
    return bool(found)


def path(name):
    return "/" if name == HOME else f"/{name}"


def arrive(page, name):
    """Wait until this page has started to run, and then until it has finished."""
    page.wait_for_function(
        "name => window.warLabHistory?.page === name && warLabHistory.path === location.pathname",
        arg=name,
        polling=50,
    )
    expect(page.locator("h1")).to_have_text(question(name))
    settle(page)


def jump(page, link):
    """Open a link as Forward would, in the same session. It costs a fraction of a new visit."""
    settle(page)
    page.evaluate(_JUMP, link)
    page.wait_for_function("isAnswered", polling=50)
    arrive(page, urlparse(link).path.rpartition("/")[2] or HOME)


def app_of(page):
    """Where the dashboard is: in the tab itself, or in the host's frame."""
    return page.main_frame.child_frames[0] if "/host/" in page.url else page.main_frame


def serve_host(page):
    """From now on, a link under /host/ opens the dashboard in a frame.

    Playwright's `route` would turn the tab's cache off, and every script would be compiled again.
    """
    network = page.context.new_cdp_session(page)
    reply = {
        "responseCode": 200,
        "responseHeaders": [{"name": "Content-Type", "value": "text/html"}],
        "body": b64encode(_HOST.encode()).decode(),
    }
    network.on(
        "Fetch.requestPaused",
        lambda it: network.send("Fetch.fulfillRequest", reply | {"requestId": it["requestId"]}),
    )
    network.send("Fetch.enable", {"patterns": [{"urlPattern": "*/host/*"}]})


def end_session(app):
    """On a forgetful server. Returns when the browser is connected to a new session."""
    app.evaluate("(window.lost = socket).close()")
    app.wait_for_function(
        "socket !== lost && document.querySelector('[data-test-connection-state=CONNECTED]')",
        polling=20,
    )


def reload_slowly(page, asking, drawn):
    """Returns when the tab has sent a message with `asking`. The reply awaits `socket.catchUp()`.

    That message is kept back until the server has sent one with `drawn`. Otherwise a slow server
    would be held before it had drawn what the test goes on to use.
    """
    page.evaluate("name => window.name = name", f"slow|{asking}|{drawn}")
    page.reload(wait_until="commit")  # "load" can wait for a script that the test is holding.
    page.wait_for_function("window.socket?.held", polling=50)


def press(page, name, exact=False):
    page.get_by_role("button", name=name, exact=exact).first.click()


def tap(page, control, across=0.5, down=0.5):
    """A finger's events, and no click. Playwright's own tap needs a new browser context."""
    control.scroll_into_view_if_needed()
    box, screen = control.bounding_box(), page.context.new_cdp_session(page)
    at = {"x": box["x"] + box["width"] * across, "y": box["y"] + box["height"] * down}
    # In one message: a slow machine would make a long press of a start and an end sent apart.
    screen.send("Input.synthesizeTapGesture", at | {"gestureSourceType": "touch", "duration": 0})
    screen.detach()


def fits_its_width(page):
    return page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def type_in(app, label, text):
    """With no Enter."""
    box = app.get_by_label(label, exact=True).and_(app.locator("input, textarea"))
    box.select_text()
    box.press_sequentially(text)
    return box


def answer(page):
    return page.locator(".st-key-answer")


def copied_link(page):
    page.get_by_role("button", name="Share", exact=True).click()
    page.get_by_role("button", name=re.compile("^(Copy link|Copied)$")).click()
    page.keyboard.press("Escape")
    return page.evaluate("navigator.clipboard.readText()")


def query(page):
    return {key: texts[0] for key, texts in parse_qs(urlparse(page.url).query).items()}


def by_menu(page, name):
    """By its place in the bar, wide or narrow, and then by its tab."""
    here = urlparse(page.url).path.rpartition("/")[2] or HOME
    place, pages = next((it for it in PLACES.items() if name in it[1]), ("", {}))
    bar = page.locator("[data-testid=stTopNavLink], .st-key-places a").filter(visible=True)
    if not place:
        page.locator(".st-key-footer a").click()
    elif here not in pages:
        bar.filter(has_text=place).first.click()
        if name == (first := next(iter(pages))):
            return
        arrive(page, first)
    if pages and here != name:
        page.locator(".st-key-tabs a").filter(has_text=pages[name][0]).click()


def entries(page):
    return page.evaluate("navigation.entries().map(entry => entry.url)")


@contextmanager
def one_step_to(page, name):
    """What is done in here must add one entry to the history, and leave the earlier ones alone."""
    before = entries(page)[: page.evaluate("navigation.currentEntry.index") + 1]
    yield
    arrive(page, name)
    expect(page.get_by_text("Part of this link was left out")).to_have_count(0)
    assert entries(page) == [*before, page.url]


def travel(page, steps):
    """Back or Forward, which must leave the history as it is."""
    before = entries(page)
    target = before[page.evaluate("navigation.currentEntry.index") + steps]
    page.evaluate("steps => history.go(steps)", steps)
    expect(page).to_have_url(target)
    arrive(page, urlparse(target).path.rpartition("/")[2] or HOME)
    assert (page.url, entries(page)) == (target, before)
