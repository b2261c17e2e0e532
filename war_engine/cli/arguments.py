"""Flags that the commands share, made from the declarations of the settings."""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from functools import partial
from pathlib import Path
from typing import Any

from war_engine.cli.strategy_files import named_files, read_argument
from war_engine.deal_files import options as file_options
from war_engine.deal_files.read_back import read_back
from war_engine.deal_files.reader import MOST_BYTES, FileDeal, is_exported_game, read_with
from war_engine.game.options import Option, quoted, written
from war_engine.links.flat_settings import OPTIONS, SEAT_KEYS, FlatSettings, complete, flag
from war_engine.running.cluster import connect
from war_engine.running.runner import THREADS, Resources
from war_engine.running.stop import Stop
from war_engine.strategies.built_in import BUILT_IN
from war_engine.strategies.functions import Limits
from war_engine.strategies.strategy import Strategy

_FILE_OPTIONS = (file_options.DEAL_OUT, file_options.ONE_IS_ACE, file_options.BOTTOM_FIRST)
_USUAL = Limits()
_MEMORY_LIMIT = Option(
    "memory_limit",
    "Memory limit",
    "Megabytes for a file's function.",
    _USUAL.megabytes,
    (16, 10**6),
)

STRATEGY_FORMS = (
    'a template such as HHL, a recipe such as "war: H; L", a Python function as FILE.py:NAME, or '
    + ", ".join(BUILT_IN)
)


