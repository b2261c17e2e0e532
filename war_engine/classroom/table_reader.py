"""Reading a log that is a table with some of our columns."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from war_engine.classroom.piles.lines import CONTAINER
from war_engine.deal_files.separated import best_separator, read_cells
from war_engine.game.cards import Card, Hand, card_words, parse_hands, tidy_text
from war_engine.game.options import quoted
from war_engine.settings import Settings

MOST_BYTES = 1_000_000
_MOST_ROWS = 50_000
LIMITS_TEXT = f"A log may have at most {MOST_BYTES // 10**6} MB and {_MOST_ROWS:,} rows."

_HEADING_WITHIN = 20  # lines
_COLUMN = re.compile(
    r"round|plays|ties|taker|order|forced|removed|p(?P<player>[0-9]{1,2})_(laid|held|pile|side)"
)
_CARD_COLUMNS = ("laid", "order", "removed", "pile", "side")
_NOTHING = {"", "-", "none", "null", "nan", "na", "n/a", "nobody", "tie", "draw"}
_NUMBER = re.compile(r"[0-9]{1,9}([.,][0-9]{1,20})?(e[+-]?0?[0-9])?")  # pandas writes 2.0
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([, '][0-9]{3}){1,2}")

_MASK = re.compile(r"[?*#xX_-]{1,3}|hidden|down")
_RULE = re.compile(r":?-+:?|")  # under a Markdown table's headings
MASKED = Card(-1)

Value = Hand | int | str | None


class TableRow(NamedTuple):
    line: int
    number: int | None  # as the log has it
    texts: dict[str, str]
    values: dict[str, Value]


@dataclass(frozen=True)
class TableLog:
    columns: tuple[str, ...]  # ours, other than `round`
    ignored: tuple[str, ...]
    skipped_lines: tuple[int, ...]  # a title above the table, or a remark below it
    rows: tuple[TableRow, ...]


def kind_of(column: str) -> str:
    return column.rpartition("_")[2]


def holds_cards(column: str) -> bool:
    return kind_of(column) in _CARD_COLUMNS


@lru_cache(maxsize=1024)
def read_card(word: str) -> Card:
    return parse_hands([("", word)])[0][0]


def read_table(text: str, settings: Settings) -> TableLog | None:
    """None if the text is no such table."""
    separator, heading_line = _find_heading(text)
    if not heading_line:
        return None
    lines = list(islice(_lines(text, separator), _HEADING_WITHIN + _MOST_ROWS + 1))
    skipped = [line for line, _ in lines if line < heading_line]
    (_, headings), *body = lines[len(skipped) :]
    if len(body) > _MOST_ROWS:
        raise ValueError(f"the log is too long, so keep only its first rows. {LIMITS_TEXT}")
    places = _places(headings, settings.rules.players)
    others = [name for at, name in enumerate(headings) if at not in places.values()]
    if body and len(headings) > 1 and all(map(_RULE.fullmatch, body[0][1])):
        del body[0]
    while len(headings) > 1 and body and _is_remark(body[-1][1], headings):
        skipped.append(body.pop()[0])
    if not body:
        raise ValueError("the log has headings but no rounds")
    rows: list[TableRow] = []
    for line, cells in body:
        if any(cells[len(headings) :]):
            raise ValueError(
                f"line {line:,} has {len(cells):,} cells under {len(headings):,} headings: "
                "put spaces between the cards of a cell, or quotation marks around it"
            )
        texts = {name: cells[at] if at < len(cells) else "" for name, at in places.items()}
        row = _read_row(line, texts, settings)
        if rows and row.number is not None and row.number <= (rows[-1].number or 0):
            raise ValueError(
                f"line {line:,} has round {row.number:,} after round {rows[-1].number:,}: "
                "a log holds one game, in order, with one row for a round and all its wars"
            )
        rows.append(row)
    columns = tuple(name for name in places if name != "round")
    return TableLog(columns, tuple(filter(None, others)), tuple(sorted(skipped)), tuple(rows))


def _lines(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    return read_cells(io.StringIO(text, newline=None), separator)


def _our_name(heading: str) -> str:
    """'P1 held' is p1_held, and 'Player 1 card' p1_laid. One that is not ours gives nothing."""
    name = re.sub(r"[\W_]+", "", tidy_text(heading[:40]).lower())
    name = re.sub(r"^p(?:layer)?0*([0-9]+)", r"p\1_", name)
    name = re.sub("(?<=_)card$", "laid", re.sub("^(round)?winner$", "taker", name))
    return name if _COLUMN.fullmatch(name) else ""


def _find_heading(text: str) -> tuple[str, int]:
    """The separator and the line that give the most of our columns."""

    def heading(separator: str) -> tuple[int, int]:
        most = found = 0
        with suppress(ValueError):  # Only the right separator has to read the file.
            for line, cells in islice(_lines(text, separator), _HEADING_WITHIN):
                names = {*map(_our_name, cells[:200])} - {""}
                # In other text, 'Player 1 pile:' stands alone above its cards.
                is_label = len(cells) == 1 and (line > 2 or ":" in cells[0])
                if (count := len(names - {"round"})) > most and not is_label:
                    most, found = count, line
        return most, found

    # One column needs no separator, and then a comma is the likeliest one to have been meant.
    separator = best_separator(lambda mark: 2 * heading(mark)[0] + (mark == ","))
    return separator, heading(separator)[1]


def _places(headings: list[str], players: int) -> dict[str, int]:
    places: dict[str, int] = {}
    for at, heading in enumerate(headings):
        if not (match := _COLUMN.fullmatch(name := _our_name(heading))):
            continue
        if name in places:
            raise ValueError(f"the log has two columns called {name}")
        if match["player"] and not 1 <= int(match["player"]) <= players:
            raise ValueError(f"the log has a column {name}, but the players are 1 to {players}")
        places[name] = at
    return places


def _is_remark(cells: list[str], headings: list[str]) -> bool:
    """Words alone on a line, such as 'Player 1 wins'."""
    if any(cells[1:]) or not re.search(r"[^\W\d]{3}", cells[0]):
        return False
    with suppress(ValueError):
        _read_value(_our_name(headings[0]) or "round", cells[0])
        return False
    return True


def _read_row(line: int, texts: dict[str, str], settings: Settings) -> TableRow:
    values: dict[str, Value] = {}
    for column, text in texts.items():
        try:
            values[column] = value = _read_value(column, text)
            is_low = isinstance(value, tuple) and any(card.rank in (0, 1) for card in value)
            if is_low and not settings.deck.numbered:
                raise ValueError("this deck has no 0 or 1: write 2 to 14, or J, Q, K and A")
        except ValueError as error:
            raise ValueError(f"line {line:,}, column {column}: {error}") from None
    number = values.pop("round", None)
    assert isinstance(number, int | None)
    return TableRow(line, number, texts, values)


def _read_value(column: str, text: str) -> Value:
    plain = text.lower() if text.isascii() else tidy_text(text).lower().strip()
    if holds_cards(column):
        return () if plain in _NOTHING else tuple(_read_cards(text))
    if column == "forced":
        players = [] if plain in _NOTHING else re.split(r"[\s,;]+", plain.strip("[]"))
        numbers = (_read_value("taker", player) for player in players)
        return " ".join(str(number) for number in numbers if number)
    if plain in _NOTHING and column in ("taker", "plays", "ties"):
        return None if column == "taker" else 0
    if column == "taker":
        plain = re.sub(r"^p(layer)?[ _]?", "", plain)
    if column == "round" and _GROUPED.fullmatch(plain):
        return int(re.sub(r"\D", "", plain))
    if _NUMBER.fullmatch(plain) and (number := Decimal(plain.replace(",", "."))) == int(number):
        return int(number)
    if column == "taker" and plain[:1].isalpha():
        return plain  # a name
    wanted = "a player" if column == "taker" else "a whole number"
    raise ValueError(f"{quoted(text)} is not {wanted}" if text else f"it needs {wanted}")


def _read_cards(text: str) -> Iterator[Card]:
    for word in card_words(CONTAINER.sub("", text).replace("|", " ")):
        try:
            yield MASKED if _MASK.fullmatch(word) else read_card(word[:40])
        except ValueError:
            raise ValueError(
                f"{quoted(word)} is not a card: write 2 to 14, T, J, Q, K, A or joker, "
                "with or without a suit, and with spaces between cards"
            ) from None
