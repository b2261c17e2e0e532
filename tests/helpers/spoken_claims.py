"""Reading the figures in a sentence, and the settings under which every sentence must be true."""

import re

from war_engine.game.presets import PRESETS
from war_engine.game.rules import Rules
from war_engine.questions.house_rules.answers import finding
from war_engine.settings import make_settings

SETTINGS = {name: make_settings(it.rules, it.strategies) for name, it in PRESETS.items()} | {
    "low ace": make_settings(Rules(ace_high=False)),
    "jokers": make_settings(Rules(jokers=2, ace_high=False)),
    "hidden pots": make_settings(Rules(hide_pots=True)),
    "round limit": make_settings(Rules(round_limit=100)),
    "most cards": make_settings(Rules(round_limit=100, at_limit="most_cards")),
    "nobody wins": make_settings(Rules(round_limit=3)),
    "endless": make_settings(strategies=["seat_order"] * 2),
}
THREE_PLAYERS = make_settings(Rules(players=3, short_war="last_card"), ["high_first"] * 3)

_NUMBER = r"\d+(?:\.\d+)?"
FIGURE = rf"(?:(?:about|roughly|under|over|between) )?{_NUMBER}%?(?: (?:and|to) {_NUMBER}%?)?"


def fits(said, value):
    """Whether a FIGURE, such as 'about 63%' or '2 to 9', is true of the value."""
    value *= 100 if "%" in said else 1
    *low, last = re.findall(_NUMBER, said)
    if low:
        return float(low[0]) <= value <= float(last)
    if said.startswith(("under", "over")):
        return (value < float(last)) == said.startswith("under")
    step = 10.0 ** -len(last.partition(".")[2])
    if said.startswith("about") and step == 1 and "%" not in said and int(last) % 10 == 0:
        step = 10
    return abs(float(last) - value) <= step / 2 + 1e-9


def headline_of(grid, measure):
    return finding(grid, measure, 3).headline
