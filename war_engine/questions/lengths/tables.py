"""Game lengths as tables of text, rounded as the sentences are."""

from collections.abc import Callable
from math import isfinite

import pandas as pd

from war_engine.answers.numbers import (
    as_span,
    number,
    rounded_number,
    spoken_minutes,
    table_percent,
    with_range,
)
from war_engine.questions import lengths
from war_engine.results.estimates import Estimate
from war_engine.results.result import QUANTILES, Result


def quantiles(result: Result, minutes_a_play: float) -> pd.DataFrame:
    """Among all games, so a share that takes in those with no end is never reached."""

    def length(share: float, measure: str, say: Callable[[Estimate], str] = rounded_number) -> str:
        if isfinite((found := lengths.quantile_of_all(result, share, measure)).value):
            return say(found)
        return "never" if result.endless > (1 - share) * result.games else "past the round limit"

    def time(plays: Estimate) -> str:
        return as_span(spoken_minutes(plays.scaled(minutes_a_play))).removeprefix("about ")

    rows = {
        f"{share:.0%}": {
            "Time": length(share, "plays", time),
            "Rounds": length(share, "rounds"),
            "Plays": length(share, "plays"),
        }
        for share in QUANTILES
    }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("Games over")


def summary(result: Result) -> pd.DataFrame:
    rows = [(f"Mean {name}", number(result.mean(name))) for name in ("rounds", "plays", "wars")]
    for name, share in ("Median rounds", 0.5), ("95th percentile", 0.95):
        if isfinite((found := lengths.quantile_of_all(result, share, "rounds")).value):
            figure = rounded_number(found).removeprefix("roughly ")
            rows.append((name, figure if " to " in figure else with_range(figure, found, 0)))
    return pd.DataFrame(rows, columns=["Measure", "In a game"])


def averages(result: Result) -> pd.DataFrame:
    tally = result.tally
    counts = {"Rounds": tally.rounds, "Plays": tally.plays, "Wars": tally.wars}
    rows = [(name, number(each.mean), number(each.spread)) for name, each in counts.items()]
    rows.append(("Ties", number(lengths.mean_ties(result)), ""))
    return pd.DataFrame(rows, columns=["In a game", "Average", "Spread"])


def shares(result: Result, measure: str, after: int) -> pd.DataFrame:
    not_ended = lengths.share_not_ended(result, measure, after)
    rates = {
        f"Games not ended after {after:,} {measure}": not_ended,
        "Games that are draws": result.share(result.draws),
        "Games that never end": result.share(result.endless),
        "Games that reach the round limit": result.share(result.unfinished),
        "Ended games with an even number of rounds": lengths.even_share(result.tally.rounds),
        "Ended games with an even number of plays": lengths.even_share(result.tally.plays),
        "Wars that tie again": lengths.tie_again(result),
    }
    return pd.DataFrame({"Which": [*rates], "Share": [*map(table_percent, rates.values())]})
