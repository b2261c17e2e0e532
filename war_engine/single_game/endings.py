"""How a game ended, in one sentence."""

from war_engine.game.outcomes import Ending
from war_engine.game.rules import Rules, Ties
from war_engine.game.words import capitalised, counted


def ending_sentence(
    rules: Rules, ending: Ending, player: str, length: int, period: int | None
) -> str:
    rounds, winner = counted(length, "round"), f"{capitalised(player)} wins"
    wars = counted(rules.wars_to_win or 0, "war")
    start = f"after round {length - period:,}" if period and length > period else "as dealt"
    sentences = {
        Ending.ALL_CARDS: f"{winner} after {rounds}, holding all the cards.",
        Ending.ENOUGH_WARS: f"{winner} after {rounds}, as the first to take {wars}.",
        Ending.MOST_CARDS: f"{winner} with the most cards at the limit of {rounds}.",
        Ending.ALL_OUT: f"A draw after {rounds}: everyone ran out of cards in the same war.",
        Ending.SHORT_OF_CARDS: f"A draw after {rounds}: a player had too few cards for a war.",
        Ending.EQUAL_PILES: f"A draw: the largest piles are equal at the limit of {rounds}.",
        Ending.REPEATED: f"This game never ends: the position {start} comes back "
        f"every {counted(period or 0, 'round')}.",
        Ending.ROUND_LIMIT: f"Unfinished: nobody had won at the limit of {rounds}.",
    }
    if rules.removes_cards:
        sentences[Ending.ALL_CARDS] = f"{winner} after {rounds}, as the last player with cards."
    if rules.ties == Ties.DISCARDED:
        sentences[Ending.ALL_OUT] = f"A draw after {rounds}: the last cards tied and left the game."
    if rules.is_one_pass:
        is_at_limit = length == rules.round_limit
        when = f"at the limit of {rounds}" if is_at_limit else f"after one pass of {rounds}"
        sentences[Ending.MOST_CARDS] = f"{winner} with the largest score pile {when}."
        sentences[Ending.EQUAL_PILES] = f"A draw: the largest score piles are equal {when}."
    return sentences[ending]
