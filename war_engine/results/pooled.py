"""A result as people are shown it: each game is counted from every interchangeable seat.

Only one seat can win a game. So the games won by any of the like seats are a plain binomial count,
and a seat's rate is that share, with Wilson's interval, divided by the like seats in a game.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from war_engine.results.estimates import UNKNOWN, Estimate, Z, share_of
from war_engine.results.like_seats import like_seats, seats_like
from war_engine.results.result import Result
from war_engine.results.tally import StrengthBins
from war_engine.running.bridge.batches import Counts

_SEEN_BY_THE_OTHER = [0, 2, 1]  # nobody won, this seat won, another won


class AceHand(NamedTuple):
    """How the hands with so many aces did."""

    aces: int
    games: int  # counts hands
    wins: int
    rate: float
    low: float
    high: float
    equal: float  # the rate of no edge
    edge: int  # 1 or -1 if it clearly takes more or less than an equal share of the wins


class Pooled(Result):
    """Its counts are the raw ones. Its win rates are shared among like seats."""

    @classmethod
    def of(cls, result: Result) -> "Pooled":
        return cls(result.settings, result.tally)

    @property
    def is_exact(self) -> bool:
        return super().is_exact or self.settings.has_no_chance

    @property
    def groups(self) -> list[tuple[int, ...]]:
        """Of like seats, those who win most first. Players who are out are in none."""
        playing = (it for it in like_seats(self.settings) if self.settings.deck.hand_sizes[it[0]])
        return sorted(playing, key=lambda seats: -self.won_by(seats) / len(seats))

    def won_by(self, seats: Sequence[int]) -> int:
        return sum(self.wins[seat] for seat in seats)

    @property
    def equal_share(self) -> float:
        """The win rate of a player with no edge."""
        return sum(self.wins) / self.games / self.settings.deck.players_in

    def win_rate(self, player: int = 1) -> Estimate:
        seats = seats_like(self.settings, self.seat(player).player - 1)
        is_out = not self.settings.deck.hand_sizes[player - 1]
        return self.share(self.won_by(seats)).scaled(0 if is_out else 1 / len(seats))

    def share_of_wins(self, player: int, z: float = Z) -> Estimate:
        """Among the games that somebody won."""
        seats, won = seats_like(self.settings, player - 1), sum(self.wins)
        is_known = self.is_exact or len(seats) == self.settings.deck.players_in
        return share_of(self.won_by(seats), won, is_known, z).scaled(1 / len(seats))

    @property
    def hands_a_game(self) -> int:
        """How many of a game's hands the tables by strength count."""
        is_mirrored = like_seats(self.settings) == ((0, 1),) and not self.settings.deck.cards_out
        return 1 + (is_mirrored and StrengthBins.of(self.settings.deck).width == 1)

    @property
    def by_hand(self) -> Counts:
        """Of two players, each holds what the other lacks."""
        counts = self.tally.by_hand
        return counts + counts[::-1, ::-1, _SEEN_BY_THE_OTHER] if self.hands_a_game > 1 else counts

    def by_aces(self) -> pd.DataFrame:
        return pd.DataFrame(self.hands())

    def hands(self, z: float = Z) -> list[AceHand]:
        """Those that came up, the fewest aces first. `z` is for `edge` alone."""
        rows, players = [], self.settings.deck.players_in
        for aces, (games, hands) in enumerate(zip(*self._by_like_aces(), strict=True)):
            if games.any():
                rate = self._a_hand(games[1], games.sum(), hands.sum(), Z)
                share = self._a_hand(games[1], games[1:].sum(), hands[1:].sum(), z)
                edge = int(share.low > 1 / players + 1e-12) - int(share.high < 1 / players - 1e-12)
                equal = hands[1:].sum() / hands.sum() / players
                rows.append(AceHand(aces, hands.sum(), games[1], *rate, equal, edge))
        return rows

    def _a_hand(self, wins: int, games: int, hands: int, z: float) -> Estimate:
        return share_of(wins, games, self.is_exact, z).scaled(games / hands) if games else UNKNOWN

    def _by_like_aces(self) -> tuple[Counts, Counts]:
        """As Tally.by_like_aces, which only a larger table has to keep."""
        if self.tally.by_like_aces.size:
            games, hands = self.tally.by_like_aces
            return games, hands
        own = self.tally.by_hand.sum(axis=1)
        if like_seats(self.settings) != ((0, 1),):
            return own, own
        hands = own + own[::-1, _SEEN_BY_THE_OTHER]
        games = hands.copy()
        if len(own) % 2:  # Where both hold half of the aces, one game is two such hands.
            nobody, *won = own[len(own) // 2]
            games[len(own) // 2] = nobody, sum(won), 0
            hands[len(own) // 2] = 2 * np.array([nobody, sum(won), 0])
        return games, hands
