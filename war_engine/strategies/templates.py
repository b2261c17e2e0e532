"""Templates such as HHL, and those that a search chooses among."""

import re
from collections.abc import Iterator
from itertools import product

from war_engine.game.options import quoted
from war_engine.strategies.built_in import BUILT_IN
from war_engine.strategies.orders import BY_POWER, LONGEST_TEMPLATE, Order
from war_engine.strategies.strategy import Strategy

_OTHER = {"H": "L", "L": "H"}
_LETTERS = {"high": "H", "hi": "H", "low": "L", "lo": "L"}


def read_template(text: str) -> Strategy | None:
    """None if the text is no template at all."""
    words = re.findall(r"[^\s,;\[\]()'\"-]+", text.lower())
    letters = "".join(_LETTERS.get(word, word.upper()) for word in words)
    if not re.fullmatch("[HL]+", letters):
        return None
    if len(letters) > LONGEST_TEMPLATE:
        raise ValueError(
            f"the template {quoted(text)} has {len(letters):,} letters; "
            f"the most is {LONGEST_TEMPLATE}"
        )
    turns = ", ".join("high" if letter == "H" else "low" for letter in letters)
    description = f"Picks from the pot {turns}, and repeats, carrying on from pot to pot."
    if len(set(letters)) == 1:
        description = BUILT_IN["high_first" if "H" in letters else "low_first"].description
    return Strategy(letters, letters, description, Order(BY_POWER, letters), is_template=True)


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
