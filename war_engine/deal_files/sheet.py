"""The rows of one game, parted into titles, a header and the rows that hold cards."""

import re
from dataclasses import dataclass
from functools import cached_property

from war_engine.deal_files.options import FileOptions
from war_engine.deal_files.rows import GAME_TITLE, SheetRow, refuse_log
from war_engine.deal_files.words import is_card, is_suit, run_together, words_in
from war_engine.deal_files.written import PLAYER
from war_engine.game.options import quoted

TABLE_HEADINGS = {
    "player": ("player", "owner", "joueur", "spieler", "gracz", "игрок"),
    "card": ("card", "cards", "hand", "face", "rank", "carte", "karte", "karta", "карта", "value"),
    "suit": ("suit", "couleur", "farbe", "kolor", "масть"),
    "position": ("position", "order"),
}
MISSING = {"-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none"}


@dataclass(frozen=True)
class Sheet:
    titles: list[SheetRow]
    body: list[SheetRow]
    options: FileOptions

    @cached_property
    def header(self) -> SheetRow | None:
        return _header(self.titles, self.body)

    @cached_property
    def has_labels(self) -> bool:
        return any(label_and_cards(row)[0] or is_bare_name(row) for row in self.body)

    @cached_property
    def blocks(self) -> list[list[SheetRow]]:
        """The runs of rows between blank lines."""
        blocks: list[list[SheetRow]] = []
        for row in self.body:
            if row.after_gap or not blocks:
                blocks.append([])
            blocks[-1].append(row)
        return blocks


def sheets(rows: list[SheetRow], options: FileOptions) -> list[Sheet]:
    """One sheet, or one a game if titles such as 'Game 2' or a 'game' column mark them off."""
    if not rows:
        raise ValueError("the file is empty")
    starts = [at for at, row in enumerate(rows) if GAME_TITLE.fullmatch(row.text)]
    if starts and any(map(_holds_cards, rows[: starts[0]])):
        starts = []  # After cards, such a line is no title.
    if len(starts) > 1:
        ends = [*starts[1:], len(rows)]
        games = [
            rows[start + 1 : end] or [rows[start]] for start, end in zip(starts, ends, strict=True)
        ]
        return [_sheet(game, options) for game in games]
    if len(starts) == 1 and len(rows) > 1:
        rows = [row for at, row in enumerate(rows) if at != starts[0]]
    sheet = _sheet(rows, options)
    if sheet.titles and len((header := sheet.titles[-1]).cells) > 2:
        for column, name in header.cells.items():
            if name.lower() in ("game", "deal", "game_id", "game id"):
                return [_sheet(game, options) for game in _by_column(header, sheet.body, column)]
    return [sheet]


def _by_column(header: SheetRow, body: list[SheetRow], column: int) -> list[list[SheetRow]]:
    def without(row: SheetRow) -> SheetRow:
        cells = {at: cell for at, cell in row.cells.items() if at != column}
        return row._replace(cells=cells, words=words_in(", ".join(cells.values())))

    games: dict[str, list[SheetRow]] = {}
    for row in body:
        if column not in row.cells or len(row.cells) == 1:
            raise ValueError(f"line {row.line} needs both a game and its cards")
        games.setdefault(row.cells[column], [without(header)]).append(without(row))
    return list(games.values())


def _sheet(rows: list[SheetRow], options: FileOptions) -> Sheet:
    starts = (
        at
        for at, row in enumerate(rows)
        if _holds_cards(row) or (at and _heads_table(rows[at - 1]))
    )
    first = next(starts, None)
    if first is None:
        raise ValueError(
            f"the file holds no hands: line {rows[0].line} is {quoted(rows[0].text)}, and a hand "
            "looks like 'A K 10 2'"
        )
    titles, body = rows[:first], rows[first:]
    for title in titles:
        refuse_log(title.cells.values(), title.line)
    return Sheet(titles, body, options)


