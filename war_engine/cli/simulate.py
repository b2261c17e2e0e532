"""war simulate"""

import argparse
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import Any

from war_engine.answers.as_text import as_text
from war_engine.answers.settings_words import settings_text
from war_engine.cli import arguments as shared
from war_engine.cli.output import print_json, replacing
from war_engine.cli.progress import with_progress
from war_engine.game.options import Option
from war_engine.game.rules import MAX_PLAYERS
from war_engine.game.words import counted
from war_engine.links.flat_settings import to_settings
from war_engine.questions.lengths import answers as lengths
from war_engine.questions.why import answers as why
from war_engine.questions.winners import answers as winners
from war_engine.results.per_game import csv_text, stream_rows
from war_engine.results.pots import PotCounting, Pots, player_of_interest
from war_engine.results.result import Result, json_ready
from war_engine.results.tally import Simulation, Tally
from war_engine.running import runner
from war_engine.running.runner import Resources, last
from war_engine.settings import Settings

SUMMARY = "Play many games and report who wins and how long they take."
_PLAYER = Option(
    "why_player",
    "Player",
    "Whom --why explains (default: the first whose strategy is not random).",
    None,
    (1, MAX_PLAYERS),
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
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


def run(arguments: argparse.Namespace) -> None:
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
            counting = runner.run(PotCounting((result.seat(player),)), games, resources)
            pots = last(with_progress(counting, lambda done: done.total.games / games)).total
    if arguments.json:
        print_json(result.to_dict() | ({"why": _why_data(pots)} if pots else {}))
        return
    questions = winners.finding, winners.who_wins, winners.aces, lengths.in_brief, lengths.records
    reasons = (why.reason_in_words(pots), why.wars(pots), why.captures(pots)) if pots else ()
    print(f"{settings_text(settings)}\n{counted(result.games, 'game')}, seed {settings.seed}.\n")
    print(as_text(*(ask(result) for ask in questions), *reasons, winners.method(result)))


def _tallies(
    settings: Settings, games: int, resources: Resources, out: Path | None
) -> Generator[Tally, None, None]:
    if out is None:
        yield from (
            progress.total for progress in runner.run(Simulation(settings), games, resources)
        )
        return
    with replacing(out) as file:
        for rows in stream_rows(settings, games, resources):
            file.write(csv_text(rows.latest))
            yield rows.tally


def _why_data(pots: Pots) -> dict[str, Any]:
    tables = {"wars_by_rank": pots.wars_by_rank(), "captures": pots.captures()}
    return json_ready({"player": pots.seats[0].player} | tables)
