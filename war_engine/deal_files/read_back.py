"""What was read from a file of hands, to be checked before any result."""

from collections import Counter

from war_engine.deal_files.reader import FileDeal
from war_engine.game.cards import SUITS
from war_engine.game.deals import REST
from war_engine.game.words import counted

_TOP_CARDS = 5
_MOST_REPEATS = 12


def read_back(reading: FileDeal) -> list[str]:
    """A heading, a line a player, and a last line if any suited card is held more than once."""
    which = f"game {reading.game} (of 0 to {reading.games - 1}), " * (reading.games > 1)
    lines = [f"Read {which}{len(reading.hands)} players:"]
    for seat, hand in enumerate(reading.hands, start=1):
        cards = hand.split()
        top = " ".join(cards[:_TOP_CARDS]) + " ..." * (len(cards) > _TOP_CARDS)
        held = f"{counted(len(cards), 'card')}, from the top {top}"
        lines.append(f"Player {seat}: {'the rest of the deck' if hand == REST else held}")
    copies = Counter(card for hand in reading.hands for card in hand.split() if card[-1] in SUITS)
    if repeats := [f"{card} ({count} times)" for card, count in copies.items() if count > 1]:
        more = len(repeats) - _MOST_REPEATS
        listed = ", ".join(repeats[:_MOST_REPEATS]) + f" and {more} more" * (more > 0)
        lines.append(f"Held more than once: {listed}")
    return lines
