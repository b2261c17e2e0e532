"""Card counters that remember more and more ranks, each against a random player."""

from war_engine.game.cards import rank_text
from war_engine.results.lineup import Entry, Lineup
from war_engine.results.pairings import pair
from war_engine.settings import Settings

_RANKS_REMEMBERED = (1, 2, 3, 4, 6, 9)


def memory_ladder(base: Settings) -> Lineup:
    """Each entry's key is the number of ranks that it remembers, from the strongest down."""
    ranks = list(base.deck.powers)[::-1]
    ladder = {0: "high_first"} | {
        count: f"counter:{rank_text(ranks[count - 1])}"
        for count in _RANKS_REMEMBERED
        if count < len(ranks)
    }
    ladder[len(ranks)] = "counter"
    pairings = {count: pair(base, each, "random") for count, each in ladder.items()}
    return Lineup(tuple(Entry(at, each, each.strategies[0].label) for at, each in pairings.items()))
