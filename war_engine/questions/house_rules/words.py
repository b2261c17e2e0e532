"""The words that a grid's headline, chart and table share."""

from math import isfinite

from war_engine.answers.names import LONGEST_IN_SENTENCE, told_apart
from war_engine.answers.numbers import number, pace, percent
from war_engine.answers.settings_words import player_names
from war_engine.answers.sources import terms
from war_engine.game.words import counted
from war_engine.questions.house_rules.axes import STRATEGY, VARIABLE, Axis
from war_engine.questions.house_rules.grids import Cell, Grid, GridResult
from war_engine.questions.house_rules.measures import LENGTHS
from war_engine.results.estimates import Estimate
from war_engine.settings import with_names

_TITLES = {
    "ace_advantage": "Win chance that an ace adds",
    "rounds": "Average rounds",
    "minutes": "Average minutes",
    "wars": "Average wars",
    "draws": "Share of draws",
    "endless": "Share of endless games",
}
_VAGUE = 0.1  # a margin, as a share of its figure
_NOTABLE_SHARE = 0.02  # of games that never ended: enough to bias a length


def title(grid: Grid, measure: str, seconds: int) -> str:
    if measure == "win_rate":
        return f"{'The strategy' if grid.measures_strategy else player_names(grid.base)[0]} wins"
    return _TITLES[measure] + f" {pace(seconds)}" * (measure == "minutes")


def value_labels(axis: Axis, longest: int = LONGEST_IN_SENTENCE) -> list[str]:
    return told_apart(axis.labels, longest) if axis.name == STRATEGY else axis.labels


def cell_phrases(grid: Grid, longest: int = LONGEST_IN_SENTENCE) -> list[str]:
    """Each cell's values, to follow the word 'with'."""
    first, *second = (phrases(axis, longest) for axis in grid.axes)
    return [f"{one} and {other}" for one in first for other in second[0]] if second else first


def phrases(axis: Axis, longest: int = LONGEST_IN_SENTENCE) -> list[str]:
    if axis.name == STRATEGY:
        return value_labels(axis, longest)
    return [*map(VARIABLE[axis.name].phrase, axis.values)]


def in_full(measure: str, estimate: Estimate) -> str:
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


def spoken(measure: str, *estimates: Estimate) -> str:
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


def source(result: GridResult) -> str:
    grid, fewest = result.job, min((cell.games for cell in result.played), default=0)
    played = [cell.settings for cell in result.played if cell.settings] or [grid.base]
    swaps_seats = any(map(grid.plays_both_seats, played))
    is_uneven = any(cell.games > fewest for cell in result.played)
    count = f"{counted(fewest, 'game')}{' or more' * is_uneven}{' from each seat' * swaps_seats}"
    varied = with_names(grid.varied, grid.base.names)
    return f"{count} in each cell. Apart from {varied}: {terms(played, swaps_seats)}"
