"""The table on Our game: a row for each player, with the counts that the rules make matter."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st

from war_engine.dashboard.display import saved
from war_engine.dashboard.display.text import plain
from war_engine.dashboard.shell import deal_edits, examples, session
from war_engine.game.cards import JOKER
from war_engine.game.counts import Held, by_seat
from war_engine.game.deals import (
    ACES,
    ALL_COUNTS,
    BEST_HELD,
    CARDS,
    CARDS_OUT,
    CARDS_WON,
    COUNTS,
    DEAL_OPTIONS,
    JOKERS_HELD,
    WARS_WON,
)
from war_engine.game.rules import MAX_CARDS, Winnings
from war_engine.links.flat_settings import NO_DEAL, is_playable, to_settings
from war_engine.questions.our_game.fair_starts import best_card_count
from war_engine.settings import Settings, read_names
from war_engine.strategies.strategy import LONGEST_NAME

_HEADINGS = {WARS_WON.name: "Wars won", CARDS_WON.name: "Cards won"}
_UNKNOWN = -1  # in a menu, where None would mean that nothing is chosen


def _counts(fresh: Settings) -> dict[str, Any]:
    """Those in the link, or those of its set hands."""
    flat, deck = session.flat_settings(), fresh.deck
    counts = {name: flat[name] for name in ALL_COUNTS}
    if not (flat["hands"] and is_playable(flat)):
        return counts
    dealt = to_settings(flat)
    sizes, hands = dealt.deck.hand_sizes, dealt.deal.hands or ()
    counts |= {CARDS.name: sizes, CARDS_OUT.name: max(0, len(deck.cards) - sum(sizes)) or None}
    for name, rank in (best_card_count(deck), deck.strongest), (JOKERS_HELD.name, JOKER):
        held = [None if hand is None else sum(card.rank == rank for card in hand) for hand in hands]
        left = dealt.deck.copies[rank] - sum(filter(None, held))
        rest = left if held.count(None) == 1 or not left else None
        if deck.copies[rank] or dealt.deck.copies[rank]:
            counts[name] = tuple(rest if count is None else count for count in held)
    return counts


def _asked(fresh: Settings, counts: dict[str, Any]) -> list[str]:
    """Whatever is counted already, and what else decides the odds under these rules."""
    rules, given = fresh.rules.in_effect(), {name for name in counts if counts[name] is not None}
    matters = {
        CARDS.name: True,
        best_card_count(fresh.deck): not (rules.is_one_pass or given & {ACES.name, BEST_HELD.name}),
        JOKERS_HELD.name: rules.jokers and not rules.is_one_pass,
        WARS_WON.name: rules.wars_to_win,
        CARDS_WON.name: rules.winnings != Winnings.UNDER,
        CARDS_OUT.name: rules.removes_cards,
    }
    idle = {WARS_WON.name, CARDS_WON.name}  # under other rules, so they wait out of sight
    return [name for name in ALL_COUNTS if matters.get(name) or name in given - idle]


def show(fresh: Settings) -> None:
    """`fresh` has the rules' own deck, without any deal."""
    counts = _counts(fresh)
    asked, deck = _asked(fresh, counts), fresh.deck
    rows(fresh, [name for name in asked if name != CARDS_OUT.name])
    if CARDS_OUT.name in asked:
        bound = session.bind_to(CARDS_OUT.name, counts[CARDS_OUT.name], partial(_store_box, fresh))
        st.number_input(
            CARDS_OUT.label, 0, MAX_CARDS - 1, None, placeholder="0", width=160, **bound
        )
    among = " “Cards” includes the cards won." * (CARDS_WON.name in asked)
    st.caption(f"Leave any count that you don't know as “?”. A player with 0 cards is out.{among}")
    if best_card_count(deck) == BEST_HELD.name and counts[BEST_HELD.name] is None:
        best = deck.nouns[BEST_HELD.name] + "s"
        told = f"Under these rules {best} are the best cards, and the answer ignores who holds them"
        saved.warning(f"{told}.")
        if counts[ACES.name] is None:
            st.info(f"{told} until you count them in the table.")
        else:
            st.info(f"{told}.")
            st.button(f"Count {best} in place of aces", on_click=lambda: session.put(aces=None))


