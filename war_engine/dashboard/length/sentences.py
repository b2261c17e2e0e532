"""How long games last, in plain words."""

from war_engine.questions.lengths import even_games, in_time
from war_engine.results.estimates import Histogram
from war_engine.results.remembering import remembered
from war_engine.results.result import Result
from war_engine.wording.numbers import (
    counted,
    spoken_count,
    spoken_minutes,
    spoken_percent,
)
from war_engine.wording.sentences import ending_clause, length_sentence


@remembered
def bedtime_sentence(result: Result, minutes_a_play: float) -> str:
    if not result.tally.plays.size:
        return length_sentence(result)
    half, tail = (
        spoken_minutes(result.quantile(q, "plays").scaled(minutes_a_play)) for q in (0.5, 0.95)
    )
    if len(result.tally.plays.values) == 1:
        return f"Every game that ended took {half}."
    return f"A typical game{ending_clause(result)} takes {half}. A long one (1 in 20) takes {tail}."


@remembered
def in_time_sentence(result: Result, minutes: int, seconds_a_play: int) -> str:
    """In Markdown."""
    chance = spoken_percent(in_time(result, minutes, seconds_a_play))
    return f"With {counted(minutes, 'minute')} to go, **{chance}** of games end in time."


def histogram_caption(lengths: Histogram, measure: str, exact_bars: bool) -> str:
    even = spoken_percent(lengths.share(even_games(lengths)))
    click = "Click a bar to watch a game of that length."
    if not exact_bars:
        return click
    return (
        f"{click} Each bar is one exact length. Of the games that ended, {even} took an even "
        f"number of {measure}."
    )


@remembered
def averages_sentence(result: Result) -> str:
    rounds, plays = result.tally.rounds, result.tally.plays
    return (
        f"On average, a game{ending_clause(result)} has {spoken_count(rounds.mean, 'round')} and "
        f"{spoken_count(plays.mean, 'play')}."
    )
