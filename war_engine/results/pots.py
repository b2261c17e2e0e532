"""Why a player wins: their wars by the rank that tied, and the cards that changed hands.

Counting needs the general round, which is slower, so the games are played again for it.
"""

from dataclasses import dataclass
from math import isfinite
from typing import NamedTuple

import numpy as np
import pandas as pd

from war_engine.game.deals import Deck
from war_engine.results.estimates import UNKNOWN, Estimate, Z, exactly, wilson
from war_engine.results.gaps import Measurement
from war_engine.running.bridge.batches import GROUPS, POT_COUNTS, Counts, play_batch, worst_work
from war_engine.running.stop import Stop
from war_engine.settings import Settings
from war_engine.strategies.strategy import Strategy

WON, LOST, *CAPTURES = POT_COUNTS[:6]
FACE_DOWN = POT_COUNTS[-3:]  # the values of the first cards that a war lays face down


class Seat(NamedTuple):
    settings: Settings
    player: int


class Example(NamedTuple):
    game: int
    round: int
    seat: int  # its place among the seats counted


def player_of_interest(settings: Settings) -> int:
    """The first whose strategy is not `random`."""
    strategies = enumerate(settings.strategies, start=1)
    return next((player for player, each in strategies if each.body != "random"), 1)


@dataclass(frozen=True, eq=False)
class Pots:
    """One strategy's counts over all its seats. Deals are in groups, as in sums.py."""

    seats: tuple[Seat, ...]
    work: int
    deals: Counts  # by group
    sums: Counts  # by group, power and POT_COUNTS
    examples: dict[tuple[int, bool], Example]  # the first war, by its tie and whether it was won

    def __add__(self, other: "Pots") -> "Pots":
        """`other` has the later games."""
        sums, examples = self.sums + other.sums, other.examples | self.examples
        return Pots(self.seats, self.work + other.work, self.deals + other.deals, sums, examples)

    @property
    def games(self) -> int:
        """From each seat."""
        return int(self.deals.sum())

    @property
    def deck(self) -> Deck:
        return self.seats[0].settings.deck

    @property
    def strategy(self) -> Strategy:
        settings, player = self.seats[0]
        return settings.strategies[player - 1]

    @property
    def is_exact(self) -> bool:
        return all(each.has_no_chance or each.exact_at == self.games for each, _ in self.seats)

    def count(self, name: str, *ranks: int) -> Counts:
        """By group."""
        powers = [self.deck.powers[rank] for rank in ranks]
        return self.sums[:, :, POT_COUNTS.index(name)].take(powers, axis=1).sum(axis=1)

    def _ratio(self, some: Counts, among: Counts) -> Measurement:
        with np.errstate(divide="ignore", invalid="ignore"):
            value, without = some.sum() / among.sum(), (some.sum() - some) / (among.sum() - among)
        if self.is_exact:
            return Measurement.unpaired(exactly(float(value)))
        return Measurement.of(value, without, among, min(self.games, int(among.sum())))

    def wars(self, *ranks: int) -> Counts:
        return self.count(WON, *ranks) + self.count(LOST, *ranks)

    def share_won(self, *ranks: int) -> Measurement:
        """Of the wars that began with a tie of these ranks."""
        return self._ratio(self.count(WON, *ranks), self.wars(*ranks))

    def win_rate(self, *ranks: int) -> Estimate:
        """Wilson's interval, for as many independent wars as would scatter as these games did."""
        measured, wars = self.share_won(*ranks), int(self.wars(*ranks).sum())
        if not wars or self.is_exact:
            return exactly(measured.value) if wars else UNKNOWN
        rate, margin = measured.value, measured.estimate.margin
        worth = rate * (1 - rate) * (Z / margin) ** 2
        trials = min(wars, worth if isfinite(worth) and worth else measured.groups)
        return wilson(rate * trials, trials)._replace(value=rate)

    def mean_value(self, name: str, *ranks: int) -> Measurement:
        """Of one of the cards laid after a round's first tie, when it is of these ranks."""
        among = "rivals" if name == "rival_decider" else "full_wars"
        return self._ratio(self.count(name, *ranks), self.count(among, *ranks))

    def share_face_up(self) -> Measurement:
        """The face-up cards taken, among those taken or lost."""
        taken, lost = (self.count(name, *self.deck.powers) for name in ("taken_up", "lost_up"))
        return self._ratio(taken, taken + lost)

    def a_game(self, counts: Counts) -> Measurement:
        return self._ratio(counts, self.deals * len(self.seats))

    def wars_by_rank(self) -> pd.DataFrame:
        rows = [
            (rank, self.wars(rank).sum(), self.count(WON, rank).sum(), *self.win_rate(rank))
            for rank in sorted(self.deck.powers)
        ]
        return pd.DataFrame(rows, columns=["rank", "wars", "won", "rate", "low", "high"])

    def captures(self) -> pd.DataFrame:
        rows = [
            (rank, *(self.a_game(self.count(name, rank)).value for name in CAPTURES))
            for rank in sorted(self.deck.powers)
        ]
        return pd.DataFrame(rows, columns=["rank", *CAPTURES])


@dataclass(frozen=True)
class PotCounting:
    """What `runner.run` plays in chunks. The seats share one deck."""

    seats: tuple[Seat, ...]

    @property
    def settings(self) -> Settings:
        return self.seats[0].settings

    @property
    def worst_work(self) -> int:
        return sum(worst_work(settings, is_explained=True) for settings, _ in self.seats)

    def play(self, first: int, count: int, stop: Stop | None) -> Pots:
        batches = [play_batch(it, first, count, stop, explained=who) for it, who in self.seats]
        examples: dict[tuple[int, bool], Example] = {}
        ranks = [0, *self.settings.deck.powers]
        for seat, batch in enumerate(batches):
            for power, won in np.argwhere(batch.examples[..., 1]).tolist():
                key, (game, round) = (ranks[power], bool(won)), batch.examples[power, won]
                found = Example(int(game), int(round), seat)
                examples[key] = min(found, examples.get(key, found))
        deals = np.bincount(np.arange(first, first + count) % GROUPS, minlength=GROUPS)
        sums = np.sum([batch.pot_sums for batch in batches], axis=0)
        return Pots(self.seats, sum(batch.work for batch in batches), deals, sums, examples)
