"""The bytes of a deal file or a game file as text. Every reader of files comes through here."""

import re
from math import inf

from charset_normalizer import from_bytes

# Latin cards are spelled alike in all the old code pages. Russian faces need Unicode.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]
_LIKE_CARDS = re.compile(r"[\t\r\n -~\xa0♠-♧\ufe0f]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")  # as a program prints it to a terminal
_FENCE = re.compile(r"^```\w*", re.MULTILINE)  # around text copied from a chat or a README


def _share_like_cards(text: str) -> float:
    return len(_LIKE_CARDS.findall(text)) / max(1, len(text))


def decode(data: bytes) -> str:
    # The library ranks readings as prose, to which suit signs are noise. Rank them as cards.
    readings = from_bytes(data, steps=1, chunk_size=32, threshold=inf, cp_isolation=_ENCODINGS)
    text = max(map(str, readings), key=_share_like_cards, default="\0")
    text = _COLOUR.sub("", text).rstrip("\x1a")  # DOS marks the end of a file with 1A.
    if _CONTROL.search(text):
        raise ValueError("the file is not text: save it as CSV, JSON or plain text")
    return _FENCE.sub("", text.lstrip("\ufeff"))
