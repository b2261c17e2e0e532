"""How long games last, in plain words."""

import numpy as np

from war_engine.questions.lengths import even_games, in_time, still_playing
from war_engine.results.estimates import Estimate, Histogram, estimates
from war_engine.results.remembering import remembered
from war_engine.results.result import Result
from war_engine.wording.numbers import (
    counted,
    spoken_minutes,
    spoken_percent,
)
from war_engine.wording.sentences import typical_and_long


@remembered
def bedtime_sentence(result: Result, minutes_a_play: float) -> str:
    return typical_and_long(
        result, "plays", lambda plays: spoken_minutes(plays.scaled(minutes_a_play))
    )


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


def still_going(result: Result, measure: str, length: int) -> Estimate:
    return estimates(still_playing(result, measure, np.array([length])))[0]


def still_going_sentence(result: Result, measure: str, length: int) -> str:
    """In Markdown. Nothing is known of a game once the round limit has stopped it."""
    limit, share = result.settings.rules.round_limit, still_going(result, measure, length)
    after = f"After {counted(length, measure.removesuffix('s'))}"
    if result.unfinished and length > limit:
        return (
            f"{after}, **{spoken_percent(share)}** of games have not ended, counting those that "
            f"were stopped at the limit of {counted(limit, 'round')}."
        )
    if measure == "rounds" and length >= limit and not share.value:
        return f"{after}, every game is over: play stops at {counted(limit, 'round')}."
    return f"{after}, **{spoken_percent(share)}** of games are still going."
