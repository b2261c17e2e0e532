"""What a player's wars and captures show. They say what happened, and claim no cause."""

from collections.abc import Iterator
from typing import NamedTuple

from war_engine.answers.names import shortened
from war_engine.answers.numbers import spoken_number, spoken_percent
from war_engine.game.cards import JOKER, rank_plural
from war_engine.game.deals import WAR_RANKS, Deck
from war_engine.results.estimates import Estimate
from war_engine.results.gaps import gap, is_real
from war_engine.results.pots import CAPTURES, LOST, WON, Example, Pots

BY_FACE = {"up": ("taken_up", "lost_up"), "down": ("taken_down", "lost_down")}


class Moment(NamedTuple):
    """A round to watch, and what happens in it."""

    example: Example
    words: str


def plural(rank: int, deck: Deck) -> str:
    return rank_plural(rank, deck.numbered)


def subject(pots: Pots) -> str:
    """The strategy, with its seat if it has only one."""
    (settings, player), *others = pots.seats
    label = shortened(settings.strategies[player - 1].label)
    return label if others else f"Player {player} ({label})"


def standing_out(pots: Pots) -> dict[int, float]:
    """The ranks whose wars go otherwise than all the rest do, with the size of that gap."""
    ranks = [rank for rank in pots.deck.powers if pots.wars(rank).any()]
    gaps = {
        rank: gap(pots.share_won(rank), pots.share_won(*{*ranks} - {rank}), len(ranks))
        for rank in ranks
    }
    return {rank: found.value for rank, found in gaps.items() if is_real(found)}


def _ranks_to_mention(pots: Pots) -> dict[int, float]:
    """The strongest rank if it stands out, or else the furthest. Then the opposite extreme."""
    if not (gaps := standing_out(pots)):
        return {}
    strongest = pots.deck.strongest
    first = strongest if strongest in gaps else max(gaps, key=lambda rank: abs(gaps[rank]))
    other = min(gaps, key=lambda rank: gaps[rank] * gaps[first])
    return {first: gaps[first]} | ({other: gaps[other]} if gaps[other] * gaps[first] < 0 else {})


def wars_sentence(pots: Pots) -> str:
    deck, who = pots.deck, subject(pots)
    if not pots.wars(*deck.powers).any():
        return f"{who} fought no war for a pot in these games."
    opening = f"{who} wins {spoken_percent(pots.win_rate(*deck.powers))} of its wars"
    parts = [
        f"{spoken_percent(pots.win_rate(rank))} when {plural(rank, deck)} "
        + ("make war" if _forces_war(pots, rank) else "tie")
        for rank in _ranks_to_mention(pots)
    ]
    if not parts:
        return f"{opening}, and no rank of tie stands out in these games."
    return f"{opening}, but {' and '.join(parts)}."


def _forces_war(pots: Pots, rank: int) -> bool:
    return WAR_RANKS.get(pots.seats[0].settings.rules.war_card) == rank


def _net_gains(pots: Pots) -> Iterator[tuple[str, Estimate]]:
    """The strongest cards taken less those lost, for each way of laying them where it is real."""
    for face, names in BY_FACE.items():
        taken, lost = (pots.count(name, pots.deck.strongest) for name in names)
        if is_real(gap(pots.a_game(taken), pots.a_game(lost), len(BY_FACE))):
            yield face, pots.a_game(taken - lost).estimate


def captures_sentence(pots: Pots) -> str:
    deck = pots.deck
    cards = plural(deck.strongest, deck)
    if not any(pots.count(name, deck.strongest).any() for name in CAPTURES):
        return f"It never took or lost any of the {cards}."
    parts = [
        f"{'gains' if net.value > 0 else 'loses'} {spoken_number(_size(net))} a game face {face}"
        for face, net in _net_gains(pots)
    ]
    if not parts:
        return f"These games show no clear gain or loss of {cards}, face up or face down."
    rank = ", the strongest rank" + " after the jokers" * (JOKER in deck.powers)
    strongest = "" if deck.strongest in (deck.ace, JOKER) else rank
    return f"Of the {cards}{strongest}, on balance it {' and '.join(parts)}."


def _size(net: Estimate) -> Estimate:
    return net if net.value > 0 else Estimate(-net.value, -net.high, -net.low)


def moment(pots: Pots) -> Moment | None:
    """The first round that shows what the sentences tell, if they tell anything."""
    deck = pots.deck
    for rank, size in _ranks_to_mention(pots).items():
        example = pots.examples[rank, WON if size > 0 else LOST]
        return Moment(example, f"a war of {plural(rank, deck)} {'won' if size > 0 else 'lost'}")
    for face, net in _net_gains(pots):
        example = pots.examples[deck.strongest, BY_FACE[face][net.value < 0]]
        fate = "taken" if net.value > 0 else "lost"
        return Moment(example, f"one of the {plural(deck.strongest, deck)} {fate} face {face}")
    return None
