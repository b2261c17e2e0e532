"""The one comparison: labelled settings on the same deals, under one budget.

Duels, leagues, grids, races and trials are lineups. Their sums keep the deals paired, so the one
test in results/gaps.py judges every gap.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
import pandas as pd

from war_engine.results.entrants import Failure, withdraw
from war_engine.results.estimates import Estimate, with_interval
from war_engine.results.gaps import Gaps, gap, is_real
from war_engine.results.pairings import SEATS, pair
from war_engine.results.pots import Seat
from war_engine.results.presented import Presented
from war_engine.results.result import json_ready
from war_engine.results.sums import Side, Sums, by_deal
from war_engine.running.bridge.batches import play_batch, worst_work
from war_engine.running.bridge.functions import FunctionError
from war_engine.running.runner import Resources, TooManyDealsError, WorkLimitError, last, run
from war_engine.running.stop import Stop
from war_engine.settings import Settings
from war_engine.strategies.strategy import Strategy

NO_WINNER = "draws", "endless", "unfinished"
_NO_TURN = "the work limit was reached before its turn"


class Entry(NamedTuple):
    """Its figures are those of player 1's strategy."""

    key: Any  # in tables
    settings: Settings
    label: str = ""  # may be anyone's words, so is never markup
    swaps_seats: bool = True

    @property
    def seatings(self) -> list[Settings]:
        if not self.swaps_seats:
            return [self.settings]
        return [self.settings, pair(self.settings, *self.settings.strategies[::-1])]

    @property
    def seats(self) -> list[Seat]:
        """Where its strategy sits in each seating."""
        return [Seat(settings, player) for player, settings in enumerate(self.seatings, start=1)]


Played = Iterator[tuple[Entry, list[Side]]]


@dataclass(frozen=True, eq=False, repr=False)
class Scores(Presented):
    """What a lineup found, by key. Rates are over all games."""

    job: "Lineup"
    games: int  # the deals, which is the games from each seat
    work: int
    sums: dict[Any, Sums]
    counts: dict[Any, Any]  # whatever `Lineup.counted` gave for each entry

    def __add__(self, other: Self) -> Self:
        sums = {key: each + other.sums[key] for key, each in self.sums.items()}
        counts = {key: each + other.counts[key] for key, each in self.counts.items()}
        return type(self)(self.job, self.games + other.games, self.work + other.work, sums, counts)

    @property
    def names(self) -> list[Any]:
        return list(self.job.labels)

    @property
    def ranked(self) -> list[Any]:
        return sorted(self.names, key=lambda name: -self.sums[name]["wins"])

    def label(self, name: Any) -> str:
        return self.job.labels[name]

    @property
    def is_exact(self) -> bool:
        """Whether every deal was played with nothing left to chance. Then each low == high."""
        return all(sums.is_exact for sums in self.sums.values())

    def win_rate(self, key: Any) -> Estimate:
        return self.sums[key].win_rate

    def edge(self, key: Any, ahead: str = "wins", behind: str = "losses") -> Estimate:
        """The share won minus the share lost."""
        shares = map(self.sums[key].measurement, (ahead, behind))
        return _among_shares(gap(next(shares), next(shares), len(self.job.entries)))

    def edge_columns(self, *edge: Any) -> dict[str, Any]:
        found = self.edge(*edge)
        return with_interval("edge", found) | {"edge_is_real": is_real(found)}

    @cached_property
    def gaps(self) -> Gaps:
        return Gaps({name: self.sums[name].measurement("wins") for name in self.ranked})

    def differences(self) -> pd.DataFrame:
        """The gap between every two in the ranking, and whether it is real."""
        rows = [
            (*names, *_among_shares(self.gaps[names]), is_real(self.gaps[names]))
            for names in combinations(self.ranked, 2)
        ]
        return pd.DataFrame(rows, columns=["ahead", "behind", "difference", "low", "high", "real"])

    def failures(self) -> pd.DataFrame:
        """A row for each entrant that was withdrawn."""
        table = pd.DataFrame(self.job.failures, columns=list(Failure._fields))
        return table.astype({"game": "Int64", "round": "Int64"})

    def _as_dict(
        self, opening: dict[str, Any], ranking: pd.DataFrame, **more: Any
    ) -> dict[str, Any]:
        failures = [failure._asdict() for failure in self.job.failures]
        shared = {"games": self.games, "ranking": ranking, "failures": failures}
        return json_ready(opening | shared | {"differences": self.differences()} | more)


