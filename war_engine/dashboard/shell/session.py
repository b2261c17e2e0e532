"""One visitor's settings, kept in step with the address bar.

A key is either a setting (see flat_settings.py), which holds on every page, or one of the current
page's own keys. `get`, `put` and `bind` take both kinds.
"""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import streamlit as st

from war_engine.dashboard.shell import address
from war_engine.dashboard.shell.address import Query
from war_engine.dashboard.shell.binding import bind_to, finish_edits, settle_doubts
from war_engine.game.counts import by_seat
from war_engine.game.deals import COUNTS, DEAL_OPTIONS
from war_engine.game.options import Option
from war_engine.links.flat_settings import (
    NO_DEAL,
    FlatSettings,
    changes,
    complete,
    is_playable,
    preset_settings,
    reseated,
    seats_for,
)
from war_engine.links.pins import (
    PIN_KEYS,
    Pin,
    fits_a_link,
    read_pin,
    read_pins,
    write_pin,
    write_pins,
)
from war_engine.links.query import (
    SETTING_PARSERS,
    Parser,
    read_page_values,
    read_settings,
    write_link,
)

__all__ = ["bind_to"]  # for pages, beside what is defined here

SHOW = "show"  # Every page has this key: the name of a chart to show alone.
_BEFORE = "before"  # And this one: the visitor's own settings, while an example is in their place.
_PLACES = "round", "step", "stopped"  # These keys hold only under the same settings.
_MOST_OFFERS = 200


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
    before: Pin | None = None
    # This page's own keys and their values. Every page's last address stands for the other pages'.
    keys: Mapping[str, PageKey] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)
    last: dict[str, Query] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    # The keys of the link being opened that are not settings, until the page says what they mean.
    unread: Query | None = field(default_factory=dict)
    refused: Query = field(default_factory=dict)
    # Where `go` is heading.
    destination: tuple[str, Query] | None = None
    # This page's address as last received and written, and its links to itself.
    received: Query | None = None
    written: Query | None = None
    own_links: list[Query] = field(default_factory=list)
    # What each link that was drawn would lead to, if it were drawn now.
    offers: dict[tuple[str, str], Callable[[], Mapping[str, str]]] = field(default_factory=dict)
    edited: bool = False
    # A table left open over a restart must not mistake the new session's count for its own.
    openings: int = field(default_factory=lambda: secrets.randbelow(2**40))
    resets: int = 0
    reveal: str = ""
    presses: dict[str, Any] = field(default_factory=dict)  # that this page has yet to act on
    scratch: dict[str, Any] = field(default_factory=dict)
    # The first view's address is tidied in the browser, because a write would add to the history.
    is_first_view: bool = True
    was_passed_on: bool = False  # by the first page, before it was drawn


def _session() -> _Session:
    return st.session_state["session"]


def arrive(page: str) -> None:
    session = st.session_state.setdefault("session", _Session(page))
    finish_edits()
    if session.page != page:
        session.page, session.problems, session.own_links = page, [], []
        session.keys, session.values, session.unread = {}, {}, address.as_query(kept_keys(page))
        session.received = session.written = None
        session.presses = {}
        session.edited = session.is_first_view = False


def _split(query: Query) -> tuple[Query, Query]:
    """A link's settings, and its page's keys."""
    settings = {key: texts for key, texts in query.items() if key in SETTING_PARSERS}
    shared = {*settings, *PIN_KEYS, _BEFORE}
    return settings, {key: texts for key, texts in query.items() if key not in shared}


def _is_new_link(session: _Session, query: Query) -> bool:
    """The menu clears the address, and a quick second action brings it from before the first."""
    is_behind = query == session.received and query not in session.own_links
    return bool(query) and query != session.written and not is_behind and not session.edited


def read_address() -> None:
    """Open the link that the visitor followed, if any. Otherwise their settings carry on."""
    session, query = _session(), address.read()
    heading_for, link = session.destination or (None, {})
    is_arrival, openings = session.written is None, session.openings
    if address.is_from_history():
        _open(session, query)
    elif heading_for == session.page:
        _open(session, link)
    elif _is_new_link(session, query):
        as_now = session.offers.get((session.page, repr(query)))
        _open(session, address.as_query(as_now()) if as_now else query)
        session.reveal = "settings-line" * (not is_arrival)
    session.received, session.destination, session.own_links = query, None, []
    has_cause = is_arrival or session.openings != openings or address.is_from_press()
    settle_doubts(has_cause, address.widgets_in_browser())


