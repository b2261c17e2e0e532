"""Changing the deal or the number of players. Each has to fit the other."""

from typing import Any

import streamlit as st

from war_engine.dashboard.shell.examples import put_settings_back
from war_engine.dashboard.shell.session import current_page, flat_settings, get, put
from war_engine.game.counts import by_seat, shares
from war_engine.game.deals import CARDS, COUNTS, DEAL_OPTIONS, SEAT_COUNTS
from war_engine.game.rules import MAX_PLAYERS
from war_engine.links.flat_settings import (
    NO_DEAL,
    SEAT_KEYS,
    FlatSettings,
    has_table,
    is_playable,
    preset_settings,
    reseated,
    seats_for,
)
from war_engine.settings import read_names


def put_deal(**deal: Any) -> None:
    """Replace the deal by deal=, hands= (texts) or counts. With nothing, remove it."""
    if not deal:
        put_settings_back()
    players = chosen_players()
    put(**NO_DEAL | {"players": players} | seats_for(deal) | deal)
    st.session_state["players_before_hands"] = get("hands"), players


def put_players(players: int, without: int | None = None) -> None:
    """Set their number, and fit the deal to it where possible. `without` is a seat to drop."""
    seats = [seat for seat in range(MAX_PLAYERS) if seat != without]
    values: dict[str, Any] = {"players": players}
    for name in SEAT_COUNTS:
        if isinstance(get(name), tuple) or without is not None:
            before = by_seat(get(name), get("players"))
            counts = [by_seat(before, MAX_PLAYERS)[seat] for seat in seats[:players]]
            leaving = [count for seat, count in enumerate(before) if seat not in seats[:players]]
            if name in COUNTS and any(count != 0 for count in leaving):
                counts = _shared_out(counts, leaving) if name == CARDS.name else [None] * players
            values[name] = DEAL_OPTIONS[name].check(counts)
    if without is not None:
        values |= {key: get(SEAT_KEYS[seat]) for key, seat in zip(SEAT_KEYS, seats, strict=False)}
        values["names"] = read_names(
            [name for seat, name in enumerate(get("names")) if seat != without]
        )
    put(**values)
    if hands := reseated(get("hands") or [], players):
        put_deal(hands=hands, shuffle_hands=get("shuffle_hands"))


def _shared_out(piles: list[int | None], leaving: list[int | None]) -> list[int | None]:
    """The leavers' cards are dealt round those who are still in, or go to an uncounted pile."""
    if None in piles or not any(piles):
        return piles
    if None in leaving:
        return [None] * len(piles)
    extra = iter(shares(sum(filter(None, leaving)), sum(map(bool, piles))))
    return [pile and pile + next(extra) for pile in piles]


def switch_to_two_players() -> None:
    """Piles that were counted or set for more players would not add up."""
    put(**NO_DEAL if get("hands") or isinstance(get("cards"), tuple) else {})
    put_players(2)


def kept_by_presets() -> FlatSettings:
    """Who is playing, and with which jokers, is the table's business and not a preset's."""
    is_kept = has_table(flat_settings()) or current_page() == "family"
    return {key: get(key) for key in ("players", "jokers") if is_kept}


def put_preset(name: str) -> None:
    """Counts that its deck cannot hold make way for a new deal, and can be put back."""
    flat, values = flat_settings(), preset_settings(name) | kept_by_presets()
    is_spoilt = has_table(flat) and is_playable(flat) and not is_playable(flat | values)
    put(**values | seats_for(flat) | (NO_DEAL if is_spoilt else {}))


def chosen_players() -> int:
    """The number of players that the visitor asked for. Hands override it only while they last."""
    if len(get("hands") or ()) != get("players"):
        return get("players")
    hands, players = st.session_state.get("players_before_hands", (None, 0))
    return players if hands == get("hands") else preset_settings(get("preset"))["players"]
