"""The kernel's doors: deal a game, play a batch of games, and trace a game round by round."""

from typing import Any

from war_engine.kernel.asking import NEW_GAME, ask
from war_engine.kernel.bounds import LANES, NOTES, ORDERS, ROW
from war_engine.kernel.every_deal import lay_out_next_deal
from war_engine.kernel.intrinsics import count_ones, load, peek, poke, repeat, where_equal
from war_engine.kernel.jit import compiled, entry, inlined, only_for
from war_engine.kernel.piles import copy_game, forget
from war_engine.kernel.pot_counts import hand_in_counts
from war_engine.kernel.random_stream import shuffle, shuffle_cards, word
from war_engine.kernel.round import play_round
from war_engine.kernel.seating import box_pairs, seat_cards
from war_engine.kernel.state import (
    EQUAL_PILES,
    NOBODY,
    PLAYING,
    GameState,
    Setup,
    copy_cards,
    hand_end,
)
from war_engine.kernel.whole_game import CURRENT, STOP, finish

# Where the games of a batch begin.
FROM_DEAL, FROM_POSITION, FROM_POSITION_RESHUFFLED = range(3)

# The columns of a batch's records. `fewest` is the winner's (or 0);
# `aces` and `total` are player 1's. Where those do not tell the others' aces, `all_aces` has
# each seat's in a byte of its own.
COLUMNS = (
    "ending",
    "winner",
    "rounds",
    "plays",
    "wars",
    "deepest",
    "period",
    "fewest",
    "aces",
    "total",
    "cut_short",
    "all_aces",
)


@compiled
def _deal(game: GameState, setup: Setup, seed_key: int, number: int) -> None:
    """The deal has a stream of its own, so that every strategy meets the same deals."""
    deal_key, game.key = word(seed_key, 2 * number), word(seed_key, 2 * number + 1)
    game.ending, game.winner, game.cut_short = PLAYING, NOBODY, 0
    for depth in range(game.deepest + 1):
        poke(game.depths, depth, 0)
    game.rounds = game.plays = game.wars = game.deepest = game.period = game.pot_size = 0
    if setup.recipes:
        for order in range(ORDERS):
            poke(game.clause_uses, order, 0)

    copy_cards(setup.deck, 0, game.pot, 0, setup.cards)
    if game.tracing:
        for card in range(setup.cards):
            poke(game.pot_identities, card, card)
    if setup.deals_every:
        lay_out_next_deal(game, setup)
    for step in range(setup.shuffle_count):
        start, stop = peek(setup.shuffles, 2 * step), peek(setup.shuffles, 2 * step + 1)
        shuffle_cards(game.pot, start, stop, deal_key, step << 8)
        if game.tracing:
            shuffle(game.pot_identities, start, stop, deal_key, step << 8)

    if setup.pairs_out:
        box_pairs(game, setup, deal_key)
    dealt = game.alive = 0
    for player in range(setup.players):
        head, size = player * ROW, peek(setup.hand_size, player)
        copy_cards(game.pot, dealt, game.piles, head, size)
        if setup.counters:
            forget(game, head, head + size)
        if game.tracing:
            for card in range(size):
                poke(game.identities, head + card, peek(game.pot_identities, dealt + card))
        dealt += size
        game.alive |= (size > 0) << player
        poke(game.head, player, head)
        poke(game.split, player, head + size - peek(setup.cards_won, player))
        poke(game.tail, player, head + size)
        poke(game.fewest, player, size)
        poke(game.wars_won, player, peek(setup.wars_won, player))
        poke(game.place, player, 0)
        poke(game.plan, player, 0)
        poke(game.placed, player, 0)
    if setup.is_seated:
        seat_cards(game, setup, deal_key)


@compiled
def _reshuffle(game: GameState, setup: Setup, seed_key: int, number: int) -> None:
    """Keep who holds which cards, and leave their order and all later chance to a new draw."""
    order_key, game.key = word(seed_key, 2 * number), word(seed_key, 2 * number + 1)
    for player in range(setup.players):
        head, split = peek(game.head, player), hand_end(game, setup, player)
        for pile, (start, stop) in enumerate(((head, split), (split, peek(game.tail, player)))):
            shuffle(game.piles, start, stop, order_key, 2 * player + pile << 8)
            if game.tracing:
                shuffle(game.identities, start, stop, order_key, 2 * player + pile << 8)
        forget(game, head, peek(game.tail, player))
        poke(game.plan, player, 0)
        poke(game.placed, player, 0)


