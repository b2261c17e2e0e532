"""Cards, and hands as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from war_engine.game.options import quoted
from war_engine.game.rules import MAX_CARDS

ACE = 14
HIGHEST_NUMBER = 99
JOKER = 100
SUITS = "SHDC"
SUIT_SIGNS = dict(zip(SUITS, "♠♥♦♣", strict=True))

_FACES = {11: "J", 12: "Q", 13: "K", ACE: "A"}
_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905
RANK_SPELLINGS = (
    {word: rank for rank, word in enumerate(_RANK_WORDS, start=2)}
    | {letter.lower(): rank for rank, letter in _FACES.items()}
    | {"t": 10, "deuce": 2, "joker": JOKER}
)
SUIT_SPELLINGS = {
    spelling: suit
    for suit, word, signs in zip(
        SUITS, ("spade", "heart", "diamond", "club"), ("♠♤", "♥♡❤", "♦♢", "♣♧"), strict=True
    )
    for spelling in (suit.lower(), word, word + "s", *signs)
}
_RANK = "|".join([*RANK_SPELLINGS, "[0-9]+"])
_SUIT = "|".join(SUIT_SPELLINGS)
_CARD_FORMS = (
    re.compile(f"(?P<rank>{_RANK})(?:[_-]?(?:of[_-])?(?P<suit>{_SUIT}))?"),
    re.compile(f"(?P<suit>{_SUIT})(?P<rank>{_RANK})"),
)
_SEPARATORS = re.compile(r"[\s,;]+")
WRAPPING = "[](){}'\"‘’“”"
# Unicode has a character for each card, with a knight between the jack and the queen.
_PICTURES = {
    0x1F0A1 + 16 * row + place: f" {rank}{suit} "
    for row, suit in enumerate(SUITS)
    for place, rank in enumerate(["A", *range(2, 11), "J", None, "Q", "K"])
    if rank
} | dict.fromkeys((0x1F0BF, 0x1F0CF, 0x1F0DF), " joker ")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\ufe0e\ufe0f\u200b\u200e\u200f\u2060"))


class Card(NamedTuple):
    """`rank` is 0-99 (11-14 are J, Q, K, A) or JOKER. `suit` is S, H, D, C or empty."""

    rank: int
    suit: str = ""

    def __str__(self) -> str:
        return card_text(self)


Hand = tuple[Card, ...]


def is_numbered(cards: Iterable[Card]) -> bool:
    """Whether these cards go beyond an ordinary deck, so that 11 is written 11 and not J."""
    return any(not 2 <= card.rank <= ACE and card.rank != JOKER for card in cards)


def rank_text(rank: int, numbered: bool = False) -> str:
    if rank == JOKER:
        return "joker"
    return str(rank) if numbered else _FACES.get(rank, str(rank))


def rank_plural(rank: int, numbered: bool = False) -> str:
    """'7s', 'aces'"""
    is_named = rank in _FACES and not numbered
    return f"{_RANK_WORDS[rank - 2] if is_named else rank_text(rank, numbered)}s"


def rank_word(rank: int, numbered: bool = False) -> str:
    """'two', 'king', 'number-20 card': a name that can follow a count."""
    if rank == JOKER:
        return rank_text(rank)
    return f"number-{rank} card" if numbered else _RANK_WORDS[rank - 2]


def card_text(card: Card, numbered: bool = False) -> str:
    return rank_text(card.rank, numbered) + card.suit


def card_face(card: Card, numbered: bool = False) -> str:
    """'K♠'"""
    return rank_text(card.rank, numbered) + SUIT_SIGNS.get(card.suit, "")


def hand_text(hand: Iterable[Card], numbered: bool = False) -> str:
    return " ".join(card_text(card, numbered) for card in hand)


def tidy_text(text: str) -> str:
    """Text without invisible marks, and with no-break spaces and wide digits made plain."""
    # Letter by letter, because normalising a long run of accents takes quadratic time.
    plain = {ord(letter): unicodedata.normalize("NFKC", letter) for letter in set(text)}
    return text.translate(plain | _PICTURES | _INVISIBLE)


def card_words(text: str) -> list[str]:
    """Split a hand into one word a card. 'Ace of Spades' and (14, "S") become one word each."""
    words: list[str] = []
    joining = False
    for piece in _SEPARATORS.split(tidy_text(text)):
        word = piece.strip(WRAPPING)
        if not word:
            continue
        if word.lower() == "of" and words and _is_bare_rank(words[-1]):
            words[-1] += "_of"
            joining = True
        elif joining or (words and word.lower() in SUIT_SPELLINGS and _is_bare_rank(words[-1])):
            words[-1] += "_" + word
            joining = False
        else:
            words.append(word)
    return words


def _is_bare_rank(word: str) -> bool:
    return word.lower() in RANK_SPELLINGS or (word.isascii() and word.isdigit())


def _match_card(word: str) -> re.Match[str] | None:
    return next(filter(None, (form.fullmatch(word.lower()) for form in _CARD_FORMS)), None)


def is_card(word: str) -> bool:
    return _match_card(word) is not None


def _parse_card(word: str, where: str) -> Card:
    match = _match_card(word)
    if match is None:
        raise ValueError(
            f"{where}, {quoted(word)}, is not a card: write 2 to 10, J, Q, K, A, joker or a "
            f"number from 0 to {HIGHEST_NUMBER}, with or without a suit"
        )
    if match["rank"] in RANK_SPELLINGS:
        rank = RANK_SPELLINGS[match["rank"]]
    elif len(digits := match["rank"].lstrip("0")) > len(str(HIGHEST_NUMBER)):
        raise ValueError(f"{where}, {quoted(word)}, is past the highest number, {HIGHEST_NUMBER}")
    else:
        rank = int(digits or "0")
    return Card(rank, "" if rank == JOKER else SUIT_SPELLINGS.get(match["suit"], ""))


def parse_hands(hands: Sequence[tuple[str, str]]) -> list[Hand]:
    """Read (whose, text) pairs together, because a 1 in one hand is ambiguous beside a K in any."""
    parsed: list[Hand] = []
    first_one = ""
    has_faces = False
    for whose, text in hands:
        words = card_words(text)
        if not words:
            raise ValueError(f"{whose}: the hand is empty")
        if (count := len(words) + sum(map(len, parsed))) > MAX_CARDS:
            raise ValueError(f"{whose} makes {count:,} cards, but a deck holds at most {MAX_CARDS}")
        cards = []
        for position, word in enumerate(words, start=1):
            where = f"{whose}: card {position}"
            card = _parse_card(word, where)
            if card.rank == 1 and not first_one:
                first_one = where
            has_faces |= card.rank in _FACES and not re.search("[0-9]", word)
            cards.append(card)
        parsed.append(tuple(cards))
    if first_one and has_faces:
        raise ValueError(f"{first_one}: 1 beside face cards is ambiguous: write A for an ace")
    return parsed
