"""Waiting for a page in Chromium, and reading it."""

import re
from urllib.parse import parse_qs, urlparse

from playwright.sync_api import expect

from benchmarks.site import SETTLED

PATIENCE_MS = 120_000  # The first page may have to compile the kernel.
SMALL_LIMIT = {"WAR_LAB_WORK_SECONDS": "2"}
FORGETFUL = {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "0"}  # as after a long sleep
# Every tab has this, for `end_session` and `reload_slowly`.
NOTE_SOCKETS = """window.WebSocket = class extends WebSocket {
    constructor(...given) {
        super(...given);
        window.socket = this;
        const [mark, send] = [window.name.split("slow:")[1], this.send.bind(this)];
        if (!mark) return;
        window.name = "";
        const watch = (data) => new TextDecoder().decode(data).includes(mark) && (this.held ??= []);
        this.send = (data) => (watch(data), send(data));
        this.addEventListener("message", (event) => {
            if (!event.isTrusted || this.isCaughtUp) return;
            if (!this.held) return watch(event.data);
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
expect.set_options(timeout=30_000)


def settle(page):
    page.wait_for_function(SETTLED, timeout=PATIENCE_MS, polling=50)


def app_of(page):
    """Where the dashboard is: in the tab itself, or in the host's frame."""
    return page.main_frame.child_frames[0] if "/host/" in page.url else page.main_frame


def move_into_frame(page):
    page.route("**/host/**", lambda route: route.fulfill(body=_HOST, content_type="text/html"))
    address = urlparse(page.url)
    page.goto(address._replace(path="/host" + address.path).geturl())
    settle(app_of(page))


def end_session(app):
    """On a forgetful server. Returns when the browser is connected to a new session."""
    app.evaluate("(window.lost = socket).close()")
    app.wait_for_function(
        "socket !== lost && document.querySelector('[data-test-connection-state=CONNECTED]')",
        polling=20,
    )


def reload_slowly(page, mark):
    """After a message either way that holds `mark`, the server's wait for `socket.catchUp()`."""
    page.evaluate("mark => window.name = `slow:${mark}`", mark)
    page.reload()
    page.wait_for_function("window.socket?.held && window.warLabDoorkeeper")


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


def by_top_bar(page, title, group=None):
    if group:
        page.get_by_test_id("stTopNavSection").filter(has_text=group, visible=True).first.click()
    links = page.get_by_test_id("stTopNavDropdownLink" if group else "stTopNavLink")
    links.filter(has_text=title, visible=True).first.click()
