"""One round of War, under any rules, for any number of players. This is the game.

Sets of players are integers with one bit a seat.
"""

from war_engine.kernel.asking import begin_notes
from war_engine.kernel.intrinsics import choose, count_ones, first_one, peek, poke
from war_engine.kernel.jit import compiled, inlined, only_for
from war_engine.kernel.pickup import take_pot
from war_engine.kernel.piles import make_room, refill_hand, shuffle_hands
from war_engine.kernel.pot_counts import count_deciders, count_pot
from war_engine.kernel.removal import discard_pot, remove_casualties
from war_engine.kernel.state import (
    ALL_CARDS,
    ALL_OUT,
    DRAW,
    ENOUGH_WARS,
    EVERYONE_FIGHTS,
    FEWER,
    FORCED,
    KEPT,
    LAID_DOWN,
    LAID_UP,
    LAST_CARD_STAYS,
    LOSE,
    OUT,
    PLAY,
    PLAYING,
    ROUND_OVER,
    SHORT_OF_CARDS,
    TIED,
    TIES_DISCARDED,
    UNDER,
    UPSET,
    GameState,
    Setup,
    held,
    judge_piles,
    note,
)


@inlined
def _lay(game: GameState, setup: Setup, players: int, face_up: int) -> None:
    """One play: each of these players lays a card, in seat order."""
    play, size, emptied = game.plays + 1, game.pot_size, 0
    if game.tracing or setup.winnings != UNDER:
        _prepare_play(game, setup, players, face_up)
    if setup.explained:
        _mark_face_down(game, players, face_up)
    while players:
        player = first_one(players)
        players &= players - 1
        head = peek(game.head, player)
        card = peek(game.piles, head)
        poke(game.head, player, head + 1)
        emptied |= (head + 1 == peek(game.tail, player)) << player
        poke(game.showing, player, card)  # The last card that a fighter lays is always face up.
        poke(game.pot, size, card)
        poke(game.pot_owner, size, player)
        poke(game.pot_play, size, play)
        size += 1
    game.plays, game.pot_size, game.alive = play, size, game.alive & ~emptied


@only_for("explained")
def _mark_face_down(game: GameState, players: int, face_up: int) -> None:
    for at in range(game.pot_size, game.pot_size + count_ones(players)):
        poke(game.pot_is_down, at, ~face_up >> first_one(players) & 1)
        players &= players - 1


@compiled
def _prepare_play(game: GameState, setup: Setup, players: int, face_up: int) -> None:
    """Pick up side piles where needed, and note the cards that are about to be laid."""
    note(game, PLAY, players, face_up)
    size = game.pot_size
    for player in range(setup.players):
        if players >> player & 1:
            refill_hand(game, setup, player)
            if game.tracing:
                identity = peek(game.identities, peek(game.head, player))
                poke(game.pot_identities, size, identity)
                note(game, LAID_UP if face_up >> player & 1 else LAID_DOWN, player, identity)
            size += 1


@compiled
def _showing(game: GameState, setup: Setup, fighters: int, card: int) -> int:
    players = 0
    for player in range(setup.players):
        players |= (peek(game.showing, player) == card) << player
    return players & fighters


@inlined
def _best_showing(game: GameState, setup: Setup, fighters: int) -> tuple[int, int]:
    """The fighters whose face-up card is the best, and that card."""
    best_card, best, others = 0, 0, fighters
    while others:
        card, player = peek(game.showing, first_one(others)), others & -others
        best = choose(card > best_card, 0, best) | choose(card >= best_card, player, 0)
        best_card, others = max(card, best_card), others ^ player
    if setup.war_power and count_ones(fighters) > 1:
        forcing = _showing(game, setup, fighters, setup.war_power)
        if forcing:
            note(game, FORCED, forcing, 0)
            return fighters, setup.war_power
    if setup.lowest_beats_highest and best_card == setup.highest > 1:
        lowest = _showing(game, setup, fighters, 1)
        if lowest:
            note(game, UPSET, lowest, best)
            return lowest, 1
    return best, best_card


@only_for("short_war", instead=0)
def _on_last_card(game: GameState, setup: Setup) -> int:
    players = 0
    for player in range(setup.players):
        players |= (held(game, player) == 1) << player
    return players


