"""What a question gives. The page, the saved file, the command and a notebook only draw it.

Every text here may hold a visitor's words, so none is markup.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import pandas as pd

from war_engine.answers.figures import Figure
from war_engine.settings import Settings


class Note(NamedTuple):
    """A remark in small print."""

    text: str


class Table(NamedTuple):
    rows: pd.DataFrame  # of text, with everything that names a row in its columns
    title: str = ""  # A table with a title is folded away under it.


class Chart(NamedTuple):
    name: str  # its `show` in a link, and its name for `plot`
    draw: Callable[[], Figure]  # Only an outlet with pictures calls this.
    as_table: Callable[[], pd.DataFrame] | None = None  # for one without


class Steps(NamedTuple):
    """A numbered list."""

    lines: list[str]


class Cards(NamedTuple):
    """Rows of playing cards that lie in step, each under its owner's name."""

    rows: dict[str, list[str]]
    marks: dict[int, str]  # what is said of the cards at these places


# A str is a paragraph, and a list has bullets.
Part = str | list[str] | Note | Table | Chart | Cards | Steps


@dataclass(frozen=True, eq=False)
class Answer:
    """A page's own answer has a `headline`, and each further section a `title`."""

    parts: tuple[Part | None, ...] = ()  # Those that are None or empty do not apply.
    headline: str = ""
    title: str = ""
    method: str = ""  # how it was measured
    played: tuple[Settings, ...] = ()

    def __iter__(self) -> Iterator[Part]:
        return filter(None, self.parts)

    def chart_only(self) -> "Answer":
        return replace(self, parts=tuple(part for part in self if isinstance(part, Chart)))

    @property
    def charts(self) -> dict[str, Callable[[], Figure]]:
        return {part.name: part.draw for part in self if isinstance(part, Chart)}
