"""Card counters with less memory: `counter:R` remembers only rank R and stronger."""

import re
from dataclasses import replace

from war_engine.game.cards import (
    ACE,
    HIGHEST_NUMBER,
    JOKER,
    card_words,
    is_card,
    parse_hands,
    rank_plural,
    rank_text,
)
from war_engine.game.options import quoted
from war_engine.strategies.built_in import BUILT_IN
from war_engine.strategies.strategy import Strategy

_FORM = re.compile(r"counter\s*:(.*)", re.DOTALL | re.IGNORECASE)
_WATCHERS = {ACE: "Ace watcher", JOKER: "Joker watcher"}


def counter_from(rank: int) -> Strategy:
    cards = rank_plural(rank)
    remembered = cards if rank in _WATCHERS else f"{cards} and up"
    return replace(
        BUILT_IN["counter"],
        body=f"counter:{rank_text(rank)}",
        usual_label=_WATCHERS.get(rank, f"Counter, {remembered}"),
        description=f"Remembers only where the {remembered} went, and plays to win them in wars.",
        remembers_from=rank,
    )


ACE_WATCHER = counter_from(ACE)


def read_counter(text: str) -> Strategy | None:
    """None if the text is not of this form at all."""
    if not (form := _FORM.fullmatch(text)):
        return None
    words = card_words(form[1])
    if len(words) == 1 and is_card(words[0]):
        card = parse_hands([(quoted(text), words[0])])[0][0]
        if not card.suit:
            return counter_from(card.rank)
    raise ValueError(
        f"{quoted(text)} needs one rank after the colon, the weakest to remember: 2 to 10, J, Q, "
        f"K, A, joker or a number from 0 to {HIGHEST_NUMBER}, as in counter:A"
    )
