"""Comparing a table that has our columns with our game, a row at a time."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from war_engine.classroom.matching import same_card, same_cards, strays_text, without
from war_engine.classroom.table_reader import (
    MASKED,
    TableLog,
    TableRow,
    holds_cards,
    kind_of,
    read_card,
)
from war_engine.classroom.work import SETUP_WORK, WorkMeter
from war_engine.game.cards import Hand
from war_engine.game.counts import in_words
from war_engine.game.events import Position, Round
from war_engine.game.options import quoted
from war_engine.game.rules import Rules
from war_engine.running.bridge.tracing import Tracer, tracing_work
from war_engine.running.runner import WorkLimitError
from war_engine.running.stop import Stop
from war_engine.settings import Settings
from war_engine.single_game.game_log import log_columns, log_row, pile_cells
from war_engine.single_game.replays import PlayerChoices

_STATE = ("held", "pile", "side")
_EXTRAS = ("forced", "removed")
_MOST_NAMED = 8
_READING_WORK = 150_000  # of one round's events
_CARD_WORK = 2_000


class ComparedCell(NamedTuple):
    column: str
    theirs: str
    ours: str | None  # None if they agree


class Difference(NamedTuple):
    round: int  # by our count, in which 0 is the deal
    line: int
    cells: tuple[ComparedCell, ...]
    runs_on: bool = False  # after our game is over
    strays: str = ""  # a sentence on the cards that their game has lost or gained


class TableComparison(NamedTuple):
    progress: int  # the rows that agree
    rounds: int  # the last that agrees
    work: int
    difference: Difference | None = None
    is_cut: bool = False  # by the work limit
    reading: str = ""  # how the table was read, with its own headings
    has_order: bool = False  # whether it shows piles, or the order of won cards

    @property
    def agrees(self) -> bool:
        return not (self.difference or self.is_cut)

    @property
    def round_limits(self) -> tuple[int, ...]:
        """A log that ends early may have a round limit, and one that runs on may have none."""
        runs_on = self.difference and self.difference.runs_on
        return (Rules.round_limit if runs_on else max(1, self.rounds),)


class OurGame:
    """It goes on round a loop, as a program that does not look for loops would."""

    def __init__(
        self,
        settings: Settings,
        number: int,
        choices: PlayerChoices,
        most_work: float,
        stop: Stop | None,
    ) -> None:
        self.settings, self.tracer = settings, Tracer.deal(settings, number)
        self.meter = WorkMeter(most_work, stop, spent=SETUP_WORK + choices.work(settings))
        self._choices, self._round_work = choices, tracing_work(settings)

    def play(self, number: int) -> Round | None:
        """A later round than the last. None if the game is over before it."""
        ahead = min(number, self.settings.rules.round_limit) - self.tracer.rounds
        reading = _READING_WORK + _CARD_WORK * len(self.settings.deck.cards)
        self.meter.spend(reading + self._round_work * ahead)
        self._choices.skip_to(self.tracer, number - 1, self.meter.stop)
        return None if self.tracer.is_over else self._choices.play_round(self.tracer)


def _state_cells(position: Position, settings: Settings) -> dict[str, str]:
    held = {f"p{seat}_held": str(count) for seat, count in enumerate(position.held, start=1)}
    return held | pile_cells(position, settings.deck.numbered)


def _deal_cells(position: Position, settings: Settings) -> dict[str, str]:
    nothing = dict.fromkeys(log_columns(settings.rules.players, _EXTRAS), "")
    return nothing | {"plays": "0", "ties": "0"} | _state_cells(position, settings)


def _cards(words: list[str]) -> Hand:
    return tuple(read_card(word.strip("()")) for word in words)


def _agree(column: str, row: TableRow, ours: str, names: dict[str, str]) -> bool:
    """A taker's name goes with the seat that first has it."""
    theirs = row.values[column]
    if column == "taker" and isinstance(theirs, str):
        is_free = bool(ours) and ours not in names.values()
        return (names.setdefault(theirs, ours) if is_free else names.get(theirs)) == ours
    if isinstance(theirs, str):
        return theirs == ours
    if not holds_cards(column):
        return theirs == (int(ours) if ours else None)
    assert isinstance(theirs, tuple)
    words = ours.split()
    if len(theirs) != len(words):
        face_up = [word for word in words if word[0] != "("]
        return kind_of(column) == "laid" and same_cards(theirs, _cards(face_up))
    return all(
        word[0] == "(" if card == MASKED else same_card(card, our_card)
        for card, our_card, word in zip(theirs, _cards(words), words, strict=True)
    )


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")


