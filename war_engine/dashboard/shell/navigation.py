"""The six places in the bar, and the pages under each."""

from pathlib import Path
from typing import Any

import streamlit as st

from war_engine.dashboard.shell import address_sync, session

HOME, FAMILY = "overview", "family"
# Our own drawings: Streamlit would fetch an emoji or Material tab icon from another host.
_ICON, _LOGO = (Path(__file__).with_name(name).read_text() for name in ("icon.svg", "logo.svg"))
# place -> file name, which is also the address -> its tab, and the page's question
PLACES = {
    "Overview": {
        HOME: ("Who wins", "Who wins at War?"),
        "deal": ("Aces and the deal", "How much does the deal decide?"),
        "length": ("Game length", "How long does a game last?"),
    },
    "Strategies": {
        "compare": ("Side by side", "Which strategy wins most?"),
        "build": ("Build your own", "Can you build a better strategy?"),
        "search": ("Find the best", "What is the best strategy?"),
    },
    "House rules": {
        "rules": ("One change", "What if you changed one rule?"),
        "tables": ("Compare tables", "How do our tables differ?"),
        "vary": ("Vary a setting", "Which setting matters?"),
    },
    "One game": {
        "watch": ("Watch", "What happens in one game?"),
        "play": ("Play", "Can you beat the computer?"),
    },
    "Our game": {FAMILY: ("Our game", "How is our game going?")},
    "Classroom": {"classroom": ("Classroom", "Does your War program play it right?")},
}
_IN_THE_FOOTER = {"published": ("Published results", "Is this simulator right?")}
_PAGES = {name: it for pages in (*PLACES.values(), _IN_THE_FOOTER) for name, it in pages.items()}
_IN_THE_BAR = {next(iter(pages)): place for place, pages in PLACES.items()}
PAGE_NAMES = tuple(_PAGES)
WITH_PINS = HOME, "length", "tables"
# Streamlit marks a place only while its first page is open.
_MARKED_PLACE = (
    "<style>.rc-overflow-item:nth-child({}) [data-testid=stTopNavLink] "
    "{{ background: #858C962E; font-weight: 600; }}</style>"
)


def question(name: str) -> str:
    return _PAGES[name][1]


def script(name: str) -> str:
    return f"pages/{name}.py"


def show() -> Any:
    """Draw the bar, and return the page to run."""
    st.set_page_config(page_icon=_ICON, layout="wide")
    pages = [
        st.Page(
            script(name),
            title=_IN_THE_BAR.get(name, tab),
            url_path=name,
            default=name == HOME,
            visibility="visible" if name in _IN_THE_BAR else "hidden",
        )
        for name, (tab, _) in _PAGES.items()
    ]
    current = st.navigation(pages, position="top")
    st.logo(_LOGO, size="large")
    address_sync.enter_page(current.url_path or HOME)
    st.session_state["navigation_ran"] = True
    return current


def ensure_app_ran() -> None:
    """A fresh server whose first request is a deep link runs that page without app.py."""
    if not st.session_state.pop("navigation_ran", False):
        show()
        st.rerun()


def show_tabs() -> None:
    """The bar again for a narrow screen, where Streamlit hides its own. Then this place's pages."""
    current = session.current_page()
    place = next((place for place, pages in PLACES.items() if current in pages), "")
    st.html(_MARKED_PLACE.format([*PLACES].index(place) + 1 if place else 0))
    _row("places", _IN_THE_BAR, place)
    tabs = {name: tab for name, (tab, _) in PLACES.get(place, {}).items()}
    _row("tabs", tabs if len(tabs) > 1 else {}, _PAGES[current][0])


def _row(key: str, labels: dict[str, str], marked: str) -> None:
    with st.container(key=key, horizontal=True):
        for name, label in labels.items():
            place = st.container(key=f"{key}-current") if label == marked else st
            place.page_link(script(name), label=label, width="stretch")


def show_footer() -> None:
    with st.container(key="footer"):
        for name, (tab, asked) in _IN_THE_FOOTER.items():
            st.page_link(script(name), label=f"{asked} See {tab.lower()} beside ours")
