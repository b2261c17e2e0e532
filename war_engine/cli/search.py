"""war search"""

import argparse
from dataclasses import replace

from war_engine.answers import sources
from war_engine.answers.as_text import as_text
from war_engine.cli import arguments as shared
from war_engine.cli.compare import add_opponent
from war_engine.cli.output import print_json
from war_engine.cli.progress import with_progress
from war_engine.links.flat_settings import SEAT_KEYS, to_settings
from war_engine.questions.best_strategy import answers
from war_engine.questions.best_strategy.template_search import (
    BUDGET,
    LENGTH,
    FreshMeasurement,
    Search,
)
from war_engine.running.runner import last
from war_engine.settings import GAMES

SUMMARY = "Find the best template against an opponent, or improve a strategy of yours."
_FRESH = replace(GAMES, help="The fresh deals that the winner plays, once from each seat.")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_opponent(parser)
    parser.add_argument(
        "--start", metavar="STRATEGY", help="Race small edits of this template or recipe instead."
    )
    for option in (LENGTH, BUDGET, _FRESH):
        shared.add_option(parser, option)
    shared.add_settings(parser, without=("games", *SEAT_KEYS))
    shared.add_resources(parser)


def run(arguments: argparse.Namespace) -> None:
    base = to_settings(shared.read_flat_settings(arguments))
    games = base.games_to_play(arguments.games)
    opponent = shared.strategy_argument("opponent", arguments.opponent)
    search = Search.against(base, opponent, arguments.length, arguments.budget, arguments.start)
    with shared.open_resources(arguments) as resources:
        standings = last(
            with_progress(search.snapshots(resources), lambda now: now.games / now.budget)
        )
        results = FreshMeasurement(standings, games).snapshots(resources)
        result = last(with_progress(results, lambda now: now.fresh.games / games))
    if arguments.json:
        print_json(result.to_dict())
    else:
        print(sources.terms([base], swaps_seats=True, seats=""), end="\n\n")
        print(as_text(answers.winner(result), answers.leaderboard(standings)))
