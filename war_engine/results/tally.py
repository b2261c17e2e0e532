"""Everything that a run keeps about its games: counts that add up, in any order."""

from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

import numpy as np

from war_engine.game.deals import Deck
from war_engine.game.outcomes import Ending
from war_engine.results.estimates import Histogram
from war_engine.results.like_seats import seats_like
from war_engine.results.settling import count_before_marks
from war_engine.results.sums import POOLED, Side, Sums, by_deal
from war_engine.running.bridge.batches import Batch, Counts, play_batch, worst_work
from war_engine.running.stop import Stop
from war_engine.settings import Settings

_MOST_STRENGTH_BINS = 200
_COMPARED = "games", "wins", "aces", "aces_squared", "aces_in_wins", "ended", "plays", *POOLED

# Each record: the column it is judged by, and +1 if more is better.
RECORDS = {
    "longest": ("rounds", 1),
    "shortest": ("rounds", -1),
    "deepest_war": ("deepest", 1),
    "biggest_comeback": ("fewest", -1),
}


class Record(NamedTuple):
    game: int
    value: int


class StrengthBins(NamedTuple):
    """Bins for the total of player 1's card values: one a value, unless the deck is very wide."""

    lowest: int
    width: int
    bins: int
    average: float  # the total of an average hand, which has strength 0

    @classmethod
    def of(cls, deck: Deck) -> "StrengthBins":
        values, size = sorted(deck.values[card.rank] for card in deck.cards), deck.hand_sizes[0]
        lowest, span = sum(values[:size]), sum(values[len(values) - size :]) - sum(values[:size])
        width = span // _MOST_STRENGTH_BINS + 1
        return cls(lowest, width, span // width + 1, size * sum(values) / len(values))


@dataclass(frozen=True, eq=False)
class Tally:
    """Lengths, wars and records cover the games that ended in a win or a draw."""

    games: int
    work: int
    cut_short: int  # games that ended in the middle of a war
    endings: Counts  # by Ending
    wins: Counts  # by seat
    by_hand: Counts  # player 1's [aces, strength bin, nobody won / player 1 won / another won]
    by_like_aces: Counts  # see _by_like_aces
    by_copies: Counts  # player 1's [power, copies held, did not win / won]
    sums: Sums  # player 1's, for a comparison with another run
    before_marks: Counts  # see settling.py
    rounds: Histogram
    plays: Histogram
    wars: Histogram
    depths: Histogram
    periods: Histogram
    records: dict[str, Record]

    @classmethod
    def of(cls, settings: Settings, batch: Batch) -> "Tally":
        columns, deck = batch.records, settings.deck
        ending, winner = columns["ending"], columns["winner"]
        ended = np.flatnonzero(batch.ended)
        bins = StrengthBins.of(deck)
        shape = deck.copies[deck.ace] + 1, bins.bins, 3
        strength = columns["total"] - bins.lowest
        if bins.width > 1:
            strength //= bins.width
        cells = (columns["aces"] * bins.bins + strength) * 3 + np.minimum(winner + 1, 2)
        return cls(
            games=len(ending),
            work=batch.work,
            cut_short=int(columns["cut_short"].sum()),
            endings=batch.endings,
            wins=np.bincount(winner + 1, minlength=settings.rules.players + 1)[1:],
            by_hand=np.bincount(cells, minlength=np.prod(shape)).reshape(shape),
            by_like_aces=_by_like_aces(settings, batch),
            by_copies=batch.by_copies,
            sums=Sums.of(batch.first, by_deal([Side.of(settings, batch)], _COMPARED), settings),
            before_marks=count_before_marks(batch),
            rounds=Histogram.of(_of_games(columns["rounds"], ended)),
            plays=Histogram.of(_of_games(columns["plays"], ended)),
            wars=Histogram.of(_of_games(columns["wars"], ended)),
            depths=Histogram.of_counts(batch.depths),
            periods=Histogram.of(columns["period"][ending == Ending.REPEATED]),
            records=_records(batch, ended, np.flatnonzero(winner >= 0)),
        )

    def as_exact(self) -> "Tally":
        """The same, for games that are all that there are."""
        histograms: dict[str, Any] = {
            name: replace(counts, is_exact=True)
            for name, counts in vars(self).items()
            if isinstance(counts, Histogram)
        }
        return replace(self, **histograms)

    def __add__(self, other: "Tally") -> "Tally":
        sums = {
            field.name: getattr(self, field.name) + getattr(other, field.name)
            for field in fields(self)
            if field.name != "records"
        }
        records = {}
        for name, (_, sign) in RECORDS.items():
            rivals = [tally.records[name] for tally in (self, other) if name in tally.records]
            if rivals:  # The earlier game keeps a shared record.
                records[name] = min((-sign * rival.value, rival) for rival in rivals)[1]
        return Tally(**sums, records=records)


@dataclass(frozen=True)
class Simulation:
    """What `runner.run` plays in chunks."""

    settings: Settings

    @property
    def worst_work(self) -> int:
        return worst_work(self.settings)

    def play(self, first: int, count: int, stop: Stop | None) -> Tally:
        batch = play_batch(self.settings, first, count, stop, best_comeback_only=True)
        return Tally.of(self.settings, batch)


def _by_like_aces(settings: Settings, batch: Batch) -> Counts:
    """[games / hands, aces, nobody won / such a hand won / another won], for seats like player 1's.

    It is empty where `by_hand` tells the same: with two players and every card, or no such seat.
    """
    seats, deck = np.array(seats_like(settings, 0))[:, None], settings.deck
    if (settings.rules.players == 2 and not deck.cards_out) or len(seats) == 1:
        return np.zeros(0, np.int64)
    winner, hands = batch.records["winner"], np.arange(len(seats) + 1)
    held = (batch.records["all_aces"] >> 8 * seats).astype(np.uint8)  # Bytes are far quicker.
    is_winner, has_winner = seats == winner, (winner >= 0).astype(np.uint8)
    counts = np.zeros((2, deck.copies[deck.ace] + 1, 3), np.int64)
    for aces in range(counts.shape[1]):
        holds = held == aces
        outcome = 2 * has_winner - (holds & is_winner).any(axis=0)
        cells = outcome * len(hands) + holds.sum(axis=0, dtype=np.uint8)
        games = np.bincount(cells, minlength=3 * len(hands)).reshape(3, -1)  # by such hands held
        counts[:, aces] = games @ (hands > 0), games @ hands
    return counts


def _of_games(column: Counts, games: Counts) -> Counts:
    """The column's values for these games, with no copy if that is all of them."""
    return column if len(games) == len(column) else column[games]


def _records(batch: Batch, ended: Counts, won: Counts) -> dict[str, Record]:
    records = {}
    for name, (column, sign) in RECORDS.items():
        games = won if column == "fewest" else ended
        if games.size:
            values = _of_games(batch.records[column], games)
            best = values.argmax() if sign > 0 else values.argmin()
            if values[best]:  # A game without a war holds no record for depth.
                records[name] = Record(batch.first + int(games[best]), int(values[best]))
    return records
