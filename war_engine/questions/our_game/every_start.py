"""The grid of starts: player 1 with each number of cards and aces."""

from dataclasses import replace

from war_engine.game.options import evenly_spread
from war_engine.questions.house_rules.axes import Axis
from war_engine.questions.house_rules.grids import Grid
from war_engine.settings import SEED, Settings

_MOST_COLUMNS, _MOST_ROWS = 9, 7
_GAMES = 180_000  # over all the cells


def start_grid(base: Settings, most_games: int) -> Grid:
    """`base` has an ordinary shuffle. The seed is the default, so that a class shares one run."""
    deck, all_aces = len(base.deck.cards), base.deck.copies[base.deck.ace]
    most_cards = deck - base.rules.players + 1
    # Hands of these sizes can hold any number of aces, so no cell is blank.
    least, most = all_aces, min(most_cards, deck - all_aces)
    if most - least + 1 < _MOST_COLUMNS:
        least, most = 1, most_cards
    cards, aces = evenly_spread(least, most, _MOST_COLUMNS), evenly_spread(0, all_aces, _MOST_ROWS)
    return Grid.of(
        replace(base, seed=SEED.default),
        [Axis("cards", cards), Axis("aces", aces)],  # `Axis.of` would refuse a deck of two cards.
        min(most_games, _GAMES // (len(cards) * len(aces))),
    )
