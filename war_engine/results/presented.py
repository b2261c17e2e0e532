"""What every result of the library can do: draw itself, and sum itself up in a notebook.

Charts and words are built on results, so war_engine/notebook.py hands in the two functions.
"""

from collections.abc import Callable
from typing import Any, ClassVar


class Presented:
    figure_of: ClassVar[Callable[..., Any]]
    html_of: ClassVar[Callable[[Any], str]]

    def plot(self, name: str | None = None) -> Any:
        """One of the dashboard's charts as a Plotly figure: the main one, or the one named."""
        return self.figure_of(name)

    def _repr_html_(self) -> str:
        return self.html_of()
