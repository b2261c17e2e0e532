"""Counting one player's wars, and the cards that they take and lose."""

from typing import Any

from war_engine.kernel.intrinsics import choose, count_ones, first_one, peek, poke
from war_engine.kernel.jit import compiled, only_for
from war_engine.kernel.state import (
    BEST_GAINED,
    FIRST_DOWN,
    FULL_WARS,
    KINDS,
    LOST_UP,
    OWN_DECIDER,
    RIVAL_DECIDER,
    RIVALS,
    TAKEN_UP,
    WARS_LOST,
    WARS_WON,
    GameState,
    Setup,
)


@compiled
def cells(setup: Setup) -> int:
    """How many of a game's counts are in use."""
    return (setup.top_power + 1) * KINDS if setup.explained else 0


@compiled
def _count(game: GameState, power: int, kind: int, amount: int) -> None:
    cell = power * KINDS + kind
    poke(game.pot_counts, cell, peek(game.pot_counts, cell) + amount)


@only_for("explained")
def count_pot(game: GameState, setup: Setup, winner: int, at_war: int, first_tie: int) -> None:
    """Just before it is taken. Those `at_war` were called to fight over the first tie."""
    is_taken = setup.explained >> winner & 1
    if at_war & setup.explained:
        _count(game, first_tie, WARS_WON if is_taken else WARS_LOST, 1)
    for at in range(game.pot_size):
        # Who won cannot be predicted, so adding a zero is quicker than a branch.
        gained = is_taken - (setup.explained >> peek(game.pot_owner, at) & 1)
        kind = choose(is_taken == 1, TAKEN_UP, LOST_UP) + peek(game.pot_is_down, at)
        _count(game, peek(game.pot, at), kind, gained & 1)
        if at_war & setup.explained:
            _count(game, first_tie, BEST_GAINED, gained * (peek(game.pot, at) == setup.highest))


@only_for("explained")
def count_deciders(
    game: GameState, setup: Setup, start: int, tie: int, fighters: int, best: int
) -> None:
    """The values of the cards that follow a round's first tie, if the player laid them all.

    The round's cards begin at `start` in the pot, and those who are `best` now lead it.
    """
    player, laid = first_one(setup.explained), 0
    for at in range(start, game.pot_size):
        laid += peek(game.pot_owner, at) == player
    is_full = laid == peek(setup.face_down_after, tie) + 2
    if not (is_full and fighters & setup.explained and count_ones(fighters) > 1):
        return
    _count(game, tie, FULL_WARS, 1)
    _count(game, tie, RIVALS, count_ones(fighters) - 1)
    for seat in range(setup.players):
        if fighters >> seat & 1:
            value = peek(setup.rank_value, peek(game.showing, seat))
            _count(game, tie, OWN_DECIDER if seat == player else RIVAL_DECIDER, value)
    place = -1  # the card that tied
    for at in range(start, game.pot_size):
        if peek(game.pot_owner, at) == player:
            if 0 <= place < min(laid - 2, KINDS - FIRST_DOWN):
                _count(game, tie, FIRST_DOWN + place, peek(setup.rank_value, peek(game.pot, at)))
            place += 1
    # As an example, only cards that the player has put under will do: not those that were dealt.
    if count_ones(best) == 1 and game.plays - laid >= peek(setup.hand_size, player):
        kind = 2 * tie + (best == setup.explained)
        poke(game.examples, kind, peek(game.examples, kind) or game.rounds + 1)


@only_for("explained")
def hand_in_counts(game: GameState, setup: Setup, number: int, sums: Any, examples: Any) -> None:
    """Move them to the sums of this game's group. The first example of each kind is kept."""
    start = number % len(sums) * cells(setup)
    for cell in range(cells(setup)):
        poke(sums, start + cell, peek(sums, start + cell) + peek(game.pot_counts, cell))
        poke(game.pot_counts, cell, 0)
    for kind in range(2 * (setup.top_power + 1)):
        if not peek(examples, 2 * kind + 1):
            poke(examples, 2 * kind, number)
            poke(examples, 2 * kind + 1, peek(game.examples, kind))
        poke(game.examples, kind, 0)
