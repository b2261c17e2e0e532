"""The headline of a grid, and the words that its chart and its table share."""

from math import isfinite

from war_engine.answers.names import LONGEST_IN_SENTENCE, shortened, told_apart
from war_engine.answers.numbers import number, pace, percent, spoken_points
from war_engine.answers.sources import terms
from war_engine.game.words import counted
from war_engine.questions.house_rules.axes import STRATEGY, VARIABLE, Axis
from war_engine.questions.house_rules.grids import Cell, Grid, GridResult
from war_engine.questions.house_rules.measures import LENGTHS
from war_engine.results.estimates import Estimate

_TITLES = {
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
_MOST_NAMED = 3
_VAGUE = 0.1  # a margin, as a share of its figure
_SMALL = 0.03  # a gap that whole percentages could hide
_NOTABLE_SHARE = 0.02  # of games that never ended: enough to bias a length


def title(grid: Grid, measure: str, seconds: int) -> str:
    if measure == "win_rate" and grid.measures_strategy:
        return "The strategy wins"
    return _TITLES[measure] + f" {pace(seconds)}" * (measure == "minutes")


def chart_title(result: GridResult, measure: str, _log: str, seconds: int) -> str:
    return f"{title(result.job, measure, seconds)}, by {result.job.varied}"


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


def brief(measure: str, value: float) -> str:
    """A figure as it stands in its cell, and so in the headline."""
    if not isfinite(value):
        return ""
    if measure not in LENGTHS:
        return f"{value:.1%}" if 0 < min(abs(value), 1 - value) < 0.01 else f"{value:.0%}"
    if value >= 10_000:
        return f"{value / 1000:,.0f}k"
    return f"{value:,.0f}" if value >= 10 else f"{value:.1f}"


def _spoken(measure: str, *estimates: Estimate) -> str:
    """'about 135', or for several cells 'about 597 to 599'."""
    values = sorted(each.value for each in estimates)
    figures = " to ".join(dict.fromkeys(brief(measure, at) for at in (values[0], values[-1])))
    is_vague = not all(each.margin <= _VAGUE * abs(each.value) for each in estimates)
    said = f"{'roughly' if is_vague else 'about'} {figures}"
    return said.replace("%", "") if measure == "ace_advantage" else said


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


def _whose_figures(grid: Grid) -> str:
    if STRATEGY in grid.names:
        return "A strategy"
    label = shortened(grid.base.strategies[0].label, LONGEST_IN_SENTENCE)
    return label if grid.swap_seats else "Player 1"


def headline(result: GridResult, measure: str, seconds: int) -> str:
    """The two ends, in the grid's order. A least or a most is named only if it stands out."""
    grid, estimates = result.job, result.estimates(measure, seconds)
    known = [at for at, each in enumerate(estimates) if isfinite(each.value)]
    (claim, subject), phrases = _CLAIMS[measure], cell_phrases(grid)
    if not known:
        cell = next((cell for cell in result.cells if cell.settings), result.cells[0])
        return f"There is nothing to show: {why_blank(cell, measure)}."
    if measure in ("draws", "endless") and not any(estimates[at].value for at in known):
        never = "ended in a draw" if measure == "draws" else "was proved endless"
        return f"Not one of these games {never}."

    def figure(cells: list[int]) -> str:
        return _spoken(measure, *(estimates[at] for at in cells))

    def claimed(cells: list[int]) -> str:
        said = claim.format(figure(cells), who=_whose_figures(grid))
        return said + f" ({pace(seconds)})" * (measure == "minutes")

    def where(cells: list[int], rank: str) -> str:
        if len(cells) == 1:
            return f"with {phrases[cells[0]]}{f' (the {rank})' * bool(rank)}"
        if len(cells) > _MOST_NAMED:
            return f"in {len(cells)} cells that are too close to call"
        return f"with {' or '.join(phrases[at] for at in cells)} (too close to call)"

    gaps = result.gaps(measure)
    if len(known) == 1:
        return f"{claimed(known)} {where(known, '')}. No other cell has a figure."
    if (widest := gaps.widest) is None:
        return f"Varying {grid.varied} shows no clear change in {subject}. {claimed(known)}."
    top, bottom = (pick(known, key=lambda at: estimates[at].value) for pick in (max, min))
    most, least = (sorted([end, *gaps.close_to(end)]) for end in (top, bottom))
    ends = [(most, "most" * (len(known) > 2)), (least, "least" * (len(known) > 2))]
    if set(most) & set(least):  # The ends run into each other, so give one gap that is clear.
        ends = [([cell], "") for cell in widest]
    first, second = sorted(ends)
    said = f"{claimed(first[0])} {where(*first)}, and {figure(second[0])} {where(*second)}."
    if measure not in LENGTHS and len(first[0] + second[0]) == 2 and gaps[widest].value < _SMALL:
        said += f" The gap is small but clear: {spoken_points(gaps[widest])}."
    if (power := result.exponent(measure)) is not None:
        said += (
            f" The best fit is the number of cards to the power {power:.1f}: twice the deck, "
            f"{2**power:.1f} times the {measure}."
        )
    if any(unended_share(result.cells[at], measure) for at in first[0] + second[0]):
        said += " This leaves out the games that did not end."
    return said


def source(result: GridResult) -> str:
    grid, fewest = result.job, min((cell.games for cell in result.played), default=0)
    played = [cell.settings for cell in result.played if cell.settings] or [grid.base]
    swaps_seats = any(map(grid.plays_both_seats, played))
    is_uneven = any(cell.games > fewest for cell in result.played)
    count = f"{counted(fewest, 'game')}{' or more' * is_uneven}{' from each seat' * swaps_seats}"
    return f"{count} in each cell. Apart from {grid.varied}: {terms(played, swaps_seats)}"