def _heads_table(row: SheetRow) -> bool:
    """Whether each row below is a card, however many names and notes stand beside it."""
    names = {cell.lower() for cell in row.cells.values()}
    has_card, has_player, has_suit = (
        not names.isdisjoint(TABLE_HEADINGS[role]) for role in ("card", "player", "suit")
    )
    return has_card and (has_player or has_suit or "name" in names)


def label_and_cards(row: SheetRow) -> tuple[str, str]:
    """Split 'Player 1 A K', 'Alice: A K' or 'Alice,A,K'. The label may be empty."""
    text, (first, *others) = row.text, row.cells.values()
    name, colon, cards = text.partition(":")
    if colon and not (name[-1:].isdigit() and cards[:2].isdigit() and not PLAYER.match(name)):
        return name.strip(), cards.strip(" ,")  # The other kind of colon is in a time of day.
    if match := PLAYER.match(text):
        return match[0], re.sub(r"^ *[=–—]|^ *- ", "", text[match.end() :]).strip(" ,")
    if others and len(first) > 1 and first[0].isalpha() and not _some_cards(first):
        return first, ", ".join(others)
    return "", text


def _some_cards(text: str) -> bool:
    return is_suit(text) or any(map(is_card, words_in(text)))


def _holds_cards(row: SheetRow) -> bool:
    """Whether the row is cards, if misspelt in places, and not a title or a heading."""
    if headings(row):
        return False
    words = words_in(label_and_cards(row)[1])
    if words and all(map(is_card, words)):
        return True
    if len(row.cells) > 1 and any(map(is_suit, row.cells.values())) and row.text[-1].isdecimal():
        return True  # a card and its value, with the face misspelt
    cards = sum(map(_is_plainly_card, words))
    prose = sum(len(word) > 3 and not is_card(word) for word in words)
    return cards > prose


def _is_plainly_card(word: str) -> bool:
    """The B of 'Group B' is no jack."""
    return is_card(word) and word.upper() not in ("B", "D", "R", "V", "W")


def headings(row: SheetRow) -> list[str]:
    """The players that a row names, if it names several and nothing else."""
    names = [match[0] for match in PLAYER.finditer(row.text)]
    return names if len(names) > 1 and not PLAYER.sub("", row.text).strip(" ,:") else []


def _header(titles: list[SheetRow], body: list[SheetRow]) -> SheetRow | None:
    """The row that names the columns, if the hands stand in columns."""
    if not titles or all(label_and_cards(row)[0] for row in body):
        return None
    for row in reversed(titles):
        if headings(row) or sum(bool(PLAYER.match(cell)) for cell in row.cells.values()) > 1:
            return row
    *earlier, last = titles
    while earlier and earlier[-1].cells.keys() >= last.cells.keys() and _may_be_data(last):
        last = earlier.pop()
    return last if len(last.cells) > 1 and any(len(row.cells) > 1 for row in body) else None


def _may_be_data(row: SheetRow) -> bool:
    """Whether a row could be the damaged top cards of columns that are headed further up."""
    return may_be_misspelt(row) or any(
        is_card(cell) or cell.lower() in MISSING or (cell[0], cell[-1]) == ("#", "!")
        for cell in row.cells.values()
    )


def may_be_misspelt(row: SheetRow) -> bool:
    """Whether a row that is not cards is too like them to be passed over as a title."""
    cards = [word for word in row.words if is_card(word)]
    if len(cards) == 1 and not _is_plainly_card(cards[0]):
        cards = []
    is_half_cards = 2 * len(cards) >= len(row.words) and not "".join(cards).isdigit()
    return is_half_cards or all(len(word) <= 2 for word in row.words)


def is_bare_name(row: SheetRow) -> bool:
    """A name alone on the line that opens a block, such as 'Alice'."""
    opens_block = row.after_gap or row.line == 1
    is_name = row.text.isalpha() and len(row.text) > 2
    return opens_block and is_name and not is_card(row.text) and not run_together(row.text)


def counts_up(cells: list[str]) -> bool:
    return any(cells == [str(start + at) for at in range(len(cells))] for start in (0, 1))
