"""Vary any one or two settings: a cell of games for each value, or each pair of values."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from math import isfinite, prod
from typing import Any, NamedTuple, Unpack

import numpy as np
import pandas as pd

from war_engine.game.options import Option, quoted, written
from war_engine.game.rules import Rules
from war_engine.questions.house_rules.axes import STRATEGY, Axis, changed, check_cells
from war_engine.questions.house_rules.measures import LENGTHS, MEASURE, SECONDS, Figures
from war_engine.results.estimates import Estimate, with_interval
from war_engine.results.gaps import Gaps
from war_engine.results.lineup import Entry, Lineup, Scores
from war_engine.results.pairings import SEATS, check_two_players
from war_engine.results.presented import Presented
from war_engine.results.result import Result, json_ready
from war_engine.results.sums import ALL_COLUMNS, POOLED_WINS, Side, Sums
from war_engine.results.tally import Tally
from war_engine.running.runner import Resources, last
from war_engine.settings import (
    GAMES,
    SEED,
    DealArguments,
    Settings,
    lists_deal_arguments,
    make_settings,
)
from war_engine.strategies.strategy import AnyStrategy

CELL_GAMES = replace(GAMES, label="Games in each cell", default=10_000)
LOG = Option(
    "log",
    "Log axes",
    "A power law is a straight line on two log axes. An axis that holds a zero stays as it is.",
    "none",
    labels={"none": "None", "x": "Setting", "y": "Measure", "both": "Both"},
)
SWAP_SEATS = Option(
    "swap_seats",
    "Swap seats",
    "For two players: play each deal from both seats, and measure player 1's strategy.",
    False,
)
_DECK_SIZES = ("ranks", "suits")
_FEWEST_FOR_FIT = 3
_WAITING = "not played yet"


class Cell(NamedTuple):
    values: tuple[Any, ...]  # one for each axis
    settings: Settings | None  # None if they are impossible
    reason: str = ""  # why it has no games
    games: int = 0  # from each seat, where seats are swapped
    figures: Figures = Figures()
    sums: Sums | None = None


@dataclass(frozen=True)
class Grid:
    """The job of playing every cell, under one work budget. Make one with `of`."""

    base: Settings
    axes: tuple[Axis, ...]
    games: int
    swap_seats: bool = False

    @classmethod
    def of(
        cls, base: Settings, axes: Sequence[Axis], games: int, swap_seats: bool = False
    ) -> "Grid":
        if not 1 <= len(axes) <= 2:
            raise ValueError(f"vary one or two settings, not {len(axes):,}")
        if len({axis.name for axis in axes}) < len(axes):
            raise ValueError(f"{axes[0].name} is varied twice: choose two different settings")
        sizes = " by ".join(f"{len(axis.values)} values of {axis.name}" for axis in axes)
        check_cells(prod(len(axis.values) for axis in axes), sizes)
        ordered = tuple(axis.in_order() for axis in axes)
        return cls(base, ordered, CELL_GAMES.check(games), SWAP_SEATS.check(swap_seats))

    @property
    def names(self) -> list[str]:
        return [axis.name for axis in self.axes]

    @property
    def varied(self) -> str:
        return " and ".join(axis.label.lower() for axis in self.axes)

    @property
    def measures_strategy(self) -> bool:
        """Whether its figures are those of a strategy, rather than of seat 1."""
        return self.swap_seats or STRATEGY in self.names

    def plays_both_seats(self, settings: Settings | None) -> bool:
        return self.measures_strategy and settings is not None and settings.rules.players == SEATS

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """As they are before any is played. The last axis changes fastest."""
        return tuple(map(self._unplayed, product(*(axis.values for axis in self.axes))))

    @property
    def playable(self) -> tuple[Settings, ...]:
        """The settings of the cells that are possible, or `base` if none is."""
        return tuple(cell.settings for cell in self.cells if cell.settings) or (self.base,)

    def _unplayed(self, values: tuple[Any, ...]) -> Cell:
        changes = dict(zip(self.names, values, strict=True))
        try:
            settings = changed(self.base, changes, keeps_strategies=self.swap_seats)
            if self.swap_seats:
                check_two_players(settings, "swapping seats")
        except ValueError as error:
            return Cell(values, None, str(error))
        return Cell(values, settings, _WAITING)

    def snapshots(self, resources: Resources) -> Iterator["GridResult"]:
        cells = list(self.cells)
        entries = (
            Entry(at, cell.settings, swaps_seats=self.plays_both_seats(cell.settings))
            for at, cell in enumerate(cells)
            if cell.settings
        )
        for entry, found in Tallied(tuple(entries)).in_turn(self.games, resources):
            cells[entry.key] = _with_scores(cells[entry.key], entry, found)
            yield GridResult(self, tuple(cells))
        yield GridResult(self, tuple(cells))


class Tallied(Lineup):
    """A lineup that also keeps what `simulate` would count, for entries that do not swap seats."""

    columns = ALL_COLUMNS

    def counted(self, entry: Entry, sides: Sequence[Side]) -> Tally | int:
        return 0 if entry.swaps_seats else Tally.of(entry.settings, sides[0].batch)


def _with_scores(cell: Cell, entry: Entry, found: Scores | str) -> Cell:
    if isinstance(found, str):
        return cell._replace(reason=found)
    sums, tally = found.sums[entry.key], found.counts[entry.key]
    figures = Figures.of(Result(entry.settings, tally)) if tally else Figures.of_both_seats(sums)
    return cell._replace(reason="", games=found.games, figures=figures, sums=sums)


@dataclass(frozen=True, eq=False, repr=False)
class GridResult(Presented):
    """Rates are over all of a cell's games. Lengths and wars are over those that ended."""

    job: Grid
    cells: tuple[Cell, ...]

    def __repr__(self) -> str:
        return f"GridResult({' by '.join(self.job.names)}, cells={len(self.cells)})"

    @property
    def played(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.games]

    @property
    def fraction_done(self) -> float:
        return sum(cell.reason != _WAITING for cell in self.cells) / len(self.cells)

    @property
    def fewest_games(self) -> int:
        return min((cell.games for cell in self.cells if cell.settings), default=0)

    @property
    def is_cut_short(self) -> bool:
        return any(
            cell.settings and cell.games < cell.settings.games_to_play(self.job.games)
            for cell in self.cells
        )

    def estimates(self, measure: str, seconds: int = SECONDS.default) -> list[Estimate]:
        """One for each cell, as people are shown it. NaN where there is nothing to measure."""
        if measure == "win_rate":
            return [cell.figures.pooled_win_rate for cell in self.cells]
        return [cell.figures.measured(measure, SECONDS.check(seconds)) for cell in self.cells]

    def gaps(self, measure: str) -> Gaps:
        """Between the cells that have this figure, by number. Minutes are compared as plays."""
        column = {"win_rate": POOLED_WINS, "minutes": "plays"}.get(measure, measure)
        known = enumerate(zip(self.cells, self.estimates(measure), strict=True))
        return Gaps(
            {at: c.sums.measurement(column) for at, (c, e) in known if c.sums and isfinite(e.value)}
        )

    def table(self, seconds: int = SECONDS.default) -> pd.DataFrame:
        """A row for each cell, with every measure and its interval."""
        rows = []
        for cell in self.cells:
            row = self._plain_values(cell) | {"games": cell.games}
            row["seats_swapped"] = self.job.plays_both_seats(cell.settings)
            for measure in MEASURE.labels:
                row |= with_interval(
                    measure, cell.figures.measured(measure, SECONDS.check(seconds))
                )
            row |= with_interval("unfinished", cell.figures.unfinished)
            rows.append(row | {"blank_because": cell.reason})
        return pd.DataFrame(rows)

    def _plain_values(self, cell: Cell) -> dict[str, Any]:
        """Numbers and switches as they are. Choices, and numbers beside a `none`, as in a link."""
        return {
            axis.name: value if axis.is_numeric or isinstance(value, bool) else written(value)
            for axis, value in zip(self.job.axes, cell.values, strict=True)
        }

    def exponent(self, measure: str = "rounds") -> float | None:
        """The k of the best fit of measure = c × cards^k, where only ranks or suits vary."""
        if measure not in LENGTHS or self.job.names not in ([name] for name in _DECK_SIZES):
            return None
        points = {
            len(cell.settings.deck.cards): value
            for cell, (value, _, _) in zip(self.cells, self.estimates(measure), strict=True)
            if cell.settings and isfinite(value) and value > 0
        }
        if len(points) < _FEWEST_FOR_FIT:
            return None
        return float(np.polyfit(np.log(list(points)), np.log(list(points.values())), 1)[0])

    def plot(  # type: ignore[override]
        self, measure: str = MEASURE.default, log: str = LOG.default, seconds: int = SECONDS.default
    ) -> Any:
        """The figure that the Vary page draws."""
        return self.figure_of(
            MEASURE.check(measure), log=LOG.check(log), seconds=SECONDS.check(seconds)
        )

    def to_dict(self, seconds: int = SECONDS.default) -> dict[str, Any]:
        return json_ready(
            {
                "varies": self.job.names,
                "settings": self.job.base.to_dict(),
                "games": self.job.games,
                "seconds": seconds,
                "cells": self.table(seconds),
                "exponents": {measure: self.exponent(measure) for measure in LENGTHS},
            }
        )


def _read_axes(over: object) -> list[Axis]:
    if isinstance(over, Mapping):
        return [Axis.of(name, values) for name, values in over.items()]
    if not isinstance(over, Iterable):
        raise ValueError(
            f"name the settings to vary, as in 'players' or {{'suits': [2, 4]}}, not {quoted(over)}"
        )
    return [Axis.of(name) for name in ([over] if isinstance(over, str) else over)]


@lists_deal_arguments
def vary(
    over: str | Sequence[str] | Mapping[str, Iterable[Any] | None],
    rules: Rules | None = None,
    strategies: Sequence[AnyStrategy] | None = None,
    games: int = CELL_GAMES.default,
    seed: int = SEED.default,
    *,
    swap_seats: bool = False,
    threads: int | None = None,
    executor: Executor | None = None,
    **dealing: Unpack[DealArguments],
) -> GridResult:
    """Simulate each value of one or two settings: their names, or a dict of name -> values."""
    base = make_settings(rules, strategies, seed, **dealing)
    grid = Grid.of(base, _read_axes(over), games, swap_seats)
    return last(grid.snapshots(Resources(threads, executor)))
