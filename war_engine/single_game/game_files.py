"""A game as JSON or CSV, and back again. docs/game-files.md describes the formats."""

import io
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from math import inf
from typing import Any, TextIO

from war_engine.deal_files.game_format import FORMAT, VERSION
from war_engine.game.deals import DEAL_OPTIONS
from war_engine.game.options import quoted
from war_engine.game.rules import RULE_OPTIONS, Rules
from war_engine.running.runner import Resources, call
from war_engine.running.stop import Stop
from war_engine.settings import GAME, Settings, make_settings, read_strategies
from war_engine.single_game.game_log import (
    log_columns,
    log_entry,
    log_row,
    pile_columns,
    rule_columns,
)
from war_engine.single_game.replays import Game, PlayerChoices, replay_game
from war_engine.strategies.functions import MissingFunctionError
from war_engine.strategies.strategy import Function, Strategy

_SETTINGS_KEYS = {*Settings().to_dict(), *DEAL_OPTIONS, "names"}
_RESULT_KEYS = ("hands", "outcome", "winner", "rounds", "plays", "wars", "period")


def write_json(game: Game, file: TextIO, most_bytes: float = inf, stop: Stop | None = None) -> None:
    """A line for each key, then a line for each round while there is room."""
    fields = game.to_dict(most_rounds=0)
    del fields["log"]
    lines = [f'"{key}": {json.dumps(value)},\n' for key, value in fields.items()]
    opening, closing = "{\n" + "".join(lines) + '"log": [', "\n]\n}\n"
    numbered = game.settings.deck.numbered
    entries = (
        ("\n" if round.number == 1 else ",\n")
        + json.dumps(log_entry(round, numbered), separators=(",", ":"))
        for round in game.stream(stop=stop)
    )
    file.write(opening)
    file.writelines(_while_room(entries, most_bytes - len(opening + closing)))
    file.write(closing)


def write_csv(
    game: Game, file: TextIO, most_bytes: float = inf, stop: Stop | None = None, piles: bool = False
) -> None:
    """No cell holds a comma or a quotation mark, so none needs quoting."""
    numbered, extras = game.settings.deck.numbered, rule_columns(game.settings.rules)
    extras += pile_columns(game.settings.rules) if piles else []
    rounds = (log_row(round, numbered, extras) for round in game.stream(stop=stop))
    rows = chain([log_columns(game.settings.rules.players, extras)], rounds)
    lines = (",".join("" if cell is None else str(cell) for cell in row) + "\n" for row in rows)
    file.writelines(_while_room(lines, most_bytes))


@dataclass(frozen=True)
class GameFile:
    """The job of writing a game with `write_json` or `write_csv`."""

    game: Game
    write: Callable[[Game, TextIO, float, Stop | None], None]
    most_bytes: int

    def snapshots(self, resources: Resources) -> Iterator[str]:
        yield call(resources, self._text)

    def _text(self, stop: Stop | None) -> str:
        file = io.StringIO()
        self.write(self.game, file, self.most_bytes, stop)
        return file.getvalue()


def _while_room(lines: Iterable[str], room: float) -> Iterator[str]:
    for line in lines:
        room -= len(line)
        if room < 0:
            return
        yield line


@dataclass(frozen=True)
class SavedGame:
    """An export that has been read but not yet played."""

    settings: Settings
    number: int
    choices: PlayerChoices | None
    result: dict[str, Any]

    def check(self, game: Game) -> Game:
        replayed = game.to_dict(most_rounds=0)
        for key, saved in self.result.items():
            if saved != replayed[key]:
                if self.settings.has_function:
                    raise ValueError(
                        f'this game\'s "{key}" comes out differently now: its function has '
                        "changed or uses chance from outside view.rng, or the file is damaged"
                    )
                raise _damaged(f'its "{key}" is not what its settings and game number give')
        return game


def read_game(text: str, *, functions: Iterable[Function] = ()) -> Game:
    """Reopen an export. The game is played again, so its log may be cut short or missing.

    A file holds only the names of the Python functions that played: pass them as `functions`.
    """
    saved = read_saved_game(text, functions)
    return saved.check(replay_game(saved.settings, saved.number, choices=saved.choices))


def read_saved_game(text: str, functions: Iterable[Function] = ()) -> SavedGame:
    given = read_strategies(functions)
    try:
        data = json.loads(text.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        raise ValueError(
            f"this is not a whole JSON file: it breaks at line {error.lineno}, column {error.colno}"
        ) from None
    except (ValueError, RecursionError):
        raise _damaged("it holds a huge number or is nested too deeply") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise ValueError(f'this is not an exported game: it lacks "format": "{FORMAT}"')
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise _damaged(f'"version" must be a whole number from 1, not {quoted(version)}')
    if version > VERSION:
        raise ValueError(
            f"this game file has version {quoted(version)}, but this War Lab reads up to "
            f"version {VERSION}: update War Lab to open it"
        )
    for key in ("settings", "game", *_RESULT_KEYS):
        if key not in data:
            raise _damaged(f'"{key}" is missing')
    try:
        settings, number = _read_settings(data["settings"], given), GAME.check(data["game"])
        choices = _read_choices(data.get("choices"), settings)
    except MissingFunctionError as error:
        raise ValueError(f"this game cannot be opened: {error}") from None
    except ValueError as error:
        raise _damaged(str(error)) from None
    return SavedGame(settings, number, choices, {key: data[key] for key in _RESULT_KEYS})


def _damaged(cause: str) -> ValueError:
    return ValueError(f"this game file is damaged: {cause}")


def _read_settings(saved: Any, given: tuple[Strategy, ...]) -> Settings:
    if not isinstance(saved, dict) or not isinstance(saved.get("rules"), dict):
        raise ValueError('"settings" must be an object with "rules" in it')
    for name in [*(saved.keys() - _SETTINGS_KEYS), *(saved["rules"].keys() - RULE_OPTIONS.keys())]:
        raise ValueError(f"there is no setting called {quoted(name)}")
    arguments: dict[str, Any] = saved | {"rules": Rules(**saved["rules"])}
    if isinstance(texts := saved.get("strategies"), list):
        arguments["strategies"] = [_found_among(given, text) for text in texts]
    return make_settings(**arguments)


def _found_among(given: tuple[Strategy, ...], text: object) -> object:
    name, _, body = text.rpartition(" = ") if isinstance(text, str) else ("", "", "")
    return next((each.named(name) for each in given if each.body == body), text)


def _are_whole(numbers: Any) -> bool:
    return isinstance(numbers, list) and all(type(number) is int for number in numbers)


def _read_choices(saved: Any, settings: Settings) -> PlayerChoices | None:
    match saved:
        case None:
            return None
        case {"rounds": rounds, "shuffles": shuffles, "orders": dict(orders)} if (
            all(map(_are_whole, [[rounds], shuffles, *orders.values()]))
            and all(key.isdecimal() and len(key) < 10 for key in orders)
            and 0 <= rounds <= settings.rules.round_limit
            and all(1 <= int(number) <= rounds for number in [*shuffles, *orders])
        ):
            by_round = {int(number): tuple(order) for number, order in orders.items()}
            return PlayerChoices(rounds, frozenset(shuffles), by_round)
    raise ValueError('"choices" must hold "rounds", and "shuffles" and "orders" within them')
