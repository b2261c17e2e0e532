"""One visitor's game against the computer. It stays in their session while they see other pages."""

import secrets
from dataclasses import dataclass
from typing import Any

import streamlit as st

from war_engine.dashboard import one_game, page, session
from war_engine.dashboard.card_table.components import show_table
from war_engine.dashboard.card_table.play_data import play_data
from war_engine.game.settings import MOST_GAMES, Settings
from war_engine.links.flat_settings import FlatSettings
from war_engine.single_game.played_game import PlayedGame


@dataclass
class PlaySession:
    game: PlayedGame
    sidebar: FlatSettings  # as it was at the deal
    first_turn: int
    turn: int  # counts moves across games, so that the server can ignore a stale one
    ask_order: bool
    just_ordered: bool = False
    wants_finish: bool = False

    @property
    def has_begun(self) -> bool:
        return self.turn > self.first_turn

    def receive(self, message: Any) -> None:
        """Make the browser's move, unless it is stale or not open to the player."""
        if not isinstance(message, dict) or message.get("turn") != self.turn or self.game.result:
            return
        self.ask_order = bool(message.get("askOrder"))
        match message.get("move"), message.get("order"), self.game.awaits_order:
            case "round" | "shuffle" as move, _, False:
                self.game.play_round(shuffle_first=move == "shuffle", ask_order=self.ask_order)
            case "war", _, False:
                self.game.play_to_war(ask_order=self.ask_order)
            case "order", order, True if order is None or self._is_order(order):
                self.game.order_pot(order)
            case "finish", _, _:
                self.wants_finish = True
                return
            case _:
                return
        self.turn, self.just_ordered = self.turn + 1, message["move"] == "order"

    def _is_order(self, order: Any) -> bool:
        is_places = isinstance(order, list) and all(type(place) is int for place in order)
        return is_places and sorted(order) == list(range(len(self.game.latest[-1].pot)))

    def finish_if_asked(self) -> None:
        if self.wants_finish:
            game = self.game
            try:
                game.finish(one_game.replay(game.settings, game.number, game.choices).game)
            except ValueError as error:
                page.problem(error)
            self.turn, self.just_ordered, self.wants_finish = self.turn + 1, False, False

    def show_table(self) -> None:
        data = play_data(self.game)
        data |= {
            "game": self.first_turn,
            "turn": self.turn,
            "askOrder": self.ask_order,
            "firstNew": len(data["frames"]) - 1 if self.just_ordered or not self.has_begun else 1,
        }
        show_table("Play", data, self.receive)


def deal(settings: Settings) -> None:
    """The game number is secret until the end, or Watch could show the player every card."""
    before: PlaySession | None = st.session_state.get("play_session")
    turn, ask_order = (before.turn + 1, before.ask_order) if before else (0, False)
    game = PlayedGame(settings, secrets.randbelow(MOST_GAMES))
    st.session_state["play_session"] = PlaySession(
        game, session.flat_settings(), turn, turn, ask_order
    )


def current(settings: Settings) -> PlaySession:
    """New settings replace a game only if no card has been played in it."""
    seated: PlaySession | None = st.session_state.get("play_session")
    if seated is None or (seated.game.settings != settings and not seated.has_begun):
        deal(settings)
    return st.session_state["play_session"]
