"""The templates that a search chooses among."""

from collections.abc import Iterator
from itertools import product

_OTHER = {"H": "L", "L": "H"}


def shortest_form(template: str) -> str:
    """HHLHHL only repeats HHL. Rotations do differ, since a game starts at the first letter."""
    return template[: (template * 2).index(template, 1)]


def _spellings(length: int) -> Iterator[str]:
    return map("".join, product("HL", repeat=length))


def templates_up_to(length: int) -> list[str]:
    """Every template that does not repeat a shorter one, shortest first."""
    spelled = (template for size in range(1, length + 1) for template in _spellings(size))
    return [template for template in spelled if shortest_form(template) == template]


def neighbours(template: str, longest: int) -> set[str]:
    """The templates one small edit away from this one, or from it written twice."""
    edited = {edit for start in (template, template * 2) for edit in _edits(start)}
    forms = {shortest_form(edit) for edit in edited if edit}
    return {form for form in forms if len(form) <= longest} - {template}


def _edits(template: str) -> Iterator[str]:
    for at, letter in enumerate(template):
        before, after = template[:at], template[at:]
        yield before + _OTHER[letter] + after[1:]
        yield after + before
        # Most pots hold two cards, so an edit of two letters keeps the rest in step.
        for size in (1, 2):
            yield before + after[size:]
            yield from (before + letters + after for letters in _spellings(size))
