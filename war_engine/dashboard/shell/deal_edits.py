"""Changing the deal or the number of players. Each has to fit the other."""

from typing import Any

import streamlit as st

from war_engine.dashboard.shell.examples import put_settings_back
from war_engine.dashboard.shell.session import get, put
from war_engine.game.counts import by_seat
from war_engine.game.deals import COUNTS, DEAL_OPTIONS
from war_engine.links.flat_settings import NO_DEAL, preset_settings, reseated, seats_for


def put_deal(**deal: Any) -> None:
    """Replace the deal by deal=, hands= (texts) or counts. With nothing, remove it."""
    if not deal:
        put_settings_back()
    players = chosen_players()
    put(**NO_DEAL | {"players": players} | seats_for(deal) | deal)
    st.session_state["players_before_hands"] = get("hands"), players


def put_players(players: int) -> None:
    """Set the number of players, and fit the deal's counts and hands to it where possible."""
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
