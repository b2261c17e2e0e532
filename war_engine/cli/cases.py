"""war cases"""

import argparse
import os
import sys
from pathlib import Path

from war_engine.answers import settings_words
from war_engine.answers.as_text import as_text
from war_engine.classroom import answers, handout
from war_engine.classroom.cases import USUAL_ORDER, CaseSearch, CaseSet
from war_engine.cli import arguments as shared
from war_engine.cli.output import print_json, replacing
from war_engine.game.deals import DEAL_OPTIONS
from war_engine.links.flat_settings import SEAT_KEYS, to_settings
from war_engine.running.runner import Resources, last
from war_engine.strategies.reading import read_strategy

SUMMARY = "Make small deals that test a student's program."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="Write the rules, hands and expected logs here."
    )
    parser.add_argument(
        "--force", action="store_true", help="Let --out replace files that have other contents."
    )
    shared.add_settings(parser, without=("games", "hands", *DEAL_OPTIONS))


def _differs(path: Path, text: str) -> bool:
    return path.exists() and path.read_bytes() != text.encode()


def _check_room(files: dict[Path, str], arguments: argparse.Namespace) -> None:
    """Every refusal comes before the first file is written."""
    for path in files:
        shared.check_not_an_input(arguments, path)
        if path.exists() and not path.is_file():
            raise ValueError(f"cannot write {path}: it is not a file")
        for folder in path.parents:
            if os.path.lexists(folder) and not folder.is_dir():
                raise ValueError(f"cannot write in {folder}: it is not a folder")
    # Cases from other rules must not be left among these.
    if strays := sorted(set(arguments.out.glob("[0-9][0-9]-*/hands.txt")) - set(files)):
        raise ValueError(f"{strays[0].parent} is from another set of cases: choose a new folder")
    if not arguments.force and (others := [path for path in files if _differs(path, files[path])]):
        raise ValueError(
            f"--out would replace other contents in {', '.join(map(str, others))}: "
            "choose a new folder, or give --force"
        )


def _write(found: CaseSet, arguments: argparse.Namespace) -> None:
    files = {arguments.out / name: text for name, text in handout.files(found).items()}
    _check_room(files, arguments)
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(text)


def run(arguments: argparse.Namespace) -> None:
    if arguments.force and not arguments.out:
        raise ValueError("--force lets --out replace files, but no --out is given")
    flat = shared.read_flat_settings(arguments)
    left_open = [key for key in SEAT_KEYS[: flat["players"]] if key not in arguments]
    if chancy := [key for key in left_open if read_strategy(flat[key]).uses_chance]:
        note = f"Test cases leave nothing to chance, so {USUAL_ORDER} is the strategy unless given."
        print(note, file=sys.stderr if arguments.json else sys.stdout)
    job = CaseSearch(to_settings(flat | dict.fromkeys(chancy, USUAL_ORDER)))
    found = last(job.snapshots(Resources()))
    if arguments.out:
        _write(found, arguments)
    if arguments.json:
        print_json(handout.to_dict(found))
        return
    print(settings_words.settings_text(found.settings))
    print(as_text(*answers.cases(found)))
    if arguments.out:
        print(f"The files are in {arguments.out}.")
