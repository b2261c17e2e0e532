"""Finds the hands in lines of text: under labels, in columns, after counts, or one a line."""

import csv
import re
from collections.abc import Iterable
from itertools import islice, pairwise
from typing import NamedTuple

from war_engine.game.cards import card_words, is_card
from war_engine.game.deals import REST
from war_engine.game.options import quoted
from war_engine.game.rules import MAX_CARDS, MAX_PLAYERS

_SEPARATORS = "\t;|,"  # A tie goes to the first.
_WORD = re.compile(r"[^\s,;|\"']+")
# Room for a full deck written as "1, Ace of Spades", with titles and notes.
_MOST_WORDS = 10 * MAX_CARDS
_NO_CONTENT = re.compile(r"""[\s,;|"'=:_-]*""")
_COMMENT = re.compile(r"\s*(#+ |//)(?!\s*[,;|\t])")
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_PLAYER = re.compile(
    r"(?:player|hand|deck|pile|seat|spieler|joueur|jugador|p)[ _#-]{0,3}"
    rf"([0-9]{{1,3}}|{'|'.join(_NUMBERS)})(?![^\W_])(?:['’]s)?(?:[ _](?:hand|cards|deck))?",
    re.IGNORECASE,
)
_NUMBERING = {"", "#", "n", "no", "no.", "nr", "id", "index", "row", "card", "position", "order"}
_NOTES = {"note", "notes", "comment", "comments", "remark", "remarks"}
_SUMS = {"total", "totals", "sum", "count", "average", "mean"}
_MISSING = {"-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none"}
_WHOLE_DECIMAL = re.compile(r"([0-9]+)[.,]0+")
_LABEL_THEM = "label the lines ('Player 1: A K 10') or head the columns ('Player 1,Player 2')"


class Written(NamedTuple):
    """A hand as it stands in a file."""

    label: str
    text: str
    where: str


class _Row(NamedTuple):
    line: int
    cells: dict[int, str]  # by column, without the empty ones
    after_gap: bool

    @property
    def text(self) -> str:
        return ", ".join(self.cells.values())

    @property
    def words(self) -> list[str]:
        return card_words(self.text)


def hands_in_text(text: str) -> list[Written]:
    if next(islice(_WORD.finditer(text), _MOST_WORDS, None), None):
        _refuse_log(_split(text.lstrip()[:1000].partition("\n")[0], ",").values(), 1)
        raise ValueError(f"the file is too long for a deal, which holds at most {MAX_CARDS} cards")
    rows = _rows(text)
    if not rows:
        raise ValueError("the file is empty")
    first = next((at for at, row in enumerate(rows) if _holds_cards(row)), None)
    if first is None:
        raise ValueError(
            f"the file holds no hands: line {rows[0].line} is {quoted(rows[0].text)}, and a hand "
            "looks like 'A K 10 2'"
        )
    titles, body = rows[:first], rows[first:]
    for title in titles:
        _refuse_log(title.cells.values(), title.line)
    if titles and (hands := _one_card_a_row(titles[-1], body)):
        return hands
    if header := _header(titles, body):
        return _columns(header, [row for row in rows if row.line > header.line])
    return _labelled(titles, body) or _unlabelled(titles, body)


def in_seat_order(hands: list[Written]) -> list[Written]:
    """Hands labelled with player numbers go by those numbers; others go as they were written."""
    numbers = [number for hand in hands if (number := _player_number(hand.label)) is not None]
    if len(numbers) < len(hands):
        for seat, hand in enumerate(hands, start=1):
            if _player_number(hand.label) not in (None, seat):
                raise ValueError(
                    f"{hand.where}: {quoted(hand.label)} is hand {seat}: number every hand or none"
                )
        return hands
    lowest = min(1, *numbers)
    for at, (hand, number) in enumerate(zip(hands, numbers, strict=True)):
        if number in numbers[:at]:
            raise ValueError(f"{hand.where}: {quoted(hand.label)} has a hand already")
        if number >= lowest + len(hands):
            raise ValueError(
                f"{hand.where}: {quoted(hand.label)} is one of only {len(hands)} hands: number the "
                "players from 1 without gaps"
            )
    return [hand for _, hand in sorted(zip(numbers, hands, strict=True))]


def _player_number(label: str) -> int | None:
    match = _PLAYER.search(label)
    number = match[1].lower() if match else label
    if number in _NUMBERS:
        return _NUMBERS.index(number)
    return int(number) if re.fullmatch("[0-9]{1,3}", number) else None


