"""One visitor's game against the computer. The address holds it too, so it outlives a session."""

import secrets
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import streamlit as st

from war_engine.dashboard.card_table import one_game
from war_engine.dashboard.card_table.components import short_id, show_table
from war_engine.dashboard.play.table_data import play_data
from war_engine.dashboard.shell import address_sync, browser, page, session
from war_engine.links.flat_settings import FlatSettings, to_settings
from war_engine.links.played import read_played
from war_engine.running.bridge.functions import FunctionError
from war_engine.running.runner import Resources, call
from war_engine.settings import MOST_GAMES, Settings
from war_engine.single_game.played_game import PlayedGame

_LONG_GAME = "long_game"  # the last link that fitted the address, a space, and the whole game


def _in_full(link: str | None) -> str | None:
    fitted, _, whole = session.scratch().get(_LONG_GAME, "").partition(" ")
    return whole if whole and fitted == (link or "") else link


@dataclass
class PlaySession:
    game: PlayedGame
    sidebar: FlatSettings  # as it was at the deal
    ask_order: bool
    is_asked_for: bool = False  # A game that waits in the browser may not take its place.
    is_seen: bool = True  # The latest frames need not be played through again.
    link: str | None = None  # the latest that was put in the address
    in_full: str | None = None  # that link, or what the tab keeps in its place
    is_end_shown: bool = False  # Until then, an address without the game is only behind it.
    wants_finish: bool = False
    failure: str | None = None  # of a Python function, which ends the game

    @property
    def has_begun(self) -> bool:
        return bool(self.game.latest)

    @property
    def turn(self) -> str:
        """Names the position, so that a stale move can be ignored."""
        game = self.game
        state = game.number, game.choices, game.awaits_order, game.was_finished
        return short_id(game.settings, self.has_begun and state)

    def receive(self, message: Any) -> None:
        try:
            self._move(message)
        except FunctionError as error:  # A callback cannot end the page, so `current` does.
            self.failure = str(error)

    def _move(self, message: Any) -> None:
        """Make the browser's move, unless it is stale or not open to the player."""
        if not isinstance(message, dict) or message.get("turn") != self.turn:
            return
        if message.get("move") == "resume" and not (self.has_begun or self.is_asked_for):
            with suppress(ValueError):  # Then the new deal stands.
                session.put(played=one_game.checked_played(str(message.get("link"))))
            return
        if self.game.result:
            if message.get("move") == "undo" and self.game.was_finished:
                self.game.undo_finish()
                self.is_seen = True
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
        self.is_seen = message["move"] == "order"

    def _is_order(self, order: Any) -> bool:
        is_places = isinstance(order, list) and all(type(place) is int for place in order)
        return is_places and sorted(order) == list(range(len(self.game.latest[-1].to_take)))

    def finish_if_asked(self) -> None:
        if self.wants_finish:
            game = self.game
            try:
                game.finish(one_game.replay(game.settings, game.number, game.choices).game)
            except ValueError as error:
                page.problem(error)
            self.is_seen = self.wants_finish = False

    def keep_in_address(self) -> None:
        """A game not yet begun is left out, so that all who share the link get their own deal."""
        game, link = self.game, None
        if self.has_begun:
            link = one_game.played_text(
                self.sidebar,
                game.number,
                game.choices,
                asks_order=self.ask_order,
                awaits_order=game.awaits_order or game.finished_a_waiting_pot,
                is_finished=game.was_finished,
            )
        if self.has_begun and not (link and one_game.fits_address(self.sidebar, link)):
            st.warning(
                "This game has outgrown its link, so only this tab has your latest moves. "
                "To share them, press “Finish for me”, review the game and download its JSON."
            )
            if link and link != self.link:
                session.scratch()[_LONG_GAME] = f"{self.link or ''} {link}"
            link = self.link
        elif _in_full(link) != link:  # The later moves were undone or given up.
            session.scratch()[_LONG_GAME] = ""
        browser.keep_in_tab(_LONG_GAME)
        self.link, self.in_full = link, _in_full(link)
        self.is_end_shown = bool(game.result)
        if link != session.get("played"):
            session.put(played=link)
            address_sync.write_address()

    def show_table(self) -> None:
        data = play_data(self.game)
        data |= {
            "game": short_id(self.game.settings, self.game.number),
            "opening": session.links_opened(),
            "link": self.link,
            "isAskedFor": self.is_asked_for,
            "turn": self.turn,
            "askOrder": self.ask_order,
            "firstNew": len(data["frames"]) - 1 if self.is_seen else 1,
        }
        show_table("Play", data, self.receive)


def _seat(game: PlayedGame, sidebar: FlatSettings, ask_order: bool) -> PlaySession:
    st.session_state["play_session"] = seated = PlaySession(game, sidebar, ask_order)
    return seated


def deal(settings: Settings, is_asked_for: bool = True) -> None:
    """The game number is not shown until the end, or Watch could show the player every card."""
    before: PlaySession | None = st.session_state.get("play_session")
    game = PlayedGame(settings, secrets.randbelow(settings.games_to_play(MOST_GAMES)))
    seated = _seat(game, session.flat_settings(), before is None or before.ask_order)
    seated.in_full = _in_full(session.get("played"))  # the old game, which is not to be resumed
    seated.is_asked_for = is_asked_for


def _resume(link: str | None, in_full: str) -> None:
    played = read_played(in_full)
    settings = to_settings(played.flat)
    if settings.rules.players != 2:
        raise ValueError("the game in this link does not have two players")
    whole = one_game.replay_played(played).game
    game = call(
        Resources(), PlayedGame.resume, settings, played.number, whole.choices, played.awaits_order
    )
    if played.is_finished and not game.result:
        game.finish(whole)
    _seat(game, played.flat, played.asks_order).link = link


def current(settings: Settings) -> PlaySession:
    """The address's game, or else the session's. A game in progress is never replaced unasked."""
    seated: PlaySession | None = st.session_state.get("play_session")
    link = session.get("played")
    in_full = _in_full(link)
    if in_full and (seated is None or in_full != seated.in_full):
        try:
            _resume(link, in_full)
        except ValueError as error:
            page.problem(error)
            st.button("Deal a new game", on_click=deal, args=(settings,))
            st.stop()
        seated = st.session_state["play_session"]
    if seated and seated.failure and seated.game.settings == settings:
        page.problem(seated.failure)
        st.button("Deal a new game", on_click=deal, args=(settings,))
        st.stop()
    if (
        seated is None
        or (seated.game.result and seated.is_end_shown and not in_full)
        or (seated.game.settings != settings and (seated.failure or not seated.has_begun))
    ):
        deal(settings, is_asked_for=bool(seated and seated.is_asked_for and not seated.has_begun))
    return st.session_state["play_session"]
