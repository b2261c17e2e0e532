"""Strategies: how a player puts a won pot away. A strategy is its name, or a template like HHL."""

import re
from typing import NamedTuple

from war_engine.game.options import quoted

LONGEST_TEMPLATE = 32


class About(NamedTuple):
    label: str
    description: str


BUILT_IN = {
    "random": About("Random", "Shuffles the pot before it goes under."),
    "high_first": About("High first", "Sorts the pot, highest card first."),
    "low_first": About("Low first", "Sorts the pot, lowest card first."),
    "mine_first": About("Mine first", "The winner's cards as laid, then the others'."),
    "theirs_first": About("Theirs first", "The others' cards as laid, then the winner's."),
    "seat_order": About("Seat order", "Player 1's cards, then player 2's, whoever won."),
    "as_laid": About("As laid", "In the order the cards reached the table."),
    "reverse_laid": About("Reverse laid", "The last card laid goes under first."),
    "last_pair_first": About(
        "Last pair first", "The last cards turned up go first, the winner's card leading."
    ),
    "shuffler": About("Shuffler", "Shuffles the whole hand before every round."),
    "counter": About(
        "Card counter", "Remembers the cards it has seen and lines its own up to beat them."
    ),
}

_LETTERS = {"high": "H", "hi": "H", "low": "L", "lo": "L"}


def parse_strategy(text: object) -> str:
    """The proper name of a strategy as someone typed it: 'high,high,low' is 'HHL'."""
    if isinstance(text, str):
        name = re.sub(r"[\s-]+", "_", text.strip().lower())
        if name in BUILT_IN:
            return name
        words = re.findall(r"[^\s,;\[\]()'\"-]+", text.lower())
        template = "".join(_LETTERS.get(word, word.upper()) for word in words)
        if re.fullmatch("[HL]+", template):
            if len(template) > LONGEST_TEMPLATE:
                raise ValueError(
                    f"the template {quoted(text)} has {len(template):,} letters; "
                    f"the most is {LONGEST_TEMPLATE}"
                )
            return template
    raise ValueError(
        f"unknown strategy {quoted(text)}: use a template of 1 to {LONGEST_TEMPLATE} letters "
        f"H and L (such as HHL) or one of {', '.join(BUILT_IN)}"
    )


def is_template(strategy: str) -> bool:
    return strategy not in BUILT_IN


def about(strategy: str) -> About:
    if not is_template(strategy):
        return BUILT_IN[strategy]
    if len(set(strategy)) == 1:
        return About(
            strategy, BUILT_IN["high_first" if "H" in strategy else "low_first"].description
        )
    turns = ", ".join("high" if letter == "H" else "low" for letter in strategy)
    return About(strategy, f"Picks from the pot {turns}, and repeats, carrying on from pot to pot.")
