"""Answers the kernel when it asks a Python function to order a pot: see kernel/asking.py."""

import ctypes
import reprlib
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import islice
from math import inf
from time import perf_counter
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from war_engine.game.options import quoted
from war_engine.kernel.asking import NEW_GAME, NOTES_ARE_FULL
from war_engine.kernel.bounds import SEATS
from war_engine.kernel.state import GAME_STATE
from war_engine.running.bridge.views import (
    AskedPot,
    FunctionState,
    PotCard,
    SeenRound,
    View,
    pot_cards,
)
from war_engine.running.workers.inside import (
    GAME,
    ROUND,
    SEAT,
    SPARE_TURNS,
    STEP,
    TURNS,
    FaultError,
    LoadedFile,
    Worker,
    load,
)
from war_engine.running.workers.pool import KilledError, Pool
from war_engine.settings import MOST_GAMES, Settings
from war_engine.strategies.functions import FileFunction

Reply = TypeVar("Reply")

_CALLBACK = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)
_POT = 2 + SEATS  # where the pot begins in a question

# Two threads would only fight over the interpreter, and a function need not be thread-safe.
_ONE_AT_A_TIME = threading.RLock()
_POT_WORKER = Pool(1)  # of its own, so that a traced game does not wait for a batch at every pot
_traced: dict[int, "Asker"] = {}  # in that worker, by the key of the last question
_MOST_TRACED = 64


class FunctionError(ValueError):
    """A function raised, was late, or returned other cards. `culprit` is its strategy's text."""

    def __init__(self, message: str, culprit: str, game: int, round: int, rival: str = "") -> None:
        super().__init__(message, culprit, game, round, rival)
        self.culprit, self.game, self.round = culprit, game, round
        self.rival = rival  # the label of the player in the seat before

    def __str__(self) -> str:
        return str(self.args[0])


class Asker:
    """Calls the players' functions for the kernel's `games[0]`.

    With `kept`, each game begins from a copy of that state, and not from nothing.
    """

    def __init__(self, settings: Settings, games: NDArray[Any], kept: FunctionState | None) -> None:
        self.settings, self._opening_kept = settings, kept
        self.kept = kept or FunctionState(0)
        self.failure: BaseException | None = None
        self._functions: list[Any] = [strategy.function for strategy in settings.strategies]
        from_file = self._call_within_limits if Worker.board else self._ask_a_worker
        self._callers = [
            from_file if isinstance(each, FileFunction) else self._call for each in self._functions
        ]
        self._entries: dict[int, LoadedFile] = {}
        self._slow_since: dict[int, tuple[int, int]] = {}  # a game and round, by seat
        self._card_of = pot_cards(settings.deck).__getitem__
        self._game = games[0]
        self._question: Any = games["question"][0].data
        self._order: Any = games["order"][0].data
        self._callback = _CALLBACK(self._answer)
        self._game["tracing"] = True
        self._game["ask"] = ctypes.cast(self._callback, ctypes.c_void_p).value

    def history(self, seat: int) -> list[SeenRound]:
        self._log_notes(int(self._game["round_notes"]))
        return self.kept.history(seat, self.settings)

    def kept_now(self) -> FunctionState:
        """A copy, between rounds."""
        self._log_notes(int(self._game["note_count"]))
        return self.kept.copy()

    def _log_notes(self, until: int) -> None:
        if until > self.kept.notes_logged:
            self.kept.log += self._game["notes"][self.kept.notes_logged : until].tobytes()
            self.kept.notes_logged = until

    def _answer(self, about: int, value: int) -> int:
        """Returns 1 on failure, since no exception can pass through the kernel."""
        try:
            if about < 0:
                self._keep_track(about, value)
            else:
                self._callers[about](about, self._question[: _POT + value].tolist())
        except BaseException as error:
            self.failure = self.failure or error
        return self.failure is not None

    def _call(self, seat: int, question: list[int]) -> None:
        pot = [*map(self._card_of, question[_POT:])]
        try:
            answer = self._functions[seat](pot[:], View(self, seat, question))
            if len(pot) == 2 and type(answer) is list and len(answer) == 2:  # Most pots: be quick.
                first = answer[0] is pot[1]
                if answer[0] is pot[first] and answer[1] is pot[not first]:
                    self._order[0], self._order[1] = first, not first
                    return
            for at, place in enumerate(_places(answer, pot)):
                self._order[at] = place
        except BaseException as error:
            raise self._blame(seat, question, error) from error

    def _call_within_limits(self, seat: int, question: list[int]) -> None:
        board = Worker.board
        board[SEAT], board[GAME], board[ROUND] = seat, self.kept.game, question[0]
        entry = self._entries.get(seat) or self._load(seat, question)
        if Worker.entry is not entry:
            entry.enter()
        board[STEP] += 1
        board[TURNS], began = 1, perf_counter()
        self._call(seat, question)
        board[TURNS], seconds = 0, perf_counter() - began
        if seconds > entry.average or entry.overtime:
            self._charge(entry, seat, question[0], seconds)

    def _charge(self, entry: LoadedFile, seat: int, round: int, seconds: float) -> None:
        """Fail a slow function at its first slow call, which varies less than its last."""
        most = entry.file.limits.call or inf
        if not entry.overtime or seat not in self._slow_since:
            self._slow_since[seat] = self.kept.game, round
        entry.overtime = max(0, entry.overtime + min(seconds, most) - entry.average)
        if entry.overtime > SPARE_TURNS * most:
            entry.overtime = 0
            slow = f"from there its calls averaged over {entry.average:g} seconds (--average-limit)"
            raise _failure(self.settings, seat, *self._slow_since[seat], slow)

    def _load(self, seat: int, question: list[int]) -> LoadedFile:
        function = self._functions[seat]
        try:
            self._entries[seat] = load(function.file)
            self._functions[seat] = getattr(self._entries[seat].module, function.name)
        except BaseException as error:
            raise self._blame(seat, question, error) from error
        return self._entries[seat]

    def _ask_a_worker(self, seat: int, question: list[int]) -> None:
        self._log_notes(int(self._game["round_notes"]))
        kept, asked = self.kept, self.kept.asked.setdefault(seat, [])
        asked.append(AskedPot(question, len(kept.log)))

        def send(last: AskedPot | None, questions: list[AskedPot]) -> list[int]:
            notes = kept.log[last.log_size if last else 0 :]
            news = self.settings, kept.game, seat, last, questions, notes
            return in_worker(_POT_WORKER, self.settings, partial(_answer_in_worker, *news))

        reply = (asked[1:2] and send(asked[-2], asked[-1:])) or send(None, asked)
        for at, place in enumerate(reply):
            self._order[at] = place

    def _keep_track(self, about: int, value: int) -> None:
        if about == NOTES_ARE_FULL:
            self._log_notes(value)
        elif about == NEW_GAME:
            self.kept = self._opening_kept.copy() if self._opening_kept else FunctionState(value)
        self.kept.notes_logged = 0

    def run(self, kernel_call: Callable[[], object]) -> None:
        """A function's failure is raised as itself."""
        with _ONE_AT_A_TIME:
            try:
                kernel_call()
            except RuntimeError:
                if self.failure is None:
                    raise
        if self.failure:
            raise self.failure

    def _blame(self, seat: int, question: list[int], error: BaseException) -> BaseException:
        if isinstance(error, MemoryError if Worker.board else KeyboardInterrupt):
            return error
        is_worded = isinstance(error, FaultError)
        fault = error if is_worded else f"it raised {type(error).__name__}: {quoted(error, 200)}"
        return _failure(self.settings, seat, self.kept.game, question[0], fault)


