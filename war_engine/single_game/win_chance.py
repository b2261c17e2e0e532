"""Each player's chance of winning along a game, by playing on many times with reshuffled piles."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from war_engine.running.batches import Stop
from war_engine.running.tracing import Tracer
from war_engine.single_game.replays import Game, PlayerChoices

_MOST_POINTS = 600
_FEWEST_POINTS = 5
_MOST_PLAYOUTS = 4000
_USUAL_PLAYOUTS = 500  # below this, give up points before playouts
_FEWEST_PLAYOUTS = 40
_PILOT_STAGES = (1, 3, 12, 48)
_PILOT_POSITIONS = 3
_BATCHES_IN_BUDGET = 200
_OVERRUN = 2  # the pilot can miss a rare, very long game


class WinChance(NamedTuple):
    round: int
    wins: tuple[int, ...]  # by player
    playouts: int
    is_certain: bool  # the game is over

    def of(self, player: int) -> float:
        return self.wins[player - 1] / self.playouts


class Swing(NamedTuple):
    player: int
    before: WinChance
    after: WinChance


@dataclass
class _Playouts:
    """Plays on from positions of one game, and keeps count of the work."""

    game: Game
    stop: Stop | None
    work: int = 0

    def tracers(self, rounds: list[int]) -> Iterator[Tracer]:
        tracer = self.game.tracer(rounds[0], self.stop)
        for round in rounds:
            (self.game.choices or PlayerChoices()).skip_to(tracer, round, self.stop)
            yield tracer

    def wins(self, tracer: Tracer, first: int, count: int) -> np.ndarray:
        settings = self.game.settings
        played = tracer.play_out_reshuffled(self.game.number, first, count, self.stop)
        self.work += played.work
        return np.bincount(played.records["winner"] + 1, minlength=settings.rules.players + 1)[1:]


def _spread(first: int, last: int, points: int) -> list[int]:
    return sorted({round(at) for at in np.linspace(first, last, points).tolist()})


def _affordable_playouts(playouts: _Playouts, first: int, last: int, budget: int) -> int:
    """A pilot run sets every sample size in advance, so that no playout is dropped for length."""
    rounds = _spread(first, last, _PILOT_POSITIONS + 1)[:-1] or [first]
    tracers, played = [tracer.copy() for tracer in playouts.tracers(rounds)], 0
    for count in _PILOT_STAGES:
        for tracer in tracers:
            playouts.wins(tracer, _MOST_PLAYOUTS + played, count)
            played += count
            if playouts.work > budget // 4:
                return budget * played // playouts.work
    return budget * played // playouts.work


def win_chances(
    game: Game, first: int, last: int, budget: int, stop: Stop | None = None
) -> Iterator[WinChance]:
    """Chances after rounds `first` to `last`, at as many rounds as the work budget allows.

    There are none if playouts are too long for it, and they end early if they far overrun it.
    """
    playouts = _Playouts(game, stop)
    affordable = _affordable_playouts(playouts, first, last, budget)
    points = min(_MOST_POINTS, max(_FEWEST_POINTS, affordable // _USUAL_PLAYOUTS))
    rounds = _spread(first, last, points)
    each = min(_MOST_PLAYOUTS, affordable // len(rounds))
    if each < _FEWEST_PLAYOUTS:
        return
    size = max(1, affordable // _BATCHES_IN_BUDGET)
    for tracer in playouts.tracers(rounds):
        wins = np.zeros(game.settings.rules.players, np.int64)
        for start in range(0, each, size):
            if playouts.work > _OVERRUN * budget:
                return
            wins += playouts.wins(tracer, start, min(size, each - start))
        yield WinChance(tracer.rounds, tuple(wins.tolist()), each, tracer.is_over)


def turning_point(chances: list[WinChance], winner: int | None) -> Swing | None:
    """The largest rise from one estimate to the next: the winner's, or anyone's if nobody won."""

    def rise(swing: Swing) -> float:
        return swing.after.of(swing.player) - swing.before.of(swing.player)

    swings = [
        Swing(player, before, after)
        for before, after in pairwise(chances)
        for player in ([winner] if winner else range(1, len(after.wins) + 1))
    ]
    return max((swing for swing in swings if rise(swing) > 0), key=rise, default=None)
