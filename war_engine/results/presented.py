"""What every result of the library can do: draw itself, and sum itself up in a notebook."""

from typing import Any


class Presented:
    def plot(self, name: str | None = None) -> Any:
        """One of the dashboard's charts as a Plotly figure: the main one, or the one named."""
        return self._plot(name)

    def _plot(self, name: str | None, **view: Any) -> Any:
        from war_engine.charts.notebook import plot

        return plot(self, name, **view)

    def _repr_html_(self) -> str:
        from war_engine.charts.notebook import summary

        return summary(self)
