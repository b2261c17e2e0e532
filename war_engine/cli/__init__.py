"""The `war` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

_COMMANDS = ("dashboard", "simulate", "replay", "compare", "search")
_BAD_INPUT, _INTERRUPTED, _BROKEN_PIPE = 2, 130, 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see {self.prog} --help)")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="war", description="Answer any question about the card game War.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in _COMMANDS:
        import_module(f"{__name__}.{name}").add_command(commands)
    for command in commands.choices.values():
        # An abbreviation would break as soon as a later flag shared its start.
        command.allow_abbrev = False
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        parsed = _parser().parse_args(arguments)
        parsed.run(parsed)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE
    except (ValueError, OSError) as error:
        print("war:", *str(error).split(), file=sys.stderr)
        return _BAD_INPUT
    except KeyboardInterrupt:
        print("war: stopped", file=sys.stderr, flush=True)
        os._exit(_INTERRUPTED)  # A normal exit would wait for a thread that is still compiling.
    return 0
