"""Counting one player's wars, and the cards that they take and lose."""

from typing import Any

from war_engine.kernel.intrinsics import peek, poke
from war_engine.kernel.jit import compiled, only_for
from war_engine.kernel.state import (
    KINDS,
    LOST_UP,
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
def _count(game: GameState, power: int, kind: int) -> None:
    cell = power * KINDS + kind
    if not peek(game.pot_counts, cell):
        poke(game.first_counted, cell, game.rounds + 1)
    poke(game.pot_counts, cell, peek(game.pot_counts, cell) + 1)


@only_for("explained")
def count_pot(game: GameState, setup: Setup, winner: int, at_war: int, first_tie: int) -> None:
    """Just before it is taken. Those `at_war` were called to fight over the first tie."""
    is_taken = setup.explained >> winner & 1
    if at_war & setup.explained:
        _count(game, first_tie, WARS_WON if is_taken else WARS_LOST)
    for at in range(game.pot_size):
        if setup.explained >> peek(game.pot_owner, at) & 1 != is_taken:
            kind = (TAKEN_UP if is_taken else LOST_UP) + peek(game.pot_is_down, at)
            _count(game, peek(game.pot, at), kind)


@only_for("explained")
def hand_in_counts(game: GameState, setup: Setup, number: int, sums: Any, examples: Any) -> None:
    """Move them to the sums of this game's group. Each cell's first game and round are kept."""
    start = number % len(sums) * cells(setup)
    for cell in range(cells(setup)):
        count = peek(game.pot_counts, cell)
        if count:
            poke(sums, start + cell, peek(sums, start + cell) + count)
            poke(game.pot_counts, cell, 0)
            if not peek(examples, 2 * cell + 1):
                poke(examples, 2 * cell, number)
                poke(examples, 2 * cell + 1, peek(game.first_counted, cell))
