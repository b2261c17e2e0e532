"""war compare"""

import argparse
import sys
from typing import Any

from war_engine.answers import sources
from war_engine.answers.as_text import as_text
from war_engine.answers.spreadsheets import table_csv
from war_engine.cli import arguments as shared
from war_engine.cli.output import print_json
from war_engine.cli.progress import with_progress
from war_engine.cli.strategy_files import read_entries
from war_engine.links.flat_settings import SEAT_KEYS, to_settings
from war_engine.questions.strategies import answers, words
from war_engine.questions.strategies.tournament import (
    DEALS,
    DEFAULT_STRATEGIES,
    MOST,
    Comparison,
    Tournament,
    against,
)
from war_engine.results.entrants import FEWEST, MOST_ENTRANTS
from war_engine.running import runner
from war_engine.running.runner import Playable, last

SUMMARY = "Compare strategies on the same deals from both seats."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "strategies",
        nargs="*",
        metavar="STRATEGY",
        help=f"2 to {MOST_ENTRANTS} of: {shared.STRATEGY_FORMS} (default: "
        f"{' '.join(DEFAULT_STRATEGIES)}). FILE.py alone, or a wildcard such as entries/*.py, "
        "enters each file's function called strategy, or its only one.",
    )
    add_opponent(parser)
    shared.add_option(parser, DEALS)
    parser.add_argument(
        "--no-league", action="store_true", help="Play only the opponent, not all against all."
    )
    parser.add_argument("--csv", action="store_true", help="Print the ranking as CSV.")
    shared.add_settings(parser, without=("games", *SEAT_KEYS))
    shared.add_resources(parser)


def add_opponent(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--opponent",
        default="random",
        metavar="STRATEGY",
        help="The strategy to play against (default: random).",
    )


def run(arguments: argparse.Namespace) -> None:
    shared.check_one_output({"--json": arguments.json, "--csv": arguments.csv})
    base, games = to_settings(shared.read_flat_settings(arguments)), arguments.games
    strategies, unloaded = read_entries(arguments.strategies)
    if unloaded and len(strategies) < FEWEST:
        raise ValueError("; ".join(failure.message for failure in unloaded))
    opponent = shared.strategy_argument("opponent", arguments.opponent)
    build = against if arguments.no_league else Tournament.of
    job: Playable[Any] = build(base, strategies or DEFAULT_STRATEGIES, opponent)
    with shared.open_resources(arguments) as resources:
        steps = with_progress(
            runner.run(job, games, resources), lambda step: step.total.games / step.planned(games)
        )
        result = last(steps).total
    views: list[Any] = (
        [result.against, result.league] if isinstance(result, Comparison) else [result]
    )
    ranked = views[-1]
    failures = [*unloaded, *ranked.job.failures]
    withdrawn = [words.failure_line(failure) for failure in failures]
    if arguments.json:
        print_json(result.to_dict() | {"failures": [each._asdict() for each in failures]})
    elif arguments.csv:
        sys.stdout.write(table_csv(ranked.ranking()))
    else:
        print(sources.terms(ranked.job.pairings, swaps_seats=True, seats=""), *withdrawn, sep="\n")
        print("", as_text(*map(answers.in_brief, views)), sep="\n")
        if len(ranked.names) > MOST:
            print("\nSome tables are too long to print: --json gives every pairing and every gap.")
        return
    sys.stderr.writelines(f"war: {line}\n" for line in withdrawn)
