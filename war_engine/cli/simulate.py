"""war simulate"""

import argparse
from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import pandas as pd

from war_engine.answers.numbers import number, table_percent
from war_engine.answers.settings_words import settings_text
from war_engine.cli import arguments as shared
from war_engine.cli.output import print_json, replacing, table_text
from war_engine.cli.progress import with_progress
from war_engine.game.cards import rank_text
from war_engine.game.options import Option
from war_engine.game.rules import MAX_PLAYERS
from war_engine.game.words import counted
from war_engine.links.flat_settings import to_settings
from war_engine.questions.lengths.words import RECORD_TITLES, length_sentence, record_text
from war_engine.questions.why import words
from war_engine.questions.winners.tables import by_aces, lengths, outcomes
from war_engine.questions.winners.words import (
    aces_sentence,
    certainty_sentence,
    edge_sentence,
    like_seats_sentence,
    no_winner_sentence,
)
from war_engine.results.estimates import estimates
from war_engine.results.per_game import csv_text, stream_rows
from war_engine.results.pots import CAPTURES, PotCounting, Pots, player_of_interest
from war_engine.results.result import Result, json_ready
from war_engine.results.tally import Simulation, Tally
from war_engine.running.runner import Resources, last, run
from war_engine.settings import Settings

_PLAYER = Option(
    "why_player",
    "Player",
    "Whom --why explains (default: the first whose strategy is not random).",
    None,
    (1, MAX_PLAYERS),
)


def add_command(commands: shared.Commands) -> None:
    summary = "Play many games and report who wins and how long they take."
    parser = commands.add_parser("simulate", help=summary, description=summary)
    shared.add_deal_file(parser)
    shared.add_settings(parser)
    shared.add_resources(parser)
    parser.add_argument("--out", type=Path, metavar="CSV", help="Also write a row for each game.")
    parser.add_argument(
        "--why",
        action="store_true",
        help="Also count a player's wars by the rank that tied, and the cards taken and lost.",
    )
    shared.add_option(parser, _PLAYER)
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> None:
    flat = shared.read_flat_settings(arguments)
    if arguments.out:
        shared.check_not_an_input(arguments, arguments.out)
    settings = to_settings(flat)
    games = settings.games_to_play(flat["games"])
    player = arguments.why_player or player_of_interest(settings)
    if player > settings.rules.players:
        raise ValueError(f"there is no player {player}: the game has {settings.rules.players}")
    pots = None
    with (
        shared.open_resources(arguments) as resources,
        closing(_tallies(settings, games, resources, arguments.out)) as tallies,
    ):
        result = Result(settings, last(with_progress(tallies, lambda tally: tally.games / games)))
        if arguments.why or arguments.why_player:
            counting = run(PotCounting((result.seat(player),)), games, resources)
            pots = last(with_progress(counting, lambda done: done.total.games / games)).total
    if arguments.json:
        print_json(result.to_dict() | ({"why": _why_data(pots)} if pots else {}))
    else:
        print(*_report(result), *(_why_report(pots) if pots else ()), sep="\n")


def _tallies(
    settings: Settings, games: int, resources: Resources, out: Path | None
) -> Generator[Tally, None, None]:
    if out is None:
        yield from (progress.total for progress in run(Simulation(settings), games, resources))
        return
    with replacing(out) as file:
        for rows in stream_rows(settings, games, resources):
            file.write(csv_text(rows.latest))
            yield rows.tally


def _report(result: Result) -> Iterator[str]:
    settings = result.settings
    yield settings_text(settings)
    certainty = certainty_sentence(result, "Intervals are 95%.")
    yield f"{counted(result.games, 'game')}, seed {settings.seed}. {certainty}\n"
    yield edge_sentence(result)
    if result.is_exact and (no_winner := no_winner_sentence(result)):
        yield no_winner
    yield _rates(outcomes(result))
    if alike := like_seats_sentence(settings):
        yield alike

    yield "\n" + aces_sentence(result)
    yield _rates(by_aces(result))

    yield "\n" + length_sentence(result)
    rows = lengths(result)
    rows += [
        (RECORD_TITLES[name], f"game {game}: {record_text(name, value)}")
        for name, (game, value) in result.tally.records.items()
    ]
    if rows:
        yield table_text(rows)


def _why_data(pots: Pots) -> dict[str, Any]:
    tables = {"wars_by_rank": pots.wars_by_rank(), "captures": pots.captures()}
    return json_ready({"player": pots.seats[0].player} | tables)


def _why_report(pots: Pots) -> Iterator[str]:
    wars, captures = pots.wars_by_rank(), pots.captures()
    ranks = {"Rank": [rank_text(rank, pots.deck.numbered) for rank in wars["rank"]]}
    yield "\n" + words.wars_sentence(pots)
    if wars["wars"].any():
        columns = {
            "Wars": wars["wars"].map("{:,}".format),
            "Won": [*map(table_percent, estimates(wars))],
        }
        yield table_text(pd.DataFrame(ranks | columns), align=("left", "right", "left"))
    yield f"\n{words.captures_sentence(pots)} Cards a game:"
    columns = {
        name.replace("_", " face ").capitalize(): [
            number(pots.a_game(pots.count(name, rank)).estimate, places=2)
            for rank in captures["rank"]
        ]
        for name in CAPTURES
    }
    yield table_text(pd.DataFrame(ranks | columns))


def _rates(table: pd.DataFrame) -> str:
    return table_text(table.to_numpy().tolist(), align=("left", "right", "left"))
