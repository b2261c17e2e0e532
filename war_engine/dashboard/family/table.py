"""The family's rules, and a row for each player: the deal, and the strategies' names."""

from collections.abc import Sequence
from functools import partial
from types import SimpleNamespace
from typing import Any

import streamlit as st

from war_engine.dashboard.shell import session
from war_engine.dashboard.widgets.text import plain
from war_engine.game.counts import Held, by_seat
from war_engine.game.deals import ACES, BEST_HELD, CARDS, COUNTS, JOKERS_HELD, Deck
from war_engine.game.options import Option
from war_engine.game.rules import MAX_CARDS, RULE_OPTIONS
from war_engine.links.flat_settings import SEAT_KEYS
from war_engine.questions.house_rules.measures import SECONDS
from war_engine.questions.our_game.fair_starts import top_count
from war_engine.strategies.reading import split_name, with_name
from war_engine.strategies.strategy import LONGEST_NAME

_USUAL_RULES = {
    "players": "Players",
    "jokers": "Jokers in all",
    "face_down": "Cards face down",
    "winnings": "Won cards go",
}
_UNKNOWN = -1  # in a menu, where None would mean that nothing is chosen


def rules() -> None:
    flat = SimpleNamespace(**session.flat_settings())
    with st.container(key="house-rules"):
        for name, label in _USUAL_RULES.items():
            _menu(RULE_OPTIONS[name], label, disabled=not RULE_OPTIONS[name].applies(flat))
        _menu(SECONDS, "Seconds a card")


def _menu(option: Option, label: str, disabled: bool = False) -> None:
    def store(value: int) -> None:
        if option.name == "players":
            return session.put_players(value)
        if option.name == "jokers" and not value:
            session.put(jokers_held=None)
        return session.put(**{option.name: value})

    values = range(option.span[0], option.span[1] + 1) if option.span else list(option.labels)
    bound = session.bind_to(f"family_{option.name}", session.get(option.name), store)
    st.selectbox(
        label, values, format_func=option.label_of, filter_mode=None, disabled=disabled, **bound
    )


def columns(deck: Deck) -> list[str]:
    """Whatever a link counts, and otherwise the cards that matter most."""
    tops = [name for name in (ACES.name, BEST_HELD.name) if session.get(name) is not None]
    has_jokers = session.get("jokers") or session.get(JOKERS_HELD.name) is not None
    return [CARDS.name, *(tops or [top_count(deck)]), *[JOKERS_HELD.name] * bool(has_jokers)]


def rows(deck: Deck, counted: Sequence[str] = ()) -> None:
    """`deck` is the rules' own, without any deal."""
    with st.container(gap="xsmall"):
        for seat in range(len(deck.hand_sizes)):
            with st.container(key=f"seat-{seat}", horizontal=True, gap="xsmall"):
                _name(seat)
                for name in counted:
                    _count(name, deck.held(name, session.get(name)), seat)


def _labelled(heading: str, seat: int) -> dict[str, Any]:
    """The first row's labels are the table's headings."""
    if seat:
        return {"label": f"{heading}, player {seat + 1}", "label_visibility": "collapsed"}
    return {"label": heading}


def _name(seat: int) -> None:
    key = SEAT_KEYS[seat]

    def store(typed: str) -> None:
        name = " ".join("".join(filter(str.isprintable, " ".join(typed.split()))).split())
        session.put(**{key: with_name(name, split_name(session.get(key))[1])})

    st.text_input(
        placeholder=f"Player {seat + 1}",
        max_chars=LONGEST_NAME,
        **_labelled("Name", seat),
        **session.bind_to(f"name_{key}", split_name(session.get(key))[0], store),
    )


def _count(name: str, held: Held, seat: int) -> None:
    count, store = held.counts[seat], partial(_store, name, held.in_deck, seat)
    shared = _labelled(plain(f"{held.noun}s".capitalize()), seat)
    if name == CARDS.name:
        blank = str(held.left) if held.open_seats == {seat} and held.left > 0 else "?"
        bound = session.bind_to(f"{name}_{seat}", count, store)
        st.number_input(
            min_value=1, max_value=MAX_CARDS - 1, value=None, placeholder=blank, **shared, **bound
        )
        return
    labels = ["?", *map(str, range(max(held.in_deck, count or 0) + 1))]
    st.selectbox(
        options=range(_UNKNOWN, len(labels) - 1),
        format_func=lambda at: labels[at + 1],
        filter_mode=None,
        **shared,
        **session.bind_to(f"{name}_{seat}", _UNKNOWN if count is None else count, store, labels),
    )


def _store(name: str, in_deck: int, seat: int, count: int | None) -> None:
    counts = [*by_seat(session.get(name), session.get("players"))]
    if name == CARDS.name and None not in counts and sum(filter(None, counts)) == in_deck:
        counts[-1] = None  # The last pile fills itself in.
    counts[seat] = None if count == _UNKNOWN else count
    deal = {each: session.get(each) for each in COUNTS}
    players = session.get("players")
    session.put_deal(**deal | {name: tuple(counts) if set(counts) != {None} else None})
    session.put(players=players)
