"""The hands in a JSON document, or in the lists and dicts that Python prints."""

import json
import re
from contextlib import suppress
from typing import Any

from war_engine.deal_files.game_format import FORMAT, VERSION
from war_engine.deal_files.rows import GAME_TITLE, MOST_WORDS
from war_engine.deal_files.words import is_suit, read_words
from war_engine.deal_files.written import Written
from war_engine.game.options import quoted
from war_engine.game.rules import MAX_CARDS

_LOOKS_LIKE_JSON = re.compile(r"""\s*(\{\s*["'}]|\[\s*[\[{]|\[\s*$|\[[ \t]*[\r\n])""")
_COMMENT_LINE = re.compile(r"^[ \t]*(//|# ).*", re.MULTILINE)
_ASSIGNMENT = re.compile(r"^[ \t]*\w+[ \t]*=", re.MULTILINE)
_OBJECT_START = re.compile(r"""\s*\{\s*("[^"]*"|'[^']*')\s*:""")
_RANK_KEYS = ("rank", "face", "code", "card", "value", "number", "name")
_HAND_KEYS = ("hand", "cards", "deck", "pile")
_DEAL_KEYS = ("hands", "players", "games", "deals", "decks", "piles", "deck", "cards")


def load_json(text: str) -> Any:
    """The JSON object or list that the text holds, or None if it is not meant as JSON."""
    text = _COMMENT_LINE.sub("", text)
    if not text.lstrip().startswith(("{", "[")):
        return None
    as_printed_by_python = text.translate(str.maketrans("'()", '"[]'))
    problems = []
    for spelling in (text, as_printed_by_python):
        try:
            return json.loads(spelling, parse_int=_whole_number, object_pairs_hook=_json_object)
        except json.JSONDecodeError as error:
            problems.append(f"line {error.lineno}, column {error.colno}: {error.msg}")
        except RecursionError:
            raise ValueError("the file's JSON is nested too deeply to be a deal") from None
    if _LOOKS_LIKE_JSON.match(text):
        if 1 < len(lines := [line for line in text.splitlines() if line.strip()]) <= MAX_CARDS:
            with suppress(ValueError):  # a document a line
                if None not in (documents := [load_json(line) for line in lines]):
                    return documents
        raise ValueError(f"the file is not valid JSON: {problems[0]}")
    return None


def load_assigned_json(text: str) -> Any:
    """The JSON in `deal = {...}`, or None. Several assignments are labelled hands."""
    text = _COMMENT_LINE.sub("", text)
    if len(_ASSIGNMENT.findall(text)) != 1:
        return None
    # Blanked, so that an error keeps its line and column.
    value = _ASSIGNMENT.sub(lambda name: " " * len(name[0]), text)
    try:
        return load_json(value)
    except ValueError:
        if _OBJECT_START.match(value):
            raise
        return None  # such as P1 = {"A", "K"}, which is a labelled hand


def _whole_number(digits: str) -> int | str:
    return int(digits) if len(digits) < 20 else digits


def _json_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    document: dict[str, Any] = {}
    for key, value in pairs:
        if key in document:
            raise ValueError(f"the file's JSON gives {quoted(key)} twice")
        document[key] = value
    return document


def hands_in_json(document: Any) -> list[Written]:
    if isinstance(document, dict) and "format" in document:
        _check_exported_game(document)
    items = _listed(document)
    if isinstance(items, dict) and all(
        GAME_TITLE.fullmatch(key.replace("_", " ")) for key in items
    ):
        items = list(items.values())
    if isinstance(items, list) and items and all(map(_is_game, items)):
        if sum(len(_listed(game)) for game in items) > MOST_WORDS // 10:
            raise ValueError(f"the file lists {len(items):,} games, too many to read")
        return [
            hand._replace(game=number)
            for number, game in enumerate(items)
            for hand in _hands(_listed(game))
        ]
    return _hands(items)


def is_export(document: Any) -> bool:
    return isinstance(document, dict) and document.get("format") == FORMAT


