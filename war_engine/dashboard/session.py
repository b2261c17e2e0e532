"""One visitor's settings, kept in step with the address bar.

A key is either a setting (see flat_settings.py), which holds on every page, or one of the current
page's own keys. `get`, `put` and `bind` take both kinds.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import streamlit as st

from war_engine.game.options import Option
from war_engine.links.flat_settings import (
    NO_DEAL,
    FlatSettings,
    complete,
    preset_settings,
    seats_for,
)
from war_engine.links.query import (
    SETTING_PARSERS,
    Parser,
    read_page_values,
    read_settings,
    write_link,
)

_Query = dict[str, list[str]]


class PageKey(NamedTuple):
    """A key of one page's link. A list or tuple is written with commas between its items."""

    parse: Parser
    default: Any

    @classmethod
    def of(cls, option: Option) -> "PageKey":
        return cls(option.parse, option.default)


@dataclass
class _Session:
    page: str
    flat: FlatSettings = field(default_factory=lambda: complete({}))
    page_keys: dict[str, Mapping[str, PageKey]] = field(default_factory=dict)
    page_values: dict[str, dict[str, Any]] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    # The address as last written or read. Any other must be a link that the visitor opened.
    known_settings: _Query = field(default_factory=dict)
    known_page_values: _Query | None = None
    # A quick second edit can arrive with the address from before the first.
    edited: bool = False


def _session() -> _Session:
    return st.session_state["session"]


def arrive(page: str) -> None:
    session = st.session_state.setdefault("session", _Session(page))
    if session.page != page:
        session.page, session.known_page_values, session.problems, session.edited = (
            page,
            None,
            [],
            False,
        )


def _address() -> tuple[_Query, _Query]:
    """The settings in the address bar, and its other keys."""
    query = {key: st.query_params.get_all(key) for key in st.query_params}
    settings = {key: texts for key, texts in query.items() if key in SETTING_PARSERS}
    return settings, {key: texts for key, texts in query.items() if key not in settings}


def read_address() -> None:
    """The menu clears the address, and then the visitor's settings simply carry on."""
    session, (settings, _) = _session(), _address()
    if settings and settings != session.known_settings and not session.edited:
        session.flat, session.problems = read_settings(settings)
        session.known_settings = settings


def read_page_keys(keys: Mapping[str, PageKey]) -> None:
    session, (settings, others) = _session(), _address()
    session.page_keys[session.page] = keys
    if (settings or others) and others != session.known_page_values and not session.edited:
        parsers = {name: key.parse for name, key in keys.items()}
        session.page_values[session.page], problems = read_page_values(others, parsers)
        session.problems += problems
    session.edited = False
    write_address()


def changed_keys(page: str) -> dict[str, Any]:
    """The page's own keys that differ from their defaults, if the visitor is on that page."""
    session = _session()
    keys = session.page_keys.get(page, {}) if page == session.page else {}
    return {name: get(name) for name, key in keys.items() if get(name) != key.default}


def write_address() -> None:
    session = _session()
    query = write_link(session.flat, changed_keys(session.page))
    if {key: [text] for key, text in query.items()} != _address()[0] | _address()[1]:
        st.query_params.from_dict(query)
    session.known_settings, session.known_page_values = _address()


def flat_settings() -> FlatSettings:
    return dict(_session().flat)


def link_problems() -> list[str]:
    return _session().problems


def get(key: str) -> Any:
    session = _session()
    if key in session.flat:
        return session.flat[key]
    return session.page_values.get(session.page, {}).get(
        key, session.page_keys[session.page][key].default
    )


def put(**values: Any) -> None:
    """Call this from a callback, or follow it with st.rerun()."""
    session = _session()
    for key, value in values.items():
        if key == "preset":
            session.flat |= preset_settings(value) | seats_for(session.flat)
        elif key in session.flat:
            session.flat[key] = value
        else:
            session.page_values.setdefault(session.page, {})[key] = value
    session.edited, session.problems = True, []


def put_deal(**deal: Any) -> None:
    """Replace the deal by deal=, aces= or hands= (a list of texts). With nothing, remove it."""
    players = chosen_players()
    put(**NO_DEAL | {"players": players} | seats_for(deal) | deal)
    st.session_state["players_before_hands"] = get("hands"), players


def chosen_players() -> int:
    """The number of players that the visitor asked for. Hands override it only while they last."""
    if len(get("hands") or ()) != get("players"):
        return get("players")
    hands, players = st.session_state.get("players_before_hands", (None, 0))
    return players if hands == get("hands") else preset_settings(get("preset"))["players"]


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
