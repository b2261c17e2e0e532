"""The bytes of a deal file or a game file as text. Every reader of files comes through here."""

import re

# Latin-1 takes the five bytes that Windows-1252 lacks, so the library never has to guess.
_ENCODINGS = ["utf-8", "windows-1252", "latin-1"]
_EMPTY = {"".encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32")}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")  # as a program prints it to a terminal
_FENCE = re.compile(r"^```\w*", re.MULTILINE)  # around text copied from a chat or a README


def decode(data: bytes) -> str:
    from bs4 import UnicodeDammit  # here, so that a server that reads no file is 4 MB smaller

    if data in _EMPTY:  # The library would log that it could not be decoded.
        return ""
    text = UnicodeDammit(data, user_encodings=_ENCODINGS).unicode_markup or ""
    text = _COLOUR.sub("", text).rstrip("\x1a")  # DOS marks the end of a file with 1A.
    if _CONTROL.search(text):
        cause = ", or is UTF-16 or UTF-32 with no byte order mark" * ("\0" in text)
        raise ValueError(
            f"the file is not text{cause}: save it as CSV, JSON or plain text in UTF-8"
        )
    return _FENCE.sub("", text.lstrip("\ufeff"))