@only_for("winnings", instead=0)
def _empty_handed(game: GameState, setup: Setup) -> int:
    """Who has only a side pile left."""
    players = 0
    for player in range(setup.players):
        players |= (peek(game.head, player) == peek(game.split, player)) << player
    return players


@compiled
def _lay_war(game: GameState, setup: Setup, fighters: int, face_down: int) -> int:
    """Lay the cards that follow one tie. Returns the fighters who are still in."""
    rule = setup.short_war
    needs_full_count = rule in (LOSE, DRAW)
    for step in range(face_down + 1):
        if setup.winnings == KEPT and fighters & _empty_handed(game, setup):
            note(game, OUT, fighters & _empty_handed(game, setup), step)
            judge_piles(game, setup)
            return 0
        able = fighters & game.alive
        may_stay = not needs_full_count and (step > 0 or (rule == LAST_CARD_STAYS and able != 0))
        if able != fighters and not may_stay:
            note(game, OUT, fighters & ~able, step)
            if rule == DRAW:
                game.ending = SHORT_OF_CARDS
                return 0
            fighters = able
            if count_ones(fighters) < 2:
                break
        on_last_card = 0 if needs_full_count else able & _on_last_card(game, setup)
        is_last = step == face_down or on_last_card == able or (rule == FEWER and on_last_card != 0)
        _lay(game, setup, able, able if is_last else on_last_card)
        if is_last:
            break
    return fighters


@compiled
def count_war(game: GameState, depth: int) -> None:
    game.wars += 1
    game.deepest = max(game.deepest, depth)
    poke(game.depths, depth, peek(game.depths, depth) + 1)


@compiled
def credit_war(game: GameState, setup: Setup, winner: int) -> None:
    wars_won = peek(game.wars_won, winner) + 1
    poke(game.wars_won, winner, wars_won)
    if wars_won == setup.wars_to_win:
        game.ending, game.winner = ENOUGH_WARS, winner


@compiled
def play_round(game: GameState, setup: Setup) -> None:
    if game.tracing:
        begin_notes(game)
    fighters, left_on_table = game.alive, game.pot_size
    if setup.shufflers | game.shuffle_first:
        shuffle_hands(game, setup, fighters & (setup.shufflers | game.shuffle_first))
    _lay(game, setup, fighters, fighters)
    (best, card), depth = _best_showing(game, setup, fighters), 0
    at_war, first_tie = 0, card
    while count_ones(best) > 1 and setup.ties != TIES_DISCARDED:
        depth += 1
        note(game, TIED, best, depth)
        fighters = fighters if setup.war_between == EVERYONE_FIGHTS else best
        at_war |= fighters
        fighters = _lay_war(game, setup, fighters, peek(setup.face_down_after, card))
        best, card = _best_showing(game, setup, fighters)
        if setup.explained and depth == 1:
            count_deciders(game, setup, left_on_table, first_tie, fighters, best)
    if depth:
        count_war(game, depth)
    if count_ones(best) > 1:
        discard_pot(game, best)
        best = 0
    elif setup.casualties and best:
        remove_casualties(game, setup, fighters & ~best, first_one(best))
    game.alive = alive = best | game.alive
    last_one_left = count_ones(alive) == 1 and setup.winnings != KEPT
    # With no fighter left the pot waits for the next round, unless there will be none.
    if game.ending == PLAYING and (best or last_one_left):
        winner = first_one(best if best else alive)
        if game.pot_size:
            if setup.explained:
                count_pot(game, setup, winner, at_war, first_tie)
            make_room(game, winner)
            take_pot(game, setup, winner, depth, depth == 0 and left_on_table == 0)
        if depth and best:
            credit_war(game, setup, winner)
        if last_one_left:
            game.ending, game.winner = ALL_CARDS, winner
    if setup.winnings == KEPT:
        if game.ending == PLAYING and _empty_handed(game, setup):
            judge_piles(game, setup)
    elif not alive:
        game.ending = ALL_OUT

    game.cut_short = game.ending != PLAYING and count_ones(fighters) < 2
    game.rounds += 1
    if not game.skips_fewest:
        for player in range(setup.players):
            poke(game.fewest, player, min(peek(game.fewest, player), held(game, player)))
    note(game, ROUND_OVER, alive, depth)