def _rows(text: str) -> list[_Row]:
    lines = {
        number: line
        for number, line in enumerate(text.splitlines(), start=1)
        if line and not _NO_CONTENT.fullmatch(line) and not line.lower().startswith("sep=")
    }
    separator = max(_SEPARATORS, key=lambda mark: sum(mark in line for line in lines.values()))
    rows = []
    for before, number in pairwise([0, *lines]):
        line = lines[number]
        if comment := _COMMENT.match(line):
            line = line[comment.end() :].lstrip("# ")
            if not _PLAYER.fullmatch(line.strip(": ")):
                continue
        try:
            cells = _split(line, separator)
        except csv.Error:
            raise ValueError(f"line {number} is too long for a hand") from None
        rows.append(_Row(number, cells, number > before + 1))
    return [row for row in rows if row.cells]


def _split(line: str, separator: str) -> dict[int, str]:
    cells = next(csv.reader([line.rstrip()], delimiter=separator, skipinitialspace=True), [])
    return {column: _whole(text) for column, cell in enumerate(cells) if (text := cell.strip())}


def _whole(cell: str) -> str:
    """A data frame writes 10 as 10.0 in a column that ends early."""
    return match[1] if (match := _WHOLE_DECIMAL.fullmatch(cell)) else cell


def _refuse_log(cells: Iterable[str], line: int) -> None:
    names = [cell.lower() for cell in cells]
    if len(names) > 2 and {"round", "rounds"} & set(names):
        raise ValueError(
            f"line {line}: this is a log of play, not a deal: to load a game, use its JSON download"
        )


def _is_card(word: str) -> bool:
    return is_card(word) or word.lower() == REST


def _label_and_cards(row: _Row) -> tuple[str, str]:
    """Split 'Player 1 A K', 'Alice: A K' or 'Alice,A,K'. The label may be empty."""
    text, (first, *others) = row.text, row.cells.values()
    name, colon, cards = text.partition(":")
    if colon and not (name[-1:].isdigit() and cards[:2].isdigit() and not _PLAYER.match(name)):
        return name.strip(), cards.strip(" ,")  # The other kind of colon is in a time of day.
    if match := _PLAYER.match(text):
        return match[0], re.sub(r"^ *[=–—]|^ *- ", "", text[match.end() :]).strip(" ,")
    if others and len(first) > 1 and first[0].isalpha() and not _some_cards(first):
        return first, ", ".join(others)
    return "", text


def _some_cards(text: str) -> bool:
    return any(map(_is_card, card_words(text)))


def _holds_cards(row: _Row) -> bool:
    """Whether the row is cards, if misspelt in places, and not a title or a heading."""
    if _headings(row):
        return False
    words = card_words(_label_and_cards(row)[1])
    cards = sum(map(_is_card, words))
    prose = sum(len(word) > 3 and not _is_card(word) for word in words)
    return cards > prose


def _headings(row: _Row) -> list[str]:
    """The players that a row names, if it names several and nothing else."""
    names = [match[0] for match in _PLAYER.finditer(row.text)]
    return names if len(names) > 1 and not _PLAYER.sub("", row.text).strip(" ,:") else []


def _header(titles: list[_Row], body: list[_Row]) -> _Row | None:
    """The row that names the columns, if the hands stand in columns."""
    if not titles or all(_label_and_cards(row)[0] for row in body):
        return None
    for row in reversed(titles):
        if _headings(row) or sum(bool(_PLAYER.match(cell)) for cell in row.cells.values()) > 1:
            return row
    *earlier, last = titles
    while earlier and earlier[-1].cells.keys() >= last.cells.keys() and _may_be_data(last):
        last = earlier.pop()
    return last if len(last.cells) > 1 and any(len(row.cells) > 1 for row in body) else None


def _may_be_data(row: _Row) -> bool:
    """Whether a row could be the damaged top cards of columns that are headed further up."""
    return _may_be_misspelt(row) or any(
        is_card(cell) or cell.lower() in _MISSING or (cell[0], cell[-1]) == ("#", "!")
        for cell in row.cells.values()
    )


def _may_be_misspelt(row: _Row) -> bool:
    """Whether a row that is not cards is too like them to be passed over as a title."""
    cards = [word for word in row.words if is_card(word)]
    is_half_cards = 2 * len(cards) >= len(row.words) and not "".join(cards).isdigit()
    return is_half_cards or all(len(word) <= 2 for word in row.words)


