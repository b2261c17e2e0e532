"""Where does a log first differ from our game, and which one change would explain all of it?"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf
from typing import Any, NamedTuple

from war_engine.game.cards import Card
from war_engine.game.events import Position
from war_engine.game.options import Option
from war_engine.game.rules import RULE_OPTIONS
from war_engine.game.settings import Settings
from war_engine.running.bridge.stop import Stop, StoppedError
from war_engine.running.bridge.tracing import Tracer, tracing_work
from war_engine.running.runner import Allowance, Resources, call
from war_engine.single_game.game_log import log_columns, log_row, pile_cells
from war_engine.single_game.log_reader import (
    Log,
    Row,
    Value,
    holds_cards,
    kind_of,
    read_card,
    read_log,
)
from war_engine.single_game.replays import Game, PlayerChoices
from war_engine.strategies.built_in import BUILT_IN

_DECK_RULES = ("players", "ranks", "suits", "jokers")  # A change to these gives other hands.
_MOST_VALUES = 16  # of a rule that is a number
_STATE = ("held", "pile", "side")
_EXTRAS = ("forced", "removed")
_SETUP_WORK = 2_000_000
_ROW_WORK = 150_000
_CARD_WORK = 2_000
_PASSES_IN_BUDGET = 4


class Difference(NamedTuple):
    round: int  # by our count, in which 0 is the deal
    row: Row
    ours: dict[str, str] | None  # None if our game is over by then
    columns: tuple[str, ...]


class Comparison(NamedTuple):
    agreed: int  # rows
    difference: Difference | None
    work: int
    is_cut: bool = False  # by the work limit


class Change(NamedTuple):
    """A rule's new value, or a pick-up order for some players."""

    rule: str | None
    value: Any
    players: tuple[int, ...] = ()

    @property
    def flat(self) -> dict[str, Any]:
        """Keyed as in links and flags."""
        keys = [self.rule] if self.rule else [f"p{player}" for player in self.players]
        return dict.fromkeys(keys, self.value)

    def made_to(self, settings: Settings) -> Settings:
        if self.rule:
            return replace(settings, rules=replace(settings.rules, **self.flat))
        strategies = tuple(
            BUILT_IN[self.value] if player in self.players else strategy
            for player, strategy in enumerate(settings.strategies, start=1)
        )
        return replace(settings, strategies=strategies)


class Reading(NamedTuple):
    """How the log was taken, to be said with every verdict."""

    columns: tuple[str, ...]
    ignored: tuple[str, ...]
    skipped_lines: tuple[int, ...]
    rows: int
    last_round: int
    is_numbered: bool
    opens_with_deal: bool
    rounds_from_zero: bool
    players_from_zero: bool
    zero_is_nobody: bool

    @property
    def missing_rounds(self) -> int:
        return self.last_round - self.rows + self.opens_with_deal


@dataclass(frozen=True)
class Verdict:
    game: Game
    reading: Reading
    comparison: Comparison
    fits: tuple[Change, ...] = ()
    # If nothing fits: the change that agrees for longest, and the round in which it differs.
    nearest: tuple[Change, int] | None = None
    is_search_cut: bool = False


@dataclass(frozen=True)
class LogCheck:
    """The job of checking a log. `settings` are as asked for, even if `game` was cut short."""

    settings: Settings
    game: Game
    data: bytes

    def snapshots(self, resources: Resources) -> Iterator[Verdict]:
        reading, rows = call(resources, self._read)
        most_work = resources.one_of(_PASSES_IN_BUDGET).budget or inf
        allowance = Allowance(resources)
        (ours,) = allowance.spend([(_compare, (self.game, self.settings, rows, most_work))])
        verdict = Verdict(self.game, reading, ours)
        if ours.difference and ours.difference.round:
            changes = _changes(self.settings, reading.last_round)
            calls = ((_try, (self.game, other, rows, most_work)) for other in changes.values())
            tried = dict(zip(changes, list(allowance.spend(calls)), strict=False))
            is_cut = len(tried) < len(changes) or any(each.is_cut for each in tried.values())
            verdict = replace(_explained(verdict, tried), is_search_cut=is_cut)
        yield verdict

    def _read(self, stop: Stop | None) -> tuple[Reading, dict[int, Row]]:
        log = read_log(self.data, self.settings)
        deal = _deal_cells(self.game.position(0), self.settings)
        return _by_round(log, deal, self.settings.rules.players)


def _by_round(log: Log, deal: dict[str, str], players: int) -> tuple[Reading, dict[int, Row]]:
    """The rows, with rounds and players counted as we count them."""
    first, rows = log.rows[0], list(log.rows)
    # A row 0 may be the deal or the first round. In the deal, nothing has happened yet.
    moves = [name for name in log.columns if kind_of(name) in ("laid", "order", "plays")]
    if moves:
        is_deal = not any(first.values[name] for name in moves)
    elif state := [name for name in log.columns if kind_of(name) in _STATE]:
        is_deal = all(_agree(name, first.values[name], deal[name]) for name in state)
    else:
        is_deal = first.number == 0 and first.values.get("taker", 1) is None
    is_deal &= not first.number
    from_zero = first.number == 0 and not is_deal

    takers = {row.values.get("taker") for row in rows[is_deal:]}
    players_from_zero = 0 in takers and players not in takers
    by_round = {}
    for place, row in enumerate(rows, start=not is_deal):
        if isinstance(taker := row.values.get("taker"), int):
            taker = taker + players_from_zero if place else 0
            row = row._replace(values=row.values | {"taker": taker or None})
        by_round[place if row.number is None else row.number + from_zero] = row
    reading = Reading(
        log.columns,
        log.ignored,
        log.skipped_lines,
        len(rows),
        max(by_round),
        first.number is not None,
        is_deal,
        from_zero,
        players_from_zero,
        0 in takers and not players_from_zero,
    )
    return reading, by_round


