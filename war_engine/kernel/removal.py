"""Cards that leave the game."""

from war_engine.kernel.intrinsics import count_ones, peek, poke
from war_engine.kernel.jit import compiled, only_for
from war_engine.kernel.state import GONE, REMOVED, GameState, Setup, note


@compiled
def _remove(game: GameState, at: int) -> None:
    note(game, GONE, peek(game.pot_owner, at), peek(game.pot_identities, at))
    game.pot_size -= 1
    for place in range(at, game.pot_size):
        poke(game.pot, place, peek(game.pot, place + 1))
        poke(game.pot_owner, place, peek(game.pot_owner, place + 1))
        poke(game.pot_play, place, peek(game.pot_play, place + 1))
        poke(game.pot_is_down, place, peek(game.pot_is_down, place + 1))
        poke(game.pot_identities, place, peek(game.pot_identities, place + 1))


@only_for("ties")
def discard_pot(game: GameState, tied: int) -> None:
    note(game, REMOVED, tied, game.pot_size)
    while game.pot_size:
        _remove(game, game.pot_size - 1)


@only_for("casualties")
def remove_casualties(game: GameState, setup: Setup, beaten: int, winner: int) -> None:
    winning, lost = peek(setup.rank_value, peek(game.showing, winner)), 0
    for player in range(setup.players):
        margin = abs(winning - peek(setup.rank_value, peek(game.showing, player)))
        lost |= (margin <= setup.casualties) << player
    lost &= beaten
    if lost:
        note(game, REMOVED, 0, count_ones(lost))
    at = game.pot_size
    while lost:  # The card that a fighter shows is the last of theirs in the pot.
        at -= 1
        if lost >> peek(game.pot_owner, at) & 1:
            lost ^= 1 << peek(game.pot_owner, at)
            _remove(game, at)