@dataclass(frozen=True)
class TableForm:
    """One way to line a table's rows up with our rounds."""

    log: TableLog
    opens_with_deal: bool
    players: int
    is_before: bool = False  # whether a row's counts and piles are from before its round

    @cached_property
    def _rounds_from_zero(self) -> bool:
        return self.log.rows[0].number == 0 and not self.opens_with_deal

    @cached_property
    def _takers(self) -> set[object]:
        return {row.values.get("taker") for row in self.log.rows[self.opens_with_deal :]}

    @property
    def _players_from_zero(self) -> bool:
        return 0 in self._takers and self.players not in self._takers

    @cached_property
    def _rows(self) -> dict[int, TableRow]:
        """With rounds and players counted as we count them."""
        rows = {}
        for place, row in enumerate(self.log.rows, start=not self.opens_with_deal):
            if isinstance(taker := row.values.get("taker"), int):
                taker = taker + self._players_from_zero if place else 0
                row = row._replace(values=row.values | {"taker": taker or None})
            rows[place if row.number is None else row.number + self._rounds_from_zero] = row
        return rows

    @cached_property
    def _reading(self) -> str:
        log, from_zero = self.log, self._players_from_zero
        left_out = max(self._rows) - len(log.rows) + self.opens_with_deal
        notes = {
            f"Read as a table of {in_words(len(log.rows), 'row')}.": True,
            f"Columns used: {', '.join(log.columns)}.": True,
            f"Columns ignored: {_some([*map(quoted, log.ignored)])}.": log.ignored,
            f"Lines outside the table, skipped: {_some([*map(str, log.skipped_lines)])}.": (
                log.skipped_lines
            ),
            "With no round column, each row is taken as the next round.": (
                log.rows[0].number is None
            ),
            "The first row is taken as the deal.": self.opens_with_deal,
            "Counts and piles are taken as from before each round.": self.is_before,
            "Your round 0 is taken as our round 1.": self._rounds_from_zero,
            "Your taker 0 is taken as our player 1.": from_zero,
            "Your taker 0 is taken as nobody.": 0 in self._takers and not from_zero,
            f"The log leaves out {in_words(left_out, 'round')}.": left_out,
        }
        return " ".join(note for note, applies in notes.items() if applies)

    def compare(self, game: OurGame) -> TableComparison:
        agreed, last, difference, is_cut = 0, 0, None, False
        names: dict[str, str] = {}
        try:
            for number, row in self._rows.items():
                if difference := self._difference(game, number, row, names):
                    break
                agreed, last = agreed + 1, number
        except WorkLimitError:
            is_cut = True
        has_order = any(kind_of(name) in ("order", "pile") for name in self.log.columns)
        work = game.meter.spent
        return TableComparison(agreed, last, work, difference, is_cut, self._reading, has_order)

    def _difference(
        self, game: OurGame, number: int, row: TableRow, names: dict[str, str]
    ) -> Difference | None:
        settings, played = game.settings, game.tracer.rounds
        if round := game.play(number) if number else None:
            cells = log_row(round, settings.deck.numbered, _EXTRAS)
            texts = ("" if cell is None else str(cell) for cell in cells)
            ours = dict(zip(log_columns(self.players, _EXTRAS), texts, strict=True))
            ours |= _state_cells(round.before if self.is_before else round.after, settings)
        elif not number or (self.is_before and number == played + 1):
            ours = _deal_cells(game.tracer.position, settings)
        else:
            compared = tuple(ComparedCell(name, row.texts[name], None) for name in row.values)
            return Difference(number, row.line, compared, runs_on=True)
        differing = {name for name in row.values if not _agree(name, row, ours[name], names)}
        if not differing:
            return None
        compared = tuple(
            ComparedCell(name, row.texts[name], ours[name] if name in differing else None)
            for name in row.values
        )
        strays = self._strays(round, row, ours, settings.deck.numbered) if round else ""
        return Difference(number, row.line, compared, strays=strays)

    def _strays(self, round: Round, row: TableRow, ours: dict[str, str], numbered: bool) -> str:
        piles = [name for name in row.values if kind_of(name) in ("pile", "side")]
        counts = [name for name in row.values if kind_of(name) == "held"]
        theirs: dict[str, Any] = row.values
        lost: Hand | int
        gained: Hand | int
        if piles and len(piles) % self.players == 0:
            cards = [card for name in piles for card in theirs[name]]
            our_cards = _cards([word for name in piles for word in ours[name].split()])
            lost, gained = without(our_cards, cards), without(cards, our_cards)
            if max(len(lost), len(gained)) > len(round.pot):  # Then a pile was not printed.
                return ""
            if self.is_before:
                lost, gained = len(lost), len(gained)
        elif len(counts) == self.players:
            extra = sum(theirs[name] - int(ours[name]) for name in counts)
            down = tuple(laid.card for laid in round.pot if not laid.face_up)
            is_face_down = extra == -len(down) and not self.is_before  # by their number alone
            lost, gained = down if is_face_down else max(0, -extra), max(0, extra)
        else:
            return ""
        said = strays_text(lost, gained, numbered)
        return said and f"In round {round.number - self.is_before:,} of your game, {said}."


def table_forms(log: TableLog, deal: Position, settings: Settings) -> list[TableForm]:
    """A row 0 may be the deal or the first round. In the deal, nothing has happened yet."""
    first, dealt = log.rows[0], _deal_cells(deal, settings)
    state = [name for name in log.columns if kind_of(name) in _STATE]
    if moves := [name for name in log.columns if kind_of(name) in ("laid", "order", "plays")]:
        is_deal = not any(first.values[name] for name in moves)
    elif state:
        is_deal = all(_agree(name, first, dealt[name], {}) for name in state)
    else:
        is_deal = first.number == 0 and first.values.get("taker", 1) is None
    players = settings.rules.players
    before = [TableForm(log, False, players, is_before=True)] if state else []
    return [TableForm(log, is_deal and not first.number, players), *before]
