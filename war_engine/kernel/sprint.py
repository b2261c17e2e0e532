"""A short cut through two-player games: up to sixteen rounds at a time, as far as the next tie.

It decides nothing that round.py would decide otherwise, and it leaves every unusual round to it.
Sets of rounds are integers with one bit a round, the next round lowest.
"""

import numpy as np

from war_engine.kernel.chance import FOR_POT, coins, slot, word
from war_engine.kernel.jit import compiled, inlined
from war_engine.kernel.machine import (
    LANES,
    Lanes,
    count_ones,
    first_one,
    load,
    pair_first_half,
    pair_second_half,
    peek,
    permute,
    poke,
    repeat,
    store,
    times,
    times_high,
    where_equal,
    where_greater,
)
from war_engine.kernel.pickup import take_pot
from war_engine.kernel.piles import make_room
from war_engine.kernel.round import count_war, credit_war
from war_engine.kernel.state import (
    FULL,
    PLAYING,
    RANDOM,
    ROW,
    TEMPLATE,
    Game,
    Setup,
    hand_end,
    held,
)

# Tables for every set of eight rounds, whose sixteen cards lie in pairs.
_IN_SET = np.arange(256)[:, None] >> np.arange(8) & 1
_FLIP = (np.arange(LANES) ^ _IN_SET.repeat(2, axis=1)).astype(np.int8).ravel()
_KEEP = np.argsort(1 - _IN_SET.repeat(2, axis=1), axis=1, kind="stable").astype(np.int8).ravel()
_DIP = np.minimum(0, np.cumsum(1 - 2 * _IN_SET, axis=1).min(axis=1)).astype(np.int8)


@inlined
def _flip(pairs: Lanes, rounds: int) -> Lanes:
    return permute(pairs, load(_FLIP, (rounds & 255) * LANES))


@inlined
def _keep(pairs: Lanes, rounds: int) -> Lanes:
    """These rounds' pairs, moved to the front."""
    return permute(pairs, load(_KEEP, (rounds & 255) * LANES))


@inlined
def _dip(lost: int) -> int:
    """How far a pile falls below its size at worst, if it loses just these rounds."""
    after_eight = 8 - 2 * count_ones(lost & 255)
    return min(peek(_DIP, lost & 255), after_eight + peek(_DIP, lost >> 8))


@inlined
def _where_pair(ones: Lanes, twos: Lanes, one: int, two: int) -> int:
    return where_equal(ones, repeat(one)) & where_equal(twos, repeat(two))


@inlined
def _upsets(setup: Setup, ones: Lanes, twos: Lanes) -> int:
    if not setup.lowest_beats_highest:
        return 0
    return _where_pair(ones, twos, 1, setup.highest) | _where_pair(ones, twos, setup.highest, 1)


@inlined
def _put_under(game: Game, setup: Setup, player: int, pairs: Lanes, won: int) -> None:
    """Put away the pairs that this player won in eight rounds."""
    cards, count, tail = _keep(pairs, won), 2 * count_ones(won & 255), game.tail[player]
    if setup.strategy[player] >= TEMPLATE:
        place = game.place[player]
        cards = _flip(cards, peek(setup.template_flips[player], place))
        game.place[player] = peek(setup.place_after[player], place + count)
    store(game.piles, tail, cards)
    game.tail[player] = tail + count


@inlined
def _plain_rounds(game: Game, setup: Setup, ones: Lanes, twos: Lanes, count: int) -> None:
    """Play the first `count` rounds between these cards, none of which ties."""
    played = (1 << count) - 1
    two_is_higher = where_greater(twos, ones)
    won_by_two = (two_is_higher ^ _upsets(setup, ones, twos)) & played
    won_by_one = played ^ won_by_two
    tosses = coins(game.key, game.rounds)
    flips = 0
    for player, won, lost in ((0, won_by_one, won_by_two), (1, won_by_two, won_by_one)):
        flips |= won & (
            setup.flip_always[player]
            ^ setup.flip_on_coin[player] & tosses
            ^ setup.flip_if_higher[player] & two_is_higher
        )
        game.fewest[player] = min(game.fewest[player], held(game, player) + _dip(lost))
        game.head[player] += count
    game.rounds += count
    game.plays += count

    first = _flip(pair_first_half(ones, twos), flips)
    second = _flip(pair_second_half(ones, twos), flips >> 8)
    _put_under(game, setup, 0, first, won_by_one)
    _put_under(game, setup, 1, first, won_by_two)
    _put_under(game, setup, 0, second, won_by_one >> 8)
    _put_under(game, setup, 1, second, won_by_two >> 8)


