"""How much must you remember? Counters of growing memory, against a random player."""

from war_engine.contests.duels import Duels
from war_engine.contests.pairings import pair
from war_engine.game.cards import rank_text
from war_engine.game.settings import Settings

_RANKS_REMEMBERED = (1, 2, 3, 4, 6, 9)


def memory_ladder(base: Settings) -> Duels:
    """Each entry is named for the number of ranks that it remembers, from the strongest down."""
    ranks = list(base.deck.powers)[::-1]
    ladder = {0: "high_first"} | {
        count: f"counter:{rank_text(ranks[count - 1])}"
        for count in _RANKS_REMEMBERED
        if count < len(ranks)
    }
    ladder[len(ranks)] = "counter"
    return Duels("ranks", tuple((str(n), pair(base, each, "random")) for n, each in ladder.items()))
