"""war compare"""

import argparse
from collections.abc import Iterator
from typing import Any

import pandas as pd

from war_engine.cli import arguments as shared
from war_engine.cli.output import print_json, table_text
from war_engine.cli.progress import with_progress
from war_engine.contests.duels import DuelResult
from war_engine.contests.league import LeagueResult
from war_engine.contests.sweeps import SWEEP, SWEPT_STRATEGY, parse_values, vary
from war_engine.contests.tournament import (
    DEALS,
    DEFAULT_STRATEGIES,
    Comparison,
    Tournament,
    against,
)
from war_engine.game.settings import Settings
from war_engine.links.flat_settings import SEAT_KEYS, to_settings
from war_engine.running.runner import Playable, last, run
from war_engine.strategies.built_in import BUILT_IN
from war_engine.strategies.reading import strategy_text
from war_engine.wording import sentences, verdicts


def add_command(commands: shared.Commands) -> None:
    summary = "Compare strategies, or rules, on the same deals from both seats."
    parser = commands.add_parser("compare", help=summary, description=summary)
    parser.add_argument(
        "strategies",
        nargs="*",
        type=shared.checked(strategy_text),
        metavar="STRATEGY",
        help=f"2 to 12 templates such as HHL, or of {', '.join(BUILT_IN)} "
        f"(default: {' '.join(DEFAULT_STRATEGIES)}). A sweep takes one.",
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
    parser.add_argument("--values", metavar="A,B,...", help="The 2 to 12 values to sweep.")
    shared.add_settings(parser, without=("games", *SEAT_KEYS))
    shared.add_resources(parser)
    parser.set_defaults(run=_run)


def add_opponent(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--opponent",
        type=shared.checked(strategy_text),
        default="random",
        metavar="STRATEGY",
        help="The strategy to play against (default: random).",
    )


def base_text(base: Settings) -> str:
    parts = (
        sentences.rules_sentence(base),
        verdicts.swapped_deal_sentence(base),
        f"Seed {base.seed}.",
    )
    return " ".join(filter(None, parts))


def _job(arguments: argparse.Namespace, base: Settings) -> Playable[Any]:
    strategies, opponent, rule = arguments.strategies, arguments.opponent, arguments.sweep
    if rule:
        if len(strategies) > 1:
            raise ValueError(f"--sweep takes one strategy, not {len(strategies)}")
        texts = arguments.values
        values = None if texts is None else parse_values(rule, texts.split(","))
        return vary(base, (strategies or [SWEPT_STRATEGY])[0], opponent, rule, values)
    if arguments.values is not None:
        raise ValueError("--values needs --sweep to say which rule they are for")
    build = against if arguments.no_league else Tournament.of
    return build(base, strategies or DEFAULT_STRATEGIES, opponent)


def _run(arguments: argparse.Namespace) -> None:
    base, games = to_settings(shared.read_flat_settings(arguments)), arguments.games
    job = _job(arguments, base)
    with shared.open_resources(arguments) as resources:
        steps = with_progress(run(job, games, resources), lambda step: step.total.games / games)
        result = last(steps).total
    if arguments.json:
        print_json(result.to_dict())
        return
    print(base_text(base))
    if isinstance(result, Comparison):
        print("", *_duel_report(result.against), "", *_league_report(result.league), sep="\n")
    else:
        print("", *_duel_report(result), sep="\n")


def _duel_report(result: DuelResult) -> Iterator[str]:
    if result.job.varies == "strategy":
        yield verdicts.against_sentence(result)
        yield table_text(verdicts.readable(result, result.ranking()))
    else:
        yield verdicts.sweep_sentence(result)
        yield table_text(verdicts.readable(result, result.table()))
    yield from verdicts.gap_lines(result, result.job.varies)
    yield verdicts.method_sentence(result)


def _league_report(result: LeagueResult) -> Iterator[str]:
    yield verdicts.league_sentence(result)
    yield table_text(verdicts.readable_league(result))
    yield "A win scores 1, and a game that nobody wins a half. Each row's wins against each column:"
    rates = result.matrix().map(lambda rate: "–" if pd.isna(rate) else f"{rate:.1%}")
    yield table_text(rates.reset_index(names=""))
    yield from verdicts.gap_lines(result)
    yield verdicts.method_sentence(result)
