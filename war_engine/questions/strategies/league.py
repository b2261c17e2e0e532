"""All against all, on the same deals from both seats."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from war_engine.results.entrants import key_of, read_entrants
from war_engine.results.estimates import with_interval
from war_engine.results.lineup import NO_WINNER, Entry, Lineup, Played, Scores
from war_engine.results.pairings import SEATS, check_two_players, pair
from war_engine.results.pots import Seat
from war_engine.results.sums import Side, Sums, by_deal, share
from war_engine.running.bridge.batches import Counts
from war_engine.settings import Settings

_SIDES = ("wins", "losses"), ("losses", "wins")


class LeagueResult(Scores):
    """Its sums are by pair of names, and by name: there, `wins` are half points."""

    job: "League"

    def __repr__(self) -> str:
        return f"LeagueResult(ranked={self.ranked}, games={self.games})"

    def pairings(self) -> pd.DataFrame:
        """A row for each strategy against each other. `edge` is the share won minus that lost."""
        rows = []
        for names, (*no_winner, losses_squared) in self.counts.items():
            sums = self.sums[names]
            for side, (mine, theirs) in enumerate(_SIDES):
                squares = int(losses_squared) if side else sums.wins_squared
                rate = share(self.games, sums[mine], squares, SEATS, sums.is_exact)
                rows.append(
                    {"strategy": names[side], "opponent": names[1 - side], "games": sums["games"]}
                    | {"wins": sums[mine], "losses": sums[theirs]}
                    | dict(zip(NO_WINNER, no_winner, strict=True))
                    | with_interval("win_rate", rate)
                    | self.edge_columns(names, mine, theirs)
                )
        return pd.DataFrame(rows)

    def matrix(self) -> pd.DataFrame:
        """Each row's win rate against each column, in order of rank."""
        rates = self.pairings().pivot(index="strategy", columns="opponent", values="win_rate")
        return rates.loc[self.ranked, self.ranked]

    def ranking(self) -> pd.DataFrame:
        """Best first, by score: a win counts 1, and a game that nobody wins counts a half."""
        counts = self.pairings().groupby("strategy")[["games", "wins", "losses", *NO_WINNER]].sum()
        scores = [with_interval("score", self.win_rate(name)) for name in self.ranked]
        return counts.loc[self.ranked].reset_index().join(pd.DataFrame(scores))

    def to_dict(self) -> dict[str, Any]:
        entrants = {key_of(each): each.body for each in self.job.entrants}
        return self._as_dict({"entrants": entrants}, self.ranking(), pairings=self.pairings())


@dataclass(frozen=True)
class League(Lineup):
    scores = LeagueResult

    @classmethod
    def of(cls, base: Settings, strategies: object) -> "League":
        check_two_players(base, "a comparison")
        entrants = read_entrants(strategies)
        pairs = combinations(entrants, 2)
        return cls(tuple(Entry((*map(key_of, two),), pair(base, *two)) for two in pairs), entrants)

    @cached_property
    def labels(self) -> dict[Any, str]:
        return {key_of(each): each.label for each in self.entrants}

    def pairing(self, *names: str) -> Settings:
        by_name = {key_of(each): each for each in self.entrants}
        return pair(self.pairings[0], *(by_name[name] for name in names))

    def seats_of(self, name: Any) -> list[Seat]:
        entries = (
            Entry(rival, self.pairing(name, rival)) for rival in self.labels if rival != name
        )
        return [seat for entry in entries for seat in entry.seats]

    def counted(self, entry: Entry, sides: Sequence[Side]) -> Counts:
        *no_winner, losses = by_deal(sides, (*NO_WINNER, "losses")).values()
        return np.array([*(each.sum() for each in no_winner), losses @ losses])

    def _scored(self, played: Played, first: int, count: int) -> Scores:
        half_points = {name: np.zeros(count, np.int64) for name in self.labels}

        def scoring() -> Played:
            for entry, sides in played:
                wins, losses = by_deal(sides, _SIDES[0]).values()
                half_points[entry.key[0]] += SEATS + wins - losses
                half_points[entry.key[1]] += SEATS + losses - wins
                yield entry, sides

        scores, most = super()._scored(scoring(), first, count), 2 * SEATS * (len(self.labels) - 1)
        # Everyone meets everyone, so one entrant's luck is in every score.
        luckiest = max(self.pairings, key=lambda pairing: pairing.has_chance_in_play)
        for name, points in half_points.items():
            scores.sums[name] = Sums.of(first, {"games": most, "wins": points}, luckiest)
        return scores
