"""The fast path's wars: two players, both of whom lay the full count."""

import numpy as np

from war_engine.kernel.bounds import LANES, TEMPLATE_LETTERS
from war_engine.kernel.counters.watcher import put_short_pot_under
from war_engine.kernel.fast_path.plain_rounds import where_upset
from war_engine.kernel.intrinsics import (
    Lanes,
    choose,
    load,
    load_half,
    only_first,
    pair_first_half,
    peek,
    permute,
    poke,
    repeat,
    sort_down,
    store,
    times,
    times_high,
)
from war_engine.kernel.jit import compiled, inlined
from war_engine.kernel.pickup import arrange_war_pot, take_pot
from war_engine.kernel.piles import forget
from war_engine.kernel.random_stream import FOR_SIDE_PILE, FOR_WAR, shuffle_cards, slot, word
from war_engine.kernel.round import count_war, credit_war
from war_engine.kernel.state import (
    ALL_CARDS,
    ALL_OUT,
    COUNTS,
    DRAW,
    KEPT,
    LOSE,
    SHORT_OF_CARDS,
    SHUFFLES,
    SIDE_PILE_SHUFFLED,
    TIES_DISCARDED,
    UNDER,
    GameState,
    Setup,
    copy_cards,
    held,
)

_IN_ORDER = np.arange(LANES, dtype=np.int8)


@inlined
def in_both_hands(game: GameState) -> int:
    return min(game.split[0] - game.head[0], game.split[1] - game.head[1])


@inlined
def cards_ready(game: GameState, winnings: int) -> int:
    """How many cards each player can still lay."""
    if winnings == KEPT:
        return in_both_hands(game)
    return min(held(game, 0), held(game, 1))


@inlined
def pick_up_early(game: GameState, setup: Setup, player: int, cards: int) -> None:
    """Pick up the side pile now if it will be needed to lay so many cards in this round."""
    split, tail = peek(game.split, player), peek(game.tail, player)
    if split < peek(game.head, player) + cards:
        poke(game.split, player, tail)
        if setup.winnings == SIDE_PILE_SHUFFLED:
            purpose = FOR_SIDE_PILE + peek(game.real_seat, player)
            shuffle_cards(game.piles, split, tail, game.key, slot(game.rounds, purpose))


@inlined
def next_shuffle(game: GameState, setup: Setup) -> Lanes:
    """The order that random_stream.shuffle will give the next war's pot if it has just one tie.

    It is looked up in three steps of several digits each, and ahead of time so that no war waits.
    For a pot of four, one step settles all 4 * 3 * 2 = 24 orders. Bits that stand for the fraction
    0.3 pick row 7 (0.3 * 24 = 7.2), and leave 0.2 for any later step.
    """
    bits, first_row, order = word(game.key, slot(game.wars + 1, FOR_WAR)), 0, load(_IN_ORDER, 0)
    for step in range(3):
        outcomes = peek(setup.shuffle_outcomes, step)
        row = first_row + times_high(bits, outcomes)
        order = permute(order, load(setup.ready_shuffles, row * LANES))
        bits, first_row = times(bits, outcomes), first_row + outcomes
    return order


@inlined
def _has_ready_order(game: GameState, setup: Setup, winner: int, basic: bool) -> bool:
    """Whether tables can order the pot of a war with one tie."""
    if not basic and setup.recipes >> winner & 1:
        return False
    kind = SHUFFLES if basic else peek(setup.order_kind, winner)
    if kind == SHUFFLES:
        return setup.shuffle_outcomes[0] != 0
    # A counter that is ahead, and has no war lined up, knows nothing and follows its template.
    may_know = (peek(game.plan, winner) != 0) | (held(game, winner) < held(game, 1 - winner))
    may_know |= setup.watchers >> winner & 1 == 1
    return setup.short_pot != 0 and not (kind == COUNTS and may_know)


@inlined
def _in_ready_order(
    game: GameState, setup: Setup, winner: int, pot: Lanes, shuffled: Lanes, basic: bool
) -> Lanes:
    if basic or peek(setup.order_kind, winner) == SHUFFLES:
        return permute(pot, shuffled)
    place = peek(game.place, winner)
    if peek(setup.flip_if_higher, winner):
        pot = sort_down(only_first(pot, setup.short_pot))
    if peek(setup.cycles, winner):
        poke(game.place, winner, peek(setup.place_after[winner], place + setup.short_pot))
    return permute(pot, load(setup.short_pot_orders, (winner * TEMPLATE_LETTERS + place) * LANES))


