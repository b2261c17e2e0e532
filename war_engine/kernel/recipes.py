"""Choosing the clause of a recipe. Sets of clauses are integers with one bit a clause."""

from war_engine.kernel.bounds import CLAUSES, POWERS, SEATS
from war_engine.kernel.intrinsics import first_one, peek, poke, where_less
from war_engine.kernel.jit import inlined, only_for
from war_engine.kernel.state import GameState, Setup, held
from war_engine.strategies.clauses import FACTS

_FACTS = len(FACTS)


@inlined
def _allowing(setup: Setup, player: int, fact: int, value: int) -> int:
    """The clauses whose span of this fact holds the value. Their starts come first, then stops.

    With the spans 0:5 and 3:9, a 7 has reached both starts and the first stop, which leaves 0b10.
    """
    reached = where_less(setup.spans, (player * _FACTS + fact) * 2 * CLAUSES, value + 1)
    return reached & ~(reached >> CLAUSES)


@inlined
def rank_bit(setup: Setup, player: int, card: int) -> int:
    return peek(setup.rank_bit, player * POWERS + card)


@inlined
def first_clause(
    setup: Setup, player: int, ties: int, lead: int, cards: int, pot: int, ranks: int
) -> int:
    """The first clause that holds. `ranks` has the `rank_bit` of each card in the pot."""
    clauses = _allowing(setup, player, 0, ties) & _allowing(setup, player, 1, lead)
    clauses &= _allowing(setup, player, 2, cards) & _allowing(setup, player, 3, pot)
    if setup.rank_askers:
        for clause in range(CLAUSES):
            order = clause * SEATS + player
            fails = ranks & peek(setup.ranks_asked, order) != peek(setup.ranks_needed, order)
            clauses &= ~(fails << clause)
    return first_one(clauses)


@only_for("recipes", instead=0)
def choose_clause(game: GameState, setup: Setup, winner: int, ties: int) -> int:
    """The clause for the pot on the table, counted as used."""
    cards, best_other, ranks = held(game, winner), 0, 0
    for player in range(setup.players):
        best_other = max(best_other, held(game, player) * (player != winner))
    if setup.rank_askers:
        for at in range(game.pot_size):
            ranks |= rank_bit(setup, winner, peek(game.pot, at))
    clause = first_clause(setup, winner, ties, cards - best_other, cards, game.pot_size, ranks)
    order = clause * SEATS + winner
    poke(game.clause_uses, order, peek(game.clause_uses, order) + 1)
    return clause