@inlined
def _shuffled(game: Game, setup: Setup, pot: Lanes) -> Lanes:
    """The same order as chance.shuffle gives, in three steps of several digits each."""
    bits, table = word(game.key, slot(game.rounds, FOR_POT)), 0
    for step in range(3):
        choices = setup.shuffle_choices[step]
        pot = permute(pot, load(setup.ready_shuffles, (table + times_high(bits, choices)) * LANES))
        bits, table = times(bits, choices), table + choices
    return pot


@compiled
def _take_war_pot(
    game: Game, setup: Setup, winner: int, start_one: int, start_two: int, each: int
) -> None:
    for card in range(each):
        for player, start in ((0, start_one), (1, start_two)):
            poke(game.pot, 2 * card + player, peek(game.piles, start + card))
            poke(game.pot_owner, 2 * card + player, player)
            poke(game.pot_play, 2 * card + player, card)
    game.pot_size = 2 * each
    take_pot(game, setup, winner, False)


@inlined
def _war(game: Game, setup: Setup, ready: int) -> bool:
    """Play a war, unless it would use up the `ready` cards that both hands hold."""
    one, two = game.head[0], game.head[1]
    last, depth = setup.face_down + 1, 1
    while last + 1 < ready and peek(game.piles, one + last) == peek(game.piles, two + last):
        last, depth = last + setup.face_down + 1, depth + 1
    if last + 1 >= ready:
        return False

    card_one, card_two = peek(game.piles, one + last), peek(game.piles, two + last)
    winner, each = int(card_two > card_one), last + 1
    if setup.lowest_beats_highest:
        winner ^= (min(card_one, card_two) == 1) & (max(card_one, card_two) == setup.highest)
    game.head[0], game.head[1] = one + each, two + each
    if depth == 1 and setup.shuffle_choices[0] and peek(setup.strategy, winner) == RANDOM:
        pot = pair_first_half(load(game.piles, one), load(game.piles, two))
        tail = peek(game.tail, winner)
        store(game.piles, tail, _shuffled(game, setup, pot))
        poke(game.tail, winner, tail + 2 * each)
    else:
        _take_war_pot(game, setup, winner, one, two, each)
    count_war(game, depth)
    credit_war(game, setup, winner)
    game.rounds += 1
    game.plays += each
    for player in range(2):
        game.fewest[player] = min(game.fewest[player], held(game, player))
    return True


@inlined
def _ready(game: Game, setup: Setup) -> int:
    """How many cards both players can lay before a hand runs out."""
    return min(hand_end(game, setup, 0) - game.head[0], hand_end(game, setup, 1) - game.head[1])


@compiled
def sprint(game: Game, setup: Setup, until: int, watch_one: int, watch_two: int) -> bool:
    """Play on toward round `until`. Returns True if the next round is one for `play_round`.

    It also stops when the two watched cards (0 for none) are about to meet again, because the
    position might then be one that the caller has seen.
    """
    began = game.rounds
    while game.rounds < until:
        if max(game.tail[0], game.tail[1] - ROW) > FULL:
            make_room(game, setup)
        ready = _ready(game, setup)
        ones, twos = load(game.piles, game.head[0]), load(game.piles, game.head[1])
        if ready == 0:
            return False
        span = min(ready, LANES, until - game.rounds)
        ties = where_equal(ones, twos)
        watched = 1 << span
        if watch_one:
            watched |= _where_pair(ones, twos, watch_one, watch_two) & ~int(game.rounds == began)
        count = first_one(ties | watched)
        _plain_rounds(game, setup, ones, twos, count)
        if count < span:
            if watched >> count & 1:
                return False
            if not _war(game, setup, _ready(game, setup)):
                return True
            if game.ending != PLAYING:
                return False
    return False
