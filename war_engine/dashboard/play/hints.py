"""Watching the aces, in words that work at a real table."""

from war_engine.contests.duels import DuelResult
from war_engine.game.cards import rank_text
from war_engine.game.deals import Deck
from war_engine.running.bridge.tracing import Hint
from war_engine.wording.numbers import spoken_percent

HOW_TO_WATCH_ACES = (
    "Both players turn up cards in step. So your tenth card from the top will meet their tenth.",
    "Whenever an ace goes under a pile, theirs or yours, count how many cards lie on top of it.",
    "When you win, count your own pile to see where your new cards will lie. If one will meet "
    "their ace, make it your worst card.",
    "Put your best cards in the few places just after an ace. If a war lays that ace face down, "
    "one of those cards decides who gets it.",
    "If you know nothing, put your higher card under first.",
)


def memory_sentence(result: DuelResult) -> str:
    none, least, *_ = (spoken_percent(result.win_rate(name)) for name in result.names)
    return (
        f"With no memory, sorting your cards wins {none}. Watching only the strongest rank wins "
        f"{least}, and remembering every card {spoken_percent(result.win_rate(result.names[-1]))}."
    )


def hint_text(hint: Hint, deck: Deck) -> str:
    names = [rank_text(card.rank, deck.numbered) for card in hint.cards]

    def meeting(is_ace: bool) -> str:
        return ", ".join(name for name, it in zip(names, hint.facing, strict=True) if it is is_ace)

    ace = "ace" if deck.strongest == deck.ace else rank_text(deck.strongest, deck.numbered)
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
            hint.facing_after
        ),
    }
    known = [reason for reason, holds in reasons.items() if holds]
    why = " ".join(known) or "It knows nothing of the cards that these will meet."
    return f"The watcher would put them under as {', '.join(names)}. {why}"
