"""A pairing: two strategies play each deal twice, once from each seat."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from war_engine.game.outcomes import Outcome, games_with
from war_engine.game.settings import Settings, read_strategies
from war_engine.running.bridge.batches import Batch, Counts, Stop, play_batch, worst_work
from war_engine.running.bridge.functions import FunctionError
from war_engine.strategies.strategy import AnyStrategy

SEATS = 2
NO_WINNER = {"draws": Outcome.DRAW, "endless": Outcome.ENDLESS, "unfinished": Outcome.UNFINISHED}


class Played(NamedTuple):
    """`home` has the strategy as player 1 and its opponent as player 2; `away` swaps them."""

    home: Batch
    away: Batch

    @property
    def work(self) -> int:
        return self.home.work + self.away.work

    @property
    def won_by_seat(self) -> tuple[Counts, Counts]:
        return _won(self.home, 0), _won(self.away, 1)

    @property
    def wins(self) -> Counts:
        """The strategy's wins on each deal: 0, 1 or 2."""
        return _won(self.home, 0) + _won(self.away, 1)

    @property
    def losses(self) -> Counts:
        return _won(self.home, 1) + _won(self.away, 0)

    @property
    def no_winner(self) -> Counts:
        """How many games had each outcome in NO_WINNER."""
        endings = self.home.endings + self.away.endings
        return np.array([games_with(outcome, endings) for outcome in NO_WINNER.values()])


def _won(batch: Batch, seat: int) -> Counts:
    return (batch.records["winner"] == seat).astype(np.int64)


def check_two_players(settings: Settings, what: str) -> Settings:
    if settings.rules.players != SEATS:
        raise ValueError(f"{what} needs two players, not players={settings.rules.players}")
    return settings


def pair(settings: Settings, strategy: AnyStrategy, opponent: AnyStrategy) -> Settings:
    return replace(settings, strategies=read_strategies([strategy, opponent]))


def play_pairing(pairing: Settings, first: int, count: int, stop: Stop | None) -> Played:
    strategy, opponent = pairing.strategies
    home = play_batch(pairing, first, count, stop)
    if strategy == opponent:  # Swapping the seats would play the very same games.
        return Played(home, home._replace(work=0))
    return Played(home, play_batch(pair(pairing, opponent, strategy), first, count, stop))


def play_pairings(
    pairings: Sequence[Settings], first: int, count: int, stop: Stop | None
) -> Iterator[Played]:
    for at, pairing in enumerate(pairings):
        try:
            yield play_pairing(pairing, first, count, stop)
        except FunctionError as failure:
            earliest = earliest_failure(failure, pairings[at:], first, stop)
            raise earliest from earliest.__cause__


def earliest_failure(
    failure: FunctionError, pairings: Sequence[Settings], first: int, stop: Stop | None
) -> FunctionError:
    """The failure on the lowest deal, which is the same however the deals are split into chunks."""
    for pairing in pairings:
        for seats in (pairing.strategies, pairing.strategies[::-1]):
            if failure.game > first and pairing.has_function:
                try:
                    play_batch(pair(pairing, *seats), first, failure.game - first, stop)
                except FunctionError as earlier:
                    failure = earlier
    return failure


def pairing_work(pairing: Settings) -> int:
    """About the most work that one deal can take."""
    return SEATS * worst_work(pairing)
