"""The chance of a sweep: player 1 wins every round with no tie, and no won card comes round."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import comb, perm, prod

from war_engine.game.cards import JOKER
from war_engine.game.deals import WAR_RANKS
from war_engine.game.splits import possible_shares, written_hands
from war_engine.settings import Settings

_MOST_UPSET_SUITS = 8


@lru_cache(maxsize=32)
def sweep_chance(settings: Settings) -> Fraction:
    """A count over deals, in which each hand is played in the order dealt."""
    deck, deal, rules = settings.deck, settings.deal, settings.rules
    if rules.players != 2:
        raise ValueError(f"a sweep is counted for two players, not {rules.players}")
    if deck.cards_out or any(deck.cards_won):
        raise ValueError("a sweep is counted from a new deal, without cards_out or cards_won")
    if rules.lowest_beats_highest and deal.counts and rules.suits > _MOST_UPSET_SUITS:
        raise ValueError(
            f"with lowest_beats_highest, a sweep by seat takes at most {_MOST_UPSET_SUITS} suits"
        )
    (size, other), hands = deck.hand_sizes, written_hands(deal)
    if size < other and not rules.is_one_pass:
        return Fraction(0)
    if hands[0] and hands[1]:
        pairs = zip(hands[0], hands[1], strict=False)
        return prod(
            (_count(settings, Counter(pair), {pair[0]: [1]}, 1) for pair in pairs),
            start=Fraction(1),
        )
    copies, shares = deck.copies, possible_shares(deck, deal)
    longer = int(size < other)
    if written := hands[longer]:  # Its last cards are never played.
        unplayed = Counter(written[min(size, other) :])
        copies, size = copies - unplayed, min(size, other)
        shares = {it: [own - unplayed[it] * (not longer)] for it, (own,) in shares.items()}
    return _count(settings, copies, shares, size)


def _count(
    settings: Settings, copies: Counter[int], shares: dict[int, Sequence[int]], size: int
) -> Fraction:
    """Rank by rank from the strongest, each of player 2's cards picks a free card to lose to.

    Where the lowest beats the highest, so many pairs of those ranks are set aside first: `turned`
    that player 1 now wins, and `lost`, which are counted as wins and so must be taken away.
    """
    rules, ranks, other = settings.rules, [*settings.deck.powers][::-1], copies.total() - size
    ordinary, war_card = [it for it in ranks if it != JOKER], WAR_RANKS.get(rules.war_card)
    shares = {rank: shares.get(rank, [0]) for rank in ranks}
    if size < other:  # One pass ends with the shorter hand, so its cards do the picking.
        shares = {rank: [copies[rank] - own for own in shares[rank]] for rank in ranks}
        ranks, ordinary, size, other = ranks[::-1], ordinary[::-1], other, size
    ends = ordinary[:1] + ordinary[1:][-1:]
    # In a plain shuffle each player is as likely to win a pair, whichever card beats which.
    is_plain = all(len(shares[rank]) > copies[rank] for rank in ranks)
    has_upsets = rules.lowest_beats_highest and ends[1:] and war_card not in ends and not is_plain
    top, bottom = ends if has_upsets else (None, None)

    sweeps, deals = Counter({(0, 0, 0, 0): 1}), Counter({0: 1})
    for rank in ranks:
        before, sweeps = sweeps, Counter()
        earlier, deals = deals, Counter()
        for own in shares[rank]:
            theirs, splits = copies[rank] - own, comb(copies[rank], own)
            deals.update({held + own: ways * splits for held, ways in earlier.items()})
            aside = [*product(range(own + 1), range(theirs + 1))] if rank == top else [(0, 0)]
            for (held, free, lost, turned), ways in before.items():
                for mine_out, theirs_out in [(turned, lost)] if rank == bottom else aside:
                    pick = perm if rank == bottom else comb
                    count = ways * splits * pick(own, mine_out) * pick(theirs, theirs_out)
                    if (
                        count
                        and theirs - theirs_out <= free * (rank != war_card)
                        and held + own <= size
                    ):
                        count *= perm(free, theirs - theirs_out) * (-1) ** (
                            mine_out * (rank == top)
                        )
                        gained = (own - mine_out) * (rank != war_card) - (theirs - theirs_out)
                        owed = (mine_out, theirs_out) if rank == top else (lost, turned)
                        sweeps[held + own, free + gained, *owed] += count
    wins = sum(ways for (held, *_), ways in sweeps.items() if held == size)
    return Fraction(wins, deals[size] * perm(size, other))