def _open(session: _Session, link: Query) -> None:
    settings, session.unread = _split(link)
    session.flat, problems = read_settings(settings)
    session.pins, bad_pins = read_pins(link)
    before = {_BEFORE: link[_BEFORE]} if _BEFORE in link else {}
    read, bad_before = read_page_values(before, {_BEFORE: read_pin})
    session.before, session.problems = read.get(_BEFORE), problems + bad_pins + bad_before
    session.openings += 1
    if session.written is not None:
        session.is_first_view = False


def link_text(key: str, default: str) -> str:
    """For a parser that depends on another of the page's keys in the link being opened."""
    return (_session().unread or {}).get(key, [default])[-1]


def take_link_keys(is_wanted: Callable[[Query], bool]) -> Query:
    """The page's keys in the link being opened, if they are wanted. The page then forgets them."""
    session = _session()
    if not is_wanted(keys := session.unread or {}):
        return {}
    session.unread = {}
    return keys


def read_page_keys(keys: Mapping[str, PageKey]) -> None:
    session = _session()
    session.keys = keys = {**keys, SHOW: PageKey(str, None)}
    if (unread := session.unread) is not None:
        session.values, problems = read_page_values(unread, {n: k.parse for n, k in keys.items()})
        session.refused = {key: texts for key, texts in unread.items() if key not in session.values}
        session.problems, session.unread = session.problems + problems, None
    write_address()
    session.edited = False


def take_refused(key: str) -> str | None:
    """What the link gave for this key, if it could not be read. A page may let it be mended."""
    return next(iter(_session().refused.pop(key, [])), None)


def kept_keys(page: str) -> dict[str, str]:
    """A page's own keys as the visitor last had them, as they are written in a link."""
    session = _session()
    settings, own = _split(session.last.get(page, {}))
    is_same = settings == address.as_query(write_link(session.flat))
    dropped = SHOW, *(() if is_same else _PLACES)
    return {key: texts[-1] for key, texts in own.items() if key not in dropped}


def write_address() -> None:
    session = _session()
    changed = {name: get(name) for name, key in session.keys.items() if get(name) != key.default}
    query = address.as_query(write_link(session.flat, changed) | carried_keys())
    # After Back, a late write from the view that was left may have spoiled the address.
    if not session.is_first_view and (query != address.read() or address.is_from_history()):
        address.write(query)
    session.written = session.last[session.page] = query


def written() -> Query:
    return _session().written or {}


def run_scripts() -> None:
    """Those that keep the browser in step with this session."""
    session, run = _session(), secrets.token_hex(4)

    def adopt(page: str, query: Query) -> None:
        if page != session.page:
            session.last[page] = query

    with st.container(key="scripts"):
        address.script("clicks.js", run)  # first, to hear the others
        address.keep_history(
            session.page, session.last, session.resets, session.was_passed_on, adopt
        )
        address.script("view.js", {"page": session.page, "reveal": session.reveal, "run": run})
        address.script("moving_charts.js", None)
    session.reveal = ""


def reveal(key: str) -> None:
    """From a callback: scroll to the container with this key, if it is out of sight."""
    _session().reveal = key


def note_press(key: str, value: Any = True) -> None:
    """From a callback. Streamlit would forget the press if this run were cut short by another."""
    _session().presses[key] = value


def take_press(key: str) -> Any:
    return _session().presses.pop(key, None)


def offer(page: str, make: Callable[[], Mapping[str, str]]) -> Mapping[str, str]:
    """A link to draw. If it is followed after an edit, before it is redrawn, the edit counts."""
    session, link = _session(), make()
    query = address.as_query(link)
    session.offers.pop(key := (page, repr(query)), None)
    session.offers[key] = make
    if len(session.offers) > _MOST_OFFERS:
        del session.offers[next(iter(session.offers))]
    if page == session.page:  # so that following it is never taken for an old address
        session.own_links.append(query)
    return link


