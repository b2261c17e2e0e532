"""A two-player game as a Markov chain: its positions, and where the chance of each ends up."""

from collections.abc import Iterator
from itertools import product
from math import comb, prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from war_engine.game.every_deal import count_deals
from war_engine.game.rules import AtLimit, Winnings
from war_engine.game.splits import possible_shares, written_hands
from war_engine.kernel import positions, state
from war_engine.kernel.positions import ENDINGS, FIELDS, FOLLOWED, FOUGHT, FOUND, PLAYS
from war_engine.running.bridge.prepare import prepare
from war_engine.running.stop import Stop
from war_engine.settings import Settings

_FACTS = np.dtype([("moves", "i4"), ("if_stopped", "i1"), ("can_end", "?")], align=True)
_MOVE = np.dtype([("to", "i4"), ("plays", "i2"), ("wars", "i1")], align=True)
_SLICE = 200_000  # moves between looks at the stop switch
_PLAY_WORK, _PASS_WORK = 300, 12  # for a move
_NEGLIGIBLE = 1e-13  # of the games that ended
_LONGEST_JUDGED_LOOP = 1000  # rounds
_LONG_GAME, _ONE_GAME = 100, 100_000  # positions


class Odds(NamedTuple):
    positions: int
    aces: NDArray[Any]  # each number that player 1 can be dealt
    dealt: NDArray[Any]  # its chance
    endings: NDArray[Any]  # the chance of each win and a draw, and with each of `aces`
    rounds: NDArray[Any]  # the chance of an end after 1, 2, 3…
    plays: float  # summed over the games that end, each times its chance
    wars: float
    endless: float
    unfinished: float


def most_positions(settings: Settings) -> int:
    """The orders of the deck, times the ways to lay them out. Not all need come up."""
    places = prepare(settings)[0]["places"][:2].tolist()
    if max(places) > np.iinfo(np.int16).max:
        raise ValueError(
            "solve cannot take a recipe whose templates have so many different lengths"
        )
    if settings.has_no_chance:
        return _ONE_GAME
    rules, cards = settings.rules.in_effect(), len(settings.deck.cards)
    layouts = {Winnings.UNDER: cards - 1, Winnings.KEPT: 3}.get(
        Winnings(rules.winnings), comb(cards + 1, 3)
    )
    counts = prod(places) * (rules.wars_to_win or 1) ** 2 * (3 if rules.removes_cards else 1)
    for_each_order = layouts * counts
    if not settings.has_chance_in_play:  # Each deal is then one game, and few are long.
        for_each_order = min(for_each_order, _LONG_GAME)
    return count_deals(settings.deck.copies) * for_each_order


def _deals(settings: Settings) -> Iterator[tuple[list[int], int, int]]:
    """Each split of the deck as a position, with player 1's aces and the ways to deal it."""
    deck, written = settings.deck, written_hands(settings.deal)
    shares, fields = possible_shares(deck, settings.deal), list[int]()
    for seat, size in enumerate(deck.hand_sizes):
        hand, wars = size - (deck.cards_won or (0, 0))[seat], (deck.wars_won or (0, 0))[seat]
        is_shuffled = written[seat] is None or settings.strategies[seat].shuffles_hand
        fields += size, hand or size, size * is_shuffled, 0, 0, wars
        written[seat] = None if is_shuffled else written[seat]
    for split in product(*shares.values()):
        if sum(split) == deck.hand_sizes[0]:
            own = dict(zip(shares, split, strict=True))
            first = written[0] or [rank for rank in own for _ in range(own[rank])]
            second = written[1] or [it for it in own for _ in range(deck.copies[it] - own[it])]
            ways = prod(comb(deck.copies[rank], count) for rank, count in own.items())
            yield (
                [*fields, *map(deck.powers.__getitem__, first + second)],
                own.get(deck.ace, 0),
                ways,
            )


