"""war replay"""

import argparse
import sys
from contextlib import redirect_stdout

from war_engine.cli import arguments as shared
from war_engine.deal_files.decoding import decode
from war_engine.deal_files.reader import is_exported_game
from war_engine.game.settings import GAME
from war_engine.links.flat_settings import to_settings
from war_engine.single_game.game_files import read_game, write_csv, write_json
from war_engine.single_game.replays import Game, replay_game
from war_engine.wording import sentences
from war_engine.wording.game_text import text_lines


def add_command(commands: shared.Commands) -> None:
    summary = "Show one game round by round."
    parser = commands.add_parser("replay", help=summary, description=summary)
    shared.add_deal_file(
        parser,
        "An exported game is replayed whole; with any setting flag, only its hands are used.",
    )
    shared.add_settings(parser, without=("games",))
    shared.add_option(parser, GAME, argparse.SUPPRESS)
    parser.add_argument("--csv", action="store_true", help="Print a CSV log instead of text.")
    parser.set_defaults(run=_run)


def _game(arguments: argparse.Namespace) -> Game:
    data = shared.read_file(arguments.file) if arguments.file else None
    has_flags = shared.given_settings(arguments) or "game" in arguments
    if data and is_exported_game(data) and not has_flags:
        return read_game(decode(data))
    settings = to_settings(shared.read_flat_settings(arguments, data))
    return replay_game(settings, getattr(arguments, "game", GAME.default))


def _run(arguments: argparse.Namespace) -> None:
    if arguments.json and arguments.csv:
        raise ValueError("--json and --csv each set the output: give only one of them")
    out = sys.stdout
    with redirect_stdout(sys.stderr):  # A function may print.
        game = _game(arguments)
        if arguments.json:
            write_json(game, out)
        elif arguments.csv:
            write_csv(game, out)
        else:
            print(sentences.settings_text(game.settings), file=out)
            print(f"Game {game.number} of seed {game.settings.seed}.\n", file=out)
            for line in text_lines(game):
                print(line, file=out)