def _answer_in_worker(
    settings: Settings,
    game: int,
    seat: int,
    last: AskedPot | None,
    questions: list[AskedPot],
    notes: bytearray,
) -> list[int]:
    """The order of the final pot. It is empty if this worker needs every question again."""
    asker = _traced.pop(last.key, None) if last else _stand_in(settings, FunctionState(game))
    if asker is None:
        return []
    if last and last.is_forked:
        with suppress(ValueError):
            _traced[last.key] = _stand_in(settings, asker.kept.copy())
    asker.settings, log, start = settings, asker.kept.log, len(asker.kept.log)
    for question in questions:
        log += notes[len(log) - start : question.log_size - start]
        asker._call_within_limits(seat, question.numbers)
    _traced[question.key] = asker
    while len(_traced) > _MOST_TRACED:
        del _traced[next(iter(_traced))]
    return asker._order[: len(question.numbers) - _POT].tolist()


def _stand_in(settings: Settings, kept: FunctionState) -> Asker:
    return Asker(settings, np.zeros(1, GAME_STATE), kept)


def in_worker(
    pool: Pool, settings: Settings, task: Callable[[], Reply], meter: Any = None
) -> Reply:
    """If the worker has to be killed, the function that was playing has failed."""
    functions = (each.function for each in settings.strategies)
    limits = next(each.file.limits for each in functions if isinstance(each, FileFunction))

    def doing(board: Any) -> str:
        return _playing(settings, board[SEAT], board[GAME], board[ROUND], "was playing")

    try:
        return pool.call(task, limits, doing, meter)
    except KilledError as error:
        if not error.board[STEP]:
            raise ValueError("a worker process ended before it could play") from None
        board = error.board
        raise _failure(settings, board[SEAT], board[GAME], board[ROUND], error) from None


def _playing(settings: Settings, seat: int, game: int, round: int, verb: str) -> str:
    """A race plays deals past the last game number, so that they are fresh."""
    name = quoted(settings.strategies[seat].label)
    which = f"game {game}" if game < MOST_GAMES else "a trial game"
    return f"the function {name} {verb} in {which}, round {round}, as player {seat + 1}"


def _failure(settings: Settings, seat: int, game: int, round: int, fault: object) -> FunctionError:
    message = f"{_playing(settings, seat, game, round, 'failed')}: {fault}"
    culprit, rival = settings.strategies[seat], settings.strategies[seat - 1]
    return FunctionError(message, culprit.text, game, round, rival.label)


def _places(answer: object, pot: list[PotCard]) -> list[int]:
    """Where each card lay. `list.remove` can take a card for its equal, so equals may stand in."""
    cards = list(islice(answer, len(pot) + 1)) if isinstance(answer, Iterable) else []
    places = {id(card): at for at, card in enumerate(pot)}
    if not all(id(card) in places for card in cards) or sorted(cards) != sorted(pot):
        returned = reprlib.repr(cards or answer)
        raise FaultError(f"it must return the pot's cards, {reprlib.repr(pot)}, not {returned}")
    order = [places.pop(id(card), -1) for card in cards]
    for at in places.values():
        order[next(i for i, card in enumerate(cards) if order[i] < 0 and card == pot[at])] = at
    return order