@compiled
def _take_war_pot(game: GameState, setup: Setup, winner: int, each: int, depth: int) -> None:
    """Put away the last `each` cards that both players laid."""
    one, two = game.head[0] - each, game.head[1] - each
    for card in range(0, each, LANES // 2):
        pairs = pair_first_half(load(game.piles, one + card), load(game.piles, two + card))
        store(game.pot, 2 * card, pairs)
    kind, tail = peek(setup.order_kind, winner), peek(game.tail, winner)
    is_watcher = setup.watchers >> winner & 1 == 1
    if (
        kind in (SHUFFLES, COUNTS)
        and not setup.recipes >> winner & 1
        and (2 * each <= LANES or not is_watcher)
    ):
        if is_watcher:
            game.pot_size = 2 * each
            put_short_pot_under(game, setup, winner)
            game.pot_size = 0
            poke(game.placed, winner, peek(game.placed, winner) + 2 * each)
        elif kind == SHUFFLES:
            copy_cards(game.pot, 0, game.piles, tail, 2 * each)
            shuffle_cards(game.piles, tail, tail + 2 * each, game.key, slot(game.wars, FOR_WAR))
        else:
            place = peek(game.place, winner)
            arrange_war_pot(game, setup, winner, 2 * each, place)
            copy_cards(game.arranged, 0, game.piles, tail, 2 * each)
            poke(game.place, winner, (place + 2 * each) % peek(setup.template_length, winner))
        if setup.counters:
            forget(game, tail, tail + 2 * each)
        poke(game.tail, winner, tail + 2 * each)
    else:
        for at in range(2 * each):
            poke(game.pot_owner, at, at & 1)
            poke(game.pot_play, at, at >> 1)
        game.pot_size = 2 * each
        take_pot(game, setup, winner, depth, False)


@inlined
def _run_out(game: GameState, setup: Setup, depth: int) -> None:
    """End a game in which running out of cards in a war settles it. The piles no longer matter."""
    held_one, held_two = held(game, 0), held(game, 1)
    count_war(game, depth)
    game.rounds += 1
    game.plays += min(held_one, held_two)
    game.cut_short = 1
    if held_one == held_two:
        game.ending = ALL_OUT
    elif setup.short_war == DRAW:
        game.ending = SHORT_OF_CARDS
    else:
        game.ending, game.winner = ALL_CARDS, int(held_two > held_one)


@inlined
def _makes_war(setup: Setup, card_one: int, card_two: int) -> bool:
    return (card_one == setup.war_power) | (card_two == setup.war_power)


@inlined
def _winner(setup: Setup, card_one: int, card_two: int, basic: bool) -> int:
    winner = int(card_two > card_one)
    if not basic and setup.lowest_beats_highest:
        winner ^= where_upset(setup, repeat(card_one), repeat(card_two)) & 1
    return winner


@inlined
def _has_casualty(setup: Setup, card_one: int, card_two: int) -> bool:
    margin = abs(peek(setup.rank_value, card_one) - peek(setup.rank_value, card_two))
    return (margin > 0) & (margin <= setup.casualties)


@inlined
def play_casualty(game: GameState, setup: Setup) -> bool:
    """Play a round whose winner keeps only their own card, or return False if it is not one."""
    card_one, card_two = peek(game.piles, game.head[0]), peek(game.piles, game.head[1])
    is_casualty = _has_casualty(setup, card_one, card_two) and not _makes_war(
        setup, card_one, card_two
    )
    if setup.counters | setup.recipes or not is_casualty:
        return False
    if setup.winnings != UNDER:
        pick_up_early(game, setup, 0, 1)
        pick_up_early(game, setup, 1, 1)
    winner = _winner(setup, card_one, card_two, False)
    poke(game.piles, peek(game.tail, winner), choose(winner == 1, card_two, card_one))
    poke(game.tail, winner, peek(game.tail, winner) + 1)
    poke(game.place, winner, peek(setup.place_after[winner], peek(game.place, winner) + 1))
    game.head[0], game.head[1] = game.head[0] + 1, game.head[1] + 1
    _end_round(game, winner, 1)
    return True


@inlined
def _end_round(game: GameState, winner: int, plays: int) -> None:
    game.rounds += 1
    game.plays += plays
    poke(game.fewest, 1 - winner, min(peek(game.fewest, 1 - winner), held(game, 1 - winner)))


@inlined
def play_war(game: GameState, setup: Setup, shuffled: Lanes, basic: bool, winnings: int) -> bool:
    """Play a war, or return False if there is anything unusual about this round."""
    one, two, ready = game.head[0], game.head[1], cards_ready(game, winnings)
    each, depth, card_one, card_two = 1, 0, 0, 0
    if not basic:
        if setup.ties == TIES_DISCARDED:
            return False
        card_one, card_two = peek(game.piles, one), peek(game.piles, two)
    while (card_one == card_two) | (not basic and _makes_war(setup, card_one, card_two)):
        face_down = setup.face_down
        if not basic:
            tied = choose(card_one == card_two, card_one, setup.war_power)
            face_down = peek(setup.face_down_after, tied)
        each, depth = each + face_down + 1, depth + 1
        if each > ready:
            end_needs_more = winnings == KEPT or (not basic and setup.recipes != 0)
            if setup.short_war not in (LOSE, DRAW) or end_needs_more:
                return False
            _run_out(game, setup, depth)
            return True
        if winnings != UNDER:
            pick_up_early(game, setup, 0, each)
            pick_up_early(game, setup, 1, each)
        card_one, card_two = peek(game.piles, one + each - 1), peek(game.piles, two + each - 1)
    if not basic and setup.casualties and (depth == 0 or _has_casualty(setup, card_one, card_two)):
        return False

    winner = _winner(setup, card_one, card_two, basic)
    game.head[0], game.head[1] = one + each, two + each
    count_war(game, depth)
    if each == setup.face_down + 2 and _has_ready_order(game, setup, winner, basic):
        pot = pair_first_half(load_half(game.piles, one), load_half(game.piles, two))
        tail = peek(game.tail, winner)
        store(game.piles, tail, _in_ready_order(game, setup, winner, pot, shuffled, basic))
        if not basic and setup.counters:
            store(game.seen, tail, repeat(0))
        poke(game.tail, winner, tail + 2 * each)
    else:
        _take_war_pot(game, setup, winner, each, depth)
    credit_war(game, setup, winner)
    _end_round(game, winner, each)
    return True
