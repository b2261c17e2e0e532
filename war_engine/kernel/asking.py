"""Calling back to Python, for strategies that are functions. bridge/functions.py answers."""

from war_engine.kernel.bounds import NOTES, SEATS
from war_engine.kernel.intrinsics import call_address, peek, poke
from war_engine.kernel.jit import only_for
from war_engine.kernel.state import GameState, Setup, held

# What a call is about, if not a seat's pot.
NEW_GAME, NOTES_ARE_FULL = -1, -2


@only_for("askers")
def ask(game: GameState, about: int, value: int) -> None:
    if game.ask and call_address(game.ask, about, value):
        raise RuntimeError("a function failed")


@only_for("askers")
def ask_for_order(game: GameState, setup: Setup, winner: int, ties: int) -> None:
    """The answer comes in `order`. Each card is sent as identity * SEATS + owner."""
    game.question[0], game.question[1] = game.rounds + 1, ties
    for player in range(setup.players):
        poke(game.question, 2 + player, held(game, player))
    for at in range(game.pot_size):
        card = peek(game.pot_identities, at) * SEATS + peek(game.pot_owner, at)
        poke(game.question, 2 + SEATS + at, card)
    ask(game, winner, game.pot_size)


@only_for("tracing")
def begin_notes(game: GameState) -> None:
    """Make room for a round's notes. A function's history needs the old ones first."""
    if game.note_count > NOTES:
        ask(game, NOTES_ARE_FULL, game.note_count)
        game.note_count = 0
    game.round_notes = game.note_count
