"""The Game length page's figures as tables of text, with the intervals that sentences omit."""

from collections.abc import Callable
from math import isfinite

import pandas as pd

from war_engine.questions.lengths import even_games, mean_ties, quantile_of_all
from war_engine.results.estimates import Estimate
from war_engine.results.result import QUANTILES, Result
from war_engine.wording.numbers import as_span, number, percent, quantile_text, spoken_number


def _quantiles(
    result: Result, minutes_a_play: float, write: Callable[[Estimate, int], str]
) -> pd.DataFrame:
    """Among all games, so a share that takes in those with no end is never reached."""

    def length(share: float, measure: str, scale: float = 1, places: int = 0) -> str:
        if isfinite((found := quantile_of_all(result, share, measure)).value):
            return write(found.scaled(scale), places)
        return "never" if result.endless > (1 - share) * result.games else "past the round limit"

    rows = {
        f"{share:.0%}": {
            "Minutes": length(share, "plays", minutes_a_play, 1),
            "Rounds": length(share, "rounds"),
            "Plays": length(share, "plays"),
        }
        for share in QUANTILES
    }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("Games over")


def rounded_quantiles(result: Result, minutes_a_play: float) -> pd.DataFrame:
    def bare(length: Estimate, _places: int) -> str:
        return as_span(spoken_number(length)).removeprefix("about ")

    return _quantiles(result, minutes_a_play, bare)


def quantiles(result: Result, minutes_a_play: float) -> pd.DataFrame:
    return _quantiles(result, minutes_a_play, quantile_text)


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
    return pd.DataFrame({"Share": {name: percent(rate) for name, rate in rates.items()}})
