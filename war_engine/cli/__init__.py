"""The `war` command."""

import argparse
import io
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib import import_module
from typing import NoReturn

_COMMANDS = ("dashboard", "simulate", "solve", "replay", "compare", "vary", "search", "cases")
_BAD_INPUT, _SIGNALLED, _BROKEN_PIPE = 2, 128, 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see {self.prog} --help)")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="war", description="Answer any question about the card game War.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in _COMMANDS:
        module = import_module(f"{__name__}.{name}")
        # An abbreviation would break as soon as a later flag shared its start.
        command = commands.add_parser(
            name, help=module.SUMMARY, description=module.SUMMARY, allow_abbrev=False
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def _interrupt(number: int, frame: object) -> NoReturn:
    raise KeyboardInterrupt(number)


@contextmanager
def _ending_tidily() -> Iterator[None]:
    """Take SIGTERM as Ctrl-C, so that a half-written file is removed."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            stack.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, _interrupt))
        yield


def _cause(error: ValueError | OSError) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"cannot use {error.filename}: " * bool(error.filename) + error.strerror
    return str(error)


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in sys.stdout, sys.stderr:
        # Windows would write a file or a pipe in a code page that lacks most names' letters.
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    try:
        with _ending_tidily():
            parsed = _parser().parse_args(arguments)
            files = import_module(f"{__name__}.strategy_files")
            limits = files.Limits(parsed.time_limit, parsed.average_limit, parsed.memory_limit)
            files.LIMITS.set(limits)
            files.offer_files(parsed.strategy_files)
            status: int | None = parsed.run(parsed)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE
    except (ValueError, OSError) as error:
        print("war:", *_cause(error).split(), file=sys.stderr)
        return _BAD_INPUT
    except KeyboardInterrupt as interrupt:
        pool = sys.modules.get("war_engine.running.workers.pool")
        doing = getattr(pool, "kill_busy_workers", str)()  # It may not have been imported yet.
        print("war: stopped" + f" while {doing}" * bool(doing), file=sys.stderr, flush=True)
        # A normal exit would wait for a thread that is still compiling.
        os._exit(_SIGNALLED + next(iter(interrupt.args), signal.SIGINT))
    return status or 0
