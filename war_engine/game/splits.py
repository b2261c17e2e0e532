"""The ways in which a deal can split the deck between two players."""

from collections import Counter
from collections.abc import Sequence

from war_engine.game.cards import JOKER
from war_engine.game.counts import by_seat
from war_engine.game.deals import Deal, Deck


def possible_shares(deck: Deck, deal: Deal) -> dict[int, Sequence[int]]:
    """For each rank, weakest first, how many of its copies player 1 may be dealt."""
    if deal.hands or deal.deal == "balanced":
        own = Counter(card.rank for card in deck.cards[: deck.hand_sizes[0]])
        return {rank: [own[rank]] for rank in deck.powers}
    shares: dict[int, Sequence[int]] = {rank: range(deck.copies[rank] + 1) for rank in deck.powers}
    counted = (deck.ace, deal.aces), (deck.strongest, deal.best_held), (JOKER, deal.jokers_held)
    for rank, counts in counted:
        first, second = by_seat(counts, 2)
        if rank in shares and (first, second) != (None, None):
            shares[rank] = [deck.copies[rank] - (second or 0) if first is None else first]
    return shares


def written_hands(deal: Deal) -> list[list[int] | None]:
    """The ranks of each hand whose order is set, and None for one that is shuffled."""
    hands = deal.hands if deal.hands and not deal.shuffle_hands else (None, None)
    return [[card.rank for card in hand] if hand else None for hand in hands]
