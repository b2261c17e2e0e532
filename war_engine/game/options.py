"""A setting, declared once. Its check, its flag, its link key and its widget all come from this."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from numbers import Integral
from typing import Any

import numpy as np

from war_engine.game.words import capitalised

_TRUTH = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}
_WHOLE_NUMBER = re.compile(r"-?(\d{1,20}|\d{1,3}([,_]\d{3}){1,6})", re.ASCII)


def quoted(value: object, longest: int = 40) -> str:
    """Someone's input, cut to one short line that is safe to put in a message."""
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge number"
    text = str(value)
    text = text if len(text) <= longest else text[:longest] + "…"
    text = "".join(letter if letter.isprintable() else " " for letter in text)
    return f"'{text}'" if isinstance(value, str) else text


# Words by value. Under `int` are those for any other number: {n} is it, and {s} makes a plural.
Wording = Mapping[Any, str]


@dataclass(frozen=True)
class Option:
    """One of `labels` (value -> words in a menu), a whole number within `span`, or a switch."""

    name: str
    label: str
    help: str
    default: Any
    span: tuple[int, int] | None = None
    labels: Wording = field(default_factory=dict)
    says: Wording = field(default_factory=dict)  # a clause of a sentence
    brief: Wording = field(default_factory=dict)  # a few words that can follow "with"
    in_full: Wording = field(default_factory=dict)  # exactly, for a programmer, where `says` is not
    is_always_said: bool = False  # and not only when it differs from the default
    usual: tuple[Any, ...] = ()  # the values to try when it is varied, if not an even spread
    common: tuple[Any, ...] = ()  # the values that many tables play with, besides the default
    more: str = ""  # a larger number, in words that can follow "with"
    shortens: tuple[Any, ...] = ()  # for a shorter game; numbers go from the mildest on
    tells: Wording = field(default_factory=dict)  # one of those, as it is put to a child
    # Whether it has any effect under the other rules.
    applies: Callable[[Any], bool] = lambda rules: True
    most_seats: int = 0  # if it also takes a number or None for each player

    def label_of(self, value: Any) -> str:
        """The value as it stands under this option's label."""
        switch = {True: "Yes", False: "No"} if self.is_switch else {None: "Off", int: "{n}"}
        return _worded(self.labels or switch, value)

    def clause(self, value: Any) -> str:
        return _worded(self.says, value)

    def spelled_out(self, value: Any) -> str:
        if value in self.in_full or (int in self.in_full and value is not None):
            return _worded(self.in_full, value)
        return f"{capitalised(self.clause(value))}."

    def told(self, value: Any) -> str:
        return _worded(self.tells, value)

    def phrase(self, value: Any) -> str:
        return _worded(self.brief, value) if self.brief else self.label_of(value)

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    @property
    def allowed(self) -> str:
        if self.span:
            or_none = ", or none" if self.default is None else ""
            or_none += ", or one for each player" * bool(self.most_seats)
            return f"a whole number from {self.span[0]:,} to {self.span[1]:,}{or_none}"
        return "true or false" if self.is_switch else "one of " + ", ".join(self.labels)

    def check(self, value: object) -> Any:
        """The value in its proper type, or a ValueError that says what is allowed."""
        if value is None and self.default is None:
            return None
        if self.most_seats and isinstance(value, list | tuple | np.ndarray):
            return self._by_seat(np.atleast_1d(value) if isinstance(value, np.ndarray) else value)
        if isinstance(value, bool | np.bool_):
            if self.is_switch:
                return bool(value)
        elif self.span and isinstance(value, Integral):
            if self.span[0] <= int(value) <= self.span[1]:
                return int(value)
        elif isinstance(value, str) and value in self.labels:
            return next(choice for choice in self.labels if choice == value)
        raise ValueError(f"{self.name} must be {self.allowed}, not {quoted(value)}")

    def _by_seat(self, values: Any) -> tuple[int | None, ...] | None:
        if not 2 <= len(values) <= self.most_seats:
            raise ValueError(
                f"{self.name} must have a value for each of 2 to {self.most_seats} players, not "
                f"{len(values):,}"
            )
        counts = tuple(map(replace(self, most_seats=0).check, values))
        return None if set(counts) == {None} else counts

    def parse(self, text: str) -> Any:
        """Read the value as it is written in a link or on the command line."""
        word = text.strip().lower()
        if self.most_seats and "," in word:
            read = replace(self, most_seats=0).parse
            return self.check([read(part.strip() or "none") for part in word.split(",")])
        if word == "none" and self.default is None:
            return None
        if self.is_switch and word in _TRUTH:
            return _TRUTH[word]
        if self.span and _WHOLE_NUMBER.fullmatch(word):
            return self.check(int(word.replace(",", "")))
        return self.check(word if word in self.labels else text)


def _worded(wording: Wording, value: Any) -> str:
    if value in wording:
        return wording[value]
    if isinstance(value, tuple):
        counts = "/".join("?" if count is None else str(count) for count in value)
        return wording[int].format(n=counts, s="s")
    return wording[int].format(n=f"{value:,}", s="s" * (value != 1))


def written(value: object) -> str:
    """The text that `Option.parse` reads back as this value."""
    if isinstance(value, tuple):
        return ",".join("" if count is None else str(count) for count in value)
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def evenly_spread(least: int, most: int, count: int) -> tuple[int, ...]:
    """Up to `count` whole numbers, with both ends among them."""
    return tuple(sorted({round(at) for at in np.linspace(least, most, count).tolist()}))