def _columns(header: _Row, body: list[_Row]) -> list[Written]:
    if len(header.cells) == 1:
        header, body = _split_at_spaces(header, body)
    numbered = sum(bool(_PLAYER.match(name)) for name in header.cells.values()) > 1
    body = [row for row in body if row.cells != header.cells]
    hands = []
    for column in sorted({column for row in (header, *body) for column in row.cells}):
        name = header.cells.get(column, "")
        cells = [row.cells.get(column, "") for row in body]
        if name.lower() in _NOTES or (name.lower() in _NUMBERING and _counts_up(cells)):
            continue
        if numbered and not _PLAYER.match(name):
            if not all(_is_card(cell) for cell in cells if cell) or not any(cells):
                continue  # notes beside the players' columns
            raise ValueError(
                f"line {header.line}: column {column + 1} holds cards but is not headed like the "
                "others: head it 'Player' and a number, or remove it"
            )
        if not name:
            raise ValueError(f"line {header.line}: column {column + 1} has no heading")
        hands.append(_column(name, column, body))
    return hands


def _split_at_spaces(header: _Row, body: list[_Row]) -> tuple[_Row, list[_Row]]:
    names = _headings(header)
    for row in body:
        if len(row.words) != len(names):
            raise ValueError(
                f"line {row.line} does not hold one card for each of the {len(names)} players, so "
                "its columns are ambiguous: separate them with commas"
            )
    rows = [row._replace(cells=dict(enumerate(row.words))) for row in body]
    return header._replace(cells=dict(enumerate(names))), rows


def _counts_up(cells: list[str]) -> bool:
    return any(cells == [str(start + at) for at in range(len(cells))] for start in (0, 1))


def _column(name: str, column: int, rows: list[_Row]) -> Written:
    cells = [row.cells.get(column, "") for row in rows]
    while cells and (not cells[-1] or cells[-1].lower() in _MISSING):
        cells.pop()
    for row, cell in zip(rows, cells, strict=False):
        where = f"line {row.line}, column {column + 1}"
        if not cell:
            raise ValueError(f"{where} is empty, but cards follow below it: fill or close the gap")
        words = card_words(cell)
        if len(rows) > 1 and (len(words) != 1 or not _is_card(words[0])):
            raise ValueError(f"{where}: {quoted(cell)} is not a card")
    return Written(name, " ".join(cells), f"column {column + 1}")


def _one_card_a_row(header: _Row, body: list[_Row]) -> list[Written]:
    """The hands of a table with a 'player' and a 'card' column, if that is what this is."""
    columns = {name.lower(): column for column, name in header.cells.items()}
    cards = next((columns[name] for name in ("card", "cards", "hand") if name in columns), None)
    if "player" not in columns or cards is None:
        return []
    pieces: dict[str, list[tuple[int, str]]] = {}
    for row in body:
        if columns["player"] not in row.cells or cards not in row.cells:
            raise ValueError(f"line {row.line} needs both a player and a card")
        last = max(header.cells) == cards  # then a hand may run on past its heading
        held = [cell for at, cell in row.cells.items() if at == cards or (last and at > cards)]
        pieces.setdefault(row.cells[columns["player"]], []).append((row.line, " ".join(held)))
    return [_joined(player, lines) for player, lines in pieces.items()]


def _joined(label: str, lines: list[tuple[int, str]]) -> Written:
    first, last = lines[0][0], lines[-1][0]
    where = f"line {first}" if first == last else f"lines {first}–{last}"
    return Written(label, " ".join(text for _, text in lines), where)


def _labelled(titles: list[_Row], body: list[_Row]) -> list[Written]:
    """Each label begins a hand, which runs to the next label."""
    rows = titles + body
    labels = {row.line: _label_and_cards(row) for row in rows}
    labels |= {row.line: (row.text, "") for row in rows if _is_bare_name(row)}
    if not any(labels[row.line][0] for row in body):
        return []
    players = [at for at, row in enumerate(rows) if _PLAYER.match(labels[row.line][0])]
    if len(players) > 1 and all(labels[row.line][0] for row in rows[len(titles) : players[0]]):
        start = players[0]  # Before the first player, even 'Game: 7' is a title.
        if any(len(card_words(labels[row.line][1])) > 1 for row in rows[len(titles) : start]):
            start = len(titles)
    else:
        start = len(titles) - (bool(titles) and not labels[body[0].line][0])
        while start > 0 and _is_short_hand(*labels[rows[start - 1].line]):
            start -= 1
    blocks: list[tuple[str, list[tuple[int, str]]]] = []
    for row in rows[start:]:
        label, cards = labels[row.line]
        if label.lower() in _SUMS:
            raise ValueError(f"line {row.line}, {quoted(row.text)}, is not a hand: remove it")
        if label:
            blocks.append((label, []))
        elif not blocks:
            raise ValueError(
                f"line {row.line}, {quoted(row.text)}, belongs to no player: label every hand"
            )
        blocks[-1][1].append((row.line, cards))
    return [_joined(label, lines) for label, lines in blocks]


