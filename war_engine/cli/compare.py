"""war compare"""

import argparse
import sys
from collections.abc import Iterator
from typing import Any

import pandas as pd

from war_engine.answers import sources
from war_engine.answers.spreadsheets import table_csv
from war_engine.cli import arguments as shared
from war_engine.cli.output import print_json, table_text
from war_engine.cli.progress import with_progress
from war_engine.cli.strategy_files import read_entries
from war_engine.links.flat_settings import SEAT_KEYS, to_settings
from war_engine.links.query import read_list
from war_engine.questions.house_rules.axes import Axis
from war_engine.questions.strategies import words
from war_engine.questions.strategies.duels import DuelResult
from war_engine.questions.strategies.league import LeagueResult
from war_engine.questions.strategies.sweeps import SWEEP, SWEPT_STRATEGY, swept_duels
from war_engine.questions.strategies.tournament import (
    DEALS,
    DEFAULT_STRATEGIES,
    MOST,
    Comparison,
    Tournament,
    against,
)
from war_engine.results.entrants import FEWEST, MOST_ENTRANTS
from war_engine.results.failures import Failure
from war_engine.running.runner import Playable, last, run
from war_engine.settings import Settings
from war_engine.strategies.strategy import Strategy

_WIDEST_HEADINGS = 60


def add_command(commands: shared.Commands) -> None:
    summary = "Compare strategies, or rules, on the same deals from both seats."
    parser = commands.add_parser("compare", help=summary, description=summary)
    parser.add_argument(
        "strategies",
        nargs="*",
        metavar="STRATEGY",
        help=f"2 to {MOST_ENTRANTS} of: {shared.STRATEGY_FORMS} (default: "
        f"{' '.join(DEFAULT_STRATEGIES)}). FILE.py alone, or a pattern such as entries/*.py, "
        "enters each file's function called strategy, or its only one. A sweep takes one.",
    )
    add_opponent(parser)
    shared.add_option(parser, DEALS)
    parser.add_argument(
        "--no-league", action="store_true", help="Play only the opponent, not all against all."
    )
    parser.add_argument(
        "--sweep",
        type=shared.checked(SWEEP.parse),
        metavar="RULE",
        help=f"Compare the values of a rule instead of strategies [{SWEEP.allowed}].",
    )
    parser.add_argument(
        "--values", metavar="A,B,...", help="The values to sweep. `war vary` does more."
    )
    parser.add_argument("--csv", action="store_true", help="Print the ranking as CSV.")
    shared.add_settings(parser, without=("games", *SEAT_KEYS))
    shared.add_resources(parser)
    parser.set_defaults(run=_run)


def add_opponent(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--opponent",
        default="random",
        metavar="STRATEGY",
        help="The strategy to play against (default: random).",
    )


def _job(
    arguments: argparse.Namespace, base: Settings, strategies: list[Strategy]
) -> Playable[Any]:
    opponent, rule = shared.strategy_argument("opponent", arguments.opponent), arguments.sweep
    if rule:
        if len(strategies) > 1:
            raise ValueError(f"--sweep takes one strategy, not {len(strategies)}")
        texts = arguments.values
        axis = Axis.of(rule) if texts is None else Axis.parse(rule, read_list(texts))
        return swept_duels(base, strategies[0] if strategies else SWEPT_STRATEGY, opponent, axis)
    if arguments.values is not None:
        raise ValueError("--values needs --sweep to say which rule they are for")
    build = against if arguments.no_league else Tournament.of
    return build(base, strategies or DEFAULT_STRATEGIES, opponent)


def _run(arguments: argparse.Namespace) -> None:
    shared.check_one_output({"--json": arguments.json, "--csv": arguments.csv})
    base, games = to_settings(shared.read_flat_settings(arguments)), arguments.games
    strategies, unloaded = read_entries(arguments.strategies)
    if unloaded and (arguments.sweep or len(strategies) < FEWEST):
        raise ValueError("; ".join(failure.message for failure in unloaded))
    job = _job(arguments, base, strategies)
    with shared.open_resources(arguments) as resources:
        steps = with_progress(
            run(job, games, resources), lambda step: step.total.games / step.planned(games)
        )
        result = last(steps).total
    _print(arguments, result, unloaded)


def _print(
    arguments: argparse.Namespace,
    result: Comparison | DuelResult,
    unloaded: list[Failure],
) -> None:
    ranked = result.league if isinstance(result, Comparison) else result
    failures = [*unloaded, *ranked.job.failures]
    withdrawn = [words.failure_line(failure) for failure in failures]
    if arguments.json:
        print_json(result.to_dict() | {"failures": [each._asdict() for each in failures]})
    elif arguments.csv:
        sys.stdout.write(table_csv(ranked.ranking()))
    else:
        print(sources.terms(ranked.job.pairings, swaps_seats=True, seats=""), *withdrawn, sep="\n")
        for view in (result.against, ranked) if isinstance(result, Comparison) else (ranked,):
            print("", *_report(view), sep="\n")
        return
    sys.stderr.writelines(f"war: {line}\n" for line in withdrawn)


def _report(result: DuelResult | LeagueResult) -> Iterator[str]:
    if isinstance(result, DuelResult):
        yield words.duel_sentence(result)
        yield table_text(words.readable(result))
    else:
        yield words.league_sentence(result)
        yield table_text(words.readable_league(result))
        scoring = "A win scores 1, and a game that nobody wins a half."
        if len(result.ranked) > MOST:
            yield f"{scoring} --json gives every pairing."
        else:
            yield f"{scoring} Each row's wins against each column:"
            yield table_text(_matrix(result))
    yield from words.gap_lines(result)
    if len(result.ranked) <= MOST:  # A large field's gaps are left to --json.
        yield table_text(words.readable_gaps(result))
    yield words.method_sentence(result)


def _matrix(result: LeagueResult) -> list[list[str]]:
    """Long headings would make the lines too wide, so columns then go by their rows' numbers."""
    names = columns = result.ranked
    if sum(map(len, names)) > _WIDEST_HEADINGS:
        columns = [str(place) for place in range(1, len(names) + 1)]
        names = [f"{place}. {result.label(name)}" for place, name in enumerate(names, start=1)]
    rates = result.matrix().map(lambda rate: "–" if pd.isna(rate) else f"{rate:.1%}")
    rows = zip(names, rates.to_numpy().tolist(), strict=True)
    return [["", *columns], *([name, *row] for name, row in rows)]
