"""Watching the aces, in words that work at a real table."""

from war_engine.contests.duels import DuelResult
from war_engine.game.cards import rank_text
from war_engine.game.deals import Deck
from war_engine.running.tracing import Hint
from war_engine.wording.numbers import percent

HOW_TO_WATCH_ACES = (
    "Both players turn up cards in step. So your tenth card from the top will meet their tenth.",
    "When they put an ace under their pile, count how many cards lie on top of it.",
    "When you win, count your own pile. If one of your new cards will meet that ace, make it your "
    "worst card, and save the better one.",
    "If you know that the card it will meet is no ace, put a good card there.",
    "If you know nothing, put your higher card under first.",
)


def memory_sentence(result: DuelResult) -> str:
    none, least, *_ = (percent(result.win_rate(name)) for name in result.names)
    return (
        f"With no memory, sorting your cards wins {none}. Watching only the strongest rank wins "
        f"{least}, and remembering every card {percent(result.win_rate(result.names[-1]))}."
    )


def hint_text(hint: Hint, deck: Deck) -> str:
    names = [rank_text(card.rank, deck.numbered) for card in hint.cards]

    def meeting(is_ace: bool) -> str:
        return ", ".join(name for name, it in zip(names, hint.facing, strict=True) if it is is_ace)

    reasons = []
    if meeting(True):
        reasons.append(f"It saw an ace go under just where your {meeting(True)} will be.")
    if meeting(False):
        reasons.append(f"It saw that no ace lies opposite your {meeting(False)}.")
    if any(hint.facing_after):
        reasons.append("One of their aces comes soon after, where a war could capture it.")
    if not reasons:
        reasons.append("It knows nothing of the cards that these will meet.")
    return " ".join([f"An ace watcher would put them under as {', '.join(names)}.", *reasons])
