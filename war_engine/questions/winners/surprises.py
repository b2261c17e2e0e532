"""Scenarios whose outcome few people would guess, each summed up in one share of its games."""

from typing import NamedTuple

from war_engine.game.deals import REST
from war_engine.links.flat_settings import FlatSettings, complete, to_settings
from war_engine.results.estimates import Estimate
from war_engine.results.pooled import Pooled
from war_engine.results.result import Result
from war_engine.settings import Settings

GAMES = 20_000  # enough for a whole percentage


def final_share(result: Result, followed: str) -> Estimate:
    return Pooled.of(result).win_rate(1) if followed == "wins" else result.share(result.endless)


class Surprise(NamedTuple):
    title: str
    changes: FlatSettings
    question: str
    words: str  # what follows the figure
    followed: str = "wins"  # see results/settling.py

    @property
    def settings(self) -> Settings:
        return to_settings(complete(self.changes))


SURPRISES = {
    "aces": Surprise(
        "Just four aces",
        {"hands": ["A A A A", REST], "shuffle_hands": True},
        "You hold only the four aces. They hold the other 48. How often do you win?",
        "of games are won by four aces alone, against the other 48 cards.",
    ),
    "sort": Surprise(
        "Sort your winnings",
        {"p1": "high_first"},
        "You put the cards you win under your pile highest first. They mix theirs. "
        "How often do you win?",
        "of games are yours if you put the highest card under first.",
    ),
    "count": Surprise(
        "Count the cards",
        {"p1": "counter"},
        "You remember every card you see go under, and order your own to suit. "
        "How often do you win?",
        "are yours, if you see the order in which they put two won cards under.",
    ),
    "endless": Surprise(
        "The endless game",
        {"preset": "no_shuffle"},
        "You both always put the last card laid under first. How often does the game never end?",
        "of games go round for ever if both always put the last card laid under first.",
        "endless",
    ),
}
