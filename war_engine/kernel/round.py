"""One round of War, under any rules, for any number of players. This is the game.

Sets of players are integers with one bit a seat.
"""

from war_engine.kernel.asking import begin_notes
from war_engine.kernel.intrinsics import count_ones, first_one, peek, poke
from war_engine.kernel.jit import compiled
from war_engine.kernel.pickup import take_pot
from war_engine.kernel.piles import make_room, refill_hand, shuffle_hands
from war_engine.kernel.state import (
    ALL_CARDS,
    ALL_OUT,
    DRAW,
    ENOUGH_WARS,
    EVERYONE_FIGHTS,
    FEWER,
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
    UPSET,
    GameState,
    Setup,
    held,
    holding,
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
def _best_showing(game: GameState, setup: Setup, fighters: int) -> int:
    """The fighters whose face-up card is the best."""
    best_card, best, lowest = 0, 0, 0
    for player in range(setup.players):
        if fighters >> player & 1:
            card = peek(game.showing, player)
            best = (0 if card > best_card else best) | (card >= best_card) << player
            best_card = max(card, best_card)
            lowest |= (card == 1) << player
    if setup.lowest_beats_highest and lowest and best_card == setup.highest > 1:
        note(game, UPSET, lowest, best)
        return lowest
    return best


@compiled
def _lay_war(game: GameState, setup: Setup, fighters: int) -> int:
    """Lay the cards that follow one tie. Returns the fighters who are still in."""
    rule = setup.short_war
    needs_full_count = rule in (LOSE, DRAW)
    for step in range(setup.face_down + 1):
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
        if step == setup.face_down or on_last_card == able or (rule == FEWER and on_last_card):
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
    best, depth = _best_showing(game, setup, fighters), 0
    while count_ones(best) > 1:
        depth += 1
        note(game, TIED, best, depth)
        fighters = _lay_war(game, setup, fighters if setup.war_between == EVERYONE_FIGHTS else best)
        best = _best_showing(game, setup, fighters)

    if depth:
        count_war(game, depth)
    alive = best | holding(game, setup, 1)
    last_one_left = count_ones(alive) == 1
    # With no fighter left the pot waits for the next round, unless there will be none.
    if game.ending == PLAYING and (best or last_one_left):
        winner = first_one(best if best else alive)
        take_pot(game, setup, winner, depth, depth == 0 and left_on_table == 0)
        if depth and best:
            credit_war(game, setup, winner)
        if last_one_left:
            game.ending, game.winner = ALL_CARDS, winner
    elif not alive:
        game.ending = ALL_OUT

    game.rounds += 1
    for player in range(setup.players):
        poke(game.fewest, player, min(peek(game.fewest, player), held(game, player)))
    note(game, ROUND_OVER, alive, depth)
