"""A set of test cases as it is handed out: its rules and its files."""

import io
import json
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from war_engine.classroom.cases import CaseSet
from war_engine.classroom.mistakes import GameChange
from war_engine.classroom.piles.lines import piles_of, piles_text
from war_engine.classroom.print_statements import WHEN
from war_engine.game.cards import rank_text
from war_engine.game.deals import full_deck
from war_engine.game.outcomes import Outcome
from war_engine.game.rules import DECK_RULES, RULE_OPTIONS, Winnings
from war_engine.links.flat_settings import command, from_settings
from war_engine.settings import Settings
from war_engine.single_game.game_files import write_csv
from war_engine.single_game.game_text import text_lines
from war_engine.single_game.replays import Game


def names(found: CaseSet) -> list[str]:
    """A case with no situation of its own is named for a mistake that no earlier one catches."""
    caught: set[GameChange] = set()
    titles: list[str] = []
    for case in found.cases:
        first = next((change for change in case.catches if change not in caught), None)
        title = case.name or f"mistake: {(first or case.catches[0]).kind}"
        repeats = sum(each.startswith(title) for each in titles) * (not case.name)
        titles.append(title + f" {repeats + 1}" * bool(repeats))
        caught |= set(case.catches)
    return titles


def rules(settings: Settings) -> Iterator[str]:
    rules, usual = settings.rules, settings.deck
    order = ", ".join(rank_text(rank, usual.numbered) for rank in usual.values)
    yield f"There are {rules.players} players. Each hand is listed top card first."
    yield f"From weakest to strongest the ranks are {order}. Suits decide nothing."
    yield (
        "In a round, each player with cards turns up their top card, in seat order. The strongest "
        "takes the pot: all the cards on the table."
    )
    for name, option in RULE_OPTIONS.items():
        value = getattr(rules, name)
        is_usual = value == option.default and not (
            option.is_always_said or value in option.in_full
        )
        if option.applies(rules) and not is_usual and name not in ("players", *DECK_RULES):
            yield option.spelled_out(value)
    described = {each.description for each in settings.strategies}
    for seat, strategy in enumerate(
        settings.strategies[: 1 if len(described) == 1 else None], start=1
    ):
        who = "the taker" if len(described) == 1 else f"player {seat}"
        yield (
            f"The order in which {who} puts the pot away, first card first: {strategy.description} "
            "Where that leaves a choice, cards stay in the order laid."
        )
    yield (
        "A player with no cards is out, and the last one with cards wins. If a position between "
        "rounds comes back, the game is endless: stop there. A round that is cut short counts."
    )


def statement(found: CaseSet) -> str:
    """One page of Markdown."""
    flat, deck = from_settings(found.settings), full_deck(found.settings.rules)
    steps = (f"{number}. {rule}" for number, rule in enumerate(rules(found.settings), start=1))
    check = command("replay", flat, "--check", "LOG").replace("replay", "replay hands.txt", 1)
    won = " Put a `+` between a hand and its won pile." * (
        found.settings.rules.winnings != Winnings.UNDER
    )
    return "\n".join(
        [
            "# War: the rules for this assignment\n",
            *steps,
            f"\nThe whole deck has {len(deck)} cards, and a case uses only some. Its folder holds "
            "`hands.txt`, and the right game as `expected.txt` and `expected.csv`.\n",
            f"Make your program print a line like this {WHEN}, with `|` between the players.{won} "
            "It may end with `winner: 1`, or `winner: none`.\n",
            "    piles: 9 4 K A | Q 8 2\n",
            "To check what it prints, with War Lab:\n",
            f"    {check}\n",
        ]
    )


def to_dict(found: CaseSet) -> dict[str, Any]:
    cases = [
        {
            "name": name,
            "hands": game.hand_texts,
            "outcome": str(game.outcome),
            "winner": game.winner,
            "rounds": game.rounds,
            "catches": [change.flags for change in catches],
        }
        for name, (_, game, catches) in zip(names(found), found.cases, strict=True)
    ]
    lacks = {"missing": found.missing, "uncaught": [change.flags for change in found.uncaught]}
    return {"settings": found.settings.to_dict(), "cases": cases} | lacks


def _expected_lines(game: Game) -> Iterator[str]:
    """Our own text of the game, with the lines that a program should print."""
    style = game.settings.deck.numbered, game.settings.rules.winnings != Winnings.UNDER
    told = [*text_lines(game)]
    opening = len(told) - game.rounds - 1
    yield from told[:opening]
    yield f"piles: {piles_text(piles_of(game.position(0)), *style)}"
    for line, round in zip(told[opening:], game, strict=False):
        yield from (line, f"piles: {piles_text(piles_of(round.after), *style)}")
    yield game.summary
    if game.outcome in (Outcome.WIN, Outcome.DRAW):
        yield f"winner: {game.winner or 'none'}"


def files(found: CaseSet) -> dict[str, str]:
    made = {"rules.md": statement(found), "cases.json": json.dumps(to_dict(found), indent=2)}
    for number, (name, case) in enumerate(zip(names(found), found.cases, strict=True), start=1):
        folder, game = f"{number:02}-{re.sub('[^a-z0-9]+', '-', name)}", case.game
        hands = (f"Player {seat}: {hand}\n" for seat, hand in enumerate(game.hand_texts, start=1))
        write_csv(game, table := io.StringIO(), piles=True)
        made[f"{folder}/hands.txt"] = "".join(hands)
        made[f"{folder}/expected.txt"] = "".join(f"{line}\n" for line in _expected_lines(game))
        made[f"{folder}/expected.csv"] = table.getvalue()
    return made


def zipped(found: CaseSet) -> bytes:
    """With no dates, so that the same set is the same file."""
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as file:
        for name, text in files(found).items():
            (entry := zipfile.ZipInfo(name)).external_attr = 0o644 << 16
            file.writestr(entry, text, zipfile.ZIP_DEFLATED)
    return archive.getvalue()
