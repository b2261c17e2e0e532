"""The way into the fast path, for a game of two or the last two players of a larger one.

The two move to seats 0 and 1 meanwhile. They play by a setup made for their two strategies alone,
which follows the game's own setup in the same array.
"""

from typing import Any

from war_engine.kernel.bounds import CLAUSES, SEATS
from war_engine.kernel.fast_path.loop import play_fast
from war_engine.kernel.intrinsics import first_one, last_one, peek
from war_engine.kernel.jit import compiled, only_for
from war_engine.kernel.state import NOBODY, GameState, Setup, swap


@compiled
def _change_seats(game: GameState, setup: Setup, one: int, other: int) -> None:
    """The piles stay where they are: a seat only says where its pile begins and ends."""
    for values in (
        game.head,
        game.split,
        game.tail,
        game.fewest,
        game.wars_won,
        game.place,
        game.plan,
        game.placed,
    ):
        swap(values, one, other)
    if setup.recipes:
        for clause in range(CLAUSES):
            swap(game.clause_uses, clause * SEATS + one, clause * SEATS + other)


@only_for("speed", instead=True)
def play_last_two(
    game: GameState, setups: Any, until: int, mark: GameState, seeks_mark: bool
) -> bool:
    """Play on toward round `until`. Returns True if the next round is one for `play_round`."""
    one, two = first_one(game.alive), last_one(game.alive)
    setup = setups[peek(setups[0].setup_of_pair, one * SEATS + two)]
    if game.pot_size or not setup.fast_path:
        return True
    marked_one = peek(mark.piles, peek(mark.head, one)) if seeks_mark else 0
    marked_two = peek(mark.piles, peek(mark.head, two))
    game.real_seat[0], game.real_seat[1] = one, two
    if two > 1:
        _change_seats(game, setup, 0, one)
        _change_seats(game, setup, 1, two)
    needs_general_round = play_fast(game, setup, until, marked_one, marked_two)
    if two > 1:
        _change_seats(game, setup, 1, two)
        _change_seats(game, setup, 0, one)
        if game.winner != NOBODY:
            game.winner = peek(game.real_seat, game.winner)
    return needs_general_round
