"""The pages, and their groups in the menu."""

from pathlib import Path
from typing import Any

import streamlit as st

from war_engine.dashboard.shell import address_sync, session

HOME, FAMILY = "overview", "family"
# Our own drawings: Streamlit would fetch an emoji or Material tab icon from another host.
_ICON, _LOGO = (Path(__file__).with_name(name).read_text() for name in ("icon.svg", "logo.svg"))
# group -> file name, which is also the address -> title, icon, the page's question
_GROUPS = {
    "": {
        HOME: ("Overview", "bar_chart", "Who wins at War?"),
        FAMILY: ("Our game", "groups", "How is our game going?"),
        "compare": ("Compare", "leaderboard", "Which strategy wins most?"),
        "watch": ("Watch", "visibility", "What happens in one game?"),
        "play": ("Play", "playing_cards", "Can you beat the computer?"),
    },
    "Curious": {
        "deal": ("Aces and the deal", "style", "How many aces do you need to win?"),
        "length": ("Game length", "bedtime", "How long does a game last?"),
        "vary": ("Vary", "tune", "What if you change the game?"),
    },
    "Tinkerers": {
        "build": ("Build", "construction", "Can you build a better strategy?"),
        "search": ("Search", "search", "What is the best template?"),
    },
    "Teachers": {
        "classroom": ("Classroom", "school", "Does your War program play it right?"),
        "published": ("Published results", "fact_check", "Is this simulator right?"),
    },
}
# Streamlit marks the current page only when it stands in the bar itself.
_MARKED_GROUP = (
    ".rc-overflow-item:nth-child({}) [data-testid=stTopNavSection] "
    "{{ background: #858C962E; font-weight: 600; }}"
)
PAGE_NAMES = tuple(name for pages in _GROUPS.values() for name in pages)
WITH_PINS = HOME, "length"


def question(name: str) -> str:
    return next(pages[name][2] for pages in _GROUPS.values() if name in pages)


def script(name: str) -> str:
    return f"pages/{name}.py"


def show() -> Any:
    """Draw the menu, and return the page to run."""
    st.set_page_config(page_icon=_ICON, layout="wide")
    groups = {
        group: [
            st.Page(
                script(name),
                title=title,
                icon=f":material/{icon}:",
                url_path=name,
                default=name == HOME,
                help=question,
            )
            for name, (title, icon, question) in pages.items()
        ]
        for group, pages in _GROUPS.items()
    }
    current = st.navigation(groups, position="top")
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
    """The top bar's pages again, for a narrow screen, where Streamlit moves the bar into a menu."""
    current = session.current_page()
    (_, in_bar), *groups = _GROUPS.items()
    places = enumerate(groups, start=len(in_bar) + 1)
    marked = "".join(_MARKED_GROUP.format(at) for at, (_, pages) in places if current in pages)
    st.html(f"<style>{marked}</style>")
    with st.container(key="tabs" if current in in_bar else "tabs-more", horizontal=True):
        for name, (title, *_) in in_bar.items():
            with st.container(key=f"tab-{'current' if name == current else name}"):
                st.page_link(script(name), label=title, width="stretch")
        # A key for each page, so that the list is closed on arrival.
        with st.popover("More", type="tertiary", key=f"more-pages-{current}"):
            for group, pages in groups:
                st.html(f'<small class="who-asks">{group}</small>')
                for name, (title, *_) in pages.items():
                    st.page_link(script(name), label=title)
