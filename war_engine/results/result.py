"""What a run found, as estimates and tables."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import isfinite, sqrt
from typing import Any

import numpy as np
import pandas as pd

from war_engine.game.cards import rank_text
from war_engine.game.options import Option
from war_engine.game.outcomes import Outcome, games_with
from war_engine.results.estimates import (
    FEWEST_FOR_AN_ERROR,
    UNKNOWN,
    Z_SURE,
    Estimate,
    Histogram,
    around,
    exactly,
    share_of,
)
from war_engine.results.per_game import stream_rows
from war_engine.results.pots import PotCounting, Pots, Seat
from war_engine.results.presented import Presented
from war_engine.results.tally import RECORDS, StrengthBins, Tally
from war_engine.running.bridge.batches import Counts
from war_engine.running.runner import Resources, last, run
from war_engine.settings import Settings

QUANTILES = (0.05, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99)
MEASURE = Option(
    "measure", "", "", "rounds", labels={name: name for name in ("rounds", "plays", "wars")}
)
_RECORD_UNITS = {"rounds": "rounds", "deepest": "depth", "fewest": "fewest_cards"}


def checked_player(player: object, settings: Settings) -> int:
    return Option("player", "", "", 1, (1, settings.rules.players)).check(player)


def with_rates(
    columns: Mapping[str, Any] | pd.DataFrame, successes: Any, trials: Any, is_exact: bool = False
) -> pd.DataFrame:
    """These columns, then `rate`, `low` and `high`: Wilson's 95% interval, unless exact."""
    rates = [share_of(some, every, is_exact) for some, every in np.broadcast(successes, trials)]
    rate, low, high = np.reshape(rates, (-1, 3)).T
    return pd.DataFrame({**columns, "rate": rate, "low": low, "high": high})


