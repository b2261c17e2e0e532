"""The browser's address bar and history. No other module reads or writes them."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import parse_qs, urlencode

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from war_engine.links.query import without_tracking

Query = dict[str, list[str]]

Adopt = Callable[[str, Query], None]
_MOST_PAGES = 20


def as_query(link: Mapping[str, str]) -> Query:
    return {key: [text] for key, text in link.items()}


def read() -> Query:
    return without_tracking({key: st.query_params.get_all(key) for key in st.query_params})


def write(query: Query) -> None:
    st.query_params.from_dict(query)


def is_from_history() -> bool:
    """Whether Back or Forward started this run. Streamlit has no public way to ask."""
    return getattr(get_script_run_ctx(), "is_history_navigation", False)


def _widget_states() -> list[Any]:
    """What the browser sent to start this run. That is not public either."""
    context = get_script_run_ctx()
    return context.session_state.get_widget_states() if context else []


def is_from_press() -> bool:
    """Whether a button, a menu or a script's message started it."""
    return any(
        each.trigger_value or each.json_trigger_value or each.string_trigger_value.data
        for each in _widget_states()
    )


def widgets_in_browser() -> set[str]:
    """The keys of those that it has drawn. One whose code is still loading is not among them."""
    return {each.id.split("-", 2)[-1] for each in _widget_states()}


def switch_to(script: str) -> NoReturn:
    """Streamlit would put a query on the path being left, so the new page writes its own."""
    st.switch_page(script)


def keep_history(
    page: str, last: Mapping[str, Query], resets: int, was_passed_on: bool, adopt: Adopt
) -> None:
    """Give each view one entry in the history, and remember each page's last address in the tab.

    `last` is what this session knows of those. `adopt` gets any that the tab knows better, because
    a script changed it, or because the tab is older than the session.
    """

    def report() -> None:
        sent = st.session_state["address"].get("last")
        for name, text in list(sent.items())[:_MOST_PAGES] if isinstance(sent, dict) else ():
            adopt(name, without_tracking(parse_qs(str(text), keep_blank_values=True)))

    texts = {name: urlencode(query, doseq=True) for name, query in last.items()}
    data = {"page": page, "last": texts, "resets": resets, "wasPassedOn": was_passed_on}
    script("address.js", data, on_last_change=report)


@cache
def source(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def script(name: str, data: Any, **callbacks: Any) -> None:
    """Run one of this folder's scripts, and again whenever its data changes."""
    key = name.removesuffix(".js")
    st.components.v2.component(key, js=source(name))(key=key, data=data, **callbacks)