def checked(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    """For argparse's `type=`, which would swap a ValueError's message for a vague one."""

    def parse_or_explain(text: str) -> Any:
        try:
            return parse(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return parse_or_explain


def add_option(parser: Any, option: Option, default: Any = None) -> None:
    """A flag with the option's own default, unless `default` gives another."""
    shared = {"default": option.default if default is None else default, "dest": option.name}
    if option.is_switch:
        action = argparse.BooleanOptionalAction
        parser.add_argument(flag(option.name), action=action, help=option.help, **shared)
    else:
        parser.add_argument(
            flag(option.name),
            type=checked(option.parse),
            metavar="N" if option.span else "NAME",
            help=f"{option.help} [{option.allowed}; default: {written(option.default)}]",
            **shared,
        )


def add_settings(parser: argparse.ArgumentParser, without: tuple[str, ...] = ()) -> None:
    """Preset, rules, strategies, deal, games and seed, less the keys in `without`."""
    group = parser.add_argument_group("settings (a flag overrides the preset)")
    for name, option in OPTIONS.items():
        if name not in without:
            add_option(group, option, argparse.SUPPRESS)
    strategy_help = {
        "p1": f"Player 1's strategy: {STRATEGY_FORMS}.",
        "p2": "Player 2's strategy. Further players take --p3 to --p8.",
    }
    for key in SEAT_KEYS:
        if key not in without:
            group.add_argument(
                flag(key),
                default=argparse.SUPPRESS,
                metavar="STRATEGY",
                help=strategy_help.get(key, argparse.SUPPRESS),
            )
    if "hands" not in without:
        group.add_argument(
            "--hands",
            nargs="+",
            default=argparse.SUPPRESS,
            metavar="HAND",
            help='One hand a player, top card first: --hands "A K 10" "2 Q 7". '
            "A hand may be: rest.",
        )
    parser.add_argument("--json", action="store_true", help="Print JSON instead of text.")
    add_strategy_files(parser)


def add_strategy_files(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--strategies",
        action="extend",
        nargs="+",
        default=[],
        dest="strategy_files",
        metavar="FILE.py",
        help="Run these Python files and offer their functions, each as python:NAME.",
    )
    parser.add_argument(
        "--time-limit",
        type=checked(partial(_seconds, 0.1)),
        default=_USUAL.call,
        metavar="SECONDS",
        help=f"The most that one call of a file's function may take (default: {_USUAL.call}). "
        "With none, no time is limited, and it may wait for input, as a debugger does.",
    )
    parser.add_argument(
        "--average-limit",
        type=checked(partial(_seconds, 0.001)),
        default=_USUAL.average,
        metavar="SECONDS",
        help=f"The most that its calls may take on average, or none (default: {_USUAL.average}).",
    )
    add_option(parser, _MEMORY_LIMIT)


def _seconds(least: float, text: str) -> float | None:
    if text.lower() == "none":
        return None
    with suppress(ValueError):
        if least <= float(text) <= 86_400:
            return float(text)
    raise ValueError(f"give {least} to 86,400 seconds, or none, not {quoted(text)}")


def strategy_argument(key: str, word: str) -> Strategy:
    try:
        return read_argument(word)
    except ValueError as error:
        raise ValueError(f"argument {flag(key)}: {error}") from None


def add_deal_file(
    parser: argparse.ArgumentParser, more_help: str = "", has_game: bool = False
) -> None:
    """`has_game` is for a command with a --game of its own, which then picks a file's game too."""
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help=f"A file of hands. {more_help}"
    )
    group = parser.add_argument_group(
        "reading FILE", "--players says how many share a deck, or how many hands make one game."
    )
    for option in _FILE_OPTIONS:
        add_option(group, option, argparse.SUPPRESS)
    parser.set_defaults(stdout=sys.stdout)  # A command may redirect it while functions run.
    if not has_game:
        game = file_options.GAME
        group.add_argument(
            "--game", dest="file_game", type=checked(game.parse), metavar="N", help=game.help
        )


def add_resources(parser: argparse.ArgumentParser) -> None:
    add_option(parser, THREADS)
    parser.add_argument("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")


def read_file(path: Path) -> bytes:
    """At most one byte too many, which is enough for the reader to refuse the file."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    # An exported game of any length is whole without its log, which comes last.
    start = data.partition(b'\n"log": [')[0] + b'"log": []}'
    return start if len(data) > MOST_BYTES and is_exported_game(start) else data


def check_one_output(asked: dict[str, object]) -> None:
    if len(flags := [name for name, is_asked in asked.items() if is_asked]) > 1:
        raise ValueError(f"{' and '.join(flags)} each set the output: give only one of them")


def check_not_an_input(arguments: argparse.Namespace, out: Path) -> None:
    seats = [getattr(arguments, key) for key in SEAT_KEYS if key in arguments]
    inputs = [getattr(arguments, "file", None), *named_files(arguments.strategy_files, seats)]
    for path in filter(None, inputs):
        if out.is_file() and out.samefile(path):
            raise ValueError(f"writing {out} would replace the input {path}: choose another --out")


def given_settings(arguments: argparse.Namespace) -> FlatSettings:
    keys = (*OPTIONS, *SEAT_KEYS, "hands")
    return {key: value for key, value in vars(arguments).items() if key in keys}


def given_file_options(arguments: argparse.Namespace) -> dict[str, Any]:
    given = {option.name: getattr(arguments, option.name, None) for option in _FILE_OPTIONS}
    given["game"] = getattr(arguments, "file_game", None)
    return {name: value for name, value in given.items() if value is not None}


def _read_hands(arguments: argparse.Namespace, data: bytes) -> list[str]:
    """The file's hands, after saying what was read."""
    shared = {name: getattr(arguments, name) for name in ("players", "game") if name in arguments}
    options = file_options.FileOptions(**shared | given_file_options(arguments))
    try:
        reading = read_with(data, options, game_may_be_shuffle="game" in arguments)
    except ValueError as error:
        raise ValueError(f"{arguments.file}: {error}") from None
    show_reading(arguments, reading)
    return reading.hands


def show_reading(arguments: argparse.Namespace, reading: FileDeal) -> None:
    is_for_a_program = arguments.json or getattr(arguments, "csv", False)
    out = sys.stderr if is_for_a_program else arguments.stdout
    print(*read_back(reading), sep="\n  ", end="\n\n", file=out)


def read_flat_settings(
    arguments: argparse.Namespace, file_data: bytes | None = None
) -> FlatSettings:
    given = given_settings(arguments)
    if path := getattr(arguments, "file", None):
        if "hands" in given:
            raise ValueError(f"both {path} and --hands give the hands: use only one")
        data = read_file(path) if file_data is None else file_data
        given["hands"] = _read_hands(arguments, data)
    elif unused := given_file_options(arguments):
        raise ValueError(f"{flag(next(iter(unused)))} says how to read a FILE, but none is given")
    for key in filter(given.__contains__, SEAT_KEYS):
        strategy = strategy_argument(key, given[key])
        given[key] = (
            strategy.text if strategy.function is None else strategy
        )  # Text cannot hold code.
    flat = complete(given)
    for key in SEAT_KEYS[max(2, flat["players"]) :]:
        if key in given:
            raise ValueError(
                f"{flag(key)} has no seat, because there are {flat['players']} players"
            )
    return flat


@contextmanager
def open_resources(arguments: argparse.Namespace) -> Iterator[Resources]:
    with ExitStack() as stack:
        address, stop = arguments.scheduler, Stop()
        executor = None if address is None else stack.enter_context(connect(address, stop))
        resources = Resources(arguments.threads, executor, stop=stop)
        stack.callback(resources.stop.set)
        stack.enter_context(redirect_stdout(sys.stderr))  # A function may print.
        yield resources
