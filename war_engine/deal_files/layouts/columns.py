"""A column a player."""

from war_engine.deal_files.layouts.card_table import named_columns
from war_engine.deal_files.rows import SheetRow
from war_engine.deal_files.sheet import MISSING, Sheet, counts_up, headings
from war_engine.deal_files.words import is_card, words_in
from war_engine.deal_files.written import PLAYER, Written
from war_engine.game.options import quoted

_NUMBERING = {"", "#", "n", "no", "no.", "nr", "id", "index", "row", "card", "position", "order"}
_NOTES = {"note", "notes", "comment", "comments", "remark", "remarks"}
_VALUES = {"value", "values", "points"}


def headed(sheet: Sheet) -> list[Written]:
    if (header := sheet.header) is None or named_columns(sheet):
        return []
    body = [row for row in sheet.titles + sheet.body if row.line > header.line]
    if len(header.cells) == 1:
        header, body = _split_at_spaces(header, body)
    numbered = sum(bool(PLAYER.match(name)) for name in header.cells.values()) > 1
    body = [row for row in body if row.cells != header.cells]
    hands: list[Written] = []
    for column in sorted({column for row in (header, *body) for column in row.cells}):
        name = header.cells.get(column, "")
        cells = [row.cells.get(column, "") for row in body]
        if name.lower() in _NOTES | _VALUES or (name.lower() in _NUMBERING and counts_up(cells)):
            continue
        if numbered and not PLAYER.match(name):
            if not all(is_card(cell) for cell in cells if cell) or not any(cells):
                continue  # notes beside the players' columns
            raise ValueError(
                f"line {header.line}: column {column + 1} holds cards but is not headed like the "
                "others: head it 'Player' and a number, or remove it"
            )
        if not name:
            raise ValueError(f"line {header.line}: column {column + 1} has no heading")
        hands.append(column_hand(name, column, body))
    return hands


def _split_at_spaces(header: SheetRow, body: list[SheetRow]) -> tuple[SheetRow, list[SheetRow]]:
    names = headings(header)
    for row in body:
        if len(row.words) != len(names):
            raise ValueError(
                f"line {row.line} does not hold one card for each of the {len(names)} players, so "
                "its columns are ambiguous: separate them with commas"
            )
    rows = [row._replace(cells=dict(enumerate(row.words))) for row in body]
    return header._replace(cells=dict(enumerate(names))), rows


def column_hand(name: str, column: int, rows: list[SheetRow]) -> Written:
    cells = [row.cells.get(column, "") for row in rows]
    while cells and (not cells[-1] or cells[-1].lower() in MISSING):
        cells.pop()
    for row, cell in zip(rows, cells, strict=False):
        where = f"line {row.line}, column {column + 1}"
        if not cell:
            raise ValueError(f"{where} is empty, but cards follow below it: fill or close the gap")
        words = words_in(cell)
        if len(rows) > 1 and (len(words) != 1 or not is_card(words[0])):
            raise ValueError(f"{where}: {quoted(cell)} is not a card")
    return Written(name, " ".join(cells), f"column {column + 1}")
