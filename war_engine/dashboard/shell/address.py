"""The address bar, and what else the browser sent to start this run."""

from collections.abc import Mapping
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from war_engine.links.query import without_tracking

Query = dict[str, list[str]]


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
    """Whether a button, a menu or a script's message started this run."""
    return any(
        each.trigger_value or each.json_trigger_value or each.string_trigger_value.data
        for each in _widget_states()
    )


def widgets_in_browser() -> set[str]:
    """The keys of the widgets that the browser has drawn, and not those that are still loading."""
    return {each.id.split("-", 2)[-1] for each in _widget_states()}
