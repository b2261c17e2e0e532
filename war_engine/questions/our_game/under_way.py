"""From what a family has counted to a game that can be played, and what that takes for granted."""

from dataclasses import replace

from war_engine.game.counts import by_seat
from war_engine.game.rules import AtLimit, Winnings
from war_engine.game.words import counted
from war_engine.settings import Settings


def as_counted(settings: Settings) -> Settings:
    """In one pass, everyone has as many cards left to play, and the rest are those they have won.

    If nobody's won cards are counted, the smallest pile is taken to have none.
    """
    deal, sizes = settings.deal, settings.deck.hand_sizes
    if not settings.rules.is_one_pass or deal.cards is None:
        return settings
    piles = [*zip(sizes, by_seat(deal.cards_won, len(sizes)), strict=True)]
    to_play = next((size - won for size, won in piles if won is not None), min(sizes))
    filled = [max(0, size - to_play) if won is None else won for size, won in piles]
    return replace(settings, deal=replace(deal, cards_won=filled))


def certain_winner(settings: Settings) -> int | None:
    """In one pass, a player whom the cards left to play cannot catch."""
    deck = settings.deck
    if not (settings.rules.is_one_pass and deck.cards_won):
        return None
    *_, second, most = sorted(deck.cards_won)
    at_stake = sum(deck.hand_sizes) - sum(deck.cards_won)
    return deck.cards_won.index(most) + 1 if most - second > at_stake else None


def conditions(settings: Settings) -> list[str]:
    """What the odds take for granted, because it was not counted or cannot be."""
    rules, deal, sizes = settings.rules.in_effect(), settings.deal, settings.deck.hand_sizes
    if not deal.counts:
        return []
    is_ordered = any(each.body != "random" for each in settings.strategies)
    has_side_piles = rules.winnings in (Winnings.SIDE_PILE, Winnings.SIDE_PILE_SHUFFLED)
    is_uncounted = None in by_seat(deal.cards, len(sizes))
    holds = {
        "everyone shuffles their pile and plays on": (is_ordered and not rules.is_one_pass)
        or (has_side_piles and deal.cards_won is None),
        "nobody has won a war yet": rules.wars_to_win and deal.wars_won is None,
        "the smallest pile has no won cards": rules.is_one_pass and deal.cards_won is None,
        "no cards are in the box": rules.removes_cards and is_uncounted and deal.cards_out is None,
        f"you play {counted(rules.round_limit, 'more round')}": rules.at_limit
        == AtLimit.MOST_CARDS,
    }
    return [condition for condition, is_so in holds.items() if is_so]
