"""Answers the kernel when it asks a Python function to order a pot: see kernel/asking.py."""

import ctypes
import reprlib
import threading
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from numpy.typing import NDArray

from war_engine.game.options import quoted
from war_engine.game.settings import MOST_GAMES, Settings
from war_engine.kernel.asking import NEW_GAME, NOTES_ARE_FULL
from war_engine.kernel.bounds import SEATS
from war_engine.running.bridge.time_limit import OutOfTimeError, WaitsForInputError, within
from war_engine.running.bridge.views import FunctionState, PotCard, SeenRound, View, pot_cards

_CALLBACK = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)
_POT = 2 + SEATS  # where the pot begins in a question

# Two threads would only fight over the interpreter, and a function need not be thread-safe.
_ONE_AT_A_TIME = threading.RLock()


class FunctionError(ValueError):
    """A function raised, was late, or returned other cards. `culprit` is its strategy's text."""

    def __init__(self, message: str, culprit: str, game: int, round: int, rival: str = "") -> None:
        super().__init__(message, culprit, game, round, rival)
        self.culprit, self.game, self.round = culprit, game, round
        self.rival = rival  # the label of the player in the seat before

    def __str__(self) -> str:
        return str(self.args[0])


class _WrongCardsError(Exception):
    pass


class Asker:
    """Serves the first game of an array. With a `kept`, each game goes on from a copy of it."""

    def __init__(self, settings: Settings, games: NDArray[Any], kept: FunctionState | None) -> None:
        self.settings, self._opening_kept = settings, kept
        self.kept = kept or FunctionState(0)
        self.failure: BaseException | None = None
        self._calls = 0
        self._last_seen = next(at for at, each in enumerate(settings.strategies) if each.function)
        self._seat: int | None = None  # whose function is running
        self._functions: list[Any] = [strategy.function for strategy in settings.strategies]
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
            if self.failure:  # It was given up, and has woken.
                return 1
            if about < 0:
                self._keep_track(about, value)
                return 0
            question = self._question[: _POT + value].tolist()
            pot = [*map(self._card_of, question[_POT:])]
            self._calls, self._seat = self._calls + 1, about
            answer = self._functions[about](pot[:], View(self, about, question))
            if value == 2 and type(answer) is list and len(answer) == 2:  # Most pots: be quick.
                first = answer[0] is pot[1]
                if answer[0] is pot[first] and answer[1] is pot[not first]:
                    self._order[0], self._order[1] = first, not first
                    return 0
            for at, place in enumerate(_places(answer, pot)):
                self._order[at] = place
        except BaseException as error:
            self.failure = self.failure or (error if about < 0 else self._blame(about, error))
            return 1
        finally:
            self._seat = None
        return 0

    def _keep_track(self, about: int, value: int) -> None:
        if about == NOTES_ARE_FULL:
            self._log_notes(value)
        elif about == NEW_GAME:
            self.kept = self._opening_kept.copy() if self._opening_kept else FunctionState(value)
        self.kept.notes_logged = 0

    def run(self, kernel_call: Callable[[], object]) -> None:
        """A function's failure is raised as itself."""
        limits = [each.time_limit for each in self.settings.strategies if each.time_limit]
        with _ONE_AT_A_TIME:
            try:
                within(max(limits, default=None), kernel_call, self._step, self._doing)
            except OutOfTimeError:
                raise self._late(max(limits)) from None
            except RuntimeError:
                if self.failure is None:
                    raise
        if self.failure:
            raise self.failure

    def _step(self) -> int | None:
        self._last_seen = self._seat if self._seat is not None else self._last_seen
        return None if self._seat is None else self._calls

    def _doing(self) -> str:
        seat = self._last_seen if self._seat is None else self._seat
        return f"{self._name(seat)} was playing in {self._place(seat)}"

    def _late(self, seconds: float) -> BaseException:
        unit = "second" + "s" * (seconds != 1)
        late = OutOfTimeError(f"it did not answer within {seconds:g} {unit} (--time-limit)")
        self.failure = self._blame(self._last_seen, late)
        return self.failure

    def _name(self, seat: int) -> str:
        return f"the function {quoted(self.settings.strategies[seat].label)}"

    def _place(self, seat: int) -> str:
        """A race plays deals past the last game number, so that they are fresh."""
        game = f"game {self.kept.game}" if self.kept.game < MOST_GAMES else "a trial game"
        return f"{game}, round {self._question[0]}, as player {seat + 1}"

    def _blame(self, seat: int, error: BaseException) -> BaseException:
        if isinstance(error, KeyboardInterrupt):
            return error
        strategy = self.settings.strategies[seat]
        is_worded = isinstance(error, _WrongCardsError | OutOfTimeError | WaitsForInputError)
        fault = error if is_worded else f"it raised {type(error).__name__}: {quoted(error, 200)}"
        failure = FunctionError(
            f"{self._name(seat)} failed in {self._place(seat)}: {fault}",
            strategy.text,
            self.kept.game,
            self._question[0],
            self.settings.strategies[seat - 1].label,
        )
        failure.__cause__ = error
        return failure


def _places(answer: object, pot: list[PotCard]) -> list[int]:
    """Where each card lay. `list.remove` can take a card for its equal, so equals may stand in."""
    cards = list(islice(answer, len(pot) + 1)) if isinstance(answer, Iterable) else []
    places = {id(card): at for at, card in enumerate(pot)}
    if not all(id(card) in places for card in cards) or sorted(cards) != sorted(pot):
        returned = reprlib.repr(cards or answer)
        raise _WrongCardsError(
            f"it must return the pot's cards, {reprlib.repr(pot)}, not {returned}"
        )
    order = [places.pop(id(card), -1) for card in cards]
    for at in places.values():
        order[next(i for i, card in enumerate(cards) if order[i] < 0 and card == pot[at])] = at
    return order
