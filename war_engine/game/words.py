"""Counts and lists in words."""

from collections.abc import Iterable


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if abs(count) == 1 else 's'}"


def listed(words: Iterable[str], joint: str = "and") -> str:
    *others, final = words
    return f"{', '.join(others)} {joint} {final}" if others else final


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]
