"""How long games last, in plain words."""

from collections.abc import Sequence

import numpy as np

from war_engine.questions.lengths import even_games, mean_ties
from war_engine.questions.shortening import Variant
from war_engine.results.estimates import Histogram, wilson
from war_engine.results.remembering import remembered
from war_engine.results.result import Result
from war_engine.wording.numbers import counted, number, percent, quantile_text
from war_engine.wording.sentences import length_sentence


@remembered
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


@remembered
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


@remembered
def averages_sentence(result: Result) -> str:
    rounds, plays = result.tally.rounds, result.tally.plays
    return (
        f"A game that ends has on average {number(rounds.mean)} rounds, {number(plays.mean)} "
        f"plays and {number(mean_ties(result))} ties. The spread (standard deviation) is "
        f"{number(rounds.spread)} rounds, or {number(plays.spread)} plays."
    )


def no_median_reason(variants: Sequence[Variant]) -> str:
    """Why these variants have no median length. Only a proved loop is said never to end."""
    if all(2 * variant.endless >= variant.games for variant in variants):
        return "never end"
    return "reach the round limit"
