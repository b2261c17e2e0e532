"""One visitor's choices, kept in step with the address bar.

A key is either a setting (see choices.py), which holds on every page, or one of the current page's
own keys. `get`, `put` and `bind` take both kinds.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import streamlit as st

from war_engine.choices import NO_DEAL, Choices, complete, preset_choices, seats_for
from war_engine.links import SETTING_PARSERS, Parser, read_page_values, read_settings, write_link
from war_engine.options import Option

_Query = dict[str, list[str]]


class PageKey(NamedTuple):
    """A key of one page's link. A list or tuple is written with commas between its items."""

    parse: Parser
    default: Any

    @classmethod
    def of(cls, option: Option) -> "PageKey":
        return cls(option.parse, option.default)


@dataclass
class _Visit:
    page: str
    choices: Choices = field(default_factory=lambda: complete({}))
    page_keys: dict[str, Mapping[str, PageKey]] = field(default_factory=dict)
    page_values: dict[str, dict[str, Any]] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    # The address as last written or read. Any other must be a link that the visitor opened.
    known_settings: _Query = field(default_factory=dict)
    known_page_values: _Query | None = None
    # A quick second edit can arrive with the address from before the first.
    edited: bool = False


def _visit() -> _Visit:
    return st.session_state["visit"]


def arrive(page: str) -> None:
    visit = st.session_state.setdefault("visit", _Visit(page))
    if visit.page != page:
        visit.page, visit.known_page_values, visit.problems, visit.edited = page, None, [], False


def _address() -> tuple[_Query, _Query]:
    """The settings in the address bar, and its other keys."""
    query = {key: st.query_params.get_all(key) for key in st.query_params}
    settings = {key: texts for key, texts in query.items() if key in SETTING_PARSERS}
    return settings, {key: texts for key, texts in query.items() if key not in settings}


def read_address() -> None:
    """The menu clears the address, and then the visitor's choices simply carry on."""
    visit, (settings, _) = _visit(), _address()
    if settings and settings != visit.known_settings and not visit.edited:
        visit.choices, visit.problems = read_settings(settings)
        visit.known_settings = settings


def read_page_keys(keys: Mapping[str, PageKey]) -> None:
    visit, (settings, others) = _visit(), _address()
    visit.page_keys[visit.page] = keys
    if (settings or others) and others != visit.known_page_values and not visit.edited:
        parsers = {name: key.parse for name, key in keys.items()}
        visit.page_values[visit.page], problems = read_page_values(others, parsers)
        visit.problems += problems
    visit.edited = False
    write_address()


def changed_keys(page: str) -> dict[str, Any]:
    """The page's own keys that differ from their defaults, if the visitor is on that page."""
    visit = _visit()
    keys = visit.page_keys.get(page, {}) if page == visit.page else {}
    return {name: get(name) for name, key in keys.items() if get(name) != key.default}


def write_address() -> None:
    visit = _visit()
    query = write_link(visit.choices, changed_keys(visit.page))
    if {key: [text] for key, text in query.items()} != _address()[0] | _address()[1]:
        st.query_params.from_dict(query)
    visit.known_settings, visit.known_page_values = _address()


def choices() -> Choices:
    return dict(_visit().choices)


def link_problems() -> list[str]:
    return _visit().problems


def get(key: str) -> Any:
    visit = _visit()
    if key in visit.choices:
        return visit.choices[key]
    return visit.page_values.get(visit.page, {}).get(key, visit.page_keys[visit.page][key].default)


def put(**values: Any) -> None:
    """Call this from a callback, or follow it with st.rerun()."""
    visit = _visit()
    for key, value in values.items():
        if key == "preset":
            visit.choices |= preset_choices(value) | seats_for(visit.choices)
        elif key in visit.choices:
            visit.choices[key] = value
        else:
            visit.page_values.setdefault(visit.page, {})[key] = value
    visit.edited, visit.problems = True, []


def put_deal(**deal: Any) -> None:
    """Replace the deal by deal=, aces= or hands= (a list of texts). With nothing, remove it."""
    put(**NO_DEAL | seats_for(deal) | deal)


def reset() -> None:
    put(**complete({}))


def bind_to(name: str, value: Any, store: Callable[[Any], None]) -> dict[str, Any]:
    """A widget's `key` and `on_change`, so that it shows this value and stores a new one."""
    key = f"widget_{name}"
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: store(st.session_state[key])}


def bind(key: str) -> dict[str, Any]:
    """For a widget that edits this key: `st.slider("Seconds", 1, 9, **bind("seconds"))`."""
    return bind_to(key, get(key), lambda value: put(**{key: value}))
