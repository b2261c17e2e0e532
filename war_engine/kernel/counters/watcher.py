"""The watcher, `counter:R`: a card counter that remembers only strong cards.

Knowing little of what it will meet, it plays for the strong cards that wars lay face down. A war
that hides one is decided a few places later, so those places get its best cards.

Only `_look_around` touches the piles, and every card passes through the seat's `VIEW`, in which all
weak cards look alike. It fills two rows, with the pot's first place at `BEHIND`: `facing` for the
other players' cards and `own` for the watcher's. Values come from watcher_values.py.
"""

from typing import Any

from war_engine.kernel.bounds import BEHIND, POWERS
from war_engine.kernel.intrinsics import choose, peek, poke
from war_engine.kernel.jit import compiled, inlined, only_for
from war_engine.kernel.state import (
    DECIDING,
    HIDDEN,
    SIDE_PILE_SHUFFLED,
    GameState,
    Setup,
    held,
    swap,
)

# The rows of a seat's table, each by power unless it says otherwise. ODDS and MEETING have two:
# against an unknown card, then against a weak one.
VIEW, WORTH, PRIZE, HIDING, LEADING, PRICE, TYING, DECIDED_BY = range(8)
ODDS, MEETING = 8, 10
# By distance: the stake that a prize behind puts on a place, and its danger to one ahead.
OWN_BEHIND, THEIRS_BEHIND, THEIRS_AHEAD = 12, 13, 14
# By place in a large pot: how much it wants a good card, at first and among the weak ones.
EAGERNESS, SETTLING = 15, 16
SINGLES = 17  # by these:
WEAK, DECIDER, LINED_UP, SHELTER, HIDDEN_PRIZE, TIE_AGAIN, TIE_IN_POT, OWN_DECIDER = range(8)
SURE = 256  # the odds of a certain win; also the unit of every weight
_SETTLED = -(1 << 30)


@inlined
def _value(table: Any, row: int, at: int) -> int:
    return peek(table, row * POWERS + at)


@inlined
def _look_around(
    game: GameState, setup: Setup, seat: int, depth: int, size: int, played: int, gained: int
) -> None:
    """What it remembers near the pot's places, the first of which is `depth` cards down."""
    table, reach = setup.watcher_tables[seat], setup.face_down + 1
    weak, start = _value(table, SINGLES, WEAK), peek(game.head, seat) + played
    placed = 0 if setup.winnings == SIDE_PILE_SHUFFLED else min(depth, peek(game.placed, seat))
    for back in range(1, reach + 1):
        card = peek(game.piles, start + depth - back) if back <= placed else 0
        poke(game.own, BEHIND - back, _value(table, VIEW, card))
    for at in range(BEHIND - reach, BEHIND + size + reach):
        poke(game.facing, at, weak)
    for player in range(setup.players):
        cards, top = held(game, player) - played + gained, peek(game.head, player) + played
        if player == seat or cards <= 0:
            continue
        for at in range(-reach, size + reach):
            card = 0
            if 0 <= depth + at < cards:
                card = _value(table, VIEW, peek(game.seen, top + depth + at))
            # The strongest card counts, but a place is known to be weak only if all of it is.
            so_far = peek(game.facing, BEHIND + at)
            best = max(card, so_far)
            poke(game.facing, BEHIND + at, choose(best > weak, best, min(card, so_far)))


@inlined
def _plan_after(game: GameState, setup: Setup, weak: int, at: int, plan: int) -> int:
    """How many of the places after this one belong to a war that is known to be coming."""
    card = peek(game.own, at)
    ties = (card == peek(game.facing, at)) & (card > weak) & (plan < HIDDEN)
    return choose(ties, setup.face_down + 1, max(0, plan - 1))


@compiled
def _weigh_place(
    game: GameState, setup: Setup, seat: int, at: int, plan: int
) -> tuple[int, int, int]:
    """What rides on winning here, how safe a prize would be, and what a war from here is worth."""
    table, reach = setup.watcher_tables[seat], setup.face_down + 1
    weak = _value(table, SINGLES, WEAK)
    stake = safety = prizes = hidden = 0
    for step in range(1, reach + 1):
        own, theirs = peek(game.own, at - step), peek(game.facing, at - step)
        own_prize, their_prize = _value(table, PRIZE, own), _value(table, PRIZE, theirs)
        stake += own_prize * _value(table, OWN_BEHIND, step)
        stake += their_prize * _value(table, THEIRS_BEHIND, step)
        prizes += own_prize + their_prize
        ahead = _value(table, PRIZE, peek(game.facing, at + step))
        safety += ahead * _value(table, THEIRS_AHEAD, step)
        if step < reach:
            hidden += ahead
            cannot_tie = (own != theirs) & (min(own, theirs) > 0)
            safety += cannot_tie * SURE * _value(table, SINGLES, SHELTER)
    tie = _value(table, DECIDED_BY, peek(game.facing, at + reach))
    tie += hidden * _value(table, SINGLES, HIDDEN_PRIZE) // SURE
    if plan == DECIDING:
        stake = SURE * _value(table, SINGLES, DECIDER) + prizes * _value(table, SINGLES, LINED_UP)
        tie += _value(table, SINGLES, TIE_AGAIN)
    return stake // SURE, safety // SURE, choose(peek(game.facing, at) > weak, tie, 0)


