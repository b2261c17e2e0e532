"""Strategies in Python files. Only words typed on the command line ever reach this module."""

import glob
import os
import re
import sys
from collections import Counter
from collections.abc import Iterable
from contextvars import ContextVar
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from war_engine.game.options import quoted
from war_engine.results.entrants import MOST_ENTRANTS, Failure, key_of
from war_engine.running.workers.inside import FaultError, list_functions
from war_engine.running.workers.pool import KilledError, Pool
from war_engine.strategies.functions import (
    ALIASES,
    FileFunction,
    Limits,
    SourceFile,
    function_strategy,
    offer,
)
from war_engine.strategies.reading import read_strategy
from war_engine.strategies.strategy import LONGEST_NAME, Function, Strategy

LIMITS: ContextVar[Limits] = ContextVar("limits")

_LOADER = Pool(1)
_ENTRY = "strategy"
_FILE = re.compile(r"(?P<path>.*\.py)(?::(?P<function>\w*))?", re.IGNORECASE)


class _LoadError(ValueError):
    pass


class StrategyFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        file = _read(path)
        try:
            listing = partial(list_functions, file)
            found = _LOADER.call(listing, file.limits, lambda _: f"{path} was loading")
        except KilledError as error:
            raise _LoadError(f"{path} does not load: {error}") from None
        except FaultError as error:
            raise _LoadError(f"{path} does not load{error}") from None
        self._names = {name: FileFunction(file, name, doc) for name, (doc, _) in found.items()}
        self.functions = {
            name: self._names[name]
            for name, (_, is_own) in found.items()
            if name == _ENTRY or (is_own and not name.startswith("_"))
        }

    @property
    def entry(self) -> str | None:
        """The function that the file enters: the one called `strategy`, or else its only one."""
        if len(self.functions) == 1:
            return next(iter(self.functions))
        return _ENTRY if _ENTRY in self.functions else None

    def playing(self, function: Function, name: str) -> Strategy:
        return replace(function_strategy(function, name), file=self.path.as_posix())

    def strategy(self, name: str | None) -> Strategy:
        """The function of this name, or else the file's entry under the file's name."""
        if name is None and self.entry:
            title = _title(self.path)
            return self.playing(self.functions[self.entry], title).named(title)
        if name in self._names:
            return self.playing(self._names[name], name)
        choices = ", ".join(self.functions)
        if name is None and choices:
            raise ValueError(
                f"{self.path} has several functions ({choices}): call one '{_ENTRY}', or choose "
                f"one as {self.path}:NAME"
            )
        wanted = "function" if name is None else f"function {quoted(name)}"
        others = f"; it has {choices}" if choices else ""
        raise ValueError(f"{self.path} has no {wanted} that takes (pot, view){others}")


def _read(path: Path) -> SourceFile:
    if path.suffix.lower() != ".py":
        raise ValueError(f"{path} is not a .py file: give other arguments before --strategies")
    if not path.is_file():
        raise ValueError(f"there is no file {path}")
    try:
        source = path.read_bytes()
    except OSError as error:
        raise _LoadError(f"cannot read {path}: {error.strerror}") from None
    return SourceFile(str(path), str(path.resolve().parent), source, LIMITS.get(Limits()))


def _title(path: Path) -> str:
    """ana.py and ana/strategy.py are both Ana's."""
    title = Path(os.path.realpath(path)).parent.name if path.stem == _ENTRY else path.stem
    return "".join(filter(str.isprintable, title)).strip()[:LONGEST_NAME].strip() or _ENTRY


def _paths(pattern: str) -> list[Path]:
    """cmd.exe and PowerShell leave a pattern to the program."""
    if Path(pattern).exists() or not re.search(r"[*?[]", pattern):
        return [Path(pattern)]
    if not (found := sorted(glob.glob(pattern))):  # noqa: PTH207 (it may be absolute)
        raise ValueError(f"no file matches {pattern}")
    return [Path(each) for each in found]


