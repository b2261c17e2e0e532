"""What the server holds for one visitor. Pages reach it through `session`."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import streamlit as st

from war_engine.dashboard.shell.address import Query
from war_engine.game.options import Option
from war_engine.links.flat_settings import FlatSettings, complete
from war_engine.links.pins import Pin
from war_engine.links.query import Parser


class PageKey(NamedTuple):
    """A key of one page's link that is no `Option`. A list or tuple is written with commas."""

    name: str
    parse: Parser
    default: Any


@dataclass
class VisitorState:
    page: str
    flat: FlatSettings = field(default_factory=lambda: complete({}))
    pins: dict[str, Pin] = field(default_factory=dict)
    before: Pin | None = None  # the settings that an example replaced
    # This page's own keys and their values. Every page's last address stands for the other pages'.
    keys: Mapping[str, Option | PageKey] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)
    last: dict[str, Query] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)  # with the link that was opened
    # The keys of the link being opened that are not settings, until the page says what they mean.
    unread: Query | None = field(default_factory=dict)
    unreadable: Query = field(default_factory=dict)
    destination: tuple[str, Query] | None = None  # of `page.go`
    # This page's address as last received and written, and its links to itself.
    received: Query | None = None
    written: Query | None = None
    own_links: list[Query] = field(default_factory=list)
    # What each link that was drawn would lead to, if it were drawn now.
    drawn_links: dict[tuple[str, str], Callable[[], Mapping[str, str]]] = field(
        default_factory=dict
    )
    edited: bool = False
    # A table left open over a restart must not mistake the new session's count for its own.
    links_opened: int = field(default_factory=lambda: secrets.randbelow(2**40))
    resets: int = 0
    scroll_to: str = ""
    presses: dict[str, Any] = field(default_factory=dict)  # that this page has yet to act on
    scratch: dict[str, Any] = field(default_factory=dict)
    # The first view's address is tidied in the browser, because a write would add to the history.
    is_first_view: bool = True


def visitor_state() -> VisitorState:
    return st.session_state["session"]