def rows(fresh: Settings, asked: Sequence[str] = ()) -> None:
    counts, players = _counts(fresh), fresh.rules.players
    with st.container(gap="xsmall"):
        for seat in range(players):
            with st.container(
                key=f"seat-{seat}", horizontal=True, gap="xsmall", vertical_alignment="bottom"
            ):
                _name(seat)
                for name in asked:
                    _count(fresh, counts, name, seat)
                if players > 2 and not session.get("hands"):
                    remove = partial(deal_edits.put_players, players - 1, seat)
                    st.button("✕", f"remove-{seat}", "Remove this player", remove, type="tertiary")


def _labelled(heading: str, seat: int) -> dict[str, Any]:
    """The first row's labels are the table's headings."""
    if seat:
        return {"label": f"{heading}, player {seat + 1}", "label_visibility": "collapsed"}
    return {"label": heading}


def _name(seat: int) -> None:
    def padded() -> list[str]:
        return [*session.get("names"), *[""] * (seat + 1 - len(session.get("names")))]

    def store(typed: str) -> None:
        names = padded()
        names[seat] = "".join(filter(str.isprintable, " ".join(typed.split())))[:LONGEST_NAME]
        session.edit_table(names=read_names(names))

    st.text_input(
        placeholder=f"Player {seat + 1}",
        max_chars=LONGEST_NAME,
        **_labelled("Name", seat),
        **session.bind_to(f"name_p{seat + 1}", padded()[seat], store),
    )


def _piles(fresh: Settings, counts: dict[str, Any]) -> Held:
    piles = fresh.deck.held(CARDS.name, counts[CARDS.name])
    return piles._replace(in_deck=piles.in_deck - (counts[CARDS_OUT.name] or 0))


def _count(fresh: Settings, counts: dict[str, Any], name: str, seat: int) -> None:
    count, store = by_seat(counts[name], seat + 1)[seat], partial(_store_count, fresh, name, seat)
    heading = _HEADINGS.get(name) or plain(f"{fresh.deck.nouns[name]}s".capitalize())
    if name in (CARDS.name, CARDS_WON.name):
        piles = _piles(fresh, counts)
        is_implied = name == CARDS.name and piles.open_seats == {seat} and piles.left >= 0
        st.number_input(
            min_value=0,
            max_value=MAX_CARDS - 1,
            value=None,
            placeholder=str(piles.left) if is_implied else "?",
            **_labelled(heading, seat) | session.bind_to(f"{name}_{seat}", count, store),
        )
        return
    most = (
        fresh.deck.held(name, None).in_deck
        if name in COUNTS
        else (fresh.rules.wars_to_win or 1) - 1
    )
    labels = ["?", *map(str, range(max(most, count or 0) + 1))]
    st.selectbox(
        options=range(_UNKNOWN, len(labels) - 1),
        format_func=lambda at: labels[at + 1],
        filter_mode=None,
        **_labelled(heading, seat),
        **session.bind_to(f"{name}_{seat}", _UNKNOWN if count is None else count, store, labels),
    )


def _store_count(fresh: Settings, name: str, seat: int, count: int | None) -> None:
    counts = _counts(fresh)
    piles, row = _piles(fresh, counts), [*by_seat(counts[name], fresh.rules.players)]
    fills_box = name == CARDS.name and fresh.rules.removes_cards
    if fills_box and len(piles.open_seats) == 1 and piles.left >= 0:
        row = [piles.left if each is None else each for each in row]
    row[seat] = None if count == _UNKNOWN else count
    if fills_box and None not in row:
        counts[CARDS_OUT.name] = max(0, len(fresh.deck.cards) - sum(filter(None, row)))
    _store(counts | {name: DEAL_OPTIONS[name].check(row)})


def _store_box(fresh: Settings, count: int | None) -> None:
    _store(_counts(fresh) | {CARDS_OUT.name: count})


def _store(counts: dict[str, Any]) -> None:
    """Counts cannot keep the order of set hands, so those can be put back."""
    (examples.try_example if session.get("hands") else session.edit_table)(**NO_DEAL | counts)