@inlined
def _score(
    setup: Setup, table: Any, card: int, against: int, plan: int, weights: tuple[int, int, int]
) -> int:
    """What this card is worth in a place that has these weights."""
    if plan >= HIDDEN:
        return _value(table, HIDING, card)
    stake, safety, tie = weights
    if against <= _value(table, SINGLES, WEAK):
        odds = _value(table, ODDS + (against > 0), card)
        value = _value(table, MEETING + (against > 0), card)
    elif card == against:
        odds, value = 0, tie + _value(table, TYING, card)
    else:
        extremes = (min(card, against) == 1) & (max(card, against) == setup.highest)
        wins = (card > against) != (extremes & (setup.lowest_beats_highest != 0))
        odds = choose(wins, SURE, -SURE)
        value = choose(wins, _value(table, WORTH, against), -_value(table, WORTH, card))
    return value + (stake * odds + safety * _value(table, PRIZE, card)) // SURE


@compiled
def _begin(
    game: GameState, setup: Setup, seat: int, depth: int, size: int, played: int, gained: int
) -> int:
    """Look around. Returns the plan at the pot's first place."""
    _look_around(game, setup, seat, depth, size, played, gained)
    weak, plan = _value(setup.watcher_tables[seat], SINGLES, WEAK), 0
    for at in range(BEHIND - setup.face_down - 1, BEHIND):
        plan = _plan_after(game, setup, weak, at, plan)
    return plan


@compiled
def leading_card(
    game: GameState, setup: Setup, seat: int, one: int, two: int, depth: int, lag: tuple[int, int]
) -> int:
    """Which of a pot's two cards goes under first; the higher, if it is all the same.

    The fast path moves heads and tails late. Its `lag` is the rounds played since they last moved,
    and the cards that the other player has put under in those rounds.
    """
    table, plan = setup.watcher_tables[seat], _begin(game, setup, seat, depth, 2, lag[0], lag[1])
    weights = _weigh_place(game, setup, seat, BEHIND, plan)
    first, second, lead = max(one, two), min(one, two), 0
    for _ in range(2):
        poke(game.own, BEHIND, _value(table, VIEW, first))
        later = _plan_after(game, setup, _value(table, SINGLES, WEAK), BEHIND, plan)
        next_weights = _weigh_place(game, setup, seat, BEHIND + 1, later)
        total = _score(setup, table, first, peek(game.facing, BEHIND), plan, weights)
        total += _score(setup, table, second, peek(game.facing, BEHIND + 1), later, next_weights)
        lead = total + _value(table, LEADING, first) - lead
        first, second = second, first
    return choose(lead > 0, second, first)


@inlined
def _settle_weak_cards(game: GameState, size: int) -> None:
    """With the strong cards in place, give the best of the rest to the places that gain most."""
    while True:
        place, gain, source, best = 0, _SETTLED, 0, 0
        for at in range(size):
            key = peek(game.sort_keys, at)
            card = choose(key == _SETTLED, 0, peek(game.pot, peek(game.order, at)))
            place, gain = choose(key > gain, at, place), max(key, gain)
            source, best = choose(card > best, at, source), max(card, best)
        if gain == _SETTLED:
            return
        swap(game.order, place, source)
        poke(game.sort_keys, place, _SETTLED)


@only_for("watchers")
def order_as_watcher(game: GameState, setup: Setup, seat: int) -> None:
    """Fill in `order`. In a large pot, each place takes the card most worth its price there."""
    table, size, depth = setup.watcher_tables[seat], game.pot_size, held(game, seat)
    for at in range(size):
        poke(game.order, at, at)
    if size == 2:
        one, two = peek(game.pot, 0), peek(game.pot, 1)
        if leading_card(game, setup, seat, one, two, depth, (0, 0)) != one:
            swap(game.order, 0, 1)
        return
    weak, plan = _value(table, SINGLES, WEAK), _begin(game, setup, seat, depth, size, 0, 0)
    for at in range(size):
        stake, safety, tie = _weigh_place(game, setup, seat, BEHIND + at, plan)
        tie += _value(table, SINGLES, TIE_IN_POT)
        tie += (at + setup.face_down + 1 < size) * _value(table, SINGLES, OWN_DECIDER)
        eagerness = _value(table, EAGERNESS, min(at, POWERS - 1))
        against, best, pick = peek(game.facing, BEHIND + at), -(1 << 60), at
        for left in range(at, size):
            card = peek(game.pot, peek(game.order, left))
            score = _score(setup, table, card, against, plan, (stake, safety, tie))
            score += eagerness * _value(table, ODDS, card) // SURE - _value(table, PRICE, card)
            score = score * POWERS + card
            best, pick = max(best, score), choose(score > best, left, pick)
        swap(game.order, at, pick)
        card = peek(game.pot, peek(game.order, at))
        gain = _value(table, SETTLING, min(at, POWERS - 1))
        gain += _score(setup, table, weak, against, plan, (stake, safety, tie))
        gain -= _score(setup, table, 1, against, plan, (stake, safety, tie))
        poke(game.sort_keys, at, choose(card > weak, _SETTLED, gain))
        poke(game.own, BEHIND + at, _value(table, VIEW, card))
        plan = _plan_after(game, setup, weak, BEHIND + at, plan)
    _settle_weak_cards(game, size)