def _lowered(document: dict[str, Any]) -> dict[str, Any]:
    return {key.lower(): value for key, value in document.items()}


def _listed(document: Any) -> Any:
    """The hands, games or cards, out of any object that wraps them."""
    if isinstance(document, dict):
        fields = _lowered(document)
        for key in filter(fields.__contains__, _DEAL_KEYS):
            if key == "hands" or isinstance(fields[key], list | dict):
                document = fields[key]
                break
    if not isinstance(document, dict | list):
        raise ValueError(f"'hands' must be a list with one hand a player, not {quoted(document)}")
    if len(document) > MAX_CARDS:
        raise ValueError(f"the file lists {len(document):,} things, too many for a deal")
    return document


def _is_game(item: Any) -> bool:
    if isinstance(item, dict):
        if "hands" in item or "players" in item:
            return True
        item = list(item.values())
    if not isinstance(item, list) or not 1 < len(item) <= MAX_CARDS:
        return False
    are_hands = all(isinstance(hand, list) for hand in item)
    return are_hands and not any(map(_is_card, item))


def _hands(items: dict[str, Any] | list[Any]) -> list[Written]:
    if isinstance(items, dict):
        return [_hand(name, hand, quoted(name)) for name, hand in items.items()]
    if items and all(map(_is_card, items)) and (len(items) > 2 or not isinstance(items[0], list)):
        return [_hand("", items, "the list")]  # ["A", "K"] is one hand, not two.
    return [_hand("", hand, f"hand {seat}") for seat, hand in enumerate(items, start=1)]


def _hand(label: str, hand: Any, where: str) -> Written:
    if isinstance(hand, dict):
        fields = _lowered(hand)
        label = label or str(fields.get("name", fields.get("player", "")))
        hand = next((fields[key] for key in _HAND_KEYS if key in fields), hand)
    return Written(label, _json_text(hand, where), where)


def _is_card(item: Any) -> bool:
    if isinstance(item, dict) and _lowered(item).keys() & set(_HAND_KEYS):
        return False
    if isinstance(item, list) and (len(item) != 2 or not any(is_suit(str(part)) for part in item)):
        return False
    words = read_words(_card_text(item))
    return len(words) == 1 and bool(words[0].rank)


def _card_text(card: Any) -> str:
    if isinstance(card, dict):
        fields = _lowered(card)
        rank = next((str(fields[key]) for key in _RANK_KEYS if key in fields), str(card))
        suit = str(fields.get("suit", ""))
        card = (
            [rank, suit]
            if is_suit(suit) and not any(word.suit for word in read_words(rank))
            else rank
        )
    text = (" ".join(map(str, card)) if isinstance(card, list) else str(card))[:200]
    words = read_words(text)
    return words[0].text if len(words) == 1 else text


def _check_exported_game(document: dict[str, Any]) -> None:
    if document["format"] != FORMAT:
        raise ValueError(f"the file's format is {quoted(document['format'])}, not '{FORMAT}'")
    version = document.get("version")
    if str(version) not in map(str, range(1, VERSION + 1)):
        raise ValueError(
            f"the exported game has version {quoted(version)}, but this War Lab reads up to "
            f"version {VERSION}"
        )
    if "hands" not in document:
        raise ValueError("the exported game has no 'hands'")


def _json_text(hand: Any, where: str) -> str:
    if isinstance(hand, str):
        return hand
    if not isinstance(hand, list):
        raise ValueError(
            f"{where} is {quoted(hand)}, but a hand is text or a list of cards: write a deal as "
            '[["A", "K"], ["2", "Q"]]'
        )
    if len(hand) > MAX_CARDS:
        raise ValueError(f"{where} has {len(hand):,} cards, but a deck holds at most {MAX_CARDS}")
    cards = [_card_text(card) for card in hand]
    for position, card in enumerate(cards, start=1):
        if len(read_words(card)) != 1:
            raise ValueError(f"{where}: card {position}, {quoted(card)}, is not a card")
    return " ".join(cards)
