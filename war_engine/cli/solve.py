"""war solve"""

import argparse

from war_engine.answers.as_text import as_text
from war_engine.answers.settings_words import settings_text
from war_engine.cli import arguments as shared
from war_engine.cli.output import print_json
from war_engine.links.flat_settings import to_settings
from war_engine.questions.exact import answers
from war_engine.questions.exact.sweep import sweep
from war_engine.results.solution import Solving
from war_engine.results.sweep import sweep_chance
from war_engine.running.runner import last

SUMMARY = "Work out the exact odds of a small deck, over every deal and every shuffle."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shared.add_deal_file(parser)
    shared.add_settings(parser, without=("games", "seed"))
    shared.add_resources(parser)
    parser.add_argument(
        "--sweep",
        action="store_true",
        help="Print only the chance that player 1 wins every round. The deck can be of any size.",
    )


def run(arguments: argparse.Namespace) -> None:
    settings = to_settings(shared.read_flat_settings(arguments))
    if arguments.sweep:
        data = {"settings": settings.to_dict(), "sweep": float(sweep_chance(settings))}
        told = [sweep(settings)]
    else:
        job = Solving(settings)
        with shared.open_resources(arguments) as resources:
            solution = last(job.snapshots(resources))
        data = solution.to_dict()
        told = [answers.finding(solution), *answers.three_questions(solution)]
        told += [*([] if solution.sweep is None else [sweep(settings)]), answers.method(solution)]
    if arguments.json:
        print_json(data)
    else:
        print(settings_text(settings), as_text(*told), sep="\n\n")
