"""war vary"""

import argparse
import sys

from war_engine.answers.as_text import as_text
from war_engine.answers.spreadsheets import table_csv
from war_engine.cli import arguments as shared
from war_engine.cli.output import print_json
from war_engine.cli.progress import with_progress
from war_engine.cli.strategy_files import read_argument
from war_engine.links.flat_settings import to_settings
from war_engine.links.query import read_list
from war_engine.questions.house_rules import answers, words
from war_engine.questions.house_rules.axes import MOST_CELLS, SETTING, Axis
from war_engine.questions.house_rules.grids import CELL_GAMES, SWAP_SEATS, Grid
from war_engine.questions.house_rules.measures import MEASURE, SECONDS
from war_engine.running.runner import last

SUMMARY = "Vary one or two settings, and see what changes."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "axes",
        nargs="+",
        metavar="SETTING[=A,B,...]",
        help=f"{SETTING.allowed.capitalize()}, with its values if not the usual ones: "
        f"suits=2,4,8 or players=2..6. At most {MOST_CELLS} cells.",
    )
    for option in (MEASURE, SECONDS, CELL_GAMES, SWAP_SEATS):
        shared.add_option(parser, option)
    parser.add_argument("--csv", action="store_true", help="Print every measure as CSV.")
    shared.add_settings(parser, without=("games",))
    shared.add_resources(parser)


def _axis(word: str) -> Axis:
    name, has_values, values = word.partition("=")
    name = SETTING.parse(name.replace("-", "_"))
    return Axis.parse(name, read_list(values), read_argument) if has_values else Axis.of(name)


def run(arguments: argparse.Namespace) -> None:
    shared.check_one_output({"--json": arguments.json, "--csv": arguments.csv})
    base = to_settings(shared.read_flat_settings(arguments))
    grid = Grid.of(base, [*map(_axis, arguments.axes)], arguments.games, arguments.swap_seats)
    with shared.open_resources(arguments) as resources:
        result = last(with_progress(grid.snapshots(resources), lambda step: step.fraction_done))
    measure, seconds = arguments.measure, arguments.seconds
    if arguments.json:
        print_json(result.to_dict(seconds))
    elif arguments.csv:
        sys.stdout.write(table_csv(result.table(seconds)))
    else:
        shown = result, measure, seconds
        print(words.source(result), end="\n\n")
        print(as_text(answers.finding(*shown), answers.numbers(*shown)))
