"""The odds of a small two-player game over every deal and every shuffle, with no sampling."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from math import nan
from typing import Any, Unpack

import numpy as np
import pandas as pd

from war_engine.game.deals import Deal
from war_engine.game.rules import Rules
from war_engine.game.words import counted
from war_engine.results.estimates import Estimate, exactly
from war_engine.results.presented import Presented
from war_engine.results.result import MEASURE, checked_player, json_ready
from war_engine.results.sweep import sweep_chance
from war_engine.running.bridge.chain import Odds, find_odds, most_positions
from war_engine.running.runner import Resources, in_order, last
from war_engine.running.stop import Stop, StoppedError
from war_engine.settings import DealArguments, Settings, lists_deal_arguments, make_settings
from war_engine.strategies.strategy import AnyStrategy

MOST_POSITIONS = 5_000_000
MOST_ON_A_PAGE = 1_200_000
_SMALL, _WORK_A_POSITION = 100_000, 4000
_PLACES = 12  # decimals, past which only rounding and the longest games would show
_ONE_LARGE_AT_A_TIME = threading.Lock()  # so that visitors' memory does not add up


def _exact_table(rates: Any, **columns: Any) -> pd.DataFrame:
    return pd.DataFrame(columns | dict.fromkeys(("rate", "low", "high"), rates))


@dataclass(frozen=True, eq=False, repr=False)
class Solution(Presented):
    """Chances are over all games. Lengths are over the games that end."""

    settings: Settings
    odds: Odds

    def __repr__(self) -> str:
        return f"Solution(wins={self.wins}, draws={self.draws}, endless={self.endless})"

    @property
    def positions(self) -> int:
        return self.odds.positions

    @property
    def wins(self) -> list[float]:
        return self.odds.endings[:2].sum(axis=1).round(_PLACES).tolist()

    @property
    def draws(self) -> float:
        return round(float(self.odds.endings[2].sum()), _PLACES)

    @property
    def endless(self) -> float:
        return round(float(self.odds.endless), _PLACES)

    @property
    def unfinished(self) -> float:
        return round(float(self.odds.unfinished), _PLACES)

    @property
    def sweep(self) -> float | None:
        """None where it cannot be counted, as when cards have been won already."""
        with suppress(ValueError):
            return float(sweep_chance(self.settings))
        return None

    def win_rate(self, player: int = 1) -> Estimate:
        return exactly(self.wins[checked_player(player, self.settings) - 1])

    def outcomes(self) -> pd.DataFrame:
        rates = [*self.wins, self.draws, self.endless, self.unfinished]
        return _exact_table(
            rates, outcome=["player 1", "player 2", "draw", "endless", "unfinished"]
        )

    def mean(self, measure: str = "rounds") -> Estimate:
        """The mean of 'rounds', 'plays' or 'wars' a game."""
        ends = self.odds.rounds
        rounds = (ends * np.arange(1, len(ends) + 1)).sum()
        total = {"rounds": rounds, "plays": self.odds.plays, "wars": self.odds.wars}
        mean = total[MEASURE.check(measure)] / ends.sum() if ends.any() else nan
        return exactly(round(float(mean), _PLACES - 2))

    def distribution(self, measure: str = "rounds") -> pd.DataFrame:
        if MEASURE.check(measure) != "rounds":
            raise ValueError(
                f"a solution has the distribution of rounds, and only the mean of {measure}"
            )
        (lengths,) = self.odds.rounds.nonzero()
        return _exact_table(self.odds.rounds[lengths] / self.odds.rounds.sum(), rounds=lengths + 1)

    def by_aces(self) -> pd.DataFrame:
        """Player 1's chance with each number of aces, and the `share` of deals that give it."""
        rates = (self.odds.endings[0] / self.odds.dealt).round(_PLACES)
        return _exact_table(rates, aces=self.odds.aces, share=self.odds.dealt)

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `war solve --json` prints it."""
        names = "positions", "wins", "draws", "endless", "unfinished", "sweep"
        means = {f"mean_{name}": self.mean(name).value for name in MEASURE.labels}
        figures = {name: getattr(self, name) for name in names} | means
        return json_ready(
            {"settings": self.settings.to_dict(), **figures, "by_aces": self.by_aces()}
        )


@dataclass(frozen=True)
class Solving:
    """The job. Settings that cannot be solved are refused here, before anything is allocated."""

    settings: Settings
    most: int = MOST_POSITIONS

    def __post_init__(self) -> None:
        settings = self.settings
        if settings.rules.players != 2:
            raise ValueError(f"solve takes two players, not {settings.rules.players}")
        for each in settings.strategies:
            if each.has_memory or each.function is not None:
                why = "remembers cards" if each.has_memory else "is a Python function"
                raise ValueError(f"solve cannot take {each.text}, which {why}. Simulate it instead")
        if settings.deck.cards_out:
            raise ValueError("solve cannot take cards_out. Give the cards in play as hands")
        if (needed := most_positions(settings)) > self.most:
            size = f"{needed:,}" if needed < 10**15 else f"10^{len(str(needed))}"
            raise ValueError(
                f"this game is too big to solve: it has up to {size} positions, and the most is "
                f"{self.most:,}. {self._what_fits()} `war solve --sweep` takes any deck"
            )

    def _what_fits(self) -> str:
        """The largest deck under these rules and strategies, in as many suits as can be."""
        rules = self.settings.rules
        for suits in range(rules.suits, 0, -1):
            for ranks in range(min(rules.ranks, 10), 1, -1):
                with suppress(ValueError):
                    smaller = replace(rules, ranks=ranks, suits=suits)
                    if (
                        most_positions(replace(self.settings, rules=smaller, deal=Deal()))
                        <= self.most
                    ):
                        return f"A deck of {ranks} ranks in {counted(suits, 'suit')} would fit."
        return "Fewer jokers or wars to win, or shorter templates, would fit."

    def snapshots(self, resources: Resources) -> Iterator[Solution]:
        work = most_positions(self.settings) * _WORK_A_POSITION
        yield Solution(self.settings, last(in_order([(self._odds, ())], resources, work)))

    def _odds(self, stop: Stop | None) -> Odds:
        with ExitStack() as stack:
            if most_positions(self.settings) > _SMALL:
                while not _ONE_LARGE_AT_A_TIME.acquire(timeout=0.1):
                    if stop and stop.is_set:
                        raise StoppedError
                stack.callback(_ONE_LARGE_AT_A_TIME.release)
            return find_odds(self.settings, stop or Stop())


@lists_deal_arguments
def solve(
    rules: Rules | None = None,
    strategies: Sequence[AnyStrategy] | None = None,
    *,
    threads: int | None = None,
    **dealing: Unpack[DealArguments],
) -> Solution:
    """Exact odds for two players who remember no cards. It needs only one of its threads."""
    return last(Solving(make_settings(rules, strategies, **dealing)).snapshots(Resources(threads)))