@only_for("positions")
def _resume(
    position: GameState, game: GameState, setup: Setup, begin: int, seed_key: int, number: int
) -> None:
    copy_game(position, game, setup)
    if begin == FROM_POSITION_RESHUFFLED:
        _reshuffle(game, setup, seed_key, number)


@inlined
def _count_hand(game: GameState, setup: Setup) -> int:
    """Count player 1's copies of each power. Returns the hand's total value."""
    head, tail, total = game.head[0], game.tail[0], 0
    for power in range(1, setup.top_power + 1):
        poke(game.copies, power, 0)
    for at in range(head, tail):
        power = peek(game.piles, at)
        poke(game.copies, power, peek(game.copies, power) + 1)
        total += peek(setup.rank_value, power)
    return total


@compiled
def _count_all_aces(game: GameState, setup: Setup) -> int:
    aces = 0
    for player in range(setup.players):
        tail = peek(game.tail, player)
        for at in range(peek(game.head, player), tail, LANES):
            are_aces = where_equal(load(game.piles, at), repeat(setup.ace))
            aces += count_ones(are_aces & (1 << min(LANES, tail - at)) - 1) << 8 * player
    return aces


@entry
def deal_game(games: Any, setups: Any, seed_key: int, number: int) -> None:
    _deal(games[0], setups[0], seed_key, number)


@entry
def play_games(
    states: Any,
    setups: Any,
    begin: int,
    position: Any,
    seed_key: int,
    first: int,
    best_comeback_only: bool,
    records: Any,
    depths: Any,
    by_copies: Any,
    pot_sums: Any,
    examples: Any,
    meter: Any,
) -> None:
    """Play one game for each of the records, numbered from `first`.

    `depths` counts the wars of games that ended. by_copies[power, n, won] counts the games in which
    player 1 was dealt n cards of that power. With `best_comeback_only`, `fewest` is exact only
    until a game is won from one card, which no later game can beat.
    """
    game, setup = states[CURRENT], setups[0]
    for index in range(records.shape[1]):
        if begin == FROM_DEAL:
            _deal(game, setup, seed_key, first + index)
        else:
            _resume(position[0], game, setup, begin, seed_key, first + index)
        total = _count_hand(game, setup)
        all_aces = _count_all_aces(game, setup) if setup.players > 2 or setup.cards_out else 0
        if game.tracing:
            game.note_count = 0
            ask(game, NEW_GAME, first + index)

        finish(states, setups, meter)
        if peek(meter, STOP):
            return

        fewest = 0 if game.winner == NOBODY else peek(game.fewest, game.winner)
        game.skips_fewest |= best_comeback_only and fewest == 1
        outcome = game.ending, game.winner, game.rounds, game.plays, game.wars, game.deepest
        details = game.period, fewest, peek(game.copies, setup.ace), total, game.cut_short, all_aces
        for column, value in enumerate(outcome + details):
            poke(records, column * records.shape[1] + index, value)
        if game.ending <= EQUAL_PILES:
            for depth in range(game.deepest + 1):
                poke(depths, depth, peek(depths, depth) + peek(game.depths, depth))
        if setup.recipes:
            for order in range(ORDERS):
                uses = peek(game.batch_clause_uses, order) + peek(game.clause_uses, order)
                poke(game.batch_clause_uses, order, uses)
        if setup.explained:
            hand_in_counts(game, setup, first + index, pot_sums, examples)
        row = int(game.winner == 0)
        for power in range(1, setup.top_power + 1):
            row += 2 * by_copies.shape[1]
            cell = row + 2 * peek(game.copies, power)
            poke(by_copies, cell, peek(by_copies, cell) + 1)


@entry
def trace_rounds(games: Any, setups: Any, until: int, notes: Any) -> int:
    """Play toward round `until` while the notes fit, or keep none if there is no room at all."""
    game, setup, count = games[0], setups[0], 0
    while game.ending == PLAYING and game.rounds < until:
        if 0 < len(notes) < count + NOTES:
            break
        play_round(game, setup)
        game.shuffle_first = game.order_is_chosen = False
        if len(notes):
            for at in range(3 * (game.note_count - game.round_notes)):
                poke(notes, 3 * count + at, peek(game.notes, 3 * game.round_notes + at))
            count += game.note_count - game.round_notes
    return count