def _is_bare_name(row: _Row) -> bool:
    """A name alone on the line that opens a block, such as 'Alice'."""
    opens_block = row.after_gap or row.line == 1
    return opens_block and row.text.isalpha() and len(row.text) > 2 and not _is_card(row.text)


def _is_short_hand(label: str, cards: str) -> bool:
    """Whether a labelled line is a hand with every card misspelt, and no title."""
    return bool(label and cards) and all(len(word) <= 3 for word in card_words(cards))


def _unlabelled(titles: list[_Row], rows: list[_Row]) -> list[Written]:
    widths = [len(row.words) for row in rows]
    for title in titles:
        if _may_be_misspelt(title):
            raise ValueError(
                f"line {title.line}: {quoted(title.text)} is neither cards nor a title"
            )
    if (cards := sum(widths)) > MAX_CARDS + MAX_PLAYERS:
        raise ValueError(f"the file holds {cards:,} cards, but a deck holds at most {MAX_CARDS}")
    blocks: list[list[_Row]] = []
    for row in rows:
        if row.after_gap or not blocks:
            blocks.append([])
        blocks[-1].append(row)
    in_blocks = 1 < len(blocks) < len(rows)

    if counted := _counted(rows):
        if in_blocks and not _counts_stand_out(rows):
            raise _ambiguous(rows[0], "could be a count of cards or a card")
        return counted
    if max(widths) == 1 and len(rows) > 2:
        return [_joined("", [(row.line, row.text) for row in block]) for block in blocks]

    in_cells = all(len(row.cells) == width for row, width in zip(rows, widths, strict=True))
    columns = sorted({column for row in rows for column in row.cells})
    if in_cells and 2 <= len(columns) <= MAX_PLAYERS:
        if len(rows) > MAX_PLAYERS:
            if _counts_up([row.cells.get(columns[0], "") for row in rows]):
                raise _ambiguous(rows[0], "begins a column that could be a hand or row numbers")
            return [_column("", column, rows) for column in columns]
        if len(rows) > 2 or len(columns) == 2:
            raise _ambiguous(rows[0], "could be a hand, or the top card of each column's hand")
    names = titles[-1].words if titles else []
    if set(widths) == {len(names)} != {1} and (len(rows) > 2 or titles[-1].text.istitle()):
        raise _ambiguous(titles[-1], "could be a title, or the names of columns")
    if in_blocks:
        crowded = next(block for block in blocks if len(block) > 1)
        raise _ambiguous(crowded[1], "could be a hand, or go on from the line above")
    return [_joined("", [(row.line, row.text)]) for row in rows]


def _ambiguous(row: _Row, readings: str) -> ValueError:
    return ValueError(
        f"the file is ambiguous: line {row.line}, {quoted(row.text)}, {readings}; {_LABEL_THEM}"
    )


def _count(row: _Row) -> int | None:
    return int(row.text) if re.fullmatch("[0-9]{1,3}", row.text) else None


def _counts_stand_out(rows: list[_Row]) -> bool:
    """Whether the first line is a bare number although the cards have suits."""
    words = [word for row in rows if _count(row) is None for word in row.words]
    suited = all(word[-1].upper() in "SHDC♠♥♦♣" for word in words)
    return _count(rows[0]) is not None and suited and len(words) >= len(rows) / 2


def _counted(rows: list[_Row]) -> list[Written]:
    """CodinGame's form, in which each hand follows its number of cards."""
    certain = _counts_stand_out(rows)
    hands, waiting = [], rows[::-1]
    while waiting:
        head, block, found = waiting.pop(), [], 0
        if (count := _count(head)) is None:
            return []
        while waiting and (_count(waiting[-1]) is None if certain else found < count):
            block.append(waiting.pop())
            found += len(block[-1].words)
        if found != count or not block:
            if certain:
                raise ValueError(f"line {head.line} announces {count} cards, but {found} follow")
            return []
        hands.append(_joined("", [(row.line, row.text) for row in block]))
    return hands if len(hands) > 1 else []
