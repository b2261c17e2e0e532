"""The Game length page's figures as tables of text."""

from collections.abc import Callable
from math import isfinite

import pandas as pd

from war_engine.answers.numbers import (
    as_span,
    number,
    rounded_number,
    spoken_minutes,
    table_percent,
)
from war_engine.questions.lengths import even_games, mean_ties, quantile_of_all
from war_engine.results.estimates import Estimate
from war_engine.results.result import QUANTILES, Result


def quantiles(result: Result, minutes_a_play: float) -> pd.DataFrame:
    """Among all games, so a share that takes in those with no end is never reached."""

    def length(share: float, measure: str, say: Callable[[Estimate], str] = rounded_number) -> str:
        if isfinite((found := quantile_of_all(result, share, measure)).value):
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


def averages(result: Result) -> pd.DataFrame:
    rows = {
        name.capitalize(): [number(counts.mean), number(counts.spread)]
        for name in ("rounds", "plays", "wars")
        for counts in [getattr(result.tally, name)]
    } | {"Ties": [number(mean_ties(result)), ""]}
    table = pd.DataFrame.from_dict(rows, orient="index", columns=["Average", "Spread"])
    return table.rename_axis("In a game")


def tie_again(result: Result) -> Estimate:
    depths = result.tally.depths
    return depths.share(int(depths.counts[depths.values > 1].sum()))


def shares(result: Result, asked: dict[str, Estimate]) -> pd.DataFrame:
    """`asked` are the shares that the page's controls ask for, by what they are shares of."""
    rounds, plays = result.tally.rounds, result.tally.plays
    rates = asked | {
        "Games that are draws": result.share(result.draws),
        "Games that never end": result.share(result.endless),
        "Games that reach the round limit": result.share(result.unfinished),
        "Ended games with an even number of rounds": rounds.share(even_games(rounds)),
        "Ended games with an even number of plays": plays.share(even_games(plays)),
        "Wars that tie again": tie_again(result),
    }
    return pd.DataFrame({"Share": {name: table_percent(rate) for name, rate in rates.items()}})
