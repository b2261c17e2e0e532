"""The fast path's plain rounds: up to sixteen at once, one in each lane.

Sets of rounds are integers with one bit a round, the next round lowest. An example, with four
lanes and the next round on the left:

    ones  9 2 K 5       player 1's top cards
    twos  4 J 3 5       player 2's
    where_equal         0 0 0 1     the fourth round ties, so three are played
    two_wins            0 1 0 0
    pairs               9 4  2 J  K 3  5 5
    _flip, by 0 1 1 0   9 4  J 2  3 K  5 5      each winner's order
    _keep, by 1 0 1 1   9 4  3 K  5 5           goes behind player 1's pile; its tail moves by 4
"""

import numpy as np

from war_engine.kernel.bounds import LANES, SEATS
from war_engine.kernel.counters.counter import order_pair, remembered
from war_engine.kernel.counters.watcher import leading_card
from war_engine.kernel.fast_path.watched_pairs import has_one_watcher, order_watched_pairs
from war_engine.kernel.intrinsics import (
    Lanes,
    choose,
    count_ones,
    distance,
    first_one,
    load,
    pair_first_half,
    pair_second_half,
    peek,
    permute,
    poke,
    repeat,
    store,
    where_equal,
    where_greater,
)
from war_engine.kernel.jit import compiled, inlined
from war_engine.kernel.recipes import first_clause, rank_bit
from war_engine.kernel.state import SHUFFLES, SIDE_PILE, GameState, Setup, held

# Tables for every set of eight rounds, whose sixteen cards lie in pairs.
_IN_SET = np.arange(256)[:, None] >> np.arange(8) & 1
_FLIP = (np.arange(LANES) ^ _IN_SET.repeat(2, axis=1)).astype(np.int8).ravel()
_KEEP = np.argsort(1 - _IN_SET.repeat(2, axis=1), axis=1, kind="stable").astype(np.int8).ravel()
_DIP = np.minimum(0, np.cumsum(1 - 2 * _IN_SET, axis=1).min(axis=1)).astype(np.int8)


@inlined
def _dip(lost: int) -> int:
    """How far a pile falls below its size at worst, if it loses just these rounds.

    Win, lose, lose, lose, win runs +1 0 -1 -2 -1, so its dip is -2.
    """
    after_eight = 8 - 2 * count_ones(lost & 255)
    return min(peek(_DIP, lost & 255), after_eight + peek(_DIP, lost >> 8))


@inlined
def _flip(pairs: Lanes, rounds: int) -> Lanes:
    return permute(pairs, load(_FLIP, (rounds & 255) * LANES))


@inlined
def _keep(pairs: Lanes, rounds: int) -> Lanes:
    """These rounds' pairs, moved to the front."""
    return permute(pairs, load(_KEEP, (rounds & 255) * LANES))


@inlined
def where_pair(ones: Lanes, twos: Lanes, one: int, two: int) -> int:
    return where_equal(ones, repeat(one)) & where_equal(twos, repeat(two))


@inlined
def where_upset(setup: Setup, ones: Lanes, twos: Lanes) -> int:
    return where_pair(ones, twos, 1, setup.highest) | where_pair(ones, twos, setup.highest, 1)


@inlined
def where_special(setup: Setup, ones: Lanes, twos: Lanes) -> int:
    """Where a card makes war, or may be a casualty: ranks are at least as far apart as powers."""
    war_card = repeat(setup.war_power)
    close = where_greater(repeat(setup.casualties + 1), distance(ones, twos))
    return close | where_equal(ones, war_card) | where_equal(twos, war_card)


@inlined
def _flips(setup: Setup, player: int, tosses: int, two_is_higher: int) -> int:
    """The rounds in which this player, on winning, would put player 2's card under first."""
    flips = peek(setup.flip_always, player) ^ peek(setup.flip_on_coin, player) & tosses
    return flips ^ peek(setup.flip_if_higher, player) & two_is_higher


