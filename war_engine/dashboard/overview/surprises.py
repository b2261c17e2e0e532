"""Scenarios whose outcome few people would guess, each summed up in one share of its games."""

from collections.abc import Callable
from typing import NamedTuple

from war_engine.game.deals import REST
from war_engine.game.settings import Settings
from war_engine.links.flat_settings import FlatSettings, complete, to_settings
from war_engine.results.estimates import Estimate, wilson
from war_engine.results.result import Result

GAMES = 20_000  # enough for a whole percentage


class Surprise(NamedTuple):
    title: str
    changes: FlatSettings
    words: str  # what follows the figure
    share: Callable[[Result], Estimate] = Result.win_rate

    @property
    def settings(self) -> Settings:
        return to_settings(complete(self.changes))


SURPRISES = {
    "sort": Surprise(
        "Sort your winnings",
        {"p1": "high_first"},
        "of games are yours if you put the highest card under first.",
    ),
    "count": Surprise(
        "Count the cards",
        {"p1": "counter"},
        "are yours, if you see the order in which they put two won cards under.",
    ),
    "aces": Surprise(
        "Just four aces",
        {"hands": ["A A A A", REST], "shuffle_hands": True},
        "of games are won by four aces alone, against the other 48 cards.",
    ),
    "endless": Surprise(
        "The endless game",
        {"preset": "no_shuffle"},
        "of games go round for ever if both always put the last card laid under first.",
        lambda result: wilson(result.endless, result.games),
    ),
}
