"""A played game as one value of a link. A stored format: see docs/game-files.md."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import parse_qs, urlencode

from war_engine.links.flat_settings import FlatSettings, to_rules
from war_engine.links.query import LONGEST_VALUE, read_settings, write_link
from war_engine.settings import GAME, GAMES

VERSION = 1

_MOST_BYTES = 200_000  # unpacked
_STATE_LETTERS = {"asks_order": "a", "awaits_order": "w", "is_finished": "f"}
_LINES = re.compile(r"(.*)\n(\d{1,16}) (\d{1,8}) (a?w?f?)\n(.*)")
_MOVE = re.compile(r"(\d{1,8})(s?)((?:\.\d{1,3})*)")


@dataclass(frozen=True)
class PlayedLink:
    """It has its own settings, so that a change in the sidebar cannot make it another game."""

    flat: FlatSettings
    number: int
    rounds: int
    shuffles: frozenset[int] = frozenset()
    orders: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    asks_order: bool = False
    awaits_order: bool = False
    is_finished: bool = False  # by "Finish for me"


def write_played(played: PlayedLink, longest: float = LONGEST_VALUE) -> str | None:
    """None if the game is too long: by default, for a link."""
    moves, before = [], 0
    for round in sorted(played.shuffles | played.orders.keys()):
        places = "".join(f".{place}" for place in played.orders.get(round, ()))
        moves.append(f"{round - before}{'s' * (round in played.shuffles)}{places}")
        before = round
    state = "".join(letter for name, letter in _STATE_LETTERS.items() if getattr(played, name))
    settings = urlencode(write_link(played.flat | {"games": GAMES.default}))
    lines = f"{settings}\n{played.number} {played.rounds} {state}\n{' '.join(moves)}".encode()
    text = f"{VERSION}.{urlsafe_b64encode(zlib.compress(lines, 9)).decode().rstrip('=')}"
    return text if len(lines) <= _MOST_BYTES and len(text) <= longest else None


def read_played(text: str) -> PlayedLink:
    version, dot, packed = text.partition(".")
    if dot and re.fullmatch(r"[0-9]{1,4}", version) and int(version) > VERSION:
        raise ValueError(
            f"this game has version {version}, but this War Lab reads up to version {VERSION}"
        )
    try:
        if version != str(VERSION):
            raise ValueError("no version")
        return _read_lines(_unpack(packed))
    except (ValueError, zlib.error):
        raise ValueError("this game is damaged or cut short: copy the whole link again") from None


def _unpack(packed: str) -> str:
    unpacker = zlib.decompressobj()
    lines = unpacker.decompress(urlsafe_b64decode(packed + "=="), _MOST_BYTES + 1)
    if not unpacker.eof:  # Only then has the checksum been tested.
        raise ValueError("no end")
    return lines.decode("ascii")


def _match(pattern: re.Pattern[str], text: str) -> tuple[str, ...]:
    if found := pattern.fullmatch(text):
        return found.groups()
    raise ValueError("not in the format")


def _read_lines(lines: str) -> PlayedLink:
    settings, number, rounds, state, moves = _match(_LINES, lines)
    flat, problems = read_settings(parse_qs(settings))
    shuffles, orders, round = set(), {}, 0
    for move in moves.split():
        gap, shuffled, places = _match(_MOVE, move)
        if not int(gap):
            raise ValueError("two moves in a round")
        round += int(gap)
        if shuffled:
            shuffles.add(round)
        if places:
            orders[round] = tuple(map(int, places[1:].split(".")))
    if problems or not round <= int(rounds) <= to_rules(flat).round_limit:
        raise ValueError("not a possible game")
    states = {name: letter in state for name, letter in _STATE_LETTERS.items()}
    game = GAME.check(int(number))
    return PlayedLink(flat, game, int(rounds), frozenset(shuffles), orders, **states)
