"""Checking a log: its piles lines go to the referee, and a table is compared with our game."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from math import inf

from war_engine.classroom.explanations import ChangedGame, Explanation, fewest_changes
from war_engine.classroom.piles.check import PilesCheck, Ruling
from war_engine.classroom.piles.lines import has_piles, read_piles
from war_engine.classroom.print_statements import NO_PILES
from war_engine.classroom.table_check import (
    Difference,
    OurGame,
    TableComparison,
    TableForm,
    table_forms,
)
from war_engine.classroom.table_reader import LIMITS_TEXT, MOST_BYTES, read_table
from war_engine.classroom.work import SETUP_WORK
from war_engine.deal_files.decoding import decode
from war_engine.running.runner import Allowance, Resources, call
from war_engine.running.stop import Stop
from war_engine.settings import Settings
from war_engine.single_game.replays import Game, PlayerChoices

_PASSES_IN_BUDGET = 4
_MOST_CHANGES = 3


@dataclass(frozen=True)
class TableVerdict:
    settings: Settings
    game: Game
    comparison: TableComparison
    fits: tuple[Explanation, ...]  # Each explains the whole log.
    is_search_cut: bool

    @property
    def mistake(self) -> Difference | None:
        return self.comparison.difference


@dataclass(frozen=True)
class LogCheck:
    """The job of checking a log. `settings` are as asked for, even if `game` was cut short."""

    settings: Settings
    game: Game
    data: bytes

    def snapshots(self, resources: Resources) -> Iterator[Ruling | TableVerdict]:
        read = call(resources, self._read, resources.budget or inf)
        yield read if isinstance(read, Ruling) else self._table_verdict(read, Allowance(resources))

    def _read(self, budget: float, stop: Stop | None) -> Ruling | list[TableForm]:
        if len(self.data) > MOST_BYTES:
            raise ValueError(f"the log is too large, so keep only its first rounds. {LIMITS_TEXT}")
        text, settings = decode(self.data), self.settings
        if has_piles(text):
            return PilesCheck(read_piles(text), budget, stop).ruling(settings)
        if not (table := read_table(text, settings)):
            raise ValueError(NO_PILES)
        return table_forms(table, self.game.position(0), settings)

    def _table_verdict(self, forms: list[TableForm], allowance: Allowance) -> TableVerdict:
        found: list[tuple[TableForm, TableComparison]] = []
        for form in forms:
            found += [(form, each) for each in self._compared(allowance, form, [self.settings])]
            if found[-1][1].agrees or found[-1][1].is_cut:
                break
        best, *others = sorted(found, key=_standing, reverse=True)
        # A wrong pick-up order can hide whether a row is from before its round or after it.
        rivals = [each for each in others if _standing(each)[:2] == _standing(best)[:2]]
        for form, comparison in best, *rivals:
            if comparison.difference and comparison.difference.round:
                check = partial(self._check_changes, allowance, form)
                if fits := fewest_changes(self.settings, comparison, check, _MOST_CHANGES):
                    return TableVerdict(self.settings, self.game, comparison, fits, False)
        return TableVerdict(self.settings, self.game, best[1], (), allowance.is_used_up)

    def _check_changes(
        self, allowance: Allowance, form: TableForm, games: list[ChangedGame]
    ) -> Iterator[tuple[ChangedGame, TableComparison]]:
        """One player's order is tried only first, or after another player's."""
        distinct: dict[Settings, ChangedGame] = {}
        for game in games:
            is_one_players = [len(change.players) == 1 for change in game.changes]
            if all(is_one_players) or not is_one_players[-1]:
                distinct.setdefault(game.settings, game)
        return zip(distinct.values(), self._compared(allowance, form, [*distinct]), strict=False)

    def _compared(
        self, allowance: Allowance, form: TableForm, tried: list[Settings]
    ) -> list[TableComparison]:
        most_work = allowance.resources.one_of(_PASSES_IN_BUDGET).budget or inf
        return list(allowance.spend((self._compare, (form, each, most_work)) for each in tried))

    def _compare(
        self, form: TableForm, settings: Settings, most_work: float, stop: Stop | None
    ) -> TableComparison:
        choices = self.game.choices or PlayerChoices()
        ours = OurGame(settings, self.game.number, choices, most_work, stop)
        try:
            return form.compare(ours)
        except ValueError:  # A choice by hand may not fit the changed game.
            if settings == self.settings or not self.game.choices:
                raise
            return TableComparison(0, 0, SETUP_WORK, is_cut=True)


def _standing(found: tuple[TableForm, TableComparison]) -> tuple[bool, int, int]:
    """Rows that are read as from before their rounds agree for one round by default."""
    form, comparison = found
    return comparison.agrees, comparison.rounds - form.is_before, comparison.progress
