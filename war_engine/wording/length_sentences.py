"""How long games last, in plain words."""

import numpy as np

from war_engine.questions.lengths import even_games
from war_engine.results.estimates import Histogram, wilson
from war_engine.results.result import Result
from war_engine.wording.numbers import counted, percent, quantile_text
from war_engine.wording.sentences import length_sentence


def bedtime_sentence(result: Result, minutes_a_play: float) -> str:
    if not result.tally.plays.size:
        return length_sentence(result)
    if len(plays := result.tally.plays.values) == 1:
        return f"Every game that ends takes {plays[0] * minutes_a_play:,.1f} minutes."
    half, tail = (
        quantile_text(result.quantile(q, "plays").scaled(minutes_a_play), 1) for q in (0.5, 0.95)
    )
    games = "games" if result.tally.plays.size == result.games else "the games that end at all"
    return f"Half of {games} are over within {half} minutes, and 19 in 20 within {tail}."


def in_time_sentence(result: Result, minutes: int, seconds_a_play: int) -> str:
    """In Markdown."""
    over = result.tally.plays.at_most(np.array([60 * minutes // seconds_a_play]))[0]
    chance = percent(wilson(over, result.games))
    return f"With {counted(minutes, 'minute')} to go, **{chance}** of games end in time."


def histogram_caption(lengths: Histogram, measure: str, exact_bars: bool) -> str:
    even = percent(wilson(even_games(lengths), lengths.size))
    bars = "Each bar spans as many odd lengths as even ones, so no false pattern shows."
    if exact_bars:
        bars = "Each bar is one exact length."
    return (
        f"Click a bar to watch a game of that length. Of the {lengths.size:,} games that ended, "
        f"{even} took an even number of {measure}. {bars}"
    )
