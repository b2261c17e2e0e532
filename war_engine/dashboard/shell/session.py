"""One visitor's settings, kept in step with the address bar.

A key is either a setting (see flat_settings.py), which holds on every page, or one of the current
page's own keys. `get`, `put` and `bind` take both kinds.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import streamlit as st

from war_engine.dashboard.shell import address
from war_engine.dashboard.shell.address import Query
from war_engine.game.options import Option
from war_engine.links.flat_settings import (
    NO_DEAL,
    FlatSettings,
    complete,
    preset_settings,
    seats_for,
)
from war_engine.links.pins import PIN_KEYS, Pin, read_pins, write_pins
from war_engine.links.query import (
    SETTING_PARSERS,
    Parser,
    read_page_values,
    read_settings,
    write_link,
)

SHOW = "show"  # Every page has this key: the name of a chart to show alone.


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
    pins: dict[str, Pin] = field(default_factory=dict)
    page_keys: dict[str, Mapping[str, PageKey]] = field(default_factory=dict)
    page_values: dict[str, dict[str, Any]] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    # The keys of the link being opened that are not settings, until the page says what they mean.
    unread: Query | None = None
    # Where `go` is heading.
    destination: tuple[str, Query] | None = None
    # The last query of each page whose scripts changed it in the browser.
    left_at: dict[str, Query] = field(default_factory=dict)
    # This page's address as last received and written, and its links to itself.
    received: Query | None = None
    written: Query | None = None
    own_links: list[Query] = field(default_factory=list)
    edited: bool = False
    openings: int = 0
    resets: int = 0
    scratch: dict[str, Any] = field(default_factory=dict)
    # The first view's address is tidied in the browser, because a write would add to the history.
    is_first_view: bool = True


def _session() -> _Session:
    return st.session_state["session"]


def arrive(page: str) -> None:
    session = st.session_state.setdefault("session", _Session(page))
    if session.page != page:
        session.page, session.problems, session.own_links = page, [], []
        session.unread = session.received = session.written = None
        session.edited = session.is_first_view = False


def _split(query: Query) -> tuple[Query, Query]:
    """A link's settings, and its page's keys."""
    settings = {key: texts for key, texts in query.items() if key in SETTING_PARSERS}
    shared = {*settings, *PIN_KEYS}
    return settings, {key: texts for key, texts in query.items() if key not in shared}


def _is_new_link(session: _Session, query: Query) -> bool:
    """The menu clears the address, and a quick second action brings it from before the first."""
    is_behind = query == session.received and query not in session.own_links
    return bool(query) and query != session.written and not is_behind and not session.edited


def read_address() -> None:
    """Open the link that the visitor followed, if any. Otherwise their settings carry on."""
    session, query = _session(), address.read()
    heading_for, link = session.destination or (None, {})
    if address.is_from_history():
        _open(session, query)
    elif heading_for == session.page:
        _open(session, link)
    elif _is_new_link(session, query):
        _open(session, query)
    session.received, session.destination, session.own_links = query, None, []


def _open(session: _Session, link: Query) -> None:
    settings, session.unread = _split(link)
    session.flat, problems = read_settings(settings)
    session.pins, bad_pins = read_pins(link)
    session.problems = problems + bad_pins
    session.left_at.pop(session.page, None)
    session.openings += 1
    if session.written is not None:
        session.is_first_view = False


def link_text(key: str, default: str) -> str:
    """For a parser that depends on another of the page's keys in the link being opened."""
    return (_session().unread or {}).get(key, [default])[-1]


def _parse(keys: Mapping[str, PageKey], query: Query) -> tuple[dict[str, Any], list[str]]:
    return read_page_values(query, {name: key.parse for name, key in keys.items()})


def read_page_keys(keys: Mapping[str, PageKey]) -> None:
    session = _session()
    session.page_keys[session.page] = keys = {**keys, SHOW: PageKey(str, None)}
    if session.unread is None:
        session.page_values[session.page] = _last_values(session, session.page)
    else:
        session.page_values[session.page], problems = _parse(keys, session.unread)
        session.problems, session.unread = session.problems + problems, None
    session.left_at.pop(session.page, None)
    write_address()
    session.edited = False


def _last_values(session: _Session, page: str) -> dict[str, Any]:
    """A place reached in the browser, such as a round, holds only under the same settings."""
    if page in session.left_at:
        settings, others = _split(session.left_at[page])
        if write_link(read_settings(settings)[0]) == write_link(session.flat):
            return _parse(session.page_keys[page], others)[0]
    return session.page_values.get(page, {})


def changed_keys(page: str) -> dict[str, Any]:
    """The page's own keys that differ from their defaults, as the visitor last had them."""
    session = _session()
    values = _last_values(session, page)
    return {
        name: values[name]
        for name, key in session.page_keys.get(page, {}).items()
        if values.get(name, key.default) != key.default
    }


def write_address() -> None:
    session = _session()
    query = address.as_query(write_link(session.flat, changed_keys(session.page)) | pin_keys())
    # After Back, a late write from the view that was left may have spoiled the address.
    if not session.is_first_view and (query != address.read() or address.is_from_history()):
        address.write(query)
    session.written = query


def keep_history() -> None:
    session = _session()

    def note(page: str, query: Query) -> None:
        if page != session.page and page in session.page_keys:
            session.left_at[page] = query

    address.keep_history(session.page, session.written or {}, note)


def offer(page: str, link: Mapping[str, str]) -> None:
    """Note a link that is drawn, so that following it is never taken for an old address."""
    session = _session()
    if page == session.page:
        session.own_links.append(address.as_query(link))


def head_for(page: str, link: Mapping[str, str]) -> None:
    """Have the next run open this link, if it is a run of that page."""
    session = _session()
    session.destination, session.is_first_view = (page, address.as_query(link)), False


def openings() -> int:
    """Counts links opened and resets. A script that keeps its own place must then give it up."""
    return _session().openings


def count_opening() -> None:
    _session().openings += 1


def current_page() -> str:
    return _session().page


def flat_settings() -> FlatSettings:
    return dict(_session().flat)


def pins() -> dict[str, Pin]:
    return dict(sorted(_session().pins.items()))


def pin_keys() -> dict[str, str]:
    """What any link must add to keep the pins."""
    return write_pins(_session().pins)


def put_pin(key: str, pin: Pin | None) -> None:
    """Set a pin or, with None, remove it. Call this as you would `put`."""
    session = _session()
    session.pins = {at: each for at, each in (session.pins | {key: pin}).items() if each}
    put()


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
    session.edited, session.is_first_view, session.problems = True, False, []


def put_deal(**deal: Any) -> None:
    """Replace the deal by deal=, cards=, aces= or hands= (texts). With nothing, remove it."""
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
    session = _session()
    session.page_values, session.left_at, session.pins = {}, {}, {}
    session.openings += 1
    session.scratch, session.resets = {}, session.resets + 1
    put(**complete({}))


def scratch() -> dict[str, Any]:
    """What a page remembers outside the link, until a reset."""
    return _session().scratch


def upload_key(name: str) -> str:
    """An uploader's key. Only a new key empties one, so a reset changes it."""
    return name + "+" * _session().resets


def bind_to(name: str, value: Any, store: Callable[[Any], None]) -> dict[str, Any]:
    """A widget's `key` and `on_change`, so that it shows this value and stores a new one."""
    key = f"widget_{name}"
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: store(st.session_state[key])}


def bind(key: str) -> dict[str, Any]:
    """For a widget that edits this key: `st.slider("Seconds", 1, 9, **bind("seconds"))`."""
    return bind_to(key, get(key), lambda value: put(**{key: value}))
