"""A short cut through two-player games: up to sixteen rounds at a time, as far as the next tie.

It decides nothing that round.py would decide otherwise, and it leaves every unusual round to it.
`basic` and `winnings` are the setup's. Given as constants, they make copies of the loop for the two
commonest games, with all the options compiled out.
"""

from war_engine.kernel.bounds import FULL, LANES, ROW
from war_engine.kernel.fast_path.plain_rounds import play_plain_rounds, where_pair, where_special
from war_engine.kernel.fast_path.wars import (
    cards_ready,
    in_both_hands,
    next_shuffle,
    pick_up_early,
    play_casualty,
    play_war,
)
from war_engine.kernel.intrinsics import bits_at, count_ones, load, where_equal
from war_engine.kernel.jit import compiled, inlined
from war_engine.kernel.piles import make_room
from war_engine.kernel.random_stream import TOSSED_AHEAD, toss_ahead
from war_engine.kernel.state import (
    ALL_CARDS,
    KEPT,
    PLAYING,
    SIDE_PILE_SHUFFLED,
    UNDER,
    GameState,
    Setup,
    held,
    judge_piles,
)


@inlined
def _play(
    game: GameState,
    setup: Setup,
    until: int,
    marked_one: int,
    marked_two: int,
    basic: bool,
    winnings: int,
) -> bool:
    began, shuffled, tossed = game.rounds, next_shuffle(game, setup), -TOSSED_AHEAD
    while game.rounds < until:
        ready = cards_ready(game, winnings)
        if ready == 0:
            break
        if (game.rounds - tossed >= TOSSED_AHEAD) | (
            max(game.tail[0] & ROW - 1, game.tail[1] & ROW - 1) > FULL
        ):
            for player in range(setup.players):
                make_room(game, player)
            tossed = toss_ahead(game.tosses, game.key, game.rounds)
        if winnings == SIDE_PILE_SHUFFLED:
            pick_up_early(game, setup, 0, 1)
            pick_up_early(game, setup, 1, 1)
            ready = in_both_hands(game)

        ones, twos = load(game.piles, game.head[0]), load(game.piles, game.head[1])
        span, at_mark = min(ready, min(LANES, until - game.rounds)), 0
        if not basic and marked_one:
            at_mark = where_pair(ones, twos, marked_one, marked_two) & ~int(game.rounds == began)
        stops = where_equal(ones, twos) | at_mark | 1 << span
        if not basic and setup.war_power | setup.casualties:
            stops |= where_special(setup, ones, twos)
        played = stops - 1 & ~stops  # The bits below the first stop: 0b10100 gives 0b00011.
        tosses = bits_at(game.tosses, game.rounds - tossed)
        play_plain_rounds(game, setup, ones, twos, played, tosses, basic)
        if count_ones(played) < span:
            if at_mark & played + 1:
                return False
            if not basic and setup.casualties and play_casualty(game, setup):
                continue
            if not play_war(game, setup, shuffled, basic, winnings):
                return True
            if game.ending != PLAYING:
                break
            if basic or setup.unpredictable:
                shuffled = next_shuffle(game, setup)
    if winnings == KEPT:
        if game.ending == PLAYING and in_both_hands(game) == 0:
            judge_piles(game, setup)
    elif held(game, 0) == 0 or held(game, 1) == 0:
        game.ending, game.winner = ALL_CARDS, int(held(game, 0) == 0)
    return False


@compiled
def play_fast(game: GameState, setup: Setup, until: int, marked_one: int, marked_two: int) -> bool:
    """Play on toward round `until`. Returns True if the next round is one for `play_round`.

    It also stops when the two marked cards (0 for none) are about to meet again, because the
    position might then be one that the caller has seen.
    """
    if setup.basic and setup.winnings == UNDER:
        return _play(game, setup, until, 0, 0, True, UNDER)
    if setup.basic and setup.winnings == SIDE_PILE_SHUFFLED:
        return _play(game, setup, until, 0, 0, True, SIDE_PILE_SHUFFLED)
    return _play(game, setup, until, marked_one, marked_two, False, setup.winnings)
