"""What a worker does: it answers tasks, and runs each file among that file's own modules."""

import ctypes
import inspect
import io
import os
import signal
import sys
import threading
import traceback
from contextlib import suppress
from functools import cache
from math import inf
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

import psutil

from war_engine.game.options import quoted
from war_engine.strategies.functions import SourceFile

# The places on a board, which the parent can read even if the worker is stuck. The first two are
# the kernel's meter. TURNS is how many time limits this step may take, or 0 between steps.
STEP, TURNS, SEAT, GAME, ROUND, OWN_BYTES, IS_FULL, BOARD_SIZE = range(2, 10)
SPARE_TURNS = 3  # to load a file, which may import a large library, or for its slow calls

_MODULE = "war_strategy_file_"
_IDLE_SECONDS = 30
_PR_SET_PDEATHSIG = 1


class Worker:
    """The state of this process, if it is one."""

    board: Any = None
    entry: "LoadedFile | None" = None  # whose modules are in place
    module_count = 0  # when they were put there
    path: tuple[str, ...] = ()  # before any entry


class FaultError(Exception):
    """Its words say what a function did wrong."""


class _WaitsForInputError(FaultError, EOFError):
    pass


class _NoInput(io.TextIOBase):
    def read(self, size: int | None = -1) -> NoReturn:
        raise _WaitsForInputError("it waits for input")

    readline = read


class LoadedFile:
    """A file, with the modules that it has imported from its own folders."""

    def __init__(self, file: SourceFile) -> None:
        self.file, self.module = file, ModuleType(_MODULE + file.reading.hex)
        self.average = file.limits.average or inf
        self.overtime = 0.0  # the seconds by which its calls are behind that pace
        self._modules: dict[str, ModuleType] = {}
        self._libraries = [each for each in Worker.path if Path(each) != Path.cwd()]
        # After the libraries, so that an entry called random.py shadows nothing.
        self._import_path = [*self._libraries, file.folder, *{*Worker.path} - {*self._libraries}]

    def enter(self) -> None:
        """Two files in one game take turns at every other pot, so this must be quick."""
        if (other := Worker.entry) and (other._modules or len(sys.modules) != Worker.module_count):
            other._take_modules_away()
        if self._modules:
            sys.modules.update(self._modules)
        Worker.entry, Worker.module_count, sys.path = self, len(sys.modules), self._import_path

    def _take_modules_away(self) -> None:
        if len(sys.modules) != Worker.module_count:
            folders = {*map(Path, sys.path)} - {*map(Path, self._libraries)}
            modules = sys.modules.copy()
            own = {name for name in modules if "." not in name and _home(modules[name]) in folders}
            own = {name for name in own if not name.startswith(("war_engine", _MODULE))}
            self._modules |= {name: modules[name] for name in modules if name.split(".")[0] in own}
        for name in self._modules:
            sys.modules.pop(name, None)


def _home(module: object) -> Path | None:
    names = getattr(module, "__dict__", {})
    place = next(iter(names.get("__path__") or [names.get("__file__")]), None)
    return Path(place).parent if place else None


@cache
def _memory_before_entries() -> Any:
    return psutil.Process().memory_info()


@cache
def load(file: SourceFile) -> LoadedFile:
    before, board = _memory_before_entries(), Worker.board
    board[OWN_BYTES] = before.rss
    if sys.platform == "linux":  # Elsewhere the system does not hold to this, so the parent checks.
        most = before.data + file.limits.megabytes * 2**20
        with suppress(ValueError):  # A lower limit is in force.
            worker = psutil.Process()
            worker.rlimit(psutil.RLIMIT_DATA, (most, worker.rlimit(psutil.RLIMIT_DATA)[1]))
    (entry := LoadedFile(file)).enter()
    sys.modules[entry.module.__name__], entry.module.__file__ = entry.module, file.path
    sys.stdin = _NoInput() if file.limits.call else open(0, closefd=False)  # noqa: SIM115
    board[STEP], board[TURNS] = board[STEP] + 1, SPARE_TURNS
    exec(compile(file.source, file.path, "exec"), vars(entry.module))
    return entry


def list_functions(file: SourceFile) -> dict[str, tuple[str, bool]]:
    """For all in the file that takes (pot, view): its docstring, and whether the file wrote it."""
    try:
        module = load(file).module
        return {
            name: (
                str(it.__doc__ or ""),
                inspect.isfunction(it) and it.__module__ == module.__name__,
            )
            for name, it in vars(module).items()
            if callable(it) and _takes_pot_and_view(it)
        }
    except MemoryError:
        raise
    except BaseException as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == file.path]
        where = f" at line {lines[-1]}" if lines else ""
        raise FaultError(f"{where}: {type(error).__name__}: {quoted(error, 200)}") from None


def _takes_pot_and_view(value: Any) -> bool:
    try:
        inspect.signature(value).bind("pot", "view")
    except (TypeError, ValueError):
        return False
    return True


def _end_with(parent: int) -> None:
    with suppress(psutil.NoSuchProcess):
        psutil.Process(parent).wait()
    os._exit(1)


def serve(pipe: Any, board: Any, parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on.
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()
    if sys.platform == "linux":  # That thread cannot run during one long step of Python's own.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    os.dup2(2, 1)
    sys.stdout, Worker.board = sys.stderr, memoryview(board).cast("B").cast("q")
    Worker.path = tuple(sys.path)
    with suppress(OSError, MemoryError):
        while pipe.poll(_IDLE_SECONDS):
            try:
                folder, task = pipe.recv()
                os.chdir(folder)
                reply = task()
            except MemoryError:
                Worker.board[IS_FULL] = True
                break
            except Exception as error:
                reply = error
            Worker.board[TURNS] = 0
            sys.stderr.flush()
            pipe.send(reply)
    os._exit(0)  # An entry may have left a thread running.
