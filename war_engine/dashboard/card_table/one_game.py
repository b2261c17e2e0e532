"""Replaying one game within the server's limit, and handing it from page to page."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple
from urllib.parse import urlencode

import streamlit as st

from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import address_sync, browser, page, session
from war_engine.links.flat_settings import FlatSettings, command, from_settings, to_settings
from war_engine.links.played import PlayedLink, read_played, write_played
from war_engine.links.query import LONGEST_ADDRESS, write_link
from war_engine.running.runner import Resources
from war_engine.settings import Settings
from war_engine.single_game.replays import Game, PlayerChoices, replay_within

# A replay is run again for each window of it, so it gets only a share of a run's budget.
_REPLAYS_IN_BUDGET = 10
_ROOM_FOR_WATCH = 60  # characters, for its round, step and result


def checked_played(text: str) -> str:
    read_played(text)
    return text


PLAYED = page.PageKey("played", checked_played, None)


class Replay(NamedTuple):
    settings: Settings  # as asked for: a game cut short at the work limit has others
    game: Game

    @property
    def is_cut(self) -> bool:
        return self.game.settings != self.settings

    def command(self, *flags: str) -> str:
        if self.game.choices:
            return " ".join(["war replay", self.file_name("json"), *flags])
        flat = from_settings(self.settings, session.get("preset"))
        return command("replay", flat, "--game", str(self.game.number), *flags)

    def link_keys(self) -> dict[str, Any]:
        """How a link names this game. A played game that is too long for one gives None."""
        return (
            {"played": session.get("played")} if self.game.choices else {"game": self.game.number}
        )

    def file_name(self, extension: str) -> str:
        return f"war-seed-{self.settings.seed}-game-{self.game.number}.{extension}"


@dataclass(frozen=True)
class Replaying:
    """The job of replaying one game, as far as the work limit allows."""

    settings: Settings
    number: int
    choices: PlayerChoices | None

    def snapshots(self, resources: Resources) -> Iterator[Replay]:
        share = resources.one_of(_REPLAYS_IN_BUDGET)
        yield Replay(self.settings, replay_within(share, self.settings, self.number, self.choices))


def replay(settings: Settings, number: int, choices: PlayerChoices | None = None) -> Replay:
    return live.follow(Replaying(settings, number, choices))


def cut_notice(replay: Replay) -> None:
    if not replay.is_cut:
        return
    page.past_limit(
        f"**Partial game: the first {replay.game.rounds:,} rounds.** That is this server's limit "
        f"for these settings; the rules allow {replay.settings.rules.round_limit:,}."
        + ("" if replay.game.choices else " To replay it all on your own computer:"),
        None if replay.game.choices else replay.command(),
    )


def played_text(
    flat: FlatSettings, number: int, choices: PlayerChoices, **state: bool
) -> str | None:
    """As the `played` key has it, even if no link could hold it."""
    played = PlayedLink(flat, number, choices.rounds, choices.shuffles, choices.orders, **state)
    return write_played(played, longest=inf)


def fits_address(flat: FlatSettings, text: str) -> bool:
    """Whether a server would accept the whole address with this played game in it."""
    keys = max((urlencode(write_link(each)) for each in (flat, session.flat_settings())), key=len)
    whole = f"{st.context.url}?{keys}&{urlencode(address_sync.carried_keys())}&played={text}"
    return len(whole) + _ROOM_FOR_WATCH <= LONGEST_ADDRESS


def restore_settings(flat: FlatSettings) -> None:
    session.put(**flat | {"games": session.get("games")})


def replay_played(played: PlayedLink) -> Replay:
    """It refuses choices that are impossible or past the work limit."""
    choices = PlayerChoices(played.rounds, played.shuffles, played.orders)
    return replay(to_settings(played.flat), played.number, choices)


def linked_game(settings: Settings, link: str) -> Replay | None:
    played = read_played(link)
    try:
        game = replay_played(played)
    except ValueError as error:
        page.problem(error)
        return None
    if game.settings != settings:
        st.info("This game is shown under the settings it was played with, not the sidebar's.")
        st.button("Put them in the sidebar", on_click=restore_settings, args=(played.flat,))
    return game


def watch(replay: Replay) -> None:
    """Open it on Watch. A played game that is too long for a link stays in the visitor's tab."""
    settings, game = replay
    flat = from_settings(settings)
    played = game.choices and played_text(flat, game.number, game.choices)
    if game.choices is None:
        page.go("watch", settings, game=game.number)
    elif played and fits_address(flat, played):
        page.go("watch", settings, played=played)
    else:
        st.session_state["under_review"], session.scratch()["under_review"] = replay, played or ""
        page.go("watch", settings, review=True)


def under_review() -> Replay | None:
    browser.keep_in_tab("under_review")
    if "under_review" not in st.session_state and (text := session.scratch().get("under_review")):
        with suppress(ValueError):  # Then Watch says that it does not have the game.
            return replay_played(read_played(text))
    return st.session_state.get("under_review")
