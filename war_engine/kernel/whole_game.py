"""One game, from any position to its end: a win, a draw, a proved loop or the round limit."""

from typing import Any

from war_engine.kernel.bounds import ORDERS
from war_engine.kernel.fast_path.last_two import play_last_two
from war_engine.kernel.intrinsics import count_ones, peek, poke
from war_engine.kernel.jit import compiled, only_for
from war_engine.kernel.piles import copy_game, same_position
from war_engine.kernel.pot_counts import cells
from war_engine.kernel.round import play_round
from war_engine.kernel.state import (
    JUDGED_AT_LIMIT,
    PLAYING,
    REPEATED,
    ROUND_LIMIT,
    GameState,
    Setup,
    judge_piles,
)

# `states` is an array of games: the one being played, and spares for finding its loop.
CURRENT, START, MARK, AHEAD, SAVED, SAVED_AHEAD = range(6)
STATES = 6
# A meter is shared with Python, which sets STOP to abandon a run and reads the plays laid.
STOP, EFFORT = range(2)

_ROUNDS_BETWEEN_STOP_CHECKS = 1 << 12
_FIRST_STRIDE = 256


@compiled
def _advance(
    game: GameState, setups: Any, until: int, mark: GameState, seeks_mark: bool, meter: Any
) -> bool:
    """Play up to round `until`. If `seeks_mark`, stop with True on reaching the mark's position."""
    setup = setups[0]
    earlier, repeated = peek(meter, EFFORT) - game.plays, False
    while game.ending == PLAYING and game.rounds < until and not repeated and not peek(meter, STOP):
        pause = min(until, game.rounds + _ROUNDS_BETWEEN_STOP_CHECKS)
        if count_ones(game.alive) != 2 or play_last_two(game, setups, pause, mark, seeks_mark):
            play_round(game, setup)
        repeated = seeks_mark and game.ending == PLAYING and same_position(game, mark, setup)
        poke(meter, EFFORT, earlier + game.plays)
    return repeated


@compiled
def _play_until(game: GameState, setups: Any, until: int, meter: Any) -> None:
    _advance(game, setups, until, game, False, meter)


@compiled
def _find_period(states: Any, setups: Any, meter: Any) -> int:
    """Brent's method: play on, looking for a marked position that moves on ever less often."""
    game, mark, stride = states[CURRENT], states[MARK], _FIRST_STRIDE
    setup = setups[0]
    _play_until(game, setups, min(setup.round_limit, game.rounds + stride), meter)
    while game.ending == PLAYING and game.rounds < setup.round_limit and not peek(meter, STOP):
        if stride > _FIRST_STRIDE:
            copy_game(mark, states[SAVED], setup)
        copy_game(game, mark, setup)
        if _advance(game, setups, min(setup.round_limit, game.rounds + stride), mark, True, meter):
            period = game.rounds - mark.rounds
            if stride > _FIRST_STRIDE and period <= stride // 2:
                # The last mark would have come round too, had it been in the loop.
                copy_game(states[SAVED], states[START], setup)
            return period
        stride *= 2
    if game.ending == PLAYING and setup.at_limit != JUDGED_AT_LIMIT:
        # The game may have repeated just before the limit. If so, this position comes round again.
        ahead = states[AHEAD]
        copy_game(game, ahead, setup)
        if _advance(ahead, setups, 2 * game.rounds - states[START].rounds, game, True, meter):
            return ahead.rounds - game.rounds
    return 0


@compiled
def _step_if_apart(states: Any, setups: Any, stride: int, meter: Any) -> bool:
    """Play both copies on by the stride, but take it back if they then coincide."""
    behind, ahead, setup = states[START], states[AHEAD], setups[0]
    copy_game(behind, states[SAVED], setup)
    copy_game(ahead, states[SAVED_AHEAD], setup)
    _play_until(behind, setups, behind.rounds + stride, meter)
    _play_until(ahead, setups, ahead.rounds + stride, meter)
    if not same_position(behind, ahead, setup):
        return True
    copy_game(states[SAVED], behind, setup)
    copy_game(states[SAVED_AHEAD], ahead, setup)
    return False


@compiled
def _find_first_repeat(states: Any, setups: Any, period: int, meter: Any) -> GameState:
    """Replay two copies one period apart, and search by halves for where they first coincide."""
    ahead, stride, setup = states[AHEAD], _FIRST_STRIDE, setups[0]
    copy_game(states[START], ahead, setup)
    _play_until(ahead, setups, ahead.rounds + period, meter)
    if same_position(states[START], ahead, setup):
        return ahead
    while _step_if_apart(states, setups, stride, meter):
        if peek(meter, STOP):
            return ahead
    while stride > 1:
        stride //= 2
        _step_if_apart(states, setups, stride, meter)
    _play_until(ahead, setups, ahead.rounds + 1, meter)
    return ahead


@compiled
def _skip_loops(game: GameState, mark: GameState, setup: Setup, period: int) -> None:
    """Count every whole loop before the limit without playing it. The mark is one loop back."""
    loops = (setup.round_limit - game.rounds) // period
    game.rounds += loops * period
    game.plays += loops * (game.plays - mark.plays)
    game.wars += loops * (game.wars - mark.wars)
    for depth in range(game.deepest + 1):
        wars = peek(game.depths, depth)
        poke(game.depths, depth, wars + loops * (wars - peek(mark.depths, depth)))
    for order in range(ORDERS):
        uses = peek(game.clause_uses, order)
        poke(game.clause_uses, order, uses + loops * (uses - peek(mark.clause_uses, order)))
    for cell in range(cells(setup)):
        count = peek(game.pot_counts, cell)
        poke(game.pot_counts, cell, count + loops * (count - peek(mark.pot_counts, cell)))


@only_for("can_loop")
def _look_for_loop(states: Any, setups: Any, meter: Any) -> None:
    game, setup = states[CURRENT], setups[0]
    copy_game(game, states[START], setup)
    period = _find_period(states, setups, meter)
    if period and setup.at_limit == JUDGED_AT_LIMIT:
        _skip_loops(game, states[MARK], setup, period)
    elif period:
        repeat = _find_first_repeat(states, setups, period, meter)
        if repeat.rounds <= setup.round_limit:
            copy_game(repeat, game, setup)
            game.ending, game.period = REPEATED, period


@compiled
def finish(states: Any, setups: Any, meter: Any) -> None:
    """Play the current game out. An endless one is left at its first repeated position."""
    game, setup = states[CURRENT], setups[0]
    if setup.can_loop:
        _look_for_loop(states, setups, meter)
    _play_until(game, setups, setup.round_limit, meter)
    if game.ending == PLAYING:
        if setup.at_limit == JUDGED_AT_LIMIT:
            judge_piles(game, setup)
        else:
            game.ending = ROUND_LIMIT
