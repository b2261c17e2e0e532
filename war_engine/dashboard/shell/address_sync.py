"""Keeps a visitor's state and the address bar in step: opens links, and writes edits back."""

from collections.abc import Callable, Iterable, Mapping

import streamlit as st

from war_engine.dashboard.shell import address, browser, scope
from war_engine.dashboard.shell.address import Query
from war_engine.dashboard.shell.binding import resolve_ambiguous_edits, store_interrupted_edits
from war_engine.dashboard.shell.examples import replaced_settings
from war_engine.dashboard.shell.session import SHOW, get
from war_engine.dashboard.shell.state import PageKey, VisitorState, visitor_state
from war_engine.game.options import Option
from war_engine.links.flat_settings import FlatSettings
from war_engine.links.old_links import translate
from war_engine.links.pins import PIN_KEYS, read_pin, read_pins, way_back, write_pin, write_pins
from war_engine.links.query import read_page_values, read_settings, settings_in, write_link

_BEFORE = "before"  # The key for the visitor's own settings, while others are in their place.
_POSITION_KEYS = "round", "step", "stopped"  # These hold only under the same settings.
_MOST_DRAWN_LINKS = 200


def enter_page(page: str) -> None:
    """Begin a run. On a change of page, its own keys start as the visitor last had them."""
    state = st.session_state.setdefault("session", VisitorState(page))
    store_interrupted_edits()
    if state.page != page:
        state.page, state.problems, state.own_links = page, [], []
        state.keys, state.values, state.unread = {}, {}, address.as_query(last_keys(page))
        state.received = state.written = None
        state.presses = {}
        state.edited = state.is_first_view = False


def _split(query: Query) -> tuple[Query, Query]:
    """A link's settings, and its page's keys."""
    settings = settings_in(query)
    shared = {*settings, *PIN_KEYS, _BEFORE}
    return settings, {key: texts for key, texts in query.items() if key not in shared}


def _is_new_link(state: VisitorState, query: Query) -> bool:
    """The menu clears the address, and a quick second action brings it from before the first."""
    is_behind = query == state.received and query not in state.own_links
    return bool(query) and query != state.written and not is_behind and not state.edited


def read_address() -> None:
    """Open the link that the visitor followed, if any. Otherwise their settings carry on."""
    state, query = visitor_state(), address.read()
    is_from_outside = not state.last  # An old link can only be a session's first.
    if is_from_outside and (today := translate(state.page, query)) != (state.page, query):
        browser.redirect(*today)
    heading_for, link = state.destination or (None, {})
    is_arrival, opened = state.written is None, state.links_opened
    if address.is_from_history():
        _open(state, query)
    elif heading_for == state.page:
        _open(state, link)
    elif _is_new_link(state, query):
        as_now = state.drawn_links.get((state.page, repr(query)))
        _open(state, address.as_query(as_now()) if as_now else query)
        state.scroll_to = "settings-line" * (not is_arrival)
    state.received, state.destination, state.own_links = query, None, []
    has_cause = is_arrival or state.links_opened != opened or address.is_from_press()
    resolve_ambiguous_edits(has_cause, address.widgets_in_browser())


def _open(state: VisitorState, link: Query) -> None:
    settings, state.unread = _split(link)
    state.flat, problems = read_settings(settings, scope.corrects_counts(state.page))
    state.pins, bad_pins = read_pins(link)
    before = {_BEFORE: link[_BEFORE]} if _BEFORE in link else {}
    read, bad_before = read_page_values(before, {_BEFORE: read_pin})
    state.before, state.problems = read.get(_BEFORE), problems + bad_pins + bad_before
    state.links_opened += 1
    if state.written is not None:
        state.is_first_view = False


def text_in_link(key: str, default: str) -> str:
    """For a parser that depends on another of the page's keys in the link being opened."""
    return (visitor_state().unread or {}).get(key, [default])[-1]


def read_page_keys(declared: Iterable[Option | PageKey]) -> None:
    """Now that the page has declared its keys, read the rest of the link being opened."""
    state = visitor_state()
    state.keys = keys = {key.name: key for key in (*declared, PageKey(SHOW, str, None))}
    if (unread := state.unread) is not None:
        state.values, problems = read_page_values(unread, {n: k.parse for n, k in keys.items()})
        state.unreadable = {key: texts for key, texts in unread.items() if key not in state.values}
        state.problems, state.unread = state.problems + problems, None
    write_address()
    state.edited = False


def take_unreadable(key: str) -> str | None:
    """What the link gave for this key, if it could not be read. A page may let it be mended."""
    return next(iter(visitor_state().unreadable.pop(key, [])), None)


def last_keys(page: str) -> dict[str, str]:
    """A page's own keys as the visitor last had them, as they are written in a link."""
    state = visitor_state()
    settings, own = _split(state.last.get(page, {}))
    is_same = settings == address.as_query(write_link(state.flat))
    dropped = SHOW, *(() if is_same else _POSITION_KEYS)
    return {key: texts[-1] for key, texts in own.items() if key not in dropped}


def carried_keys(target: FlatSettings | None = None) -> dict[str, str]:
    """What a link must add to keep the pins and the way back, if it leads to these settings."""
    before = replaced_settings()
    if target:
        before = way_back(before, visitor_state().flat, target)
    return write_pins(visitor_state().pins) | ({_BEFORE: write_pin(before)} if before else {})


def write_address() -> None:
    state = visitor_state()
    changed = {name: get(name) for name, key in state.keys.items() if get(name) != key.default}
    query = address.as_query(write_link(state.flat, changed) | carried_keys())
    # After Back, a late write from the view that was left may have spoiled the address.
    if not state.is_first_view and (query != address.read() or address.is_from_history()):
        address.write(query)
    state.written = state.last[state.page] = query


def register_link(page: str, make: Callable[[], Mapping[str, str]]) -> Mapping[str, str]:
    """A link to draw. If it is followed after an edit, before it is redrawn, the edit counts."""
    state, link = visitor_state(), make()
    query = address.as_query(link)
    state.drawn_links.pop(key := (page, repr(query)), None)
    state.drawn_links[key] = make
    if len(state.drawn_links) > _MOST_DRAWN_LINKS:
        del state.drawn_links[next(iter(state.drawn_links))]
    if page == state.page:  # so that following it is never taken for an old address
        state.own_links.append(query)
    return link


def set_destination(page: str, link: Mapping[str, str]) -> None:
    """Have the next run open this link, if it is a run of that page."""
    state = visitor_state()
    state.destination, state.is_first_view = (page, address.as_query(link)), False
