"""One round of War, under any rules, for any number of players. This is the game.

Sets of players are integers with one bit a seat.
"""

from war_engine.kernel.asking import begin_notes
from war_engine.kernel.intrinsics import count_ones, first_one, peek, poke
from war_engine.kernel.jit import compiled
from war_engine.kernel.pickup import take_pot
from war_engine.kernel.piles import make_room, refill_hand, shuffle_hands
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
    UPSET,
    GameState,
    Setup,
    held,
    holding,
    judge_piles,
    note,
)


@compiled
def _lay(game: GameState, setup: Setup, players: int, face_up: int) -> None:
    """One play: each of these players lays a card, in seat order."""
    game.plays += 1
    note(game, PLAY, players, face_up)
    while players:
        player = first_one(players)
        players &= players - 1
        refill_hand(game, setup, player)
        head, size = peek(game.head, player), game.pot_size
        card = peek(game.piles, head)
        poke(game.head, player, head + 1)
        poke(game.pot, size, card)
        poke(game.pot_owner, size, player)
        poke(game.pot_play, size, game.plays)
        game.pot_size = size + 1
        is_up = face_up >> player & 1
        if is_up:
            poke(game.showing, player, card)
        if game.tracing:
            poke(game.pot_identities, size, peek(game.identities, head))
            note(game, LAID_UP if is_up else LAID_DOWN, player, peek(game.identities, head))


@compiled
def _best_showing(game: GameState, setup: Setup, fighters: int) -> tuple[int, int]:
    """The fighters whose face-up card is the best, and that card."""
    best_card, best, lowest, forcing = 0, 0, 0, 0
    for player in range(setup.players):
        if fighters >> player & 1:
            card = peek(game.showing, player)
            best = (0 if card > best_card else best) | (card >= best_card) << player
            best_card = max(card, best_card)
            lowest |= (card == 1) << player
            forcing |= (card == setup.war_power) << player
    if forcing and count_ones(fighters) > 1:
        note(game, FORCED, forcing, 0)
        return fighters, setup.war_power
    if setup.lowest_beats_highest and lowest and best_card == setup.highest > 1:
        note(game, UPSET, lowest, best)
        return lowest, 1
    return best, best_card


@compiled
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
        able = fighters & holding(game, setup, 1)
        may_stay = not needs_full_count and (step > 0 or (rule == LAST_CARD_STAYS and able != 0))
        if able != fighters and not may_stay:
            note(game, OUT, fighters & ~able, step)
            if rule == DRAW:
                game.ending = SHORT_OF_CARDS
                return 0
            fighters = able
            if count_ones(fighters) < 2:
                break
        on_last_card = 0 if needs_full_count else able & ~holding(game, setup, 2)
        if step == face_down or on_last_card == able or (rule == FEWER and on_last_card):
            _lay(game, setup, able, able)
            break
        _lay(game, setup, able, on_last_card)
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
    make_room(game, setup)
    if game.tracing:
        begin_notes(game)
    fighters = holding(game, setup, 1)
    shuffle_hands(game, setup, fighters & (setup.shufflers | game.shuffle_first))
    left_on_table = game.pot_size
    _lay(game, setup, fighters, fighters)
    (best, card), depth = _best_showing(game, setup, fighters), 0
    while count_ones(best) > 1 and setup.ties != TIES_DISCARDED:
        depth += 1
        note(game, TIED, best, depth)
        fighters = fighters if setup.war_between == EVERYONE_FIGHTS else best
        fighters = _lay_war(game, setup, fighters, peek(setup.face_down_after, card))
        best, card = _best_showing(game, setup, fighters)

    if depth:
        count_war(game, depth)
    if count_ones(best) > 1:
        discard_pot(game, best)
        best = 0
    elif setup.casualties and best:
        remove_casualties(game, setup, fighters & ~best, first_one(best))
    alive = best | holding(game, setup, 1)
    last_one_left = count_ones(alive) == 1 and setup.winnings != KEPT
    # With no fighter left the pot waits for the next round, unless there will be none.
    if game.ending == PLAYING and (best or last_one_left):
        winner = first_one(best if best else alive)
        if game.pot_size:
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
    for player in range(setup.players):
        poke(game.fewest, player, min(peek(game.fewest, player), held(game, player)))
    note(game, ROUND_OVER, alive, depth)
