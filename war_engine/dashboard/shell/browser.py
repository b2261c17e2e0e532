"""Runs this folder's scripts, which do in the visitor's tab what Streamlit cannot."""

import secrets
from functools import cache
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import parse_qs, urlencode

import streamlit as st

from war_engine.dashboard.serving import turns
from war_engine.dashboard.shell.address import Query
from war_engine.dashboard.shell.session import scratch
from war_engine.dashboard.shell.state import VisitorState, visitor_state
from war_engine.links.query import without_tracking, write_link

_MOST_PAGES = 20
_LONGEST_DRAWING_SECONDS = 10


@cache
def source(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def run_script(name: str, data: Any, **callbacks: Any) -> None:
    """Run one of this folder's scripts, and again whenever its data changes."""
    key = name.removesuffix(".js")
    st.components.v2.component(key, js=source(name))(key=key, data=data, **callbacks)


def run_page_scripts() -> None:
    """The scripts that every page needs."""
    state, run = visitor_state(), secrets.token_hex(4)
    view = {"page": state.page, "reveal": state.scroll_to, "settings": repr(write_link(state.flat))}
    with st.container(key="scripts"):
        run_script("clicks.js", run)  # first, to hear the others
        _keep_history(state)
        run_script("view.js", view | {"run": run})
        run_script("moving_charts.js", None)
    state.scroll_to = ""


def _keep_history(state: VisitorState) -> None:
    """Give each view one entry in the history, and remember each page's last address in the tab.

    The tab sends back any that it knows better, because a script changed it, or because the tab is
    older than the session.
    """

    def adopt() -> None:
        sent = st.session_state["address"].get("last")
        for page, text in list(sent.items())[:_MOST_PAGES] if isinstance(sent, dict) else ():
            if page != state.page:
                state.last[page] = without_tracking(parse_qs(str(text), keep_blank_values=True))

    last = {page: urlencode(query, doseq=True) for page, query in state.last.items()}
    data = {"page": state.page, "last": last, "resets": state.resets}
    run_script("address.js", data, on_last_change=adopt)


def redirect(page: str, query: Query) -> NoReturn:
    """Load another address in place of this one. `st.switch_page` would leave Back a trap."""
    run_script("redirect.js", {"page": page, "query": urlencode(query, doseq=True)})
    st.stop()


def wait_until_drawn() -> None:
    """Before work that fills the processor, let a new tab load its controls and styles."""
    is_browser = st.context.timezone is not None
    with st.container(key="scripts-drawn"):
        if is_browser and not st.session_state.get("is_drawn"):
            st.session_state["is_drawn"] = True
            run_script("drawn.js", None, on_drawn_change=lambda: None)
            turns.pause(_LONGEST_DRAWING_SECONDS)  # The tab's word starts another run.


def scroll_to(key: str) -> None:
    """From a callback: scroll to the container with this key, if it is out of sight."""
    visitor_state().scroll_to = key


def keep_in_tab(name: str, box: str = "") -> None:
    """Have this text in `scratch` outlast the session. `box` is its widget's key, if any."""

    def adopt() -> None:
        if isinstance(text := st.session_state["kept_text"].get("text"), str):
            scratch().setdefault(name, text)

    data = {"name": name, "box": box, "text": scratch().get(name)}
    with st.container(key="scripts-text", width="content"):
        run_script("kept_text.js", data, on_text_change=adopt)
