"""A simulation's tables as text, rounded as its sentences are."""

from math import isfinite

import pandas as pd

from war_engine.answers.numbers import number, rounded_number, table_percent, with_range
from war_engine.game.words import counted
from war_engine.questions.lengths import quantile_of_all
from war_engine.results.estimates import estimates
from war_engine.results.pooled import Pooled
from war_engine.results.result import Result

_QUANTILES = {"Median rounds": 0.5, "95th percentile": 0.95}


def outcomes(result: Result) -> pd.DataFrame:
    """Each player, and each way of having no winner that came up."""
    table, players = (pooled := Pooled.of(result)).outcomes(), len(result.wins)
    rows = [
        (name, f"{games:,}", table_percent(rate, pooled.equal_share if place < players else 0.5))
        for place, (name, games, rate) in enumerate(
            zip(table["outcome"], table["games"], estimates(table), strict=True)
        )
        if games or place < players
    ]
    return pd.DataFrame(rows, columns=["outcome", "games", "share"])


def by_aces(result: Result) -> pd.DataFrame:
    table = Pooled.of(result).by_aces()
    return pd.DataFrame(
        {
            "aces": [counted(aces, "ace") for aces in table["aces"]],
            "hands": table["games"].map("{:,}".format),
            "wins": [*map(table_percent, estimates(table), table["equal"])],
        }
    )


def lengths(result: Result) -> list[tuple[str, str]]:
    if not result.tally.rounds.size:
        return []
    rows = [(f"Mean {name}", number(result.mean(name))) for name in ("rounds", "plays", "wars")]
    for name, share in _QUANTILES.items():
        if isfinite((found := quantile_of_all(result, share, "rounds")).value):
            figure = rounded_number(found).removeprefix("roughly ")
            rows.append((name, figure if " to " in figure else with_range(figure, found, 0)))
    return rows
