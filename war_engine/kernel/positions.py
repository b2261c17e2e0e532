"""Every position that two players can reach, and the chance of each as the rounds go by.

A position is a row: each seat's FIELDS, then the cards of both piles. A pile's first FRONT and last
BACK cards have just been shuffled. They are kept sorted, so that one row stands for all their
orders, and a round is played from each of those. Rows 0 to 2 are the two wins and the draw.
"""

from typing import Any

from war_engine.kernel.bounds import ROW
from war_engine.kernel.every_deal import next_order
from war_engine.kernel.intrinsics import peek, poke
from war_engine.kernel.jit import compiled, entry
from war_engine.kernel.round import play_round
from war_engine.kernel.state import (
    KEPT,
    NOBODY,
    PLAYING,
    GameState,
    Setup,
    hand_end,
    held,
    judge_piles,
    swap,
)

FIELDS = 6
HELD, HAND, FRONT, BACK, PLACE, WARS = range(FIELDS)
ENDINGS = 3
FOLLOWED, FOUND = range(2)  # of `counts`
PLAYS, FOUGHT = -2, -1  # the last columns of `chances`, after one for each kind of deal


@compiled
def _set_out(row: Any, game: GameState) -> None:
    game.ending, game.winner, game.alive, game.skips_fewest = PLAYING, NOBODY, 0b11, True
    game.plays = game.wars = game.pot_size = game.pot_was_shuffled = 0
    card = 2 * FIELDS
    for seat in range(2):
        fields, head = seat * FIELDS, seat * ROW
        game.head[seat], game.tail[seat] = head, head + row[fields + HELD]
        game.split[seat] = head + row[fields + HAND]
        game.place[seat], game.wars_won[seat] = row[fields + PLACE], row[fields + WARS]
        for at in range(head, game.tail[seat]):
            poke(game.piles, at, peek(row, card))
            card += 1


@compiled
def _sort(row: Any, start: int, stop: int) -> None:
    for at in range(start + 1, stop):
        while at > start and peek(row, at - 1) > peek(row, at):
            swap(row, at - 1, at)
            at -= 1


@compiled
def _write(game: GameState, setup: Setup, shuffles: Any, before: Any, row: Any) -> None:
    """`shuffles` tells of each seat's hand, and then of the side piles."""
    card = 2 * FIELDS
    for seat in range(2):
        fields, head, size = seat * FIELDS, game.head[seat], held(game, seat)
        hand = hand_end(game, setup, seat) - head or size  # An empty hand picks up its side pile.
        is_picked_up = hand_end(game, setup, seat) == head
        taken = game.tail[seat] - seat * ROW - before[fields + HELD]
        front = hand * (shuffles[seat] or (shuffles[2] and is_picked_up))
        back = size - hand if shuffles[2] else taken * game.pot_was_shuffled
        back = 0 if front == size or back < 2 or setup.winnings == KEPT else back
        wars = game.wars_won[seat] * (setup.wars_to_win > 0)
        for field, value in enumerate((size, hand, front, back, game.place[seat], wars)):
            row[fields + field] = value
        for at in range(size):  # Of a score pile, only the size matters.
            poke(
                row, card + at, peek(game.piles, head + at) * (at < hand or setup.winnings != KEPT)
            )
        _sort(row, card, card + front)
        _sort(row, card + size - back, card + size)
        card += size
    for at in range(card, len(row)):
        poke(row, at, 0)


@compiled
def _next_shuffle(row: Any) -> bool:
    """Like an odometer of the four shuffled stretches. After the last, all are sorted again."""
    start = 2 * FIELDS
    for fields in (0, FIELDS):
        stop = start + row[fields + HELD]
        if next_order(row, start, start + row[fields + FRONT]):
            return True
        if next_order(row, stop - row[fields + BACK], stop):
            return True
        start = stop
    return False


@compiled
def _find(rows: Any, table: Any, new: int) -> int:
    """The first row that equals this one. `table` is a hash table of them, with 0 for empty."""
    width, code = rows.shape[1], 0
    for at in range(width):
        code = (code + rows[new, at]) * 0x2545F4914F6CDD1D
    slot = code >> 32 & len(table) - 1
    while table[slot]:
        old, at = table[slot], 0
        while at < width and rows[old, at] == rows[new, at]:
            at += 1
        if at == width:
            return old
        slot = slot + 1 & len(table) - 1
    table[slot] = new
    return new


@compiled
def _ending(game: GameState) -> int:
    return 2 if game.winner == NOBODY else game.winner


def _follow_positions(
    games: Any,
    setups: Any,
    shuffles: Any,
    rows: Any,
    table: Any,
    counts: Any,
    facts: Any,
    moves: Any,
) -> int:
    """Play from each row in turn until half of `moves` are filled. Returns how many are.

    It gives -1 if the rows run out. The last of them is a place to work in.
    """
    game, setup, row, filled = games[0], setups[0], rows[-1], 0
    while counts[FOLLOWED] < counts[FOUND] and filled <= len(moves) // 2:
        number, is_left = counts[FOLLOWED], True
        for at in range(len(row)):
            row[at] = rows[number, at]
        _set_out(row, game)
        judge_piles(game, setup)
        facts[number].if_stopped = _ending(game)
        while is_left:
            if counts[FOUND] == len(rows) - 1:
                return -1
            _set_out(row, game)
            play_round(game, setup)
            move = moves[filled]
            move.to, move.plays, move.wars = _ending(game), game.plays, game.wars
            if game.ending == PLAYING:
                _write(game, setup, shuffles, row, rows[counts[FOUND]])
                move.to = _find(rows, table, counts[FOUND])
                counts[FOUND] += move.to == counts[FOUND]
            facts[number].moves += 1
            filled, is_left = filled + 1, _next_shuffle(row)
        counts[FOLLOWED] += 1
    return filled


_NEEDS = "sorters", "recipes", "winnings", "short_war", "ties", "casualties"
follow_positions = entry(_follow_positions, frozenset(_NEEDS))


@entry
def spread_endings(facts: Any, moves: Any) -> bool:
    """Mark each position with a move to one that can end. Returns whether any was new."""
    stop, is_new = len(moves), False
    for number in range(len(facts) - 1, -1, -1):
        position = facts[number]
        for at in range(stop - position.moves, stop):
            if not position.can_end and facts[moves[at].to].can_end:
                position.can_end = is_new = True
        stop -= position.moves
    return is_new


@entry
def pass_chances(facts: Any, moves: Any, chances: Any, after: Any) -> float:
    """One round: a position's chance moves in equal parts. Returns how much could still end.

    The columns PLAYS and FOUGHT carry the chance times the plays and wars so far.
    """
    start, going, columns = 0, 0.0, chances.shape[1]
    for number in range(len(facts)):
        count, chance = facts[number].moves, 0.0
        for column in range(columns + PLAYS):
            chance += chances[number, column]
        if chance and count:
            going, part = going + chance * facts[number].can_end, 1 / count
            for at in range(start, start + count):
                move = moves[at]
                for column in range(columns):
                    after[move.to, column] += part * chances[number, column]
                after[move.to, PLAYS] += part * chance * move.plays
                after[move.to, FOUGHT] += part * chance * move.wars
        for column in range(columns):
            chances[number, column] = 0
        start += count
    return going
