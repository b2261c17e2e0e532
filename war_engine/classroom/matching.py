"""Matching a log's cards with ours, and naming the strays. A log need not show suits."""

from collections.abc import Iterable

from war_engine.game.cards import Card, Hand, hand_text
from war_engine.game.counts import in_words

_MOST_NAMED = 12


def same_card(one: Card, other: Card) -> bool:
    return one == other or (one.rank == other.rank and not (one.suit and other.suit))


def same_cards(theirs: Hand, ours: Hand) -> bool:
    return len(theirs) == len(ours) and all(map(same_card, theirs, ours))


def without(cards: Iterable[Card], others: Iterable[Card]) -> Hand:
    """The cards that are left when each of the others has taken its match away."""
    left = list(cards)
    for other in others:
        if other in left:
            left.remove(other)
        elif match := next((card for card in left if same_card(card, other)), None):
            left.remove(match)
    return tuple(left)


def strays_text(lost: Hand | int, gained: Hand | int, numbered: bool, is_kept: bool = False) -> str:
    """'two cards vanish (2 9), and one card appears'. A log of counts tells only how many.

    With `is_kept`, the gained cards are ones that the round takes out of the game.
    """

    def told(cards: Hand | int, one: str, many: str) -> str:
        count, named = (cards, ()) if isinstance(cards, int) else (len(cards), cards)
        names = hand_text(named[:_MOST_NAMED], numbered) + " …" * (count > _MOST_NAMED)
        said = f"{in_words(count, 'card')} {one if count == 1 else many}"
        return said + f" ({names})" * bool(named) if count else ""

    verbs = ["should have left the game"] * 2 if is_kept else ["appears", "appear"]
    return ", and ".join(filter(None, [told(lost, "vanishes", "vanish"), told(gained, *verbs)]))
