"""The card counter. Players turn up cards in step, so a card put under will meet the card at the
same depth in the other pile, and the counter often watched that card go under.

Only `look_ahead` touches the game, and it reads what was `seen`, never the piles. Choices are made
from the pot, the remembered `facing` cards (0 where unknown), and the counter's `plan`: how many
of its next cards belong to a war that it has lined up. Values come from counter_values.py.
"""

from typing import Any

from war_engine.kernel.bounds import LANES, POWERS
from war_engine.kernel.intrinsics import (
    Lanes,
    choose,
    count_ones,
    higher,
    last_one,
    load,
    only_first,
    peek,
    poke,
    repeat,
    sort_down,
    store,
    where_equal,
    where_greater,
)
from war_engine.kernel.jit import compiled, inlined
from war_engine.kernel.state import DECIDING, HIDDEN, GameState, Setup, held


@inlined
def remembered(game: GameState, start: int, known: int) -> Lanes:
    """What was seen of the cards from here on, of which only `known` have been put under yet."""
    return only_first(load(game.seen, start), max(0, choose(known < LANES, known, LANES)))


@inlined
def look_ahead(game: GameState, setup: Setup, winner: int, size: int) -> None:
    """For each place that the pot will fill, and sixteen more: the best card known to be there."""
    for at in range(0, size + LANES, LANES):
        depth, best = held(game, winner) + at, repeat(0)
        for player in range(setup.players):
            start = peek(game.head, player) + depth
            best = higher(best, remembered(game, start, held(game, player) - depth))
        store(game.facing, at, best)


@inlined
def _prizes(setup: Setup, facing: Any, start: int) -> int:
    """Where top cards are known to lie, one bit a place."""
    return where_greater(load(facing, start), repeat(setup.best_ordinary))


@inlined
def _tie_value(setup: Setup, facing: Any, at: int, prizes: int) -> int:
    """What a war begun here is worth, from the card that decides it and the prizes face down."""
    decider = peek(facing, at + setup.face_down + 1)
    hidden_prizes = count_ones(prizes >> 1 & (1 << setup.face_down) - 1)
    return peek(setup.war_value, decider) + hidden_prizes * peek(setup.prize_value, decider)


@inlined
def _meet(setup: Setup, card: int, against: int, tie_value: int, plan: int) -> tuple[int, int]:
    """What this card is worth in this place, and the plan that it leaves."""
    value = peek(setup.meeting, (min(plan, HIDDEN) * POWERS + against) * POWERS + card)
    ties = (card == against) & (plan < HIDDEN)
    return value + choose(ties, tie_value, 0), choose(ties, setup.face_down + 1, max(0, plan - 1))


@inlined
def order_pair(setup: Setup, one: int, two: int, facing: Any, plan: int) -> tuple[int, int, int]:
    """A plain round's two cards in the better order (as given, if equal), and the new plan."""
    prizes, first, second = _prizes(setup, facing, 0), peek(facing, 0), peek(facing, 1)
    first_tie = _tie_value(setup, facing, 0, prizes)
    second_tie = _tie_value(setup, facing, 1, prizes >> 1)
    one_first, kept_plan = _meet(setup, one, first, first_tie, plan)
    two_second, kept_plan = _meet(setup, two, second, second_tie, kept_plan)
    two_first, swapped_plan = _meet(setup, two, first, first_tie, plan)
    one_second, swapped_plan = _meet(setup, one, second, second_tie, swapped_plan)
    swap = two_first + one_second > one_first + two_second
    return choose(swap, two, one), choose(swap, one, two), choose(swap, swapped_plan, kept_plan)


@compiled
def order_pot(setup: Setup, pot: Any, size: int, facing: Any, plan: int, letters: int) -> int:
    """Reorder a larger pot, sixteen cards at a time. Returns the new plan.

    Each place gets a tie if that war is worth having, or else the lowest card that wins there, or
    else the lowest card. Places that it knows nothing about follow a template's `letters`.
    """
    for start in range(0, size, LANES):
        count = min(size - start, LANES)
        cards, left = sort_down(only_first(load(pot, start), count)), (1 << count) - 1
        prizes = _prizes(setup, facing, start) | _prizes(setup, facing, start + LANES) << LANES
        store(pot, size, cards)  # The sorted cards wait just past the pot.
        for at in range(count):
            # Each is a set of the cards left, and its last one is its lowest. With K 9 7 3
            # against a 7, the winners are 0b0011, and the lowest of those is the 9.
            against = peek(facing, start + at)
            winners = where_greater(cards, repeat(against)) & left
            tying = where_equal(cards, repeat(against)) & left
            blind = choose((letters >> at & 1 == 0) | (plan == DECIDING), left & -left, left)
            options = choose(against == 0, blind, choose(winners != 0, winners, left))

            tie_value = _tie_value(setup, facing, start + at, prizes >> at)
            tie_value += peek(setup.pot_appetite, 2 * (winners != 0) + (plan == DECIDING))
            tie_value += choose(at + setup.face_down + 1 < count, setup.own_decider, 0)
            options = choose((tying != 0) & (tie_value > 0), tying, options)
            pick = last_one(choose(plan >= HIDDEN, left, options))
            left ^= 1 << pick
            ties = (tying >> pick & 1 == 1) & (plan < HIDDEN)
            plan = choose(ties, setup.face_down + 1, max(0, plan - 1))
            poke(pot, start + at, peek(pot, size + pick))
    return plan
