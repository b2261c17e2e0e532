"""Moving whole piles: shuffling, picking up a side pile, copying and comparing positions."""

from war_engine.kernel.bounds import FULL, LANES, ORDERS, ROW
from war_engine.kernel.intrinsics import first_one, peek, poke, repeat, store
from war_engine.kernel.jit import compiled, inlined, only_for
from war_engine.kernel.pot_counts import cells
from war_engine.kernel.random_stream import FOR_HAND, FOR_SIDE_PILE, shuffle, slot
from war_engine.kernel.state import (
    CARD,
    PICKED_UP,
    SHUFFLED,
    SIDE_PILE_SHUFFLED,
    UNDER,
    GameState,
    Setup,
    copy_cards,
    hand_end,
    held,
    note,
)


@compiled
def forget(game: GameState, start: int, stop: int) -> None:
    """Wipe the memory of a pile, or of its end. Up to 15 bytes past it are overwritten too."""
    for at in range(start, stop, LANES):
        store(game.seen, at, repeat(0))


@compiled
def _shuffle_hand(game: GameState, setup: Setup, player: int, purpose: int) -> None:
    start, stop = peek(game.head, player), hand_end(game, setup, player)
    index = slot(game.rounds, purpose + player)
    shuffle(game.piles, start, stop, game.key, index)
    poke(game.placed, player, 0)
    if setup.counters or game.tracing:
        forget(game, start, peek(game.tail, player))
    if game.tracing:
        shuffle(game.identities, start, stop, game.key, index)
        note(game, SHUFFLED, player, stop - start)
        for at in range(start, stop):
            note(game, CARD, player, peek(game.identities, at))


@only_for("winnings")
def refill_hand(game: GameState, setup: Setup, player: int) -> None:
    """A card is needed: an empty hand picks up its side pile."""
    if setup.winnings != UNDER and peek(game.head, player) == peek(game.split, player):
        poke(game.split, player, peek(game.tail, player))
        note(game, PICKED_UP, player, held(game, player))
        if setup.winnings == SIDE_PILE_SHUFFLED:
            _shuffle_hand(game, setup, player, FOR_SIDE_PILE)


@only_for("shufflers")
def shuffle_hands(game: GameState, setup: Setup, players: int) -> None:
    while players:
        refill_hand(game, setup, first_one(players))
        _shuffle_hand(game, setup, first_one(players), FOR_HAND)
        players &= players - 1


@compiled
def _move_pile(source: GameState, target: GameState, player: int) -> None:
    """Put the pile at the start of its row in `target`, which may be the same game."""
    head, count, start = (
        peek(source.head, player),
        held(source, player),
        peek(source.head, player) & -ROW,
    )
    copy_cards(source.piles, head, target.piles, start, count)
    copy_cards(source.seen, head, target.seen, start, count)
    if target.tracing:
        for card in range(count):
            poke(target.identities, start + card, peek(source.identities, head + card))
    poke(target.split, player, start + max(0, peek(source.split, player) - head))
    poke(target.head, player, start)
    poke(target.tail, player, start + count)


@inlined
def make_room(game: GameState, player: int) -> None:
    if peek(game.tail, player) & ROW - 1 > FULL:
        _move_pile(game, game, player)


@compiled
def copy_game(source: GameState, target: GameState, setup: Setup) -> None:
    """Copy a game between rounds, all but its trace."""
    target.key, target.ending, target.winner = source.key, source.ending, source.winner
    target.rounds, target.plays, target.wars = source.rounds, source.plays, source.wars
    target.cut_short, target.alive = source.cut_short, source.alive
    for depth in range(max(source.deepest, target.deepest) + 1):
        poke(target.depths, depth, peek(source.depths, depth))
    target.deepest, target.period, target.pot_size = source.deepest, source.period, source.pot_size
    for at in range(source.pot_size):
        poke(target.pot, at, peek(source.pot, at))
        poke(target.pot_owner, at, peek(source.pot_owner, at))
        poke(target.pot_play, at, peek(source.pot_play, at))
        poke(target.pot_is_down, at, peek(source.pot_is_down, at))
        poke(target.pot_identities, at, peek(source.pot_identities, at))
    for cell in range(cells(setup)):
        poke(target.pot_counts, cell, peek(source.pot_counts, cell))
    for kind in range(2 * (setup.top_power + 1) if setup.explained else 0):
        poke(target.examples, kind, peek(source.examples, kind))
    if setup.recipes:
        for order in range(ORDERS):
            poke(target.clause_uses, order, peek(source.clause_uses, order))
    for player in range(setup.players):
        _move_pile(source, target, player)
        poke(target.fewest, player, peek(source.fewest, player))
        poke(target.wars_won, player, peek(source.wars_won, player))
        poke(target.place, player, peek(source.place, player))
        poke(target.plan, player, peek(source.plan, player))
        poke(target.placed, player, peek(source.placed, player))


@only_for("can_loop", instead=False)
def same_position(game: GameState, other: GameState, setup: Setup) -> bool:
    """Whether the two games must go on alike from here."""
    for player in range(setup.players):
        head, other_head = peek(game.head, player), peek(other.head, player)
        if (
            held(game, player) != held(other, player)
            or hand_end(game, setup, player) - head != hand_end(other, setup, player) - other_head
            or peek(game.place, player) != peek(other.place, player)
            or (setup.wars_to_win and peek(game.wars_won, player) != peek(other.wars_won, player))
        ):
            return False
        for card in range(held(game, player)):
            if peek(game.piles, head + card) != peek(other.piles, other_head + card):
                return False
    return game.alive & setup.unpredictable == 0
