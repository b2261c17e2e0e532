"""The headline of a grid: which setting matters, and which way."""

from itertools import combinations
from math import isfinite

import numpy as np

from war_engine.answers.names import shortened
from war_engine.answers.numbers import pace, spoken_points
from war_engine.questions.house_rules import words
from war_engine.questions.house_rules.axes import STRATEGY, VARIABLE
from war_engine.questions.house_rules.grids import GridResult
from war_engine.questions.house_rules.measures import LENGTHS
from war_engine.results.gaps import is_real
from war_engine.results.remembering import remembered

# What is said of one figure, of a rise in it, and of a fall.
_CLAIMS = {
    "win_rate": ("{who} wins {}", "{who} wins more often", "{who} wins less often"),
    "ace_advantage": ("an ace adds {} points", "aces matter more", "aces matter less"),
    "rounds": ("a game averages {} rounds", "games get longer", "games get shorter"),
    "minutes": ("a game averages {} minutes", "games get longer", "games get shorter"),
    "wars": ("a game averages {} wars", "games have more wars", "games have fewer wars"),
    "draws": ("{} of games are draws", "draws get commoner", "draws get rarer"),
    "endless": ("{} of games never end", "more games never end", "fewer games never end"),
}
# A setting hardly matters if it surely moves a length by less than this part, or a share by less.
_SMALL_FOR_LENGTH, _SMALL_FOR_SHARE = 0.15, 0.03


class _Trends:
    def __init__(self, result: GridResult, measure: str, seconds: int) -> None:
        self.result, self.measure, self.grid = result, measure, result.job
        self.estimates = result.estimates(measure, seconds)
        self.known = [at for at, each in enumerate(self.estimates) if isfinite(each.value)]
        self.unit = seconds / 60 if measure == "minutes" else 1  # Gaps are in plays.
        self.cited: list[int] = []

    def figure(self, *cells: int) -> str:
        self.cited += cells
        return words.spoken(self.measure, *(self.estimates[at] for at in cells))

    def claim(self, kind: int, *figures: str) -> str:
        who = "the strategy" if STRATEGY in self.grid.names else self.grid.base.player()
        if self.grid.swap_seats and STRATEGY not in self.grid.names:
            who = shortened(self.grid.base.strategies[0].label)
        return _CLAIMS[self.measure][kind].format(*figures, who=who)

    def _size(self, gap: float, cell: int) -> float:
        """In units of the least that matters."""
        if self.measure not in LENGTHS:
            return gap / _SMALL_FOR_SHARE
        return gap * self.unit / max(self.estimates[cell].value, 1e-9) / _SMALL_FOR_LENGTH

    def effect(self, place: int) -> tuple[float, str]:
        """Its size and its sentence, for the setting on this axis, with the other held still."""
        axes, gaps = self.grid.axes, self.result.gaps(self.measure)
        axis, numbers = axes[place], np.arange(len(self.estimates)).reshape(len(axes[0].values), -1)
        lines = (numbers if place else numbers.T).tolist()
        steps = [
            (one, other, line)
            for line in lines
            for one, other in combinations([at for at in line if at in self.known], 2)
        ]
        reach = [self._size(abs(gaps[b, a].value) + gaps[b, a].margin, a) for a, b, _ in steps]
        if steps and all(each < 1 for each in reach):
            return 0, f"“{axis.label}” hardly matters."
        if not (real := [step for step in steps if is_real(gaps[step[1], step[0]])]):
            return 0, f"These games show no clear effect of “{axis.label}”."

        def size(step: tuple[int, int, list[int]]) -> float:
            lower = min(step[:2], key=lambda at: self.estimates[at].value)
            return self._size(abs(gaps[step[1], step[0]].value), lower)

        first, last, line = widest = max(real, key=size)
        start, end = (words.phrases(axis)[line.index(at)] for at in (first, last))
        held = (
            f" (both with {words.phrases(axes[1 - place])[lines.index(line)]})" if axes[1:] else ""
        )
        said = f"{self.claim(0, self.figure(first))} with {start}"
        said += f", and {self.figure(last)} with {end}{held}."
        if self.measure not in LENGTHS and size(widest) < 1:
            small = gaps[last, first] if gaps[last, first].value > 0 else gaps[first, last]
            said += f" The gap is small but clear: {spoken_points(small)}."
        rises = {gaps[other, one].value > 0 for one, other, _ in real}
        if not axis.is_ordered:
            return size(widest), f"“{axis.label}” matters: {said}"
        if len(rises) > 1:
            return size(widest), f"“{axis.label}” matters, but not steadily: {said}"
        trend = self.claim(1 if rises == {True} else 2)
        return size(widest), f"With {VARIABLE[axis.name].more}, {trend}: {said}"


@remembered
def sentences(result: GridResult, measure: str, seconds: int) -> tuple[list[str], str]:
    """One for each setting, the one that matters most first. Then any remarks."""
    trends = _Trends(result, measure, seconds)
    if not (known := trends.known):
        cell = next((cell for cell in result.cells if cell.settings), result.cells[0])
        return [f"There is nothing to show: {words.why_blank(cell, measure)}."], ""
    if measure in ("draws", "endless") and not any(trends.estimates[at].value for at in known):
        never = "ended in a draw" if measure == "draws" else "was proved endless"
        return [f"Not one of these games {never}."], ""
    effects = sorted(map(trends.effect, range(len(result.job.axes))), key=lambda it: -it[0])
    said, remarks = [sentence for _, sentence in effects], []
    if not effects[0][0]:
        said.append(f"Throughout, {trends.claim(0, trends.figure(*known))}.")
    if measure == "minutes":
        remarks.append(f"That is {pace(seconds)}.")
    if (power := result.exponent(measure)) is not None:
        remarks.append(
            f"The best fit is the number of cards to the power {power:.1f}: twice the deck, "
            f"{2**power:.1f} times the {measure}."
        )
    if any(words.unended_share(result.cells[at], measure) for at in trends.cited):
        remarks.append("This leaves out the games that did not end.")
    return said, " ".join(remarks)


def chart_title(result: GridResult, measure: str, _log: str, seconds: int) -> str:
    return sentences(result, measure, seconds)[0][0]
