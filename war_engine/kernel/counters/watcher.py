"""The watcher, `counter:R`: a card counter that remembers only strong cards.

Knowing little of what it will meet, it plays for the strong cards that wars lay face down. A war
that hides one is decided a few places later, so those places get its best cards.

It decides from two rows, in which all weak cards look alike. The two `_recall` functions each
fill one, with the pot's first place at `BEHIND`: `facing` for the other players' cards and `own`
for the watcher's. Values come from watcher_values.py.
"""

from typing import Any, NamedTuple

import numpy as np

from war_engine.kernel.bounds import BEHIND, CARDS, LANES, POWERS
from war_engine.kernel.counters.counter import remembered
from war_engine.kernel.intrinsics import (
    Lanes,
    choose,
    count_ones,
    first_one,
    higher,
    load,
    lower,
    only_first,
    only_if_above,
    peek,
    permute,
    poke,
    repeat,
    sort_down,
    store,
    where_greater,
    where_less,
)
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
WORTH, PRIZE, HIDING, LEADING, PRICE, TYING, DECIDED_BY = range(7)
ODDS, MEETING = 7, 9
# By distance: the stake that a prize behind puts on a place, and its danger to one ahead.
OWN_BEHIND, THEIRS_BEHIND, THEIRS_AHEAD = 11, 12, 13
# By place in a large pot: how much it wants a good card, at first and among the weak ones.
EAGERNESS, SETTLING = 14, 15
SINGLES = 16  # by these:
WEAK, DECIDER, LINED_UP, SHELTER, HIDDEN_PRIZE, TIE_AGAIN, TIE_IN_POT, OWN_DECIDER = range(8)
SURE = 256  # the odds of a certain win; also the unit of every weight
_SETTLED = -(1 << 30)
_SLIDING = np.arange(-LANES, LANES, dtype=np.int8)
USUAL_FACE_DOWN = 3  # gets copies of the code in which the loops are unrolled


# The fast path moves heads and tails late. Its lag is the rounds played since they last moved, and
# the cards that the other player has put under in those rounds.
Lag = tuple[int, int]
Weights = tuple[int, int, int]  # of a place: its stake, its safety, and a tie there


class _Mind(NamedTuple):
    table: Any
    weak: int  # the best power that it does not tell from the rest
    reach: int  # from a tie to the card that decides its war


@inlined
def _value(mind: _Mind, row: int, at: int) -> int:
    return peek(mind.table, row * POWERS + at)


@inlined
def _mind(setup: Setup, seat: int, face_down: int) -> _Mind:
    table = setup.watcher_tables[seat]
    return _Mind(table, peek(table, SINGLES * POWERS + WEAK), face_down + 1)


@inlined
def _scaled(product: int) -> int:
    """product // SURE, which the compiler would not do in one step."""
    return product >> 8


@inlined
def _recall_theirs(
    game: GameState, setup: Setup, mind: _Mind, seat: int, depth: int, size: int, lag: Lag
) -> None:
    """Near the pot's places, the first of which is `depth` cards down."""
    played, gained = lag
    for at in range(-mind.reach, size + mind.reach, LANES):
        highest, lowest, others = repeat(0), repeat(POWERS), (1 << setup.players) - 1 ^ 1 << seat
        down = max(0, depth + at)
        slide = load(_SLIDING, LANES + depth + at - down)  # negative above the top of a pile
        while others:
            player = first_one(others)
            others &= others - 1
            cards = held(game, player) - played + gained
            if cards > 0:
                known = remembered(game, peek(game.head, player) + played + down, cards - down)
                known = only_if_above(permute(known, slide), slide, -1)
                highest, lowest = higher(highest, known), lower(lowest, known)
        # The strongest card counts, but a place is known to be weak only if all of it is.
        strong = only_if_above(highest, highest, mind.weak)
        store(game.facing, BEHIND + at, higher(strong, only_if_above(repeat(mind.weak), lowest, 0)))


