"""The hint on Play: what a watcher would do with this pot, and why."""

from war_engine.game.cards import JOKER, rank_text
from war_engine.game.deals import Deck
from war_engine.running.bridge.tracing import Hint


def hint_text(hint: Hint, deck: Deck) -> str:
    names = [rank_text(card.rank, deck.numbered) for card in hint.cards]

    def meeting(is_ace: bool) -> str:
        return ", ".join(name for name, it in zip(names, hint.facing, strict=True) if it is is_ace)

    ace = "ace" if deck.strongest == deck.ace else rank_text(deck.strongest, deck.numbered)
    if JOKER in deck.powers and deck.strongest != JOKER:  # It watches those too.
        ace += " or joker"
    reasons = {
        f"It saw their {ace} go under just where your {meeting(True)} will be.": meeting(True),
        f"It saw that no {ace} lies opposite your {meeting(False)}.": meeting(False),
        f"Their {ace} comes just before, so a strong card here could win it in a war.": any(
            hint.facing_before
        ),
        f"Your own {ace} comes just before, so a strong card here guards it in a war.": any(
            hint.own_before
        ),
        f"Their {ace} comes soon after, where a war could lay it face down.": any(
            hint.facing_after[:-1]  # The last would lie face up.
        ),
    }
    known = [reason for reason, holds in reasons.items() if holds]
    why = " ".join(known) or "It knows nothing of the cards that these will meet."
    return f"The watcher would put them under as {', '.join(names)}. {why}"