@dataclass(frozen=True, eq=False, repr=False)
class Result(Presented):
    """Rates are over all games. Lengths, wars and records are over the games that ended."""

    settings: Settings
    tally: Tally
    _pots: dict[Seat, Pots] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        if self.is_exact:
            object.__setattr__(self, "tally", self.tally.as_exact())

    def __repr__(self) -> str:
        return (
            f"Result(games={self.games}, wins={self.wins}, draws={self.draws}, "
            f"endless={self.endless}, unfinished={self.unfinished})"
        )

    @property
    def games(self) -> int:
        return self.tally.games

    @property
    def is_exact(self) -> bool:
        """Whether every deal was played with nothing left to chance. Then each low == high."""
        return self.games == self.settings.exact_at

    def share(self, games: int) -> Estimate:
        """So many games, as a share of all."""
        return share_of(games, self.games, self.is_exact)

    @property
    def wins(self) -> list[int]:
        return self.tally.wins.tolist()

    @property
    def draws(self) -> int:
        return self._count(Outcome.DRAW)

    @property
    def endless(self) -> int:
        return self._count(Outcome.ENDLESS)

    @property
    def unfinished(self) -> int:
        return self._count(Outcome.UNFINISHED)

    def _count(self, outcome: Outcome) -> int:
        return games_with(outcome, self.tally.endings)

    def seat(self, player: int) -> Seat:
        return Seat(self.settings, checked_player(player, self.settings))

    def win_rate(self, player: int = 1) -> Estimate:
        return self.share(self.wins[self.seat(player).player - 1])

    def outcome_rates(self) -> list[Estimate]:
        no_winner = map(self.share, (self.draws, self.endless, self.unfinished))
        return [*map(self.win_rate, range(1, len(self.wins) + 1)), *no_winner]

    def outcomes(self) -> pd.DataFrame:
        """A row for each player's wins, then draws, endless and unfinished games."""
        counts = {f"player {seat}": wins for seat, wins in enumerate(self.wins, start=1)}
        counts |= {"draw": self.draws, "endless": self.endless, "unfinished": self.unfinished}
        rates = zip(counts.items(), self.outcome_rates(), strict=True)
        columns = "outcome", "games", "rate", "low", "high"
        return pd.DataFrame([(*count, *rate) for count, rate in rates], columns=columns)

    def _histogram(self, measure: str) -> Histogram:
        return getattr(self.tally, MEASURE.check(measure))

    def mean(self, measure: str = "rounds") -> Estimate:
        """The mean of 'rounds', 'plays' or 'wars' a game."""
        return self._histogram(measure).mean

    def quantile(self, share: float, measure: str = "rounds") -> Estimate:
        return self._histogram(measure).quantile(share)

    def distribution(self, measure: str = "rounds") -> pd.DataFrame:
        return _shares(self._histogram(measure), measure, "games")

    def war_depths(self) -> pd.DataFrame:
        return _shares(self.tally.depths, "depth", "wars")

    def periods(self) -> pd.DataFrame:
        """The endless games, by the rounds in their loop."""
        return _shares(self.tally.periods, "period", "games")

    @property
    def by_hand(self) -> Counts:
        return self.tally.by_hand

    def by_aces(self) -> pd.DataFrame:
        """Player 1's games and wins by aces dealt. Hands that never came up have no row."""
        counts = self.tally.by_hand.sum(axis=1)
        return self._win_table({"aces": np.arange(len(counts))}, counts)

    def by_strength(self) -> pd.DataFrame:
        return self._win_table({"strength": self._strengths()}, self.by_hand.sum(axis=0))

    def by_aces_and_strength(self) -> pd.DataFrame:
        counts = self.by_hand
        aces, strength = np.meshgrid(np.arange(len(counts)), self._strengths(), indexing="ij")
        return self._win_table(
            {"aces": aces.ravel(), "strength": strength.ravel()}, counts.reshape(-1, 3)
        )

    def _win_table(self, keys: dict[str, Any], counts: Counts) -> pd.DataFrame:
        columns = {**keys, "games": (games := counts.sum(axis=1)), "wins": counts[:, 1]}
        table = {name: column[games > 0] for name, column in columns.items()}
        return with_rates(table, table["wins"], table["games"], self.is_exact)

    def _strengths(self) -> Any:
        bins = StrengthBins.of(self.settings.deck)
        middles = bins.lowest + bins.width * np.arange(bins.bins) + (bins.width - 1) / 2
        return (middles - bins.average).round(4)

    def aces_for_advantage(self) -> int | None:
        """The fewest aces with which player 1 surely takes more than an equal share of the wins."""
        even = 1 / self.settings.deck.players_in
        for aces, (_, won, lost) in enumerate(self.tally.by_hand.sum(axis=1)):
            if share_of(won, won + lost, self.is_exact, Z_SURE).low > even:
                return aces
        return None

    def rank_worth(self) -> pd.DataFrame:
        """The win chance that one more card of a rank adds, in place of an average other card."""
        deck = self.settings.deck
        rows = [
            (rank_text(rank, deck.numbered), *_slope(self.tally.by_copies[power], self.is_exact))
            for rank, power in deck.powers.items()
        ]
        return pd.DataFrame(rows, columns=["rank", "worth", "low", "high"])

    def pots(self, player: int) -> Pots:
        """It plays these games again, once for each player asked about."""
        if (seat := self.seat(player)) not in self._pots:
            self._pots[seat] = last(run(PotCounting((seat,)), self.games, Resources())).total
        return self._pots[seat]

    def wars_by_rank(self, player: int = 1) -> pd.DataFrame:
        """The wars that this player fought and won, by the rank of the round's first tie."""
        return self.pots(player).wars_by_rank()

    def captures(self, player: int = 1) -> pd.DataFrame:
        """The cards a game that this player took and lost, by rank and by how they were laid."""
        return self.pots(player).captures()

    def records(self) -> dict[str, dict[str, int] | None]:
        """The record games by number. None where no game qualifies."""
        return {
            name: {"game": record.game, _RECORD_UNITS[column]: record.value}
            if (record := self.tally.records.get(name))
            else None
            for name, (column, _) in RECORDS.items()
        }

    def per_game(self) -> pd.DataFrame:
        """A row for each game. It plays them again, since a result keeps only counts."""
        chunks = stream_rows(self.settings, self.games, Resources())
        return pd.concat([rows.latest for rows in chunks], ignore_index=True)

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `war simulate --json` prints it. A figure with no games is None."""
        figures = {
            "mean_rounds": self.mean("rounds"),
            "median_rounds": self.quantile(0.5),
            "mean_plays": self.mean("plays"),
            "mean_wars": self.mean("wars"),
        }
        quantiles = [{"share": share, **self.quantile(share)._asdict()} for share in QUANTILES]
        return json_ready(
            {
                "settings": self.settings.to_dict(),
                "games": self.games,
                "wins": self.wins,
                "draws": self.draws,
                "endless": self.endless,
                "unfinished": self.unfinished,
                "outcomes": self.outcomes(),
                **{name: figure.value for name, figure in figures.items()},
                "intervals": {name: [figure.low, figure.high] for name, figure in figures.items()},
                "round_quantiles": quantiles,
                "by_aces": self.by_aces(),
                "by_strength": self.by_strength(),
                "war_depths": self.war_depths(),
                "periods": self.periods(),
                **self.records(),
            }
        )


def json_ready(data: Any) -> Any:
    """The same data with tables as lists of rows, and None for NaN, which JSON lacks."""
    if isinstance(data, pd.DataFrame):
        return json_ready(data.to_dict("records"))
    if isinstance(data, dict):
        return {key: json_ready(value) for key, value in data.items()}
    if isinstance(data, list):
        return [json_ready(value) for value in data]
    return None if isinstance(data, float) and not isfinite(data) else data


def _shares(histogram: Histogram, value: str, count: str) -> pd.DataFrame:
    table = {value: histogram.values, count: histogram.counts}
    return with_rates(table, histogram.counts, histogram.size, histogram.is_exact)


def _slope(counts: Counts, is_exact: bool) -> Estimate:
    """The least-squares slope of winning on copies held, with White's standard error."""
    games = counts.sum(axis=1)
    if np.count_nonzero(games) < 2 or games.sum() < 3:
        return UNKNOWN
    copies = np.arange(len(games)) - np.average(np.arange(len(games)), weights=games)
    spread = copies**2 @ games
    slope = copies @ counts[:, 1] / spread
    if is_exact:
        return exactly(float(slope))
    if games.sum() < FEWEST_FOR_AN_ERROR:
        return UNKNOWN._replace(value=float(slope))
    fitted = counts[:, 1].sum() / games.sum() + slope * copies
    misses = counts[:, 0] * fitted**2 + counts[:, 1] * (1 - fitted) ** 2
    return around(float(slope), sqrt(copies**2 @ misses) / spread)
