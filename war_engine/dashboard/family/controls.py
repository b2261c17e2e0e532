"""The controls of Our game: the family's rules, a row for each player, and whom to help."""

from collections.abc import Sequence
from functools import partial
from types import SimpleNamespace
from typing import Any

import streamlit as st

from war_engine.answers.settings_words import player_names
from war_engine.dashboard.display import saved
from war_engine.dashboard.display.text import plain
from war_engine.dashboard.family.keys import CHANCE, HELPED
from war_engine.dashboard.shell import deal_edits, scope, session
from war_engine.game.counts import Held, by_seat
from war_engine.game.deals import ACES, BEST_HELD, CARDS, COUNTS, JOKERS_HELD, Deck
from war_engine.game.options import Option
from war_engine.game.rules import MAX_CARDS, RULE_OPTIONS
from war_engine.links.flat_settings import SEAT_KEYS
from war_engine.questions.house_rules.measures import SECONDS
from war_engine.questions.our_game.fair_starts import best_card_count
from war_engine.settings import Settings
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
    scope.hide_in_sidebar(*_USUAL_RULES)
    with st.container(key="house-rules"):
        for name, label in _USUAL_RULES.items():
            _menu(RULE_OPTIONS[name], label, disabled=not RULE_OPTIONS[name].applies(flat))
        _menu(SECONDS, SECONDS.label)


def _menu(option: Option, label: str, disabled: bool = False) -> None:
    def store(value: int) -> None:
        if option.name == "players":
            return deal_edits.put_players(value)
        if option.name == "jokers" and not value:
            session.put(jokers_held=None)
        return session.put(**{option.name: value})

    values = range(option.span[0], option.span[1] + 1) if option.span else list(option.labels)
    bound = session.bind_to(f"family_{option.name}", session.get(option.name), store)
    st.selectbox(
        label, values, format_func=option.label_of, filter_mode=None, disabled=disabled, **bound
    )


def counts(deck: Deck) -> None:
    """Who holds what: whatever a link counts, and otherwise the strongest cards."""
    tops = [name for name in (ACES.name, BEST_HELD.name) if session.get(name) is not None]
    tops = tops or [best_card_count(deck)]
    has_jokers = session.get("jokers") or session.get(JOKERS_HELD.name) is not None
    players(deck, [CARDS.name, *tops, *[JOKERS_HELD.name] * bool(has_jokers)])
    st.caption("Leave any count that you don't know as “?”. The last pile fills itself in.")
    if best_card_count(deck) == BEST_HELD.name and session.get(BEST_HELD.name) is None:
        best = deck.nouns[BEST_HELD.name] + "s"
        told = f"Under these rules {best} are the best cards, and the answer ignores who holds them"
        saved.warning(f"{told}.")
        if session.get(ACES.name) is None:
            st.info(f"{told} until you count them in the table.")
        else:
            st.info(f"{told}.")
            st.button(f"Count {best} in place of aces", on_click=lambda: session.put(aces=None))


def players(deck: Deck, counted: Sequence[str] = ()) -> None:
    """A row for each: a name and these counts. `deck` is the rules' own, without any deal."""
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
    count, store = held.counts[seat], partial(_store_count, name, held.in_deck, seat)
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


def _store_count(name: str, in_deck: int, seat: int, count: int | None) -> None:
    counts = [*by_seat(session.get(name), session.get("players"))]
    if name == CARDS.name and None not in counts and sum(filter(None, counts)) == in_deck:
        counts[-1] = None  # The last pile fills itself in.
    counts[seat] = None if count == _UNKNOWN else count
    deal = {each: session.get(each) for each in COUNTS}
    players = session.get("players")
    deal_edits.put_deal(**deal | {name: tuple(counts) if set(counts) != {None} else None})
    session.put(players=players)


def whom_to_help(settings: Settings) -> tuple[int, float]:
    """The seat, and the chance wanted for it."""
    names = player_names(settings)
    helped, wanted = min(session.get(HELPED.name), len(names)), session.get(CHANCE.name)
    st.pills(
        HELPED.label,
        range(1, len(names) + 1),
        format_func=lambda seat: plain(names[seat - 1]),
        required=True,
        **session.bind_to(HELPED.name, helped, lambda seat: session.put(helped=seat), names),
    )
    shown = wanted or round(100 / len(names))
    bound = session.bind_to(CHANCE.name, shown, lambda chance: session.put(chance=chance))
    st.slider(CHANCE.label, 1, 99, format="%d%%", help=CHANCE.help, **bound)
    return helped - 1, wanted / 100 if wanted else 1 / len(names)
