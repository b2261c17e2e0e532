"""The link keys of Our game."""

from dataclasses import replace

from war_engine.dashboard.shell.session import PageKey
from war_engine.game.options import Option
from war_engine.game.rules import MAX_PLAYERS
from war_engine.questions.house_rules.measures import MEASURE, MINUTES, SECONDS

VIEW = Option(
    "view",
    "Question",
    "",
    "odds",
    labels={"odds": "Who is winning?", "fair": "Make it fair", "bedtime": "Bedtime"},
)
HELPED = Option("helped", "Whom to help", "", 1, (1, MAX_PLAYERS))
CHANCE = Option(
    "chance", "Their chance should be", "As a share of the games that somebody wins.", None, (1, 99)
)
STARTS = Option("starts", "Player 1's chance from every start", "", False)
SHOWN = replace(
    MEASURE, label="Show", help="", labels={"win_rate": "Chance to win", "minutes": "Minutes left"}
)
KEYS = {
    option.name: PageKey.of(option)
    for option in (VIEW, HELPED, CHANCE, MINUTES, SECONDS, STARTS, SHOWN)
}