def _split(word: str) -> tuple[str, str, str | None] | None:
    """'Ana = a.py:f' as name, path and function. None if the word names no file."""
    if not (match := _FILE.fullmatch(word)):
        return None
    name, sign, path = match["path"].partition("=")
    if sign and not Path(match["path"]).exists():
        return name, path.strip(), match["function"]
    return "", match["path"], match["function"]


def _from_file(name: str, path: Path, function: str | None) -> Strategy:
    strategy = StrategyFile(path).strategy(function)
    return strategy.named(name) if name else strategy


def read_argument(word: str) -> Strategy:
    """A strategy's text, FILE.py or FILE.py:FUNCTION."""
    if parts := _split(word):
        return _from_file(parts[0], Path(parts[1]), parts[2])
    return read_strategy(word)


def named_files(patterns: Iterable[str], words: Iterable[str]) -> list[Path]:
    """The files that `offer_files` runs for these patterns, and `read_argument` for these words."""
    offered = [path for pattern in patterns for path in _paths(pattern)]
    return offered + [Path(parts[1]) for parts in map(_split, words) if parts]


def read_entries(words: Iterable[str]) -> tuple[list[Strategy], list[Failure]]:
    """The entrants, and the files that could not enter."""
    wanted: list[Strategy | tuple[str, Path, str | None]] = []
    for word in words:
        if parts := _split(word):
            wanted += [(parts[0], path, parts[2]) for path in _paths(parts[1])]
        else:
            wanted.append(read_strategy(word))
    if len(wanted) > MOST_ENTRANTS:
        raise ValueError(f"the most strategies to compare is {MOST_ENTRANTS}, not {len(wanted):,}")
    taken = {key_of(each) for each in wanted if isinstance(each, Strategy)}
    entrants, failures = [], []
    for each in wanted:
        if isinstance(each, Strategy):
            entrants.append(each)
            continue
        name, path, function = each
        if wanted.count(each) > 1:
            raise ValueError(f"{path} is chosen more than once")
        shared = sum(isinstance(other, tuple) and other[2] == function for other in wanted) > 1
        name = name or (_unused(_title(path), taken) if shared or not function else "")
        taken.add(name)
        try:
            entrants.append(_from_file(name, path, function))
        except ValueError as error:
            failures.append(Failure(name or str(function), None, None, str(error)))
    return entrants, failures


def _unused(name: str, taken: set[str]) -> str:
    numbered = (f"{name[: LONGEST_NAME - 3].strip()} {number}" for number in count(2))
    return next(each for each in numbered if each not in taken) if name in taken else name


def _loaded(paths: Iterable[Path]) -> list[StrategyFile]:
    """A file that does not load is withdrawn, so long as another does."""
    files, failures = [], []
    for path in paths:
        try:
            files.append(StrategyFile(path))
        except _LoadError as error:
            failures.append(error)
    if failures and not files:
        raise ValueError("; ".join(map(str, failures)))
    sys.stderr.writelines(f"war: Withdrawn: {failure}\n" for failure in failures)
    return files


def offer_files(patterns: Iterable[str]) -> None:
    """Every function under its own name. An entry with a common name takes its file's instead."""
    paths = {os.path.realpath(path): path for pattern in patterns for path in _paths(pattern)}
    files = _loaded(paths.values())
    uses = Counter(name for file in files for name in file.functions)
    homes: dict[str, Path] = {}
    for file in files:
        if not file.functions:
            raise ValueError(f"{file.path} has no function that takes (pot, view)")
        for name, function in file.functions.items():
            names = [name, _title(file.path)] if name == file.entry else [name]
            if name == _ENTRY or uses[name] > 1:
                names.reverse()
            listed, *others = (file.playing(function, each) for each in names)
            if listed.text in homes:
                raise ValueError(
                    f"{homes[listed.text]} and {file.path} both offer {quoted(listed.label)}: "
                    "rename one"
                )
            homes[listed.text] = file.path
            offer(listed)
            ALIASES.update({other.text: other for other in others if uses[name] == 1})
