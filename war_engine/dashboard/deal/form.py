"""The controls that set up a deal. Only a deal that can be played is stored."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from war_engine.dashboard.deal import exact_hands
from war_engine.dashboard.display import text
from war_engine.dashboard.shell import browser, deal_edits, examples, session
from war_engine.game.cards import rank_text
from war_engine.game.counts import by_seat
from war_engine.game.deals import REST, Deal, Deck, read_hands
from war_engine.game.words import counted
from war_engine.links.flat_settings import NO_DEAL, seats_for, to_settings
from war_engine.settings import with_names

_PROBLEM = "deal_problem"


def show(deck: Deck) -> None:
    """`deck` is the rules' own deck, without any deal."""
    aces = deck.copies[deck.ace]
    others = len(deck.cards) - aces
    tabs = st.tabs(["Set hands", "Every deal", "Aces", "Chosen cards", "Balanced"], key="deal_kind")
    with tabs[0]:
        exact_hands.show(_set, _bind_text_box)
    with tabs[1]:
        _every_deal()
    with tabs[2]:
        _aces(deck)
    with tabs[3]:
        _chosen_cards()
    with tabs[4]:
        st.caption("Every player gets the same ranks, shuffled, so nobody has the better hand.")
        st.button("Deal balanced hands", on_click=_apply, args=(lambda: {"deal": "balanced"},))
    st.button(
        "Try four aces against the other 48"
        if (aces, others) == (4, 48)
        else f"Try all the aces against the other {others}",
        icon=":material/bolt:",
        on_click=_apply,
        args=(lambda: _against_the_rest(f"{rank_text(deck.ace, deck.numbered)} " * aces),),
    )
    with st.container():
        if problem := st.session_state.pop(_PROBLEM, None):
            text.problem(problem)


def _set(deal: dict[str, Any]) -> None:
    seats = {"players": deal_edits.chosen_players()} | seats_for(deal)
    to_settings(session.flat_settings() | NO_DEAL | seats | deal)
    deal_edits.put_deal(**deal)


def _apply(read: Callable[[], dict[str, Any]]) -> None:
    try:
        _set(read())
    except ValueError as error:
        st.session_state[_PROBLEM] = f"That deal was not set: {error}"


def _against_the_rest(cards: str) -> dict[str, Any]:
    hands = read_hands([cards] + [REST] * (deal_edits.chosen_players() - 1))
    return {"hands": Deal(hands=hands).hand_texts(), "shuffle_hands": True}


def _bind_text_box(name: str, current: Any) -> dict[str, Any]:
    """A text box shows each new deal, and otherwise keeps what was typed, even in a new session."""
    key, shown = f"deal_{name}", f"deal_{name}_shown"
    was, st.session_state[shown] = st.session_state.get(shown, current), current
    if was == current:
        return {"key": key, "value": current}
    st.session_state[key] = current
    return {"key": key}


def _submit(label: str, read: Callable[[], dict[str, Any]]) -> None:
    st.form_submit_button(label, on_click=_apply, args=(read,))


def _named(words: str) -> str:
    return text.plain(with_names(words, session.get("names")))


def _aces(deck: Deck) -> None:
    cards = by_seat(session.get("cards"), 1)[0]
    if cards and cards > len(deck.cards) - len(deck.hand_sizes) + 1:
        cards = None  # Impossible, so the new deal replaces it.
    aces, hand = deck.copies[deck.ace], cards or deck.hand_sizes[0]
    possible = range(max(0, hand + aces - len(deck.cards)), min(aces, hand) + 1)
    current: Any = by_seat(session.get("aces"), 1)[0]
    key, chosen = (
        f"deal_aces_{possible}_{current}",
        current if current in possible else possible[-1],
    )
    with st.form("aces", border=False):
        st.selectbox(
            _named("Aces for player 1"), possible, possible.index(chosen), key=key, filter_mode=None
        )
        st.caption(
            _named(f"Player 1 still gets {counted(cards, 'card')} in all. The others are shuffled.")
            if cards
            else "All the other cards are shuffled and dealt as usual."
        )
        piles = session.get("cards") if cards else None
        _submit("Deal these aces", lambda: {"aces": st.session_state[key], "cards": piles})


def _every_deal() -> None:
    st.caption(
        "Play each distinct deal of a small deck once. If nobody shuffles, the answers are exact. "
        "Choose the ranks and suits in the sidebar, or try the example."
    )
    with st.container(horizontal=True):
        st.button("Play every deal", on_click=_apply, args=(lambda: {"deal": "every"},))
        st.button("Try all 34,650 deals of 12 cards", on_click=_every_deal_example)


def _every_deal_example() -> None:
    examples.try_example(**NO_DEAL | {"deal": "every"}, preset="bataille", players=2, ranks=3)
    browser.scroll_to("settings-line")


def _chosen_cards() -> None:
    first, *others = session.get("hands") or [""]
    field = _bind_text_box("chosen", first if set(others) == {REST} else "")
    with st.form("chosen", border=False):
        st.text_input(_named("Player 1's cards"), placeholder="A A K K 10♦", **field)
        st.caption(_named("Player 1 holds only these. The rest is dealt to everyone else."))
        _submit("Deal these cards", lambda: _against_the_rest(st.session_state[field["key"]]))
