"""The kernel's doors: deal a game, play a batch of games, and trace a game round by round."""

from typing import Any

from war_engine.kernel.chance import shuffle, word
from war_engine.kernel.game import CURRENT, STOP, finish
from war_engine.kernel.jit import compiled, entry
from war_engine.kernel.machine import peek, poke
from war_engine.kernel.piles import copy_game, forget
from war_engine.kernel.round import play_round
from war_engine.kernel.state import (
    EQUAL_PILES,
    NOBODY,
    NOTES,
    PLAYING,
    ROW,
    Game,
    Setup,
    copy_cards,
    hand_end,
)

# Where the games of a batch begin.
FROM_DEAL, FROM_POSITION, FROM_POSITION_RESHUFFLED = range(3)

# The columns of a batch's records. `fewest` is the winner's; `aces` and `total` are player 1's.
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
)


@compiled
def _deal(game: Game, setup: Setup, seed_key: int, number: int) -> None:
    """The deal has a stream of its own, so that every strategy meets the same deals."""
    deal_key, game.key = word(seed_key, 2 * number), word(seed_key, 2 * number + 1)
    game.ending, game.winner = PLAYING, NOBODY
    for depth in range(game.deepest + 1):
        poke(game.depths, depth, 0)
    game.rounds = game.plays = game.wars = game.deepest = game.period = game.pot_size = 0

    copy_cards(setup.deck, 0, game.pot, 0, setup.cards)
    if game.tracing:
        for card in range(setup.cards):
            poke(game.pot_identities, card, card)
    for step in range(setup.shuffle_count):
        start, stop = peek(setup.shuffles, 2 * step), peek(setup.shuffles, 2 * step + 1)
        shuffle(game.pot, start, stop, deal_key, step << 8)
        if game.tracing:
            shuffle(game.pot_identities, start, stop, deal_key, step << 8)

    dealt = 0
    for player in range(setup.players):
        head, size = player * ROW, peek(setup.hand_size, player)
        copy_cards(game.pot, dealt, game.piles, head, size)
        if setup.counters:
            forget(game, head, head + size)
        if game.tracing:
            for card in range(size):
                poke(game.identities, head + card, peek(game.pot_identities, dealt + card))
        dealt += size
        poke(game.head, player, head)
        poke(game.split, player, head + size)
        poke(game.tail, player, head + size)
        poke(game.fewest, player, size)
        poke(game.wars_won, player, 0)
        poke(game.place, player, 0)
        poke(game.plan, player, 0)


@compiled
def _reshuffle(game: Game, setup: Setup, seed_key: int, number: int) -> None:
    """Keep who holds which cards, and leave their order and all later chance to a new draw."""
    order_key, game.key = word(seed_key, 2 * number), word(seed_key, 2 * number + 1)
    for player in range(setup.players):
        head, split = peek(game.head, player), hand_end(game, setup, player)
        shuffle(game.piles, head, split, order_key, player << 9)
        shuffle(game.piles, split, peek(game.tail, player), order_key, (player << 9) + 256)
        forget(game, head, peek(game.tail, player))
        poke(game.plan, player, 0)


@entry
def deal_game(games: Any, setups: Any, seed_key: int, number: int) -> None:
    _deal(games[0], setups[0], seed_key, number)


@entry
def play_games(
    table: Any,
    setups: Any,
    begin: int,
    position: Any,
    seed_key: int,
    first: int,
    records: Any,
    depths: Any,
    by_copies: Any,
    meter: Any,
) -> None:
    """Play one game for each of the records, numbered from `first`.

    `depths` counts the wars of games that ended. by_copies[power, n, won] counts the games in which
    player 1 was dealt n cards of that power.
    """
    game, setup = table[CURRENT], setups[0]
    copies = table[CURRENT].copies
    for index in range(records.shape[1]):
        if begin == FROM_DEAL:
            _deal(game, setup, seed_key, first + index)
        else:
            copy_game(position[0], game, setup)
            if begin == FROM_POSITION_RESHUFFLED:
                _reshuffle(game, setup, seed_key, first + index)
        total = 0
        for at in range(game.head[0], game.tail[0]):
            power = peek(game.piles, at)
            poke(copies, power, peek(copies, power) + 1)
            total += peek(setup.rank_value, power)

        finish(table, setup, meter)
        if peek(meter, STOP):
            return

        fewest = peek(game.fewest, max(0, game.winner))
        outcome = game.ending, game.winner, game.rounds, game.plays, game.wars, game.deepest
        for column, value in enumerate(
            outcome + (game.period, fewest, peek(copies, setup.ace), total)
        ):
            poke(records, column * records.shape[1] + index, value)
        if game.ending <= EQUAL_PILES:
            for depth in range(game.deepest + 1):
                poke(depths, depth, peek(depths, depth) + peek(game.depths, depth))
        for power in range(1, setup.ranks + 1):
            cell = (power * by_copies.shape[1] + peek(copies, power)) * 2 + (game.winner == 0)
            poke(by_copies, cell, peek(by_copies, cell) + 1)
            poke(copies, power, 0)


@entry
def trace_rounds(games: Any, setups: Any, until: int, notes: Any) -> int:
    """Play toward round `until` while the notes fit, or keep none if there is no room at all."""
    game, setup, count = games[0], setups[0], 0
    while game.ending == PLAYING and game.rounds < until:
        if 0 < len(notes) < count + NOTES:
            break
        game.note_count = 0
        play_round(game, setup)
        game.shuffle_first = game.order_is_chosen = False
        if len(notes):
            for at in range(3 * game.note_count):
                poke(notes, 3 * count + at, peek(game.notes, at))
            count += game.note_count
    return count
