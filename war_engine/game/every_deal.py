"""Every distinct deal of a deck, in dictionary order of the ranks as the deck lists them."""

from collections import Counter
from math import factorial, log10, prod

MOST_DEALS = 10**12


def count_deals(copies: Counter[int]) -> int:
    return factorial(copies.total()) // prod(map(factorial, copies.values()))


def check_deal_count(copies: Counter[int]) -> int:
    deals = count_deals(copies)
    if deals > MOST_DEALS:
        number = f"{deals:,}" if deals < 10**21 else f"over 10^{int(log10(deals))}"
        raise ValueError(
            f"this deck is too big to play every deal: its {copies.total()} cards have {number} "
            f"distinct deals, and the most is {MOST_DEALS:,}. Use fewer ranks or suits"
        )
    return deals


def nth_deal(copies: Counter[int], number: int) -> list[int]:
    """The ranks in a row, player 1's hand first. Of 2 2 3, deal 0 is 2 2 3 and deal 2 is 3 2 2."""
    left, deals, ranks = copies.copy(), count_deals(copies), []
    for cards in range(copies.total(), 0, -1):
        for rank, count in left.items():
            beginning_so = deals * count // cards
            if number < beginning_so:
                ranks.append(rank)
                left[rank], deals = count - 1, beginning_so
                break
            number -= beginning_so
    return ranks
