"""A printout's lines as words, with its players, cards and numbers picked out."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from war_engine.deal_files.words import FOREIGN_FACES, Word, english, joined_words
from war_engine.game.cards import JOKER, RANK_SPELLINGS, Card, tidy_text

_SEATS = {"one": 1, "two": 2, "three": 3, "four": 4, "a": 1, "b": 2}
_PLAYER = re.compile(
    r"(?<![^\W_])(?:player|spieler|joueur|jugador|p)[ _#-]{0,2}"
    r"([0-8]|one|two|three|four|(?-i:[AB]))(?![^\W_]| of )",
    re.IGNORECASE,
)
WINS = "wins?|won|takes?|took|gets|collects?|captures?|claims|scoops|gewinnt|gagne|gana"
WON_BY = "winner|taker|won by|goes to|go to"
_WINNING_PLAYER = re.compile(
    rf"{_PLAYER.pattern} (?:has )?(?:{WINS}|is the winner)\b(?! against| over)"
    rf"|(?:(?:{WON_BY})\b[^\d\n]{{0,24}}|[>→] ?){_PLAYER.pattern}[ .!\r]{{0,9}}$",
    re.IGNORECASE | re.MULTILINE,
)
# Dates, times, decimals, possessives, and the names of a printed object's fields.
_NOISE = re.compile(
    r"\b\d{4}-\d\d-\d\d|\d\d:\d\d:\d\d[.,\d]{0,9}|\b\d{1,9}\.\d+|\b\d{1,3} ?%|\b['’]s\b"
    r"|\b(?:rank|suit)\b['\"]?[ :=.]*|\bCard(?=[({])|\bdeque\b",
    re.IGNORECASE,
)
_SIGN = "[♠-♧❤]"
_TOKEN = re.compile(rf"@\d|\.\.\.|[^\W_]+{_SIGN}?|{_SIGN}[^\W_]*|[:=.;!]")
_MARKS = {";": ".", "!": ".", "=": ":"}
_SKIPPED = re.compile("x{1,3}|the", re.IGNORECASE)  # a face-down card, or an article
_CELLS = re.compile(r"\s*[|;,\t]\s*(?![^\[\]()]{0,400}[\])])|\s{2,}")
_HEADING = re.compile(r"(@\d|round|turn|battle|winner)\b", re.IGNORECASE)
_LEADING_NUMBER = re.compile(r"[\s#\[(|]*([0-9]{1,6})(?=[\s:.)\],;|]+[^\s:.)\],;|])")
_LIST = re.compile(r"\[[^\[\],]{1,30},[^\[\]]{1,4000}\](?=[ ,]*\[)")
_ARROW = re.compile(r"(-{1,2}>|=>|→)(?= *(@\d|[A-Z][a-z]+)\W*$)")
_HEADING_WITHIN = 20  # lines
_MOST_LINES, _LONGEST_LINE = 50_000, 10_000
_LONGEST_HEADING = 300
_SAMPLE = 300  # lines, to learn how cards are written


class Token(NamedTuple):
    """A word in lower case, '@2' for a player, a mark, or a value: a card, a number or either."""

    word: str
    card: Card | None = None
    number: int | None = None
    is_capital: bool = False

    @property
    def is_value(self) -> bool:
        return self.card is not None or self.number is not None


class Line(NamedTuple):
    number: int
    text: str
    tokens: list[Token]


def _with_seats(text: str) -> str:
    """'Player 7' is a player's card, unless one wins, or there is a player 1 and a neighbour."""
    found = {_seat(label) for label in _PLAYER.findall(text)}
    are_in_a_row = found == {1} or found >= {0, 1} or found >= {1, 2}
    if not (are_in_a_row or _WINNING_PLAYER.search(text)):
        return text
    return _PLAYER.sub(lambda match: f"@{_seat(match[1]) + (0 in found)} ", text)


def _seat(label: str) -> int:
    return _SEATS.get(label.lower()) or int(label)


def _as_sentences(lines: list[str]) -> list[str]:
    """A table with headings of its own becomes 'heading: cell' sentences."""

    def cells(line: str) -> list[str]:
        return _CELLS.split(re.sub(r"(@\d) +(?=[,;|a-zA-Z_])", r"\1 ", line).strip(" |"))

    for at, line in enumerate(lines[:_HEADING_WITHIN]):
        if len(line) > _LONGEST_HEADING:
            continue
        headings = cells(line)
        is_plain = not re.search(rf"(?<!@)\d|:|{_SIGN}", line)
        rows = [row for row in lines[at + 1 : at + 12] if re.search(r"\w", row)]
        fitting = sum(len(cells(row)) == len(headings) for row in rows)
        is_numbered = len(headings) > 2 and [cells(row)[0] for row in rows[:2]] == ["1", "2"]
        is_headed = is_numbered or sum(bool(_HEADING.match(each)) for each in headings) > 1
        if is_plain and is_headed and 2 * fitting > len(rows):
            names = ["round" if is_numbered else headings[0], *map(str.lower, headings[1:])]
            return [""] * (at + 1) + [
                ". ".join(map(": ".join, zip(names, found, strict=True)))
                if len(found := cells(row)) == len(headings) and found != headings
                else row
                for row in lines[at + 1 :]
            ]
    return lines


