"""The link keys of Our game."""

from dataclasses import replace
from typing import Any
from urllib.parse import parse_qs

from war_engine.dashboard.shell.session import PageKey
from war_engine.game.options import Option
from war_engine.game.rules import MAX_PLAYERS, RULE_OPTIONS
from war_engine.links.query import read_page_values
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
STARTS = Option("starts", "The first player's chance from every start", "", False)
SHOWN = replace(
    MEASURE, label="Show", help="", labels={"win_rate": "Chance to win", "minutes": "Minutes left"}
)
TIMER_MINUTES = replace(MINUTES, name="timer", default=None)
ADDED = "added"  # the rules taken on for bedtime, as a query of the values that they replaced


def read_added(text: str) -> dict[str, Any]:
    parsers = {name: option.parse for name, option in RULE_OPTIONS.items()}
    values, problems = read_page_values(parse_qs(text, keep_blank_values=True), parsers)
    if problems:
        raise ValueError(problems[0])
    return values


def _checked_added(text: str) -> str:
    if not read_added(text):
        raise ValueError("it names no rule")
    return text


_ADDED_KEY = PageKey(ADDED, _checked_added, None)
KEYS = _ADDED_KEY, VIEW, HELPED, CHANCE, MINUTES, SECONDS, STARTS, SHOWN, TIMER_MINUTES