def _deal_cells(position: Position, settings: Settings) -> dict[str, str]:
    held = {f"p{seat}_held": str(count) for seat, count in enumerate(position.held, start=1)}
    nothing = dict.fromkeys(log_columns(settings.rules.players, _EXTRAS), "") | {
        "plays": "0",
        "ties": "0",
    }
    return nothing | held | pile_cells(position, settings.deck.numbered)


def _same_card(theirs: Card, ours: Card) -> bool:
    return theirs == ours or (theirs.rank == ours.rank and not (theirs.suit and ours.suit))


def _agree(column: str, theirs: Value, ours: str) -> bool:
    if isinstance(theirs, str):
        return theirs == ours
    if not holds_cards(column):
        return theirs == (int(ours) if ours else None)
    assert isinstance(theirs, tuple)
    cards = [read_card(word.strip("()")) for word in ours.split()]
    return len(theirs) == len(cards) and all(map(_same_card, theirs, cards))


def _compare(
    game: Game, settings: Settings, rows: dict[int, Row], most_work: float, stop: Stop | None
) -> Comparison:
    """A tracer goes on round a loop, as a program that does not look for loops would."""
    tracer, choices = Tracer.deal(settings, game.number), game.choices or PlayerChoices()
    names, numbered = log_columns(settings.rules.players, _EXTRAS), settings.deck.numbered
    row_work = _ROW_WORK + _CARD_WORK * len(settings.deck.cards)
    work, round_work = _SETUP_WORK + choices.work(settings), tracing_work(settings)
    for agreed, (number, row) in enumerate(rows.items()):
        if stop and stop.is_set:
            raise StoppedError
        step = row_work + round_work * (min(number, settings.rules.round_limit) - tracer.rounds)
        if work + step > most_work:
            return Comparison(agreed, None, work, is_cut=True)
        work += step
        if number:
            choices.skip_to(tracer, number - 1, stop)
            if tracer.is_over:
                return Comparison(agreed, Difference(number, row, None, ()), work)
            round = choices.play_round(tracer)
            cells = ("" if it is None else str(it) for it in log_row(round, numbered, _EXTRAS))
            ours = dict(zip(names, cells, strict=True)) | pile_cells(round.after, numbered)
        else:
            ours = _deal_cells(tracer.position, settings)
        differing = [name for name in row.values if not _agree(name, row.values[name], ours[name])]
        if differing:
            return Comparison(agreed, Difference(number, row, ours, tuple(differing)), work)
    return Comparison(len(rows), None, work)


def _try(
    game: Game, settings: Settings, rows: dict[int, Row], most_work: float, stop: Stop | None
) -> Comparison:
    """A change agrees with nothing if it alters the hands, or a person's choice no longer fits."""
    with suppress(ValueError):
        if Tracer.deal(settings, game.number).position.hands == game.position(0).hands:
            return _compare(game, settings, rows, most_work, stop)
    return Comparison(0, None, _SETUP_WORK)


def _values(option: Option, last_round: int) -> list[Any]:
    if option.name == "round_limit":
        return [last_round]
    if option.span:
        return [option.default, *range(option.span[0], option.span[1] + 1)[:_MOST_VALUES]]
    return [False, True] if option.is_switch else list(option.labels)


def _changes(settings: Settings, last_round: int) -> dict[Change, Settings]:
    """Each single change that is possible and has an effect."""
    everyone = tuple(range(1, settings.rules.players + 1))
    orders = [name for name, strategy in BUILT_IN.items() if strategy.is_predictable]
    changes = [Change(None, order, everyone) for order in orders]
    for name, option in RULE_OPTIONS.items():
        if name not in _DECK_RULES and option.applies(settings.rules):
            changes += [Change(name, value) for value in _values(option, last_round)]
    changes += [Change(None, order, (player,)) for player in everyone for order in orders]
    distinct: dict[Settings, Change | None] = {settings: None}
    for change in changes:
        with suppress(ValueError):
            distinct.setdefault(change.made_to(settings), change)
    return {change: changed for changed, change in distinct.items() if change}


def _explained(verdict: Verdict, tried: dict[Change, Comparison]) -> Verdict:
    fits = [change for change, each in tried.items() if each.agreed == verdict.reading.rows]
    if fits:
        # An order that fits for everyone is not said again for each player.
        shared = {change.value for change in fits if len(change.players) > 1}
        kept = (each for each in fits if len(each.players) != 1 or each.value not in shared)
        return replace(verdict, fits=tuple(kept))
    further = [
        (change, each.difference.round)
        for change, each in tried.items()
        if each.difference and each.agreed > verdict.comparison.agreed
    ]
    return replace(verdict, nearest=max(further, key=lambda each: each[1], default=None))
