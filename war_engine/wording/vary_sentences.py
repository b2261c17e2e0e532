"""A grid of settings in plain words, shared by the Vary page and the command line."""

from math import comb, hypot, isfinite

import pandas as pd

from war_engine.contests.axes import STRATEGY, VARIABLE, Axis
from war_engine.contests.grids import Cell, Grid, GridResult
from war_engine.contests.measures import LENGTHS
from war_engine.results.estimates import Estimate, Z, bonferroni_z
from war_engine.wording.names import LONGEST_IN_SENTENCE, told_apart
from war_engine.wording.numbers import counted, number, percent, spoken_number, spoken_percent

TITLES = {
    "win_rate": "Player 1 wins",
    "ace_advantage": "Win chance that an ace adds",
    "rounds": "Average rounds",
    "minutes": "Average minutes",
    "wars": "Average wars",
    "draws": "Share of draws",
    "endless": "Share of endless games",
}
# What is said of one figure, and what may turn out not to change.
_CLAIMS = {
    "win_rate": ("{who} wins {}", "the win rate"),
    "ace_advantage": ("An ace adds {} points to the chance of winning", "the ace advantage"),
    "rounds": ("A game averages {} rounds", "the length of a game"),
    "minutes": ("A game averages {} minutes", "the length of a game"),
    "wars": ("A game averages {} wars", "the number of wars"),
    "draws": ("The share of draws is {}", "the share of draws"),
    "endless": ("The share of games that never end is {}", "the share of endless games"),
}
_NOTABLE_SHARE = 0.02  # of games that never ended: enough to bias a length


def title(grid: Grid, measure: str) -> str:
    is_swapped = STRATEGY in grid.names
    return "The strategy wins" if is_swapped and measure == "win_rate" else TITLES[measure]


def chart_title(grid: Grid, measure: str) -> str:
    return f"{title(grid, measure)}, by {' and '.join(axis.label.lower() for axis in grid.axes)}"


def value_labels(axis: Axis, longest: int = LONGEST_IN_SENTENCE) -> list[str]:
    return told_apart(axis.labels, longest) if axis.name == STRATEGY else axis.labels


def cell_phrases(grid: Grid, longest: int = LONGEST_IN_SENTENCE) -> list[str]:
    """Each cell's values, to follow the word 'with'."""
    first, *second = (_phrases(axis, longest) for axis in grid.axes)
    return [f"{one} and {other}" for one in first for other in second[0]] if second else first


def _phrases(axis: Axis, longest: int) -> list[str]:
    if axis.name == STRATEGY:
        return value_labels(axis, longest)
    return [*map(VARIABLE[axis.name].phrase, axis.values)]


def with_interval(measure: str, estimate: Estimate) -> str:
    if measure == "ace_advantage":
        return f"{number(estimate.scaled(100))} points"
    return number(estimate) if measure in LENGTHS else percent(estimate)


def _spoken(measure: str, estimate: Estimate) -> str:
    if measure == "ace_advantage":
        return spoken_number(estimate.scaled(100))
    return spoken_number(estimate) if measure in LENGTHS else spoken_percent(estimate)


def why_blank(cell: Cell, measure: str) -> str:
    """For a cell that has no figure for this measure."""
    if cell.reason:
        return cell.reason
    if measure == "ace_advantage":
        return "player 1 held the same number of aces in every game, or there were too few games"
    return "none of its games ended"


def unended_share(cell: Cell, measure: str) -> float:
    """The share of games that a length leaves out, if it is enough to matter."""
    share = cell.figures.endless.value + cell.figures.unfinished.value
    return share if measure in LENGTHS and share >= _NOTABLE_SHARE else 0


def headline(result: GridResult, measure: str, seconds: int) -> str:
    """The least and the most, in the grid's order, unless the gap between them may be noise."""
    grid, estimates = result.job, result.estimates(measure, seconds)
    known = [at for at, each in enumerate(estimates) if isfinite(each.value)]
    claim, subject = _CLAIMS[measure]
    if not known:
        cell = next((cell for cell in result.cells if cell.settings), result.cells[0])
        return f"There is nothing to show: {why_blank(cell, measure)}."
    first, second = sorted(pick(known, key=lambda at: estimates[at].value) for pick in (min, max))
    one, other, phrases = estimates[first], estimates[second], cell_phrases(grid)
    who = "A strategy" if STRATEGY in grid.names else "Player 1"
    said = f"{claim.format(_spoken(measure, one), who=who)} with {phrases[first]}"
    if len(known) == 1:
        return f"{said}. No other cell has a figure."
    if measure in ("draws", "endless") and not one.value + other.value:
        never = "ended in a draw" if measure == "draws" else "was proved endless"
        return f"Not one of these games {never}."
    noise = bonferroni_z(comb(len(known), 2)) * hypot(one.margin, other.margin) / Z
    if not abs(one.value - other.value) > noise:
        return f"These games show no clear change in {subject}. {said}."
    ranks = [" (the least)", " (the most)"][:: 1 if one.value < other.value else -1]
    runs_end_to_end = (first, second) == (known[0], known[-1]) and grid.axes[0].is_ordered
    if len(known) == 2 or (runs_end_to_end and len(grid.axes) == 1):
        ranks = ["", ""]
    said += f"{ranks[0]}, and {_spoken(measure, other)} with {phrases[second]}{ranks[1]}."
    if (power := result.exponent(measure)) is not None:
        said += (
            f" The best fit is the number of cards to the power {power:.1f}: twice the deck, "
            f"{2**power:.1f} times the {measure}."
        )
    if unended_share(result.cells[first], measure) or unended_share(result.cells[second], measure):
        said += " This leaves out the games that did not end."
    return said


def method(result: GridResult) -> str:
    grid = result.job
    games = counted(grid.games, "deal" if STRATEGY in grid.names else "game")
    parts = [f"Each cell plays {'up to ' * result.is_cut_short}{games}. Intervals are 95%."]
    if grid.base.deck.deals:
        parts = [
            "Each cell plays every deal of its deck. A figure is exact where nothing is left to "
            "chance, and otherwise has a 95% interval."
        ]
    if STRATEGY in grid.names:
        parts.append(
            "With two players, the strategy plays each deal from both seats against player 2's. "
            "With more, it stays in seat 1."
        )
    if "players" in grid.names:
        parts.append("Seats that are added play as the last player does.")
    return " ".join([*parts, "Rounds, minutes and wars are averages over the games that ended."])


def readable(result: GridResult, measure: str, seconds: int) -> pd.DataFrame:
    """A row for each cell, as text."""
    grid, rows = result.job, []
    labels = [dict(zip(axis.values, value_labels(axis), strict=True)) for axis in grid.axes]
    for cell, estimate in zip(result.cells, result.estimates(measure, seconds), strict=True):
        is_known, unended = isfinite(estimate.value), unended_share(cell, measure)
        note = f"{unended:.0%} did not end" if unended else ""
        rows.append(
            {axis.label: labels[at][cell.values[at]] for at, axis in enumerate(grid.axes)}
            | {
                title(grid, measure): with_interval(measure, estimate) if is_known else "–",
                "Games": f"{cell.games * (1 + grid.swaps_seats(cell.settings)):,}",
                "Note": note if is_known else why_blank(cell, measure),
            }
        )
    table = pd.DataFrame(rows)
    return table if table["Note"].any() else table.drop(columns="Note")
