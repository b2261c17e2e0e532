"""Reads the spellings whose meaning depends on the other cards: 0, 1, D, As and runs."""

from collections.abc import Callable

from war_engine.deal_files.words import (
    FOREIGN_FACES,
    Word,
    english,
    is_card,
    pieces,
    read_words,
    run_together,
)
from war_engine.deal_files.written import Written
from war_engine.game.options import quoted

_FACES = {"J", "Q", "K", "A"}


def in_plain_cards(hands: list[Written], one_is_ace: bool) -> list[Written]:
    """The same hands as `hands=` spells them. A word that is no card stays as it is."""
    texts = _spaced_out([hand.text for hand in hands])
    words = [read_words(text, d_is_suit=True) for text in texts]
    if (others := [word for hand in words for word in hand if _shows_if_suited(word)]) and not any(
        word.suit for word in others
    ):
        words = [read_words(text, d_is_suit=False) for text in texts]
    cards = [word for hand in words for word in hand if word.rank]

    def refuse(is_unclear: Callable[[Word], object], why: str) -> None:
        for hand, held in zip(hands, words, strict=True):
            for position, word in enumerate(held, start=1):
                if is_unclear(word):
                    shown = quoted(word.text.replace("_", " "))
                    raise ValueError(f"{hand.where}: card {position}, {shown}, {why}")

    spellings = {word.rank for word in cards}
    ranks = {english(rank) for rank in spellings}
    if any(word.suit for word in others) and not all(word.suit for word in others):
        refuse(
            lambda word: _has_lone_d(word) or word.text.lower() == "d",
            "is ambiguous where only some cards have suits: write Q for a queen, 9D for a diamond",
        )
    for face in sorted(_FACES):
        # Latin and Cyrillic K and A look alike and mean the same.
        letters = {rank for rank in spellings if len(rank) == 1 and english(rank) == face}
        if face in "JQ" and len(letters) > 1:
            foreign = letters & FOREIGN_FACES.keys()
            refuse(
                lambda word, foreign=foreign: word.rank in foreign,  # type: ignore[misc]
                f"is ambiguous beside another letter for {face}: keep to one language",
            )
    if spellings & {"в", "д", "т"}:
        refuse(lambda word: word.rank == "t", "could be a ten or a Russian ace: write 10 or A")

    meanings = {"1": "A"} if one_is_ace else {}
    numbers = {int(rank) for rank in ranks if rank.isdigit()}
    if ranks & _FACES:
        if not one_is_ace:
            refuse(
                lambda word: word.rank == "1",
                "is unclear: 1 beside face cards is ambiguous: write A for an ace, or say that "
                "1 is an ace (--one-is-ace)",
            )
        if max(numbers, default=0) >= 10:
            refuse(lambda word: word.rank == "0", "could be a ten or the lowest card: write 10")
        meanings["0"] = "10"
    elif 1 not in numbers and max(numbers, default=0) < 10:
        refuse(
            lambda word: word.rank == "0" and word.suit,
            "could be a ten or the lowest card: write 10, or leave out the suit of a zero",
        )
    is_foreign = bool(spellings & (FOREIGN_FACES.keys() - {"as"}))
    as_is_a_word = is_foreign and not any(word.suit for word in cards)

    def plain(word: Word) -> str:
        if word.text.lower() == "as" and not as_is_a_word:
            return "AS"
        rank = english(word.rank)
        return meanings.get(rank, rank) + word.suit if rank else word.text

    return [
        hand._replace(text=" ".join(map(plain, held)))
        for hand, held in zip(hands, words, strict=True)
    ]


def _shows_if_suited(word: Word) -> bool:
    return word.rank not in ("", "joker") and word.text.lower() != "as" and not _has_lone_d(word)


def _has_lone_d(word: Word) -> bool:
    return word.is_apart and word.suit == "D" and "d" in word.text.lower().split("_")


def _spaced_out(texts: list[str]) -> list[str]:
    """If every hand is one word and some are runs of cards, then '973' is a run as well."""
    words = [pieces(text) for text in texts]
    if any(len(hand) != 1 for hand in words) or not any(
        not is_card(word) and run_together(word) for (word,) in words
    ):
        return texts
    return [" ".join(run_together(word)) or word for (word,) in words]
