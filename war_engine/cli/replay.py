"""war replay"""

import argparse
import sys
from contextlib import redirect_stdout
from pathlib import Path

from war_engine.answers import settings_words
from war_engine.answers.as_text import as_text
from war_engine.classroom import answers
from war_engine.classroom.log_check import LogCheck, TableVerdict
from war_engine.classroom.piles.check import Ruling
from war_engine.classroom.table_reader import LIMITS_TEXT, MOST_BYTES
from war_engine.cli import arguments as shared
from war_engine.deal_files.decoding import decode
from war_engine.deal_files.reader import FileDeal, is_exported_game
from war_engine.links.flat_settings import to_settings
from war_engine.running.runner import Resources, last
from war_engine.settings import GAME
from war_engine.single_game.game_files import read_game, write_csv, write_json
from war_engine.single_game.game_text import text_lines
from war_engine.single_game.replays import Game, replay_game

SUMMARY = "Show one game round by round."
_LOG_DIFFERS = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shared.add_deal_file(
        parser,
        "An exported game is replayed whole; with any setting flag, only its hands are used.",
        has_game=True,
    )
    shared.add_settings(parser, without=("games",))
    shared.add_option(parser, GAME, argparse.SUPPRESS)
    parser.add_argument("--csv", action="store_true", help="Print a CSV log instead of text.")
    parser.add_argument(
        "--piles",
        action="store_true",
        help="Print the CSV log with each player's cards after every round.",
    )
    parser.add_argument(
        "--check",
        type=Path,
        metavar="LOG",
        help="Referee the piles that your program prints, or compare its table with our game; - "
        f"reads standard input. Exit with status {_LOG_DIFFERS} at a mistake, or 2 if too little "
        f"can be read. {LIMITS_TEXT}",
    )


def _game(arguments: argparse.Namespace) -> Game:
    data = shared.read_file(arguments.file) if arguments.file else None
    has_flags = (
        shared.given_settings(arguments)
        or shared.given_file_options(arguments)
        or "game" in arguments
    )
    if data and is_exported_game(data) and not has_flags:
        game = read_game(decode(data))
        shared.show_reading(arguments, FileDeal(list(game.hand_texts), game=0, games=1))
        return game
    settings = to_settings(shared.read_flat_settings(arguments, data))
    return replay_game(settings, getattr(arguments, "game", GAME.default))


def _check(game: Game, path: Path) -> Ruling | TableVerdict:
    is_piped = str(path) == "-"
    data = sys.stdin.buffer.read(MOST_BYTES + 1) if is_piped else shared.read_file(path)
    job, resources = LogCheck(game.settings, game, data), Resources(threads=1)
    try:
        return last(job.snapshots(resources))
    except ValueError as error:
        raise ValueError(f"{'standard input' if is_piped else path}: {error}") from None
    finally:
        resources.stop.set()


def _report(found: Ruling | TableVerdict) -> str:
    if isinstance(found, Ruling):  # The log has its own deal.
        said = settings_words.rules_sentence, settings_words.strategies_sentence
        heading = "".join(f"{sentence(found.settings)}\n" for sentence in said)
    else:
        heading = _game_heading(found.game)
    explained = [answers.explanations(found)] if found.mistake else []
    return f"{heading}\n{as_text(answers.verdict(found), *explained, answers.remarks(found))}"


def _game_heading(game: Game) -> str:
    settings = settings_words.settings_text(game.settings)
    return f"{settings}\nGame {game.number} of seed {game.settings.seed}.\n"


def run(arguments: argparse.Namespace) -> int:
    table = {"--csv" if arguments.csv else "--piles": arguments.csv or arguments.piles}
    shared.check_one_output({"--json": arguments.json, **table, "--check": arguments.check})
    out = sys.stdout
    with redirect_stdout(sys.stderr):  # A function may print.
        game = _game(arguments)
        if arguments.json:
            write_json(game, out)
        elif arguments.csv or arguments.piles:
            write_csv(game, out, piles=arguments.piles)
        elif arguments.check:
            print(_report(found := _check(game, arguments.check)), file=out)
            return _LOG_DIFFERS if found.mistake else 0
        else:
            print(_game_heading(game), file=out)
            out.writelines(f"{line}\n" for line in text_lines(game))
    return 0
