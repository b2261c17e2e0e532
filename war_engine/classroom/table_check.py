"""Comparing a table that has our columns with our game, a row at a time."""

from dataclasses import dataclass
from functools import cached_property

from war_engine.classroom.comparison import (
    Comparison,
    Difference,
    OurGame,
    OutOfWorkError,
    Part,
    Strays,
    same_card,
    same_cards,
    strays_in_counts,
    strays_in_piles,
)
from war_engine.classroom.table_reader import MASKED, Log, Row, holds_cards, kind_of, read_card
from war_engine.game.cards import Hand
from war_engine.game.counts import in_words
from war_engine.game.events import Position, Round
from war_engine.game.options import quoted
from war_engine.settings import Settings
from war_engine.single_game.game_log import log_columns, log_row, pile_cells

_STATE = ("held", "pile", "side")
_EXTRAS = ("forced", "removed")
_MOST_NAMED = 8


def _state_cells(position: Position, settings: Settings) -> dict[str, str]:
    held = {f"p{seat}_held": str(count) for seat, count in enumerate(position.held, start=1)}
    return held | pile_cells(position, settings.deck.numbered)


def _deal_cells(position: Position, settings: Settings) -> dict[str, str]:
    nothing = dict.fromkeys(log_columns(settings.rules.players, _EXTRAS), "")
    return nothing | {"plays": "0", "ties": "0"} | _state_cells(position, settings)


def _cards(words: list[str]) -> Hand:
    return tuple(read_card(word.strip("()")) for word in words)


def _agree(column: str, row: Row, ours: str, names: dict[str, str]) -> bool:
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
    log: Log
    opens_with_deal: bool
    players: int
    is_before: bool = False  # whether a row's counts and piles are from before its round

    @property
    def handicap(self) -> int:
        return int(self.is_before)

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
    def _rows(self) -> dict[int, Row]:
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

    def compare(self, game: OurGame) -> Comparison:
        agreed, last, difference, is_cut = 0, 0, None, False
        names: dict[str, str] = {}
        try:
            for number, row in self._rows.items():
                if difference := self._difference(game, number, row, names):
                    break
                agreed, last = agreed + 1, number
        except OutOfWorkError:
            is_cut = True
        has_order = any(kind_of(name) in ("order", "pile") for name in self.log.columns)
        return Comparison(agreed, last, game.work, difference, is_cut, self._reading, has_order)

    def _difference(
        self, game: OurGame, number: int, row: Row, names: dict[str, str]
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
            parts = tuple(Part(name, row.texts[name], None) for name in row.values)
            return Difference(number, row.line, parts, runs_on=True)
        differing = {name for name in row.values if not _agree(name, row, ours[name], names)}
        if not differing:
            return None
        parts = tuple(
            Part(name, row.texts[name], ours[name] if name in differing else None)
            for name in row.values
        )
        return Difference(
            number, row.line, parts, strays=self._strays(round, row, ours) if round else None
        )

    def _strays(self, round: Round, row: Row, ours: dict[str, str]) -> Strays | None:
        piles = [name for name in row.values if kind_of(name) in ("pile", "side")]
        counts = [name for name in row.values if kind_of(name) == "held"]
        theirs: dict[str, object] = dict(row.values)
        found = None
        if piles and len(piles) % self.players == 0:
            cards = (card for name in piles for card in theirs[name])  # type: ignore[attr-defined]
            our_cards = _cards(" ".join(map(ours.__getitem__, piles)).split())
            found = strays_in_piles(round, tuple(cards), our_cards)
        elif len(counts) == self.players:
            extra = sum(int(str(theirs[name])) - int(ours[name]) for name in counts)
            found = strays_in_counts(round, extra)
        if found and self.is_before:
            return Strays(round.number - 1, found.lost, found.gained)
        return found


def table_forms(log: Log, deal: Position, settings: Settings) -> list[TableForm]:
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
