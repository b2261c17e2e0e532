"""Each player's chance of winning along a game, by playing on many times with reshuffled piles."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from war_engine.game.options import evenly_spread
from war_engine.running.bridge.batches import SECOND
from war_engine.running.bridge.tracing import Tracer
from war_engine.running.runner import Allowance, Resources, WorkLimitError, call, last
from war_engine.running.stop import Stop
from war_engine.single_game.replays import Game, PlayerChoices

GRAPHS_IN_BUDGET = 15  # A graph is only a part of its page, and each window has its own.

_USUAL_BUDGET = 2 * SECOND  # where no limit is set
_MOST_POINTS = 600
_FEWEST_POINTS = 5
_MOST_PLAYOUTS = 1000  # within about 3 points, which is three pixels of the graph
_USUAL_PLAYOUTS = 500  # below this, give up points before playouts
_FEWEST_PLAYOUTS = 40
_COARSE_PART = 10
_QUICK_WORK = SECOND // 2
_PILOT_STAGES = (1, 3, 12, 48)
_PILOT_POSITIONS = 3
_POSITIONS_A_CALL = 16
_PILOTS_IN_BUDGET = 4
_BATCHES_IN_BUDGET = 200
_OVERRUN = 2  # the pilot can miss a rare, very long game


class WinChance(NamedTuple):
    round: int
    wins: tuple[int, ...]  # by player
    playouts: int
    is_certain: bool  # the game is over

    def of(self, player: int) -> float:
        return self.wins[player - 1] / self.playouts

    def plus(self, other: "WinChance | None") -> "WinChance":
        if other is None:
            return self
        wins = tuple(map(sum, zip(self.wins, other.wins, strict=True)))
        return self._replace(wins=wins, playouts=self.playouts + other.playouts)


class Swing(NamedTuple):
    player: int
    before: WinChance
    after: WinChance


@dataclass(frozen=True)
class WinChances:
    """The job of estimating the chances after rounds `first` to `last` of a game."""

    game: Game
    first: int
    last: int

    def snapshots(self, resources: Resources) -> Iterator[list[WinChance]]:
        """The chances so far, at as many rounds as the work budget allows.

        There are none if playouts are too long for it, and they end early if they far overrun it.
        """
        yield []
        budget = resources.one_of(GRAPHS_IN_BUDGET).budget or _USUAL_BUDGET
        with suppress(WorkLimitError):
            yield from self._within(resources.apart(budget=_OVERRUN * budget, ceiling=None), budget)

    def _within(self, resources: Resources, budget: int) -> Iterator[list[WinChance]]:
        found: list[WinChance] = []
        allowance = Allowance(resources)
        affordable = self._affordable_playouts(allowance, budget)
        points = min(_MOST_POINTS, max(_FEWEST_POINTS, affordable // _USUAL_PLAYOUTS))
        rounds = evenly_spread(self.first, self.last, points)
        each = min(_MOST_PLAYOUTS, affordable // len(rounds))
        if each < _FEWEST_PLAYOUTS:
            return
        size = max(1, affordable // _BATCHES_IN_BUDGET)
        # A slow graph comes coarse first. Those playouts count toward the final one.
        coarse, work = each // _COARSE_PART, budget * each * len(rounds) // affordable
        is_slow = work > _QUICK_WORK and coarse >= _FEWEST_PLAYOUTS
        edges = (0, coarse, each) if is_slow else (0, each)
        so_far: dict[int, WinChance] = {}
        for first, stop in pairwise(edges):
            calls = (
                (_play_on, (self.game, tracer, start, min(size, stop - start)))
                for tracer in self._tracers(rounds, resources)
                for start in range(first, stop, size)
            )
            shown = {chance.round: chance for chance in found}
            for chance, _ in allowance.spend(calls):
                so_far[chance.round] = total = chance.plus(so_far.get(chance.round))
                if total.playouts == stop:
                    shown[total.round] = total
                    yield (found := list(shown.values()))

    def _affordable_playouts(self, allowance: Allowance, budget: int) -> int:
        """A pilot run sets every sample size in advance, so no playout is dropped for length."""
        rounds = evenly_spread(self.first, self.last, _PILOT_POSITIONS + 1)[:-1] or (self.first,)
        tracers, playouts = list(self._tracers(rounds, allowance.resources)), 0
        for count, tracer in product(_PILOT_STAGES, tracers):
            # One at a time: the next stage may be far more than the budget can bear.
            last(
                allowance.spend([(_play_on, (self.game, tracer, _MOST_PLAYOUTS + playouts, count))])
            )
            playouts += count
            if allowance.spent > budget // _PILOTS_IN_BUDGET:
                break
        return budget * playouts // allowance.spent

    def _tracers(self, rounds: Sequence[int], resources: Resources) -> Iterator[Tracer]:
        tracers: list[Tracer] = []
        for at in range(0, len(rounds), _POSITIONS_A_CALL):
            some = rounds[at : at + _POSITIONS_A_CALL]
            yield from (tracers := call(resources, _positions, self.game, tracers[-1:], some))


class _Playouts(NamedTuple):
    chance: WinChance
    work: int


def _positions(
    game: Game, earlier: list[Tracer], rounds: Sequence[int], stop: Stop | None
) -> list[Tracer]:
    """The game after each of these rounds. The `earlier` stay as they are, for their playouts."""
    tracers = list(earlier)
    for round in rounds:
        if tracers:
            tracers.append(tracers[-1].copy())
            (game.choices or PlayerChoices()).skip_to(tracers[-1], round, stop)
        else:
            tracers.append(game.tracer(round, stop))
    return tracers[len(earlier) :]


def _play_on(game: Game, tracer: Tracer, first: int, count: int, stop: Stop | None) -> _Playouts:
    played = tracer.play_out_reshuffled(game.number, first, count, stop)
    wins = np.bincount(played.records["winner"] + 1, minlength=game.settings.rules.players + 1)[1:]
    chance = WinChance(tracer.rounds, tuple(wins.tolist()), count, tracer.is_over)
    return _Playouts(chance, played.work)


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
