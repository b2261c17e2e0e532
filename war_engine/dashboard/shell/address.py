"""The browser's address bar and history. No other module reads or writes them."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NoReturn
from urllib.parse import parse_qs, urlencode

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from war_engine.links.query import without_tracking

Query = dict[str, list[str]]

_JS = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def as_query(link: Mapping[str, str]) -> Query:
    return {key: [text] for key, text in link.items()}


def read() -> Query:
    return without_tracking({key: st.query_params.get_all(key) for key in st.query_params})


def write(query: Query) -> None:
    st.query_params.from_dict(query)


def is_from_history() -> bool:
    """Whether Back or Forward started this run. Streamlit has no public way to ask."""
    return getattr(get_script_run_ctx(), "is_history_navigation", False)


def switch_to(script: str) -> NoReturn:
    """Streamlit would put a query on the path being left, so the new page writes its own."""
    st.switch_page(script)


def keep_history(page: str, query: Query, on_left: Callable[[str, Query], None]) -> None:
    """Give each view one entry in the history: see address.js.

    `on_left` gets the page just left and its last query, if a script in the browser changed that.
    """

    def report() -> None:
        match st.session_state["address"].get("left"):
            case {"page": str(left), "query": str(text)}:
                on_left(left, parse_qs(text, keep_blank_values=True))

    data = {"page": page, "query": urlencode(query, doseq=True)}
    st.components.v2.component("address", js=_JS)(key="address", data=data, on_left_change=report)
