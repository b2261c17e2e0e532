"""How long games last, in plain words."""

from collections.abc import Callable
from math import isfinite

from war_engine.answers.numbers import spoken_count, spoken_minutes, spoken_percent
from war_engine.game.words import counted
from war_engine.questions.lengths import even_share, quantile_of_all, share_not_ended, tie_again
from war_engine.results.estimates import Estimate, Histogram, exactly
from war_engine.results.remembering import remembered
from war_engine.results.result import Result

RECORD_TITLES = {
    "longest": "Longest game",
    "shortest": "Shortest game",
    "deepest_war": "Deepest war",
    "biggest_comeback": "Biggest comeback",
}


@remembered
def length_sentence(result: Result, measure: str = "rounds") -> str:
    return _typical_and_long(result, measure, lambda length: spoken_count(length, measure[:-1]))


def typical(result: Result, measure: str, minutes_each: float = 0) -> str:
    if not isfinite((half := quantile_of_all(result, 0.5, measure)).value):
        return "for ever" if no_end_reason(result) == "never end" else "past the round limit"
    return (
        spoken_minutes(half.scaled(minutes_each))
        if minutes_each
        else spoken_count(half, measure[:-1])
    )


def even_sentence(result: Result, measure: str) -> str:
    even = spoken_percent(even_share(getattr(result.tally, measure)))
    return f"Of the games that ended, {even} took an even number of {measure}."


def tie_again_sentence(result: Result) -> str:
    return f"Of all wars, {spoken_percent(tie_again(result))} tie again."


def _typical_and_long(result: Result, measure: str, say: Callable[[Estimate], str]) -> str:
    """The median and the 95th percentile among all games. One with no end is the longest."""
    lengths: Histogram = getattr(result.tally, measure)
    if not lengths.size:
        return "None of these games ended, so there is no length to show."
    if len(lengths.values) == 1:
        return f"Every game that ended took {say(exactly(float(lengths.values[0])))}."
    half, most = (quantile_of_all(result, share, measure) for share in (0.5, 0.95))
    if not isfinite(half.value):
        return f"Most games {no_end_reason(result)}."
    if not isfinite(most.value):
        return f"A typical game takes {say(half)}. Over 1 in 20 {no_end_reason(result, 0.05)}."
    return f"A typical game takes {say(half)}. A long one (1 in 20) takes {say(most)}."


def no_end_reason(result: Result, over: float = 0.5) -> str:
    """Why over this share of the games have no end. Only a proved loop is said never to end."""
    reasons = {"never end": result.endless, "reach the round limit": result.unfinished}
    enough = (reason for reason, games in reasons.items() if games > over * result.games)
    return next(enough, " or ".join(reason for reason, games in reasons.items() if games))


def record_text(name: str, value: int) -> str:
    if name == "deepest_war":
        return f"{counted(value, 'tie')} in a row"
    if name == "biggest_comeback":
        return f"won from {counted(value, 'card')}"
    return counted(value, "round")


@remembered
def minutes_sentence(result: Result, minutes_a_play: float) -> str:
    return _typical_and_long(
        result, "plays", lambda plays: spoken_minutes(plays.scaled(minutes_a_play))
    )


def still_going_sentence(result: Result, measure: str, length: int) -> str:
    """Nothing is known of a game once the round limit has stopped it."""
    limit, share = result.settings.rules.round_limit, share_not_ended(result, measure, length)
    after = f"After {counted(length, measure.removesuffix('s'))}"
    if result.unfinished and length > limit:
        return (
            f"{after}, {spoken_percent(share)} of games have not ended, counting those that "
            f"were stopped at the limit of {counted(limit, 'round')}."
        )
    if measure == "rounds" and length >= limit and not share.value:
        return f"{after}, every game is over: play stops at {counted(limit, 'round')}."
    return f"{after}, {spoken_percent(share)} of games are still going."
