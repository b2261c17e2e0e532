"""Why a line does not follow, in one sentence. The first cause that fits is given."""

from war_engine.classroom.matching import strays_text, without
from war_engine.classroom.piles.lines import Piles
from war_engine.classroom.piles.referee import Mistake, all_cards, taker
from war_engine.game.cards import hand_text
from war_engine.game.counts import in_words
from war_engine.game.events import RanOut, Round, Tie
from war_engine.game.rules import Rules, Winnings
from war_engine.game.words import capitalised
from war_engine.settings import Settings

UNEXPLAINED = "The piles are in another order than one round leaves them."


def cause(mistake: Mistake, settings: Settings) -> str:
    if mistake.named is not None:
        return _wrong_winner(mistake.named, mistake.winner)
    if mistake.is_stuck:
        return "Nothing moved: these piles are printed for the third time."
    if not (round := mistake.round):
        return "It plays on after the end of the game."
    return _strays(mistake, settings) or _wrong_round(mistake, round, settings) or UNEXPLAINED


def _wrong_winner(named: int, winner: int | None) -> str:
    said = f"player {named}" if named else "nobody"
    if winner is None:
        return f"It names {said} as the winner, but the game is not over."
    right = f"player {winner}" if winner else "nobody"
    return f"It names the wrong winner: {right} won, not {said}."


def _strays(mistake: Mistake, settings: Settings) -> str:
    shown = all_cards(mistake.line.piles)
    is_scored = settings.rules.is_one_pass and mistake.after[0].score is not None
    # Where points stand for won cards, a card may leave a hand, but none may enter one.
    gone = () if is_scored else without(all_cards(mistake.after), shown)
    new = without(shown, all_cards(mistake.before if is_scored else mistake.after))
    is_kept = not without(new, without(all_cards(mistake.before), all_cards(mistake.after)))
    said = strays_text(gone, new, settings.deck.numbered, is_kept)
    return said and f"{capitalised(said)}."


def _laid(before: Piles, shown: Piles) -> int | None:
    """How many cards are gone from the top, if that is all that happened to the hand."""
    count = len(before.hand) - len(shown.hand)
    return count if count >= 0 and before.hand[count:] == shown.hand else None


def _worth(piles: Piles, rules: Rules) -> int:
    """What rises when a player takes a pot."""
    return (piles.score or len(piles.won)) + len(piles.hand) * (not rules.is_one_pass)


def _wrong_round(mistake: Mistake, round: Round, settings: Settings) -> str:
    rules, ours = settings.rules, taker(round)
    pairs = [*enumerate(zip(mistake.before, mistake.line.piles, strict=True))]
    is_under = rules.winnings in (Winnings.UNDER, Winnings.SIDE_PILE)
    gains = [_worth(now, rules) - _worth(was, rules) for _, (was, now) in pairs]
    theirs = gains.index(max(gains)) if max(gains) > 0 else None
    laid = {seat: _laid(*pair) for seat, pair in pairs if not (is_under and seat == theirs)}
    counts = [sum(each.player == seat + 1 for each in round.pot) for seat, _ in pairs]
    if None in laid.values():
        return ""
    odd = next((seat for seat, count in laid.items() if count != counts[seat]), None)
    if any(isinstance(event, RanOut) for event in round.events) and rules.players == 2:
        return "It plays on after the end: a player has too few cards for this war."
    if odd is None and theirs is not None and ours is not None and theirs != ours:
        return _wrong_taker(round, ours + 1, theirs + 1, settings)
    if odd is not None:
        count = laid[odd] or 0
        done = f"player {odd + 1} laid {in_words(count, 'card')}, and should lay {counts[odd]}"
        how = "many" if count > counts[odd] else "few"
        if round.depth:
            return f"The war laid too {how} cards: {done}."
        return f"Too {how} cards were laid for a round with no war: {done}."
    if ours is None or not round.took:
        return "Nobody should take this pot."
    return _wrong_pickup(mistake.line.piles[ours], mistake.after[ours], round, settings)


def _wrong_taker(round: Round, ours: int, theirs: int, settings: Settings) -> str:
    last = {each.player: each.card for each in round.pot if each.face_up}
    # With three players, theirs may have had no card in the play that decided the round.
    if theirs not in last or any(
        theirs not in event.players if isinstance(event, Tie) else theirs in event.players
        for event in round.events
        if isinstance(event, Tie | RanOut)
    ):
        return f"The wrong player took the pot: player {theirs} has it, but player {ours} won it."
    won, lost = (hand_text([last[player]], settings.deck.numbered) for player in (ours, theirs))
    return (
        f"The {'lower' if last[theirs].rank < last[ours].rank else 'losing'} card took the pot: "
        f"player {theirs} has it, but player {ours}'s {won} beats {lost}."
    )


def _wrong_pickup(shown: Piles, expected: Piles, round: Round, settings: Settings) -> str:
    assert round.took
    player, size = round.took.player, len(round.took.cards)
    if shown.score != expected.score:
        return (
            f"Player {player}'s score is {shown.score}. It should rise by a point for each round, "
            f"or for each card, the same throughout: here to {expected.score}."
        )
    kept = expected.hand[: None if expected.won else -size]
    if kept and shown.hand[size:] == kept:
        return f"The won cards went on top of player {player}'s pile, and belong under it."
    if shown.hand[: len(kept)] == kept and not expected.won:
        return (
            f"Player {player} puts the pot under in another order than "
            f"{settings.strategies[player - 1].label} does."
        )
    return ""