@inlined
def _put_under(
    game: GameState, setup: Setup, player: int, early: Lanes, late: Lanes, wins: int, basic: bool
) -> None:
    """Write the pairs that this player would win in sixteen rounds behind their pile.

    Those after a tie will be left beyond the tail, so this need not wait to know where the tie is.
    """
    tail, between = peek(game.tail, player), 2 * count_ones(wins & 255)
    early, late = _keep(early, wins), _keep(late, wins >> 8)
    if not basic and peek(setup.cycles, player):
        flips = peek(setup.template_flips[player], peek(game.place, player))
        early, late = _flip(early, flips), _flip(late, flips >> between // 2)
    store(game.piles, tail, early)
    store(game.piles, tail + between, late)
    if not basic and setup.counters:
        store(game.seen, tail, early if setup.followed else repeat(0))
        store(game.seen, tail + between, late if setup.followed else repeat(0))


@compiled
def _reorder_pairs(
    game: GameState, setup: Setup, rounds: int, won_by_one: int, won_by_two: int
) -> None:
    while rounds:
        now = first_one(rounds)
        rounds &= rounds - 1
        player = won_by_two >> now & 1
        wins = count_ones(choose(player == 1, won_by_two, won_by_one) & (1 << now) - 1)
        at = peek(game.tail, player) + 2 * wins
        one, two = peek(game.piles, at), peek(game.piles, at + 1)
        depth, gained = at - peek(game.head, player), 2 * (now - wins)
        if setup.watchers >> player & 1:
            first = leading_card(game, setup, player, one, two, depth - now - 1, (now + 1, gained))
            one, two = first, one + two - first
            poke(game.placed, player, peek(game.placed, player) + 2)
        else:
            opposite = peek(game.head, 1 - player) + depth
            known = peek(game.tail, 1 - player) + gained - opposite
            store(game.facing, 0, remembered(game, opposite, known))
            one, two, plan = order_pair(setup, one, two, game.facing, peek(game.plan, player))
            poke(game.plan, player, plan)
        poke(game.piles, at, one)
        poke(game.piles, at + 1, two)
        if setup.followed:
            poke(game.seen, at, one)
            poke(game.seen, at + 1, two)


@compiled
def _follow_recipe(game: GameState, setup: Setup, player: int, won: int, tosses: int) -> None:
    """Order the pairs just put under as laid. Heads and tails are still as before these rounds."""
    at, place, places = (
        peek(game.tail, player),
        peek(game.place, player),
        peek(setup.places, player),
    )
    cards, others = held(game, player) - 1, held(game, 1 - player) - 1
    while won:
        now = first_one(won)
        won &= won - 1
        one, two = peek(game.piles, at), peek(game.piles, at + 1)
        ranks = rank_bit(setup, player, one) | rank_bit(setup, player, two)
        clause = first_clause(setup, player, 0, cards - others - 2 * now, cards - now, 2, ranks)
        order = clause * SEATS + player
        poke(game.clause_uses, order, peek(game.clause_uses, order) + 1)
        letter = choose(
            peek(setup.restarts, order) != 0, 0, place % peek(setup.template_length, order)
        )
        flip = (
            peek(setup.pair_flips, 2 * order + (two > one)) ^ peek(setup.template, order) >> letter
        )
        flip = choose(peek(setup.order_kind, order) == SHUFFLES, tosses >> now, flip) & 1
        poke(game.piles, at + flip, one)
        poke(game.piles, at + 1 - flip, two)
        if setup.counters and setup.followed:
            poke(game.seen, at + flip, one)
            poke(game.seen, at + 1 - flip, two)
        # Each round that it won is two cards more for it, and two fewer than the other gained.
        at, cards, others = at + 2, cards + 2, others - 2
        place = choose(place + 2 < places, place + 2, choose(places > 1, place + 2 - places, 0))
    poke(game.place, player, place)


@inlined
def _count_cards(game: GameState, setup: Setup, won_by_one: int, won_by_two: int) -> None:
    """Let counters reorder the pairs just put under, knowing only what earlier rounds showed.

    The game's heads and tails must still be as they were before these rounds.
    """
    if setup.watchers and has_one_watcher(game, setup):
        seat = setup.watchers >> 1
        order_watched_pairs(game, setup, seat, choose(seat == 1, won_by_two, won_by_one))
        return
    lead, rounds = held(game, 0) - held(game, 1), 0
    # A counter that stays ahead meets only cards that have yet to go under.
    if setup.counters & 1 and (game.plan[0] != 0) | (lead + 2 * _dip(won_by_two) < 0):
        rounds |= won_by_one
    if setup.counters & 2 and (game.plan[1] != 0) | (lead - 2 * _dip(won_by_one) > 0):
        rounds |= won_by_two
    # A watcher also guards its own cards, so it always has a choice to make.
    rounds |= won_by_one * (setup.watchers & 1) | won_by_two * (setup.watchers >> 1)
    if rounds:
        _reorder_pairs(game, setup, rounds, won_by_one, won_by_two)


@inlined
def _move_on(game: GameState, setup: Setup, player: int, won: int, lost: int, basic: bool) -> None:
    """Bring a player's pile up to date after these plain rounds."""
    head, tail, count = peek(game.head, player), peek(game.tail, player), count_ones(won | lost)
    gained = 2 * count_ones(won)
    if not basic and setup.winnings == SIDE_PILE:
        # A side pile picked up in order is the same row of cards, so only the split has to move.
        split = peek(game.split, player)
        picked_up = tail + 2 * count_ones(won & (1 << min(split - head, LANES)) - 1)
        poke(game.split, player, choose(split < head + count, picked_up, split))
    if not basic and peek(setup.cycles, player):
        poke(game.place, player, peek(setup.place_after[player], peek(game.place, player) + gained))
    poke(game.head, player, head + count)
    poke(game.tail, player, tail + gained)


@inlined
def play_plain_rounds(
    game: GameState, setup: Setup, ones: Lanes, twos: Lanes, played: int, tosses: int, basic: bool
) -> None:
    """Play these first few rounds between the cards, none of which ties."""
    two_is_higher = two_wins = where_greater(twos, ones)
    flips = tosses
    if not basic:
        if setup.lowest_beats_highest:
            two_wins ^= where_upset(setup, ones, twos)
        flips = ~two_wins & _flips(setup, 0, tosses, two_is_higher)
        flips |= two_wins & _flips(setup, 1, tosses, two_is_higher)
    early = _flip(pair_first_half(ones, twos), flips)
    late = _flip(pair_second_half(ones, twos), flips >> 8)
    _put_under(game, setup, 0, early, late, ~two_wins, basic)
    _put_under(game, setup, 1, early, late, two_wins, basic)

    won_by_one, won_by_two = played & ~two_wins, played & two_wins
    if not basic and setup.recipes & 1:
        _follow_recipe(game, setup, 0, won_by_one, tosses)
    if not basic and setup.recipes & 2:
        _follow_recipe(game, setup, 1, won_by_two, tosses)
    if not basic and setup.counters:
        _count_cards(game, setup, won_by_one, won_by_two)
    if not game.skips_fewest:
        game.fewest[0] = min(game.fewest[0], held(game, 0) + _dip(won_by_two))
        game.fewest[1] = min(game.fewest[1], held(game, 1) + _dip(won_by_one))
    _move_on(game, setup, 0, won_by_one, won_by_two, basic)
    _move_on(game, setup, 1, won_by_two, won_by_one, basic)
    game.rounds += count_ones(played)
    game.plays += count_ones(played)