@inlined
def _recall_own(game: GameState, setup: Setup, mind: _Mind, seat: int, depth: int, lag: Lag) -> int:
    """Before the pot's first place. Returns the plan there."""
    placed = 0 if setup.winnings == SIDE_PILE_SHUFFLED else min(depth, peek(game.placed, seat))
    end, plan, has_tie = peek(game.head, seat) + lag[0] + depth, 0, False
    for back in range(1, mind.reach + 1):
        card = max(mind.weak, peek(game.piles, end - back)) if back <= placed else 0
        poke(game.own, BEHIND - back, card)
        has_tie |= (card > mind.weak) & (card == peek(game.facing, BEHIND - back))
    if has_tie:
        for at in range(BEHIND - mind.reach, BEHIND):
            plan = _plan_after(game, mind, at, plan)
    return plan


@inlined
def _plan_after(game: GameState, mind: _Mind, at: int, plan: int) -> int:
    """How many of the places after this one belong to a war that is known to be coming."""
    card = peek(game.own, at)
    ties = (card == peek(game.facing, at)) & (card > mind.weak) & (plan < HIDDEN)
    return choose(ties, mind.reach, max(0, plan - 1))


@inlined
def _put(game: GameState, mind: _Mind, card: int, at: int, plan: int) -> int:
    """Imagine the card in this place. Returns the plan at the next."""
    poke(game.own, at, max(card, mind.weak))
    return _plan_after(game, mind, at, plan)


@inlined
def _stake(game: GameState, mind: _Mind, at: int, plan: int) -> int:
    """What rides on winning here: the prizes that a war decided here would have laid."""
    stake = prizes = 0
    for step in range(1, mind.reach + 1):
        own = _value(mind, PRIZE, peek(game.own, at - step))
        theirs = _value(mind, PRIZE, peek(game.facing, at - step))
        stake += own * _value(mind, OWN_BEHIND, step) + theirs * _value(mind, THEIRS_BEHIND, step)
        prizes += own + theirs
    if plan == DECIDING:
        return _value(mind, SINGLES, DECIDER) + _scaled(prizes * _value(mind, SINGLES, LINED_UP))
    return _scaled(stake)


@inlined
def _prospects(game: GameState, mind: _Mind, at: int, plan: int) -> tuple[int, int]:
    """For a strong card: how safe it would be here, and what a war from here is worth."""
    safety = hidden = sheltered = 0
    for step in range(1, mind.reach + 1):
        safety += _value(mind, PRIZE, peek(game.facing, at + step)) * _value(
            mind, THEIRS_AHEAD, step
        )
    for step in range(1, mind.reach):
        hidden += _value(mind, PRIZE, peek(game.facing, at + step))
        own, theirs = peek(game.own, at - step), peek(game.facing, at - step)
        sheltered += (own != theirs) & (min(own, theirs) > 0)
    tie = _value(mind, DECIDED_BY, peek(game.facing, at + mind.reach))
    tie += _scaled(hidden * _value(mind, SINGLES, HIDDEN_PRIZE))
    tie += (plan == DECIDING) * _value(mind, SINGLES, TIE_AGAIN)
    return _scaled(safety) + sheltered * _value(mind, SINGLES, SHELTER), tie


@inlined
def _weigh_place(game: GameState, mind: _Mind, at: int, plan: int, for_strong: bool) -> Weights:
    """A weak card is no prize and lines up no war, so it needs only the stake."""
    safety, tie = _prospects(game, mind, at, plan) if for_strong else (0, 0)
    return _stake(game, mind, at, plan), safety, tie


