"""Starts: so many cards and aces for player 1. Their odds, and those that give a wanted chance."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from war_engine.contests.axes import Axis
from war_engine.contests.grids import Cell, Grid, GridResult
from war_engine.game.deals import Deal
from war_engine.game.settings import SEED, Settings

_MOST_COLUMNS, _MOST_ROWS = 9, 7
_GRID_GAMES = 180_000  # over all the cells
_MOST_HANDICAPS = 3
_NEAR_ENOUGH = 0.02
_NOISE = 0.015  # A cell's margin. A smaller miss is no reason to deal unequal hands.


class Start(NamedTuple):
    cards: int
    aces: int

    def dealt(self, base: Settings) -> Settings:
        return replace(base, deal=Deal(cards=self.cards, aces=self.aces))


class Starts(NamedTuple):
    """All that a deck allows."""

    deck: int
    aces: int
    players: int

    @classmethod
    def of(cls, base: Settings) -> "Starts":
        deck = replace(base, deal=Deal()).deck
        return cls(len(deck.cards), deck.copies[deck.ace], base.rules.players)

    @property
    def most_cards(self) -> int:
        return self.deck - self.players + 1

    def nearest(self, cards: int, aces: int) -> Start:
        """The possible start that keeps the cards if it can, and then the aces."""
        cards = min(max(cards, 1), self.most_cards)
        return Start(cards, min(max(aces, cards + self.aces - self.deck), self.aces, cards))

    @property
    def behind(self) -> Start:
        """A little over half of an equal share: 14 cards and 2 aces of the usual deck."""
        return self.nearest(self.deck // (2 * self.players) + 1, self.aces // self.players)

    def unevenness(self, start: Start) -> float:
        share = 1 / self.players
        return abs(start.cards / self.deck - share) + abs(start.aces / self.aces - share)


def _spread(least: int, most: int, count: int) -> tuple[int, ...]:
    return tuple(sorted({round(at) for at in np.linspace(least, most, count).tolist()}))


def start_grid(base: Settings, most_games: int) -> Grid:
    """Cards by aces. It always has the default seed, so that a whole class shares one run."""
    starts = Starts.of(base)
    # Hands of these sizes can hold any number of aces, so no cell is blank.
    least, most = starts.aces, min(starts.most_cards, starts.deck - starts.aces)
    if most - least + 1 < _MOST_COLUMNS:
        least, most = 1, starts.most_cards
    cards, aces = _spread(least, most, _MOST_COLUMNS), _spread(0, starts.aces, _MOST_ROWS)
    return Grid.of(
        replace(base, deal=Deal(), seed=SEED.default),
        [Axis("cards", cards), Axis("aces", aces)],  # `Axis.of` would refuse a deck of two cards.
        min(most_games, _GRID_GAMES // (len(cards) * len(aces))),
    )


def _share_of_wins(cell: Cell) -> float | None:
    """Player 1's share of the games that somebody won."""
    figures = cell.figures
    won = 1 - figures.draws.value - figures.endless.value - figures.unfinished.value
    return figures.win_rate.value / won if won * cell.games > 0.5 else None


def handicaps(result: GridResult, chance: float) -> list[Start]:
    """The starts that give player 1 this share of the wins, the most even first.

    There is at most one for each row of aces, read off a straight line between its cells. If no
    row comes near the chance, there is only the nearest start of all.
    """
    starts = Starts.of(result.job.base)
    rows: dict[int, dict[int, float]] = {}
    for cell in result.played:
        if (share := _share_of_wins(cell)) is not None:
            rows.setdefault(cell.values[1], {})[cell.values[0]] = share
    misses = {}
    for aces, row in rows.items():
        shares = dict(row)
        for left, right in pairwise(row):
            between = np.linspace(row[left], row[right], right - left + 1).tolist()
            shares.update(enumerate(between, start=left))
        miss, _, start = min(
            (abs(share - chance), starts.unevenness(Start(cards, aces)), Start(cards, aces))
            for cards, share in shares.items()
        )
        equal = result.job.base.deck.hand_sizes[0]
        if equal in shares and abs(shares[equal] - chance) <= _NOISE:
            start = Start(equal, aces)
        misses[start] = miss
    near = [start for start, miss in misses.items() if miss <= _NEAR_ENOUGH]
    nearest = sorted(misses, key=misses.__getitem__)[:1]
    return sorted(near, key=starts.unevenness)[:_MOST_HANDICAPS] or nearest
