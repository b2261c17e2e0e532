"""war cases"""

import argparse
import sys
from pathlib import Path

from war_engine.classroom.cases import USUAL_ORDER, CaseSearch, CaseSet
from war_engine.cli import arguments as shared
from war_engine.cli.output import print_json, replacing, table_text
from war_engine.game.deals import DEAL_OPTIONS
from war_engine.links.flat_settings import SEAT_KEYS, to_settings
from war_engine.running.runner import Resources, last
from war_engine.strategies.reading import read_strategy
from war_engine.wording import handout, sentences


def add_command(commands: shared.Commands) -> None:
    summary = "Make small deals that test a student's program."
    parser = commands.add_parser("cases", help=summary, description=summary)
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="Write the rules, hands and expected logs here."
    )
    shared.add_settings(parser, without=("games", "hands", *DEAL_OPTIONS))
    parser.set_defaults(run=_run)


def _write(found: CaseSet, folder: Path) -> None:
    """Cases from other rules must not be left among these."""
    files = handout.files(found)
    ours = {folder / name for name in files}
    if strays := sorted(set(folder.glob("[0-9][0-9]-*/hands.txt")) - ours):
        raise ValueError(f"{strays[0].parent} is from another set of cases: choose a new folder")
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with replacing(folder / name) as file:
            file.write(text)


def _run(arguments: argparse.Namespace) -> None:
    flat = shared.read_flat_settings(arguments)
    left_open = [key for key in SEAT_KEYS[: flat["players"]] if key not in arguments]
    if chancy := [key for key in left_open if read_strategy(flat[key]).uses_chance]:
        note = (
            f"Test cases need a fixed pick-up order, so {USUAL_ORDER} is used where none is given."
        )
        print(note, file=sys.stderr if arguments.json else sys.stdout)
    job = CaseSearch(to_settings(flat | dict.fromkeys(chancy, USUAL_ORDER)))
    found = last(job.snapshots(Resources()))
    if arguments.out:
        _write(found, arguments.out)
    if arguments.json:
        print_json(handout.to_dict(found))
        return
    print(sentences.settings_text(found.settings), handout.summary(found), sep="\n", end="\n\n")
    rows = [
        [name, handout.result_text(case.game), " | ".join(case.game.hand_texts)]
        for name, case in zip(handout.names(found), found.cases, strict=True)
    ]
    written = [f"The files are in {arguments.out}."] if arguments.out else []
    print(table_text(rows), "", *handout.gaps(found), *written, sep="\n")