@inlined
def _score(setup: Setup, mind: _Mind, card: int, against: int, plan: int, weights: Weights) -> int:
    """What this card is worth in a place that has these weights."""
    if plan >= HIDDEN:
        return _value(mind, HIDING, card)
    stake, safety, tie = weights
    if against <= mind.weak:
        odds = _value(mind, ODDS + (against > 0), card)
        value = _value(mind, MEETING + (against > 0), card)
    elif card == against:
        odds, value = 0, tie + _value(mind, TYING, card)
    else:
        extremes = (min(card, against) == 1) & (max(card, against) == setup.highest)
        wins = (card > against) != (extremes & (setup.lowest_beats_highest != 0))
        odds = choose(wins, SURE, -SURE)
        value = choose(wins, _value(mind, WORTH, against), -_value(mind, WORTH, card))
    return value + _scaled(stake * odds + safety * _value(mind, PRIZE, card))


@inlined
def _leading_card(game: GameState, setup: Setup, mind: _Mind, one: int, two: int, plan: int) -> int:
    high, low = max(one, two), min(one, two)
    first, second = peek(game.facing, BEHIND), peek(game.facing, BEHIND + 1)
    here = _weigh_place(game, mind, BEHIND, plan, high > mind.weak)
    lead = _score(setup, mind, high, first, plan, here) + _value(mind, LEADING, high)
    lead -= _score(setup, mind, low, first, plan, here) + _value(mind, LEADING, low)

    later = _put(game, mind, high, BEHIND, plan)
    there = _weigh_place(game, mind, BEHIND + 1, later, low > mind.weak)
    lead += _score(setup, mind, low, second, later, there)
    if high > mind.weak:  # Otherwise the next place looks the same after either card.
        later = _put(game, mind, low, BEHIND, plan)
        there = _weigh_place(game, mind, BEHIND + 1, later, True)
    return choose(lead < _score(setup, mind, high, second, later, there), low, high)


@compiled
def leading_card(
    game: GameState, setup: Setup, seat: int, one: int, two: int, depth: int, lag: Lag
) -> int:
    """Which of a pot's two cards goes under first; the higher, if it is all the same."""
    mind = _mind(setup, seat, setup.face_down)
    _recall_theirs(game, setup, mind, seat, depth, 2, lag)
    return _leading_card(
        game, setup, mind, one, two, _recall_own(game, setup, mind, seat, depth, lag)
    )


@inlined
def leading_card_at(game: GameState, setup: Setup, seat: int, at: int, theirs: Lanes) -> int:
    """The same for the pair at `at`, under the usual rule and with no tie known to be coming.

    `theirs` is what was seen of the one other pile, from a war's length before the pair.
    """
    mind = _mind(setup, seat, USUAL_FACE_DOWN)
    alike = only_if_above(higher(theirs, repeat(mind.weak)), theirs, 0)
    store(game.facing, BEHIND - mind.reach, alike)
    for back in range(1, mind.reach + 1):
        poke(game.own, BEHIND - back, max(mind.weak, peek(game.piles, at - back)))
    return _leading_card(game, setup, mind, peek(game.piles, at), peek(game.piles, at + 1), 0)


@inlined
def best_weak_card(setup: Setup, seat: int) -> int:
    return _mind(setup, seat, setup.face_down).weak


@inlined
def leading_card_in_like_places(setup: Setup, seat: int, one: int, two: int) -> int:
    """The same for two weak cards whose places look alike. One just comes round sooner."""
    mind, high, low = _mind(setup, seat, setup.face_down), max(one, two), min(one, two)
    return choose(_value(mind, LEADING, high) < _value(mind, LEADING, low), low, high)


@inlined
def _settle_weak_cards(game: GameState, size: int, count: int) -> None:
    """With the strong cards in place, give the best of the rest to the places that gain most."""
    for _ in range(count):
        gain = best = _SETTLED
        for at in range(size):  # Each key carries its place.
            gain = max(gain, peek(game.sort_keys, at))
            best = max(best, peek(game.arranged, at) * CARDS - at)
        place, source = -gain % CARDS, -best % CARDS
        swap(game.order, place, source)
        poke(game.arranged, source, peek(game.arranged, place))
        poke(game.arranged, place, 0)
        poke(game.sort_keys, place, _SETTLED)


