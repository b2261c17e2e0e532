"""Splits text into cards, in the spellings and languages that files use."""

import re
from functools import lru_cache
from typing import NamedTuple

from war_engine.game.cards import RANK_SPELLINGS, SUIT_SPELLINGS, WRAPPING, rank_text, tidy_text
from war_engine.game.deals import REST

# French, German, Polish and Russian. The last letters of each are Cyrillic.
FOREIGN_FACES = {
    spelling: face
    for face, spellings in {
        "J": "valet bube unter walet валет v b w в",
        "Q": "dame ober dama дама d д",
        "K": "roi könig koenig konig król krol король r к",
        "A": "as ass daus туз т а",
    }.items()
    for spelling in spellings.split()
}
_RANKS = {word: rank_text(rank) for word, rank in RANK_SPELLINGS.items()} | FOREIGN_FACES
_SUITS = SUIT_SPELLINGS | {
    spelling: suit
    for suit, spellings in {
        "S": "pique piques pik пик пики",
        "H": "coeur cœur coeurs cœurs herz kier черви червы червей",
        "D": "carreau carreaux karo бубны буби бубен",
        "C": "trèfle trefle trèfles kreuz trefl треф трефы крести",
    }.items()
    for spelling in spellings.split()
}
_RANK = f"(?P<rank>{'|'.join(_RANKS)}|[0-9]+)"
_SUIT = f"(?P<suit>{'|'.join(_SUITS)})"
_FORMS = (
    re.compile(_RANK),
    re.compile(f"{_RANK}[_-]?(?:(?:of|de)[_-])?{_SUIT}"),
    re.compile(f"{_SUIT}[_-]?{_RANK}"),
)
_SHORT_RANK, _SHORT_SUIT = "(?:10|[02-9TJQKA])", "[SHDC♠♥♦♣]"
_RUNS = (_SHORT_RANK + _SHORT_SUIT, _SHORT_SUIT + _SHORT_RANK, "(?:10|[0-9TJQKA])")


class Word(NamedTuple):
    """A card as it was written. `rank` is empty if the word is no card."""

    text: str
    rank: str = ""
    suit: str = ""
    is_apart: bool = False  # whether the suit was a word of its own, with no "of" before it


@lru_cache(maxsize=1024)
def _short_word(text: str) -> Word:
    for form in _FORMS:
        if match := form.fullmatch(text.lower()):
            rank, suit = match["rank"], match.groupdict().get("suit", "")
            if rank in FOREIGN_FACES and len(text) == 2 and suit.isalpha() and not text.isupper():
                break  # 'vs' and 'Dr' are words.
            return Word(text, rank, _SUITS.get(suit, ""))
    return Word(text)


def _word(text: str) -> Word:
    return _short_word(text) if len(text) < 30 else Word(text)


def english(rank: str) -> str:
    return _RANKS.get(rank, rank)


def is_card(word: str) -> bool:
    return bool(_word(word).rank) or word.lower() == REST


def is_suit(word: str) -> bool:
    return word.lower() in _SUITS


def pieces(text: str) -> list[str]:
    split = re.split(r"[\s,;|]+", tidy_text(text))
    return [word for piece in split if (word := piece.strip(WRAPPING))]


def read_words(text: str, d_is_suit: bool = True) -> list[Word]:
    """One word a card: a suit that stands alone joins the rank beside it."""
    words = [_word(part) for part in pieces(text)]
    suits = [is_suit(word.text) and (d_is_suit or word.text.lower() != "d") for word in words]
    bare = [bool(word.rank) and not word.suit for word in words]
    suit_first, joined, at = any(suits[:1]), [], 0
    while at < len(words):
        has_link = at + 2 < len(words) and words[at + 1].text.lower() in ("of", "de")
        last = at + 1 + has_link
        rank, suit = (last, at) if suit_first else (at, last)
        if last < len(words) and bare[rank] and suits[suit]:
            spelling = "_".join(word.text for word in words[at : last + 1])
            letter = _SUITS[words[suit].text.lower()]
            joined.append(Word(spelling, words[rank].rank, letter, not has_link))
            at = last + 1
        else:
            joined.append(words[at])
            at += 1
    return joined


def run_together(word: str) -> list[str]:
    """The cards of 'TQ4A', 'AS10H' or 'K-9-4', or nothing if the word is not such a run."""
    parts = word.split("-")
    if len(parts) > 1 and all(is_card(part) and len(part) < 4 and part[0] != "0" for part in parts):
        return parts
    if word.isalpha() and word.istitle():
        return []  # Kat is a name.
    for card in _RUNS:
        if "".join(cards := re.findall(card, word.upper())) == word.upper():
            return cards
    return []


def words_in(text: str, d_is_suit: bool = True) -> list[str]:
    """The words of a line or a cell, which may be a whole hand run together."""
    words = [word.text for word in read_words(text, d_is_suit)]
    if len(words) == 1 and not is_card(words[0]):
        return run_together(words[0]) or words
    return words


def has_suits(text: str) -> bool:
    """Whether any card has a suit, other than a lone D, which may be a queen."""
    return any(word.suit for word in read_words(text, d_is_suit=False))


def all_suited(text: str) -> bool:
    cards = [word for word in read_words(text) if word.rank != "joker"]
    return bool(cards) and all(word.suit or word.rank == "as" for word in cards)  # AS, a spade