def _among_shares(gap: Estimate) -> Estimate:
    """With too few deals for an interval, all that is known is that it lies from -1 to 1."""
    return Estimate(gap.value, float(np.fmax(gap.low, -1)), float(np.fmin(gap.high, 1)))


@dataclass(frozen=True)
class Lineup:
    """`runner.run` plays its entries together, a chunk of deals at a time. Or see `in_turn`."""

    entries: tuple[Entry, ...]
    entrants: tuple[Strategy, ...] = ()  # those that are withdrawn if their functions fail
    failures: tuple[Failure, ...] = ()
    first_deal: int = 0

    columns: ClassVar[tuple[str, ...]] = "games", "wins", "losses"
    scores: ClassVar[type[Scores]] = Scores

    def counted(self, entry: Entry, sides: Sequence[Side]) -> Any:
        """Whatever else is wanted of an entry's games. It must add up."""
        return 0

    @cached_property
    def labels(self) -> dict[Any, str]:
        """The label of each thing that is ranked, by its key."""
        return {entry.key: entry.label for entry in self.entries}

    @property
    def pairings(self) -> list[Settings]:
        return [entry.settings for entry in self.entries]

    def seats_of(self, name: Any) -> list[Seat]:
        """Every seat from which the strategy with this key plays."""
        return next(entry.seats for entry in self.entries if entry.key == name)

    @property
    def worst_work(self) -> int:
        return sum(worst_work(each.settings) * SEATS**each.swaps_seats for each in self.entries)

    def play(self, first: int, count: int, stop: Stop | None) -> Any:
        first += self.first_deal
        return self._scored(self._played(first, count, stop), first, count)

    def _scored(self, played: Played, first: int, count: int) -> Scores:
        sums, counts, work = {}, {}, 0
        for entry, sides in played:
            columns = by_deal(sides, self.columns)
            sums[entry.key] = Sums.of(first, columns, entry.settings)
            counts[entry.key] = self.counted(entry, sides)
            work += sum(side.batch.work for side in sides)
        return self.scores(self, count, work, sums, counts)

    def _played(self, first: int, count: int, stop: Stop | None) -> Played:
        for at, entry in enumerate(self.entries):
            home, *away = entry.seatings
            try:
                batches = [play_batch(home, first, count, stop)]
                if away == [home]:  # Swapping the seats would play the very same games.
                    batches.append(batches[0]._replace(work=0))
                elif away:
                    batches.append(play_batch(away[0], first, count, stop))
            except FunctionError as failure:
                earliest = earliest_failure(failure, self.entries[at:], first, stop)
                raise earliest from earliest.__cause__
            yield entry, [Side.of(home, batch, seat) for seat, batch in enumerate(batches)]

    def without(self, error: FunctionError) -> Self:
        def is_kept(*strategies: Strategy) -> bool:
            return all(each.text != error.culprit for each in strategies)

        entries = tuple(entry for entry in self.entries if is_kept(*entry.settings.strategies))
        if is_kept(*self.entrants) or (not entries and len(self.entries) > 1):
            raise error  # Nothing can go on without the one that all of them play.
        failures = withdraw(error, self.entrants, self.failures)
        entrants = tuple(filter(is_kept, self.entrants))
        return replace(self, entries=entries, entrants=entrants, failures=failures)

    def in_turn(self, games: int, resources: Resources) -> Iterator[tuple[Entry, Scores | str]]:
        """Each entry alone, with its scores or why it has none. For entries of unlike cost.

        Each may spend an equal part of the budget that is left, and a refusal is charged too. Small
        decks go first, so that what they do not need is there for the large ones.
        """
        left = resources.budget
        entries = sorted(self.entries, key=lambda entry: len(entry.settings.deck.cards))
        for done, entry in enumerate(entries):
            if left is not None and left <= 0:
                yield entry, _NO_TURN
                continue
            part = resources.apart(budget=left).one_of(len(entries) - done)
            try:
                progress = last(run(replace(self, entries=(entry,)), games, part))
                found, work = progress.total, progress.sampling + progress.total.work
            except WorkLimitError as refusal:
                work = refusal.work if isinstance(refusal, TooManyDealsError) else left
                found = str(refusal)
            if left is not None:
                left -= work
            yield entry, found


def earliest_failure(
    failure: FunctionError, entries: Sequence[Entry], first: int, stop: Stop | None
) -> FunctionError:
    """The failure on the lowest deal, which is the same however the deals are split into chunks."""
    for settings in (seating for entry in entries for seating in entry.seatings):
        if failure.game > first and settings.has_function:
            try:
                play_batch(settings, first, failure.game - first, stop)
            except FunctionError as earlier:
                failure = earlier
    return failure