def _follow(settings: Settings, deals: list[list[int]], stop: Stop) -> tuple[Any, Any]:
    """The kernel plays without shuffling hands or side piles, and tries each of their orders."""
    setups, most = prepare(settings)[:1].copy(), most_positions(settings)
    has_shuffled_piles = settings.rules.winnings == Winnings.SIDE_PILE_SHUFFLED
    shuffles = np.array([*(it.shuffles_hand for it in settings.strategies), has_shuffled_piles])
    setups["shufflers"] = 0
    if has_shuffled_piles:
        setups["winnings"] = state.SIDE_PILE
    # One order of the cards can lie in several rows. Room that is never used takes no memory.
    rows = np.zeros((3 * most + 10_000, 2 * FIELDS + len(settings.deck.cards)), np.int16)
    rows[ENDINGS : ENDINGS + len(deals)] = deals
    table, facts = np.zeros(1 << len(rows).bit_length(), np.int32), np.zeros(len(rows), _FACTS)
    counts, games = np.array([ENDINGS, ENDINGS + len(deals)]), np.zeros(1, state.GAME_STATE)
    room = np.empty(2 * max(_SLICE, min(most, count_deals(settings.deck.copies))) + 1, _MOVE)
    moves = []
    while counts[FOLLOWED] < counts[FOUND]:
        filled = positions.follow_positions(
            games, setups, shuffles, rows, table, counts, facts, room
        )
        if filled < 0:
            raise ValueError(f"this game is too big to solve: it has over {len(rows):,} positions")
        with stop.meter(dealing=filled * _PLAY_WORK):
            moves.append(room[:filled].copy())
    facts["can_end"][:ENDINGS] = True
    return facts[: counts[FOUND]], np.concatenate(moves, dtype=_MOVE)


def find_odds(settings: Settings, stop: Stop) -> Odds:
    deals, aces_held, ways = zip(*_deals(settings), strict=True)
    facts, moves = _follow(settings, [*deals], stop)
    is_new, rules = True, settings.rules
    while is_new:
        with stop.meter(dealing=len(moves) * _PASS_WORK):
            is_new = positions.spread_endings(facts, moves)
    is_judged = rules.at_limit == AtLimit.MOST_CARDS
    if is_judged and not facts["can_end"].all() and rules.round_limit > _LONGEST_JUDGED_LOOP:
        raise ValueError(
            "some of these games last until the round limit, so at_limit=most_cards can be solved "
            f"only with a round_limit of at most {_LONGEST_JUDGED_LOOP:,}"
        )
    facts["can_end"] |= is_judged

    aces, kinds = np.unique(aces_held, return_inverse=True)
    chances, after = np.zeros((2, len(facts), len(aces) - PLAYS))
    chances[ENDINGS + np.arange(len(deals)), kinds] = [each / sum(ways) for each in ways]
    dealt = chances[: ENDINGS + len(deals), :PLAYS].sum(axis=0)
    endings, rounds = np.zeros_like(chances[:ENDINGS]), list[float]()
    going = 1.0
    while len(rounds) < rules.round_limit and going > _NEGLIGIBLE * endings[:, :PLAYS].sum():
        with stop.meter(dealing=len(moves) * _PASS_WORK):
            going = positions.pass_chances(facts, moves, chances, after)
        chances, after = after, chances
        if is_judged and len(rounds) + 1 == rules.round_limit:
            np.add.at(chances, facts["if_stopped"][ENDINGS:], chances[ENDINGS:].copy())
            chances[ENDINGS:] = 0
        endings += chances[:ENDINGS]
        rounds.append(chances[:ENDINGS, :PLAYS].sum())
    left, can_end = chances[ENDINGS:, :PLAYS].sum(axis=1), facts["can_end"][ENDINGS:]
    plays, wars = endings[:, [PLAYS, FOUGHT]].sum(axis=0)
    no_end = left[~can_end].sum(), left[can_end].sum() * (len(rounds) == rules.round_limit)
    return Odds(
        len(facts) - ENDINGS,
        aces,
        dealt,
        endings[:, :PLAYS],
        np.array(rounds),
        plays,
        wars,
        *no_end,
    )
