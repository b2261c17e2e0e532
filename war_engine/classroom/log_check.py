"""Checking a log: its piles lines go to the referee, and a table is compared with our game."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from war_engine.classroom.comparison import SETUP_WORK, Comparison, OurGame
from war_engine.classroom.mistakes import Explanation, mistakes
from war_engine.classroom.piles.check import PilesCheck, Ruling
from war_engine.classroom.piles.lines import has_piles, read_piles
from war_engine.classroom.print_statements import NO_PILES
from war_engine.classroom.table_check import TableForm, table_forms
from war_engine.classroom.table_reader import LIMITS_TEXT, MOST_BYTES, read_table
from war_engine.deal_files.decoding import decode
from war_engine.game.rules import Rules
from war_engine.running.bridge.stop import Stop
from war_engine.running.runner import Allowance, Resources, call
from war_engine.settings import Settings
from war_engine.single_game.replays import Game, PlayerChoices

_PASSES_IN_BUDGET = 4
_MOST_CHANGES = 3
_MOST_FOLLOWED = 16  # of the changes that agree equally far


class _Reading(NamedTuple):
    form: TableForm
    settings: Settings


@dataclass(frozen=True)
class Verdict:
    """On a table."""

    settings: Settings
    game: Game
    comparison: Comparison
    fits: tuple[Explanation, ...] = ()  # Each explains the whole log.
    is_search_cut: bool = False


@dataclass(frozen=True)
class LogCheck:
    """The job of checking a log. `settings` are as asked for, even if `game` was cut short."""

    settings: Settings
    game: Game
    data: bytes

    def snapshots(self, resources: Resources) -> Iterator[Ruling | Verdict]:
        read = call(resources, self._read, resources.budget or inf)
        yield read if isinstance(read, Ruling) else self._table_verdict(read, Allowance(resources))

    def _read(self, budget: float, stop: Stop | None) -> Ruling | list[_Reading]:
        if len(self.data) > MOST_BYTES:
            raise ValueError(f"the log is too large, so keep only its first rounds. {LIMITS_TEXT}")
        text, settings = decode(self.data), self.settings
        if has_piles(text):
            return PilesCheck(read_piles(text), budget, stop).ruling(settings)
        if not (table := read_table(text, settings)):
            raise ValueError(NO_PILES)
        forms = table_forms(table, self.game.position(0), settings)
        return [_Reading(form, settings) for form in forms]

    def _table_verdict(self, readings: list[_Reading], allowance: Allowance) -> Verdict:
        found: list[tuple[_Reading, Comparison]] = []
        for reading in readings:
            found += [(reading, each) for each in self._compared(allowance, [reading])]
            if found[-1][1].agrees or found[-1][1].is_cut:
                break
        found.sort(key=_standing, reverse=True)
        (_, comparison), *others = found
        fits: list[Explanation] = []
        # A wrong pick-up order can hide whether a row is from before its round or after it.
        rivals = [each for each in others if _standing(each)[:2] == _standing(found[0])[:2]]
        for each in [found[0], *rivals[:1]]:
            if not fits and each[1].difference and each[1].difference.round:
                fits = self._explanations(allowance, *each)
                _, comparison = each if fits else found[0]
        is_cut = allowance.is_used_up and not fits
        return Verdict(self.settings, self.game, comparison, tuple(fits), is_cut)

    def _compared(self, allowance: Allowance, readings: list[_Reading]) -> list[Comparison]:
        most_work = allowance.resources.one_of(_PASSES_IN_BUDGET).budget or inf
        return list(allowance.spend((self._compare, (each, most_work)) for each in readings))

    def _compare(self, reading: _Reading, most_work: float, stop: Stop | None) -> Comparison:
        choices = self.game.choices or PlayerChoices()
        ours = OurGame(reading.settings, self.game.number, choices, most_work, stop)
        try:
            return reading.form.compare(ours)
        except ValueError:
            if reading.settings == self.settings or not self.game.choices:
                raise
            return Comparison(0, 0, SETUP_WORK, is_cut=True)  # A choice by hand no longer fits.

    def _explanations(
        self, allowance: Allowance, reading: _Reading, ours: Comparison
    ) -> list[Explanation]:
        """The fewest changes that fit. Those that agree furthest are given one more each."""
        followed: dict[Explanation, tuple[Settings, Comparison]] = {(): (reading.settings, ours)}
        for _ in range(_MOST_CHANGES):
            trials: dict[Settings, Explanation] = {}
            for changes, (settings, so_far) in followed.items():
                for change, changed in mistakes(settings, _limits(so_far)).items():
                    is_new = all(change.flat.keys().isdisjoint(each.flat) for each in changes)
                    is_one_player = len(change.players) == 1
                    if is_new and not (
                        is_one_player and any(len(it.players) != 1 for it in changes)
                    ):
                        trials.setdefault(changed, (*changes, change))
            compared = self._compared(allowance, [reading._replace(settings=it) for it in trials])
            tried = {trials[it]: (it, each) for it, each in zip(trials, compared, strict=False)}
            if fits := [changes for changes, (_, each) in tried.items() if each.agrees]:
                # An order that fits for everyone is not said again for each player.
                shared = {it.value for each in fits for it in each if len(it.players) > 1}
                return [
                    each
                    for each in fits
                    if not any(len(it.players) == 1 and it.value in shared for it in each)
                ]
            before = max(each.progress for _, each in followed.values())
            furthest = max((each.progress for _, each in tried.values()), default=0)
            if furthest <= before and () not in followed:
                break
            best = [changes for changes, (_, each) in tried.items() if each.progress == furthest]
            if furthest <= before:  # An order and a rule may first matter in the same round.
                best = [changes for changes in best if len(changes[0].players) > 1]
            followed = {changes: tried[changes] for changes in best[:_MOST_FOLLOWED]}
            if not followed:
                break
        return []


def _standing(found: tuple[_Reading, Comparison]) -> tuple[bool, int, int]:
    reading, comparison = found
    return comparison.agrees, comparison.rounds - reading.form.handicap, comparison.progress


def _limits(so_far: Comparison) -> tuple[int, ...]:
    """A log that ends early may have a round limit, and one that runs on may have none."""
    runs_on = so_far.difference and so_far.difference.runs_on
    return (Rules.round_limit,) if runs_on else (max(1, so_far.rounds),)