def head_for(page: str, link: Mapping[str, str]) -> None:
    """Have the next run open this link, if it is a run of that page."""
    session = _session()
    session.destination, session.is_first_view = (page, address.as_query(link)), False
    session.was_passed_on |= not session.last


def openings() -> int:
    """Counts links opened and resets. A script that keeps its own place must then give it up."""
    return _session().openings


def current_page() -> str:
    return _session().page


def flat_settings() -> FlatSettings:
    return dict(_session().flat)


def pins() -> dict[str, Pin]:
    return dict(sorted(_session().pins.items()))


def carried_keys() -> dict[str, str]:
    """What any link must add to keep the pins, and the way back from an example."""
    before = own_settings()
    return write_pins(_session().pins) | ({_BEFORE: write_pin(before)} if before else {})


def try_example(**values: Any) -> None:
    """Like `put`, for a button that replaces the visitor's settings. They can be put back."""
    session = _session()
    before = session.before or Pin(flat_settings())
    put(**values)
    session.before = before if is_playable(before.flat) and fits_a_link(before) else None


def own_settings() -> Pin | None:
    """Those that an example replaced, if that was a loss."""
    session = _session()
    if not session.before or (mine := session.before.beside(session.flat)) == session.flat:
        return None
    is_loss = changes(mine).keys() - {"games", "seed"} or session.flat["deal"] == "every"
    return session.before if is_loss else None


def put_own_settings_back() -> None:
    if before := own_settings():
        put(**before.beside(flat_settings()))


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
    return session.values.get(key, session.keys[key].default)


def put(**values: Any) -> None:
    """Call this from a callback, or follow it with st.rerun()."""
    session = _session()
    for key, value in values.items():
        if key == "preset":
            session.flat |= preset_settings(value) | seats_for(session.flat)
        elif key in session.flat:
            session.flat[key] = value
        else:
            session.values[key] = value
    if values.keys() & session.flat.keys() - {"games", "seed"}:
        session.before = None
    session.edited, session.is_first_view, session.problems = True, False, []


def put_deal(**deal: Any) -> None:
    """Replace the deal by deal=, hands= (texts) or counts. With nothing, remove it."""
    if not deal:
        put_own_settings_back()
    players = chosen_players()
    put(**NO_DEAL | {"players": players} | seats_for(deal) | deal)
    st.session_state["players_before_hands"] = get("hands"), players


def put_players(players: int) -> None:
    """The deal goes with them, as far as it can."""
    for name in COUNTS:
        if isinstance(get(name), tuple):
            *others, last = by_seat(get(name), players)
            # If nothing is left open, the last seat takes up the difference.
            put(**{name: DEAL_OPTIONS[name].check([*others, last if None in others else None])})
    put(players=players)
    if hands := reseated(get("hands") or [], players):
        put_deal(hands=hands, shuffle_hands=get("shuffle_hands"))


def chosen_players() -> int:
    """The number of players that the visitor asked for. Hands override it only while they last."""
    if len(get("hands") or ()) != get("players"):
        return get("players")
    hands, players = st.session_state.get("players_before_hands", (None, 0))
    return players if hands == get("hands") else preset_settings(get("preset"))["players"]


def reset() -> None:
    session = _session()
    session.values, session.last, session.pins = {}, {}, {}
    session.openings += 1
    session.scratch, session.resets = {}, session.resets + 1
    put(**complete({}))


def scratch() -> dict[str, Any]:
    """What a page remembers outside the link, until a reset."""
    return _session().scratch


def keep_in_tab(name: str, box: str = "") -> None:
    """Have this text in `scratch` outlast the session. `box` is its widget's key, if any."""

    def adopt() -> None:
        if isinstance(text := st.session_state["kept_text"].get("text"), str):
            scratch().setdefault(name, text)

    data = {"name": name, "box": box, "text": scratch().get(name)}
    with st.container(key="scripts-text", width="content"):
        address.script("kept_text.js", data, on_text_change=adopt)


def upload_key(name: str) -> str:
    """An uploader's key. Only a new key empties one, so a reset changes it."""
    return name + "+" * _session().resets


def bind(key: str) -> dict[str, Any]:
    """For a widget that edits this key: `st.slider("Seconds", 1, 9, **bind("seconds"))`."""
    return bind_to(key, get(key), lambda value: put(**{key: value}))
