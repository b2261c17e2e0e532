"""The bytes of a deal file or a game file as text. Every reader of files comes through here."""

import re
from math import inf

from charset_normalizer import from_bytes

# Cards are spelled alike in all the old code pages, so a wrong one can garble only a title.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_FENCE = re.compile(r"^```\w*", re.MULTILINE)  # around text copied from a chat or a README


def decode(data: bytes) -> str:
    # The library looks for prose, and a long row of suit signs looks like noise to it. So it judges
    # only the file's opening, and no amount of noise rules an encoding out.
    match = from_bytes(data, steps=1, chunk_size=32, threshold=inf, cp_isolation=_ENCODINGS).best()
    text = str(match).rstrip("\x1a")  # DOS marks the end of a file with 1A.
    if match is None or _CONTROL.search(text):
        raise ValueError("the file is not text: save it as CSV, JSON or plain text")
    return _FENCE.sub("", text.lstrip("\ufeff"))
