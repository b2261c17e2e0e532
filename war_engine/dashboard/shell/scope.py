"""Which settings each page uses. The sidebar and the line under the title show only those."""

import streamlit as st

from war_engine.dashboard.shell import session
from war_engine.links.flat_settings import SEAT_KEYS, FlatSettings, complete

_USUAL = complete({})
_IGNORED = {
    "compare": {*SEAT_KEYS, "players", "games"},
    "search": {*SEAT_KEYS, "players"},
    "build": {*SEAT_KEYS, "players"},
    "play": {"players", "games"},
    "vary": {"games"},
    "classroom": {"games"},
    "published": _USUAL.keys() - {"games", "seed"},
}


def page_uses(key: str, page: str | None = None) -> bool:
    return key not in _IGNORED.get(page or session.current_page(), ())


def corrects_counts(page: str) -> bool:
    """Whether a link's impossible counts are kept there, to be corrected."""
    return page == "family"


def hide_in_sidebar(*names: str) -> None:
    """For rules that have their control on the page."""
    hidden = ", ".join(f".st-key-widget_{name}" for name in names)
    st.html(f"<style>[data-testid=stSidebar] :is({hidden}) {{ display: none; }}</style>")


def defaults_for_unused() -> FlatSettings:
    """Usual values for what this page ignores, so that a mistake out of sight cannot stop it."""
    ignored = {key: value for key, value in _USUAL.items() if not page_uses(key)}
    if page_uses("hands"):
        ignored.pop("players", None)  # The hands depend on it.
    return ignored
