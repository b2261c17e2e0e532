"""A class's guesses at a percentage, as a teacher types or pastes them."""

import re
from collections.abc import Sequence
from statistics import median

from war_engine.game.cards import tidy_text
from war_engine.game.options import quoted

MOST_GUESSES = 300
_NEAR_POINTS = 5
_NUMBER = re.compile(r"(?:-|(?<![^\W_]))[0-9]*\.?[0-9]+")
_LIST_NUMBER = re.compile(r"^\s*[0-9]+[.)]\s+(?=\S)")


def read_guesses(text: str) -> tuple[int, ...]:
    """Numbers in a row, or one on each line with or without a name. Each is rounded."""
    lines, guesses = tidy_text(text).strip().splitlines(), list[float]()
    for number, line in enumerate(lines, start=1):
        found = _NUMBER.findall(_LIST_NUMBER.sub("", line))
        where = f"line {number}, {quoted(line.strip())},"
        if found[1:] and (lines[1:] or re.search(r"[^\W\d]", line)):
            raise ValueError(f"{where} has several numbers: put one guess on each line")
        if not all(0 <= float(each) <= 100 for each in found):
            raise ValueError(f"{where} has a guess that is not from 0 to 100")
        guesses += map(float, found)
    if len(guesses) > MOST_GUESSES:
        raise ValueError(f"these are {len(guesses):,} guesses, and the most is {MOST_GUESSES}")
    if lines and not guesses:
        raise ValueError("there is no number in this: write each guess as a percentage, such as 40")
    if guesses and max(guesses) <= 1 and any(each % 1 for each in guesses):
        raise ValueError("these look like fractions: write 40 for 0.4")
    return tuple(map(round, guesses))


def class_sentence(guesses: Sequence[float], percent: float) -> str:
    near = sum(abs(guess - round(percent)) <= _NEAR_POINTS for guess in guesses)
    low = sum(guess < round(percent) - _NEAR_POINTS for guess in guesses)
    return (
        f"The middle guess was {median(guesses):g}%. Within {_NEAR_POINTS} points: {near} of "
        f"{len(guesses)}. Too low: {low}. Too high: {len(guesses) - near - low}."
    )