def _with_round_words(lines: list[str]) -> list[str]:
    """Numbers that count up at the start of the lines are rounds."""
    matches = [_LEADING_NUMBER.match(line) for line in lines]
    numbers = [int(match[1]) for match in matches if match]
    steps = {b - a for a, b in pairwise(numbers)}
    is_one_round = numbers == [1] and any(re.match(r"\s*1[.):] ", line) for line in lines)
    counts_up = steps == {1} or (steps == {0, 1} and numbers[-1] > 2)  # Or it takes several lines.
    if not (is_one_round or (counts_up and numbers[0] <= 1)):
        return lines
    return [
        f"round {match[1]}: {line[match.end() :]}" if match else line
        for line, match in zip(lines, matches, strict=True)
    ]


def _punctuated(line: str) -> str:
    """A list ends at its bracket, and a closing arrow points to the winner."""
    return _ARROW.sub(". winner: ", _LIST.sub(r"\g<0>.", line))


def _has_suit(word: Word) -> bool:
    """'has' and 'tens' are words, though each is a rank and a suit run together."""
    is_word = word.text.isalpha() and (
        word.rank in FOREIGN_FACES or 2 < len(word.text) < len(word.rank) + 4
    )
    return bool(word.suit) and not is_word


def _case(word: Word) -> tuple[bool, bool] | None:
    """Of a card written as a few letters and digits, such as 'Kh'."""
    text = word.text
    return (text[0].islower(), text[-1].islower()) if len(text) < 4 and text.isalnum() else None


class _Spelling:
    """'as' and '7s' are cards only where other cards are written that way."""

    def __init__(self, parts: list[list[str]]) -> None:
        ways = [[joined_words(line, first) for line in parts] for first in (False, True)]
        suited = [[word for line in way for word in line if _has_suit(word)] for way in ways]
        self.suit_first = len(suited[1]) > len(suited[0])
        sure = [word for word in suited[self.suit_first] if word.text.lower() != "as"]
        cases = Counter(case and case[1] for case in map(_case, sure))
        self._is_lower = next((case for case, _ in cases.most_common(1)), None)
        self._has_lower_faces = any(word.text.isalpha() and word.text.islower() for word in sure)
        lines = ways[self.suit_first]
        with_suits = sum(any(map(self._is_suited, line)) for line in lines)
        faces = ("j", "q", "k", "jack", "queen", "king")
        bare = sum(any(word.rank in faces and not word.suit for word in line) for line in lines)
        self.has_suits = bool(sure) and with_suits >= bare

    def _is_suited(self, word: Word) -> bool:
        case = _case(word)
        if case and case[0] and not self._has_lower_faces:
            return False
        return _has_suit(word) and (not case or case[1] == bool(self._is_lower))

    def token(self, word: Word) -> Token:
        if word.text.lower() == "as":  # To a deal file it may be a German ace.
            word = Word(word.text, "a", "S")
        text, rank = word.text, english(word.rank).lower()
        value = RANK_SPELLINGS.get(rank, int(rank) if rank.isdecimal() and len(rank) < 8 else None)
        if rank == "joker":
            return Token("#", Card(JOKER))
        if value is not None and value < JOKER and self._is_suited(word):
            return Token("#", Card(value, word.suit))
        if value is not None and text.isdecimal():
            return Token("#", None if self.has_suits else Card(min(value, JOKER - 1)), value)
        is_word = word.suit or text == "a" or (word.rank in FOREIGN_FACES and len(text) < 4)
        if value is not None and not self.has_suits and not is_word:
            return Token("#", Card(value))
        return Token(_MARKS.get(text, text.lower()), is_capital=text[0].isupper())


def read_lines(text: str) -> list[Line]:
    """Those that have any word or value."""
    for number, line in enumerate(text.splitlines(), start=1):
        if number > _MOST_LINES:
            raise ValueError(
                f"the printout is past {_MOST_LINES:,} lines, so keep only its first rounds"
            )
        if len(line) > _LONGEST_LINE:
            raise ValueError(
                f"line {number:,} is past {_LONGEST_LINE:,} characters: print a line for each round"
            )
    tidy = re.sub(r"[ \t]{3,}", "  ", tidy_text(text).replace("@", " "))
    plain = _NOISE.sub(" ", _with_seats(tidy)).splitlines()
    parts = [
        [part for part in _TOKEN.findall(_punctuated(line)) if not _SKIPPED.fullmatch(part)]
        for line in _with_round_words(_as_sentences(plain))
    ]
    spelling = _Spelling([line for line in parts if line][:_SAMPLE])
    return [
        Line(number, own.strip(), [*map(spelling.token, joined_words(line, spelling.suit_first))])
        for number, (own, line) in enumerate(zip(text.splitlines(), parts, strict=False), start=1)
        if any(part[-1].isalnum() or part[0].isalnum() for part in line)
    ]
