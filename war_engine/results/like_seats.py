"""Which seats are interchangeable: their players could swap places and no chance would change."""

from collections.abc import Hashable
from functools import lru_cache

from war_engine.game.deals import CARDS, COUNTS
from war_engine.game.rules import Rules, Winnings
from war_engine.settings import Settings
from war_engine.strategies.orders import Order, OrderKind
from war_engine.strategies.strategy import Strategy

Seats = tuple[int, ...]  # counted from 0


@lru_cache(maxsize=160)
def like_seats(settings: Settings) -> tuple[Seats, ...]:
    """Every seat, in groups that have the same strategy and the same hand or chance of one."""
    seats = range(settings.rules.players)
    if not all(_is_seat_blind(each, settings.rules) for each in settings.strategies):
        return tuple((seat,) for seat in seats)
    groups: dict[Hashable, list[int]] = {}
    for seat in seats:
        groups.setdefault((settings.strategies[seat].body, _hand(settings, seat)), []).append(seat)
    return tuple(map(tuple, groups.values()))


def seats_like(settings: Settings, seat: int) -> Seats:
    return next(group for group in like_seats(settings) if seat in group)


def _is_seat_blind(strategy: Strategy, rules: Rules) -> bool:
    """Cards reach the table in seat order, so an order that leaves any as laid favours a seat."""
    if rules.winnings == Winnings.KEPT:
        return True  # Won cards are never played again.
    if strategy.shuffles_hand:
        return rules.winnings != Winnings.SIDE_PILE
    return all(_is_blind_order(order, rules.players) for order in strategy.orders)


def _is_blind_order(order: Order, players: int) -> bool:
    if order.kind != OrderKind.SORTED:
        return order.kind == OrderKind.SHUFFLED
    for key in order.keys:
        feature = key.removeprefix("-")
        if feature == "power" or (feature == "mine" and players == 2):
            return True
        if feature in ("seat", "laid"):
            return False
    return False


def _hand(settings: Settings, seat: int) -> Hashable:
    """All that the deal fixes about this seat's cards."""
    deal, deck = settings.deal, settings.deck
    if deal.hands is not None and (hand := deal.hands[seat]):
        ranks = [card.rank for card in hand]
        return tuple(sorted(ranks) if deal.shuffle_hands else ranks)
    counts = []
    for name in deal.counts.keys() & COUNTS.keys() - {CARDS.name}:
        held = deck.held(name, deal.counts[name])
        count = held.counts[seat]
        is_implied = count is None and (len(held.open_seats) == 1 or not held.left)
        counts.append((name, held.left if is_implied else count))
    won = deck.wars_won[seat : seat + 1], deck.cards_won[seat : seat + 1]
    return deck.hand_sizes[seat], frozenset(counts), won
