"""A deal from a file: its size, and whether it is JSON or lines of text."""

import json
import re
from typing import Any

from war_engine.deal_files.decoding import decode
from war_engine.deal_files.game_format import FORMAT, VERSION
from war_engine.deal_files.layouts import Written, hands_in_text, in_seat_order
from war_engine.game.cards import card_words, is_card, tidy_text
from war_engine.game.deals import Deal, read_hands
from war_engine.game.options import quoted
from war_engine.game.rules import MAX_CARDS, MAX_PLAYERS

MOST_BYTES = 1_000_000

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_LOOKS_LIKE_JSON = re.compile(r"""\s*(\{\s*["'}]|\[\s*[\[{]|\[\s*$|\[[ \t]*[\r\n])""")


def read_deal(data: bytes) -> list[str]:
    """One hand a player, ready for `hands=`, or a ValueError with the cause and its position."""
    text = _text(data)
    document = _load_json(text)
    written = hands_in_text(tidy_text(text)) if document is None else _hands_in_json(document)
    if not 2 <= len(written) <= MAX_PLAYERS:
        found = "only one hand" if len(written) == 1 else f"{len(written):,} hands"
        raise ValueError(
            f"the file holds {found}, but a deal needs 2 to {MAX_PLAYERS}: give each player a "
            "line of their own, such as 'Player 1: A K 10' and 'Player 2: rest'"
        )
    hands = in_seat_order(written)
    read = read_hands([hand.text for hand in hands], [hand.where for hand in hands])
    return Deal(hands=read).hand_texts() or []


def is_exported_game(data: bytes) -> bool:
    try:
        document = _load_json(_text(data))
    except ValueError:
        return False
    return isinstance(document, dict) and document.get("format") == FORMAT


def _text(data: bytes) -> str:
    if len(data) > MOST_BYTES:
        raise ValueError(f"the file is over 1 MB, and a deal holds at most {MAX_CARDS} cards")
    if data.startswith(_WORKBOOKS):
        raise ValueError("the file is a workbook or an archive: save the deal as CSV or plain text")
    return decode(data)


def _load_json(text: str) -> Any:
    """The JSON object or list that the text holds, or None if it is not meant as JSON."""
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
        raise ValueError(f"the file is not valid JSON: {problems[0]}")
    return None


def _whole_number(digits: str) -> int | str:
    return int(digits) if len(digits) < 20 else digits


def _json_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    document: dict[str, Any] = {}
    for key, value in pairs:
        if key in document:
            raise ValueError(f"the file's JSON gives {quoted(key)} twice")
        document[key] = value
    return document


def _hands_in_json(document: Any) -> list[Written]:
    if isinstance(document, list) and document and all(map(_is_one_card, document[:MAX_CARDS])):
        document = [document]  # ["A", "K"] is one hand, not two.
    if isinstance(document, dict):
        if "format" in document:
            _check_exported_game(document)
        document = document.get("hands", document)
    if not isinstance(document, dict | list):
        raise ValueError(f"'hands' must be a list with one hand a player, not {quoted(document)}")
    if len(document) > MAX_CARDS:
        raise ValueError(f"the file lists {len(document):,} things, too many for a deal")
    if isinstance(document, dict):
        return [
            Written(name, _json_text(hand, quoted(name)), quoted(name))
            for name, hand in document.items()
        ]
    return [
        Written("", _json_text(hand, f"hand {seat}"), f"hand {seat}")
        for seat, hand in enumerate(document, start=1)
    ]


def _is_one_card(item: Any) -> bool:
    return isinstance(item, int) or (isinstance(item, str) and is_card(item))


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
    cards = [" ".join(map(str, card)) if isinstance(card, list) else str(card) for card in hand]
    for position, card in enumerate(cards, start=1):
        if len(card_words(card)) != 1:
            raise ValueError(f"{where}: card {position}, {quoted(card)}, is not a card")
    return " ".join(cards)
