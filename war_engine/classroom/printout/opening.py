"""What a printout shows before the first round: the deck, the dealing, the hands."""

from war_engine.classroom.printout.facts import Fact, Kind
from war_engine.game.cards import Hand
from war_engine.game.rules import MAX_CARDS, MAX_PLAYERS

_LONGEST_OPENING = 3 * MAX_CARDS  # facts


def _start_of_play(facts: list[Fact]) -> int:
    late = {fact.slot for fact in facts[2 * len(facts) // 3 :] if len(fact.cards) == 1}
    seen: set[str] = set()
    is_numbered = False  # Once a round is, a single card is no part of the dealing.
    for at, fact in enumerate(facts[:_LONGEST_OPENING]):
        is_own_line = bool(fact.cards) and not fact.runs_on
        is_again = len(fact.cards) > 1 and fact.slot in seen
        is_numbered |= fact.kind == Kind.ROUND
        is_single = len(fact.cards) == 1 and not _goes_on(facts, at)
        is_laid = is_single and (is_numbered or fact.slot in late)
        if fact.kind == Kind.TAKER or fact.is_played or (is_own_line and (is_again or is_laid)):
            return next(at for at, each in enumerate(facts) if each.line == fact.line)
        seen |= {fact.slot} if is_own_line and len(fact.cards) > 1 else set()
    return 0


def _goes_on(facts: list[Fact], at: int) -> bool:
    return bool(facts[at].slot.strip("# ")) and any(each.runs_on for each in facts[at + 1 : at + 2])


def _gathered(opening: list[Fact]) -> list[Fact]:
    """One fact for each hand or deck, though it runs over lines or is dealt card by card."""
    piles: list[Fact] = []
    for fact in opening:
        slots = [pile.slot for pile in piles]
        if piles and (fact.runs_on or (len(fact.cards) == 1 and fact.slot in slots)):
            at = -1 if fact.runs_on else slots.index(fact.slot)
            piles[at] = piles[at]._replace(cards=piles[at].cards + fact.cards)
        else:
            piles.append(fact)
    return piles


def read_opening(
    facts: list[Fact], deck_size: int, players: int
) -> tuple[list[Fact], tuple[Hand, ...] | None]:
    """The facts without any whole deck, and the hands if it begins with them."""
    start = _start_of_play(facts)
    opening = [fact for fact in facts[:start] if fact.cards]
    piles = _gathered(opening)
    if len(piles) == 1 and len(opening) == players:
        piles = opening  # a bare hand a line
    distinct = list({pile.cards: pile for pile in reversed(piles)}.values())[::-1]

    def is_deck(pile: Fact) -> bool:
        shorter = [len(other.cards) for other in distinct if len(other.cards) < len(pile.cards)]
        is_their_sum = len(shorter) >= players and sum(shorter) == len(pile.cards)
        return is_their_sum or (len(pile.cards) >= deck_size and len(shorter) + 1 != players)

    kept = [pile for pile in distinct if not is_deck(pile)]
    others = [fact for fact in facts[:start] if not fact.cards]
    are_seated = all(isinstance(pile.who, int) for pile in kept)
    hands = sorted(kept, key=lambda pile: str(pile.who)) if are_seated else kept
    is_deal = 2 <= len(hands) <= MAX_PLAYERS and any(len(pile.cards) > 1 for pile in hands)
    in_order = sorted([*others, *kept], key=lambda fact: fact.line)
    return in_order + facts[start:], tuple(pile.cards for pile in hands) if is_deal else None
