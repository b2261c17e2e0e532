"""Text as rows of cells, without its blank lines, rules and comments."""

import re
from collections.abc import Iterable
from itertools import islice, pairwise
from typing import NamedTuple

from war_engine.deal_files.separated import best_separator, read_cells
from war_engine.deal_files.words import has_suits, words_in
from war_engine.deal_files.written import PLAYER
from war_engine.game.rules import MAX_CARDS

MOST_WORDS = 20_000  # room for some 380 games of 52 cards
GAME_TITLE = re.compile(
    r"[\s=*#-]{0,20}(?:test )?"
    r"(game|deal|test|case|partie|spiel|gra|игра)[ :#,]{0,3}[0-9]+[\s:=*-]*",
    re.IGNORECASE,
)
_STATED_COUNT = re.compile(
    r"(number of )?(players|cards|games|hands|(deck |hand )?size)[ :=,]+[0-9]+", re.IGNORECASE
)
_FIRST_ROUND = re.compile(r"^[ =*#-]*(round|turn|battle)[ :#]*[01]\b", re.IGNORECASE | re.MULTILINE)
_LIST_NUMBER = re.compile(r"^[ \t]*\(?([0-9]{1,3})[.)][ \t]+(?![ \t]|[0-9]+\.)", re.MULTILINE)
_WORD = re.compile(r"[^\s,;|\"']+")
_NO_CONTENT = re.compile(r"""[\s,;|"'=:_-]*""")
_COMMENT = re.compile(r"\s*(#+ |//)(?!\s*[,;|\t])")
_WHOLE_DECIMAL = re.compile(r"([0-9]+)[.,]0+")


class SheetRow(NamedTuple):
    line: int
    cells: dict[int, str]  # by column, without the empty ones
    after_gap: bool
    words: list[str]

    @property
    def text(self) -> str:
        return ", ".join(self.cells.values())

    @property
    def number(self) -> int | None:
        """The number that stands alone in this row, if one does."""
        return int(self.text) if re.fullmatch("[0-9]{1,3}", self.text) else None


def _without_list_numbers(text: str) -> str:
    """Only numbers that count up are a list's."""
    numbers = [int(number) for number in _LIST_NUMBER.findall(text)]
    counts_up = all(now in (0, 1, before + 1) for before, now in pairwise([0, *numbers]))
    return _LIST_NUMBER.sub("", text) if counts_up and len(set(numbers)) > 1 else text


def read_rows(text: str) -> list[SheetRow]:
    if (play := _FIRST_ROUND.search(text)) and len(PLAYER.findall(text[: play.start()])) > 1:
        text = text[: play.start()]  # The rest is the game that these hands were printed above.
    text = _without_list_numbers(text)
    if next(islice(_WORD.finditer(text), MOST_WORDS, None), None):
        refuse_log(_split(text.lstrip()[:1000].partition("\n")[0], ",").values(), 1)
        raise ValueError(
            f"the file is too long: it may hold {MOST_WORDS:,} words, and a deal {MAX_CARDS} cards"
        )
    lines = {
        number: line
        for number, line in enumerate(text.splitlines(), start=1)
        if line and not _NO_CONTENT.fullmatch(line) and not line.lower().startswith("sep=")
    }
    separator, d_is_suit = _separator(list(lines.values())), has_suits(text)
    rows = []
    for before, number in pairwise([0, *lines]):
        line = lines[number]
        if comment := _COMMENT.match(line):
            line = line[comment.end() :].lstrip("# ")
            if not PLAYER.fullmatch(line.strip(": ")) and not GAME_TITLE.fullmatch(line):
                continue
        try:
            cells = _split(line, separator)
        except ValueError:
            raise ValueError(f"line {number} is too long for a hand") from None
        content = ", ".join(cells.values())
        if not _STATED_COUNT.fullmatch(content):
            rows.append(SheetRow(number, cells, number > before + 1, words_in(content, d_is_suit)))
    return [row for row in rows if row.cells]


def _separator(lines: list[str]) -> str:
    def count(mark: str) -> int:
        return sum(mark in line for line in lines)

    if (best := best_separator(count)) == "|" and count(",") == count("|") > 0:
        # In 'Alice,A|K' the bars stand between the cards of one hand.
        return "," if all(line.find(",") <= line.find("|") for line in lines) else best
    return best


def _split(line: str, separator: str) -> dict[int, str]:
    _, cells = next(read_cells([line.rstrip()], separator), (0, []))
    return {column: _whole(cell) for column, cell in enumerate(cells) if cell}


def _whole(cell: str) -> str:
    """A data frame writes 10 as 10.0 in a column that ends early."""
    return match[1] if (match := _WHOLE_DECIMAL.fullmatch(cell)) else cell


def refuse_log(cells: Iterable[str], line: int) -> None:
    names = [cell.lower() for cell in cells]
    if len(names) > 2 and {"round", "rounds"} & set(names):
        raise ValueError(
            f"line {line}: this is a log of play, not a deal: to load a game, use its JSON download"
        )