@inlined
def _place_strong_cards(game: GameState, setup: Setup, mind: _Mind, seat: int) -> int:
    """Each place takes the card most worth its price there. Returns how many took a weak one.

    Those have their card in `arranged`, and what a better one would gain in `sort_keys`.
    """
    size, depth, strong = game.pot_size, held(game, seat), 0
    for at in range(0, size, LANES):
        cards = only_first(load(game.pot, at), min(size - at, LANES))
        strong += count_ones(where_greater(cards, repeat(mind.weak)))
    _recall_theirs(game, setup, mind, seat, depth, size, (0, 0))
    plan, weak_cards = _recall_own(game, setup, mind, seat, depth, (0, 0)), size - strong
    for at in range(size):
        stake, safety, tie = _weigh_place(game, mind, BEHIND + at, plan, strong > 0)
        against = peek(game.facing, BEHIND + at)
        # Weak cards are settled afterwards. Their order until then shows only in their suits.
        if strong or game.tracing:
            tie += _value(mind, SINGLES, TIE_IN_POT)
            tie += (at + mind.reach < size) * _value(mind, SINGLES, OWN_DECIDER)
            eagerness, best = _value(mind, EAGERNESS, min(at, POWERS - 1)), -(1 << 60)
            for left in range(at, size):
                card = peek(game.pot, peek(game.order, left))
                score = _score(setup, mind, card, against, plan, (stake, safety, tie))
                score += _scaled(eagerness * _value(mind, ODDS, card)) - _value(mind, PRICE, card)
                best = max(best, (score * POWERS + card) * CARDS - left)
            swap(game.order, at, -best % CARDS)
        card = peek(game.pot, peek(game.order, at))
        gain = _value(mind, SETTLING, min(at, POWERS - 1))
        gain += _score(setup, mind, mind.weak, against, plan, (stake, 0, 0))
        gain -= _score(setup, mind, 1, against, plan, (stake, 0, 0))
        # The first place wins a draw.
        poke(game.sort_keys, at, choose(card > mind.weak, _SETTLED, gain * CARDS - at))
        poke(game.arranged, at, choose(card > mind.weak, 0, card))
        strong -= card > mind.weak
        plan = _put(game, mind, card, BEHIND + at, plan)
    return weak_cards


@compiled
def _place_strong(game: GameState, setup: Setup, seat: int) -> int:
    for at in range(game.pot_size):
        poke(game.order, at, at)
    if setup.face_down == USUAL_FACE_DOWN:
        return _place_strong_cards(game, setup, _mind(setup, seat, USUAL_FACE_DOWN), seat)
    return _place_strong_cards(game, setup, _mind(setup, seat, setup.face_down), seat)


@only_for("watchers")
def put_short_pot_under(game: GameState, setup: Setup, seat: int) -> None:
    """For the fast path, which needs no suits: a pot of up to sixteen is sorted in a register."""
    size, tail = game.pot_size, peek(game.tail, seat)
    _place_strong(game, setup, seat)
    store(game.arranged, 0, sort_down(only_first(load(game.arranged, 0), size)))
    for at in range(size):
        gain = peek(game.sort_keys, at)
        ahead = ~where_less(game.sort_keys, 0, gain + 1) & (1 << size) - 1
        weak = peek(game.arranged, count_ones(ahead))
        strong = peek(game.pot, peek(game.order, at))
        poke(game.piles, tail + at, choose(gain == _SETTLED, strong, weak))


@only_for("watchers")
def order_as_watcher(game: GameState, setup: Setup, seat: int) -> None:
    """Fill in `order`."""
    if game.pot_size == 2:
        one, two = peek(game.pot, 0), peek(game.pot, 1)
        is_turned = leading_card(game, setup, seat, one, two, held(game, seat), (0, 0)) != one
        game.order[0], game.order[1] = is_turned, not is_turned
    else:
        _settle_weak_cards(game, game.pot_size, _place_strong(game, setup, seat))
