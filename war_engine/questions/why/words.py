"""What a player's wars and captures show. They say what happened, and claim no cause."""

from war_engine.answers.names import shortened
from war_engine.answers.numbers import spoken_number, spoken_percent
from war_engine.answers.settings_words import player_names
from war_engine.game.cards import rank_plural
from war_engine.game.deals import WAR_RANKS, Deck
from war_engine.results.estimates import Estimate
from war_engine.results.gaps import gap, is_real
from war_engine.results.pots import Pots
from war_engine.results.remembering import remembered

BY_FACE = {"up": ("taken_up", "lost_up"), "down": ("taken_down", "lost_down")}
TAKEN, LOST = zip(*BY_FACE.values(), strict=True)


def plural(rank: int, deck: Deck) -> str:
    return rank_plural(rank, deck.numbered)


def subject(pots: Pots) -> str:
    """The strategy, with its seat if another player has it too."""
    (settings, player), label = pots.seats[0], shortened(pots.strategy.label)
    is_shared = sum(each.label == pots.strategy.label for each in settings.strategies) > 1
    return (
        f"{player_names(settings)[player - 1]} ({label})"
        if is_shared and not pots.seats[1:]
        else label
    )


@remembered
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
        return f"{who} was in no war in these games."
    opening = f"{who} wins {spoken_percent(pots.win_rate(*deck.powers))} of its wars"
    parts = [
        f"{spoken_percent(pots.win_rate(rank))} when {tie_words(pots, rank)}"
        for rank in _ranks_to_mention(pots)
    ]
    if not parts:
        return f"{opening}, and no rank of tie stands out."
    return f"{opening}, but {' and '.join(parts)}."


def tie_words(pots: Pots, rank: int) -> str:
    is_forced = WAR_RANKS.get(pots.seats[0].settings.rules.war_card) == rank
    return f"{plural(rank, pots.deck)} {'make war' if is_forced else 'tie'}"


def captures_sentence(pots: Pots) -> str:
    rank, who = pots.deck.strongest, subject(pots)
    taken, lost = (pots.count(up, rank) + pots.count(down, rank) for up, down in (TAKEN, LOST))
    if not is_real(gap(pots.a_game(taken), pots.a_game(lost))):
        return f"These games show no clear gain or loss of {plural(rank, pots.deck)} for {who}."
    net = pots.a_game(taken - lost).estimate
    more, fewer = ("takes", "loses") if net.value > 0 else ("loses", "takes")
    amount = spoken_number(size_of(net))
    return f"In a game, {who} {more} {amount} more {plural(rank, pots.deck)} than it {fewer}."


def size_of(net: Estimate) -> Estimate:
    return net if net.value > 0 else Estimate(-net.value, -net.high, -net.low)
