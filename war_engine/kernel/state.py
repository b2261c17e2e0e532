"""What the kernel works on: a fixed SETUP, a changing GAME_STATE, and the codes stored in them."""

from typing import Any, TypeAlias

import numpy as np

from war_engine.game.outcomes import Ending
from war_engine.game.rules import RULE_OPTIONS
from war_engine.kernel.bounds import (
    CARDS,
    CLAUSES,
    COPIES,
    DEAL_SHUFFLES,
    DEEPEST_WAR,
    FACING,
    LANES,
    NOTES,
    ORDERS,
    POT,
    POWERS,
    QUESTION,
    ROW,
    SEATS,
    TEMPLATE_LETTERS,
    WATCHER_ROWS,
)
from war_engine.kernel.intrinsics import count_ones, first_one, load, peek, poke, store
from war_engine.kernel.jit import compiled, inlined, only_for
from war_engine.kernel.random_stream import TOSSED_AHEAD
from war_engine.strategies.clauses import FACTS
from war_engine.strategies.orders import FEATURES, OrderKind

# The longest table of ready-made shuffles: 10*9 + 8*7*6 + 5*4*3*2 for a pot of ten.
READY_SHUFFLES = 546


def rule_code(name: str, value: Any) -> int:
    """A rule's value in the setup: its place among the labels, or the number, or 0 for none."""
    labels = list(RULE_OPTIONS[name].labels)
    return labels.index(value) if labels else int(value or 0)


def _codes(name: str, *values: str) -> list[int]:
    return [rule_code(name, value) for value in values]


LOSE, LAST_CARD_STAYS, FEWER, DRAW = _codes("short_war", "lose", "last_card_stays", "fewer", "draw")
UNDER, SIDE_PILE, SIDE_PILE_SHUFFLED = _codes(
    "winnings", "under", "side_pile", "side_pile_shuffled"
)
KEPT = rule_code("winnings", "kept")
TIES_DISCARDED = rule_code("ties", "discarded")
JUDGED_AT_LIMIT = rule_code("at_limit", "most_cards")
EVERYONE_FIGHTS = rule_code("war_between", "everyone")

SORTS, SHUFFLES, COUNTS, ASKS = map(int, OrderKind)

ALL_CARDS, ENOUGH_WARS, MOST_CARDS, ALL_OUT, SHORT_OF_CARDS, EQUAL_PILES, REPEATED, ROUND_LIMIT = (
    map(int, Ending)
)
PLAYING = len(Ending)
NOBODY = -1

# The parts that a card can play, as the counter sees it. Each is also the least plan for it.
OPENING, DECIDING, HIDDEN = range(3)

# A traced round is a list of (note, player, value). A CARD belongs to the note before it.
LAID_UP, LAID_DOWN, PLAY, TIED, OUT, UPSET, TOOK, SHUFFLED, PICKED_UP, CARD, ROUND_OVER = range(11)
# A GONE belongs to the REMOVED before it.
FORCED, REMOVED, GONE = range(11, 14)

# What is counted for the player being explained, for each power: see pot_counts.py.
POT_COUNTS = (
    *("wars_won", "wars_lost", "taken_up", "taken_down", "lost_up", "lost_down", "best_gained"),
    *("full_wars", "rivals", "rival_decider", "own_decider"),
    *("first_down", "second_down", "third_down"),
)
KINDS = len(POT_COUNTS)
WARS_WON, WARS_LOST, TAKEN_UP, TAKEN_DOWN, LOST_UP, LOST_DOWN, BEST_GAINED = range(7)
FULL_WARS, RIVALS, RIVAL_DECIDER, OWN_DECIDER, FIRST_DOWN = range(7, 12)

Setup: TypeAlias = Any
SETUP = np.dtype(
    [
        *((name, "i8") for name in RULE_OPTIONS),
        ("highest", "i8"),  # jokers aside; the lowest is always 1
        # Each clause's order, as in strategies/orders.py. Any other strategy is one clause.
        ("order_kind", "i8", ORDERS),
        ("weights", "i8", (ORDERS, len(FEATURES))),
        ("template", "i8", ORDERS),  # bit n is set if letter n is L
        ("template_length", "i8", ORDERS),
        ("restarts", "i1", ORDERS),
        ("places", "i8", SEATS),  # after this many cards, all of a seat's templates come round
        # Conditions: see recipes.py.
        ("spans", "i4", (SEATS, len(FACTS), 2, CLAUSES)),
        ("rank_bit", "i8", (SEATS, POWERS)),
        ("ranks_asked", "i8", ORDERS),
        ("ranks_needed", "i8", ORDERS),
        # One bit a seat:
        ("unpredictable", "i8"),  # no position can be proved to repeat while they play
        ("counters", "i8"),
        ("watchers", "i8"),  # the counters that remember only strong cards
        ("shufflers", "i8"),
        ("sorters", "i8"),
        ("askers", "i8"),
        ("recipes", "i8"),
        ("rank_askers", "i8"),
        ("followed", "i8"),  # what they put under stays in order, so it is worth remembering
        ("explained", "i8"),  # whose pots are counted; the fast path must then be off
        ("can_loop", "?"),
        # The deal, as in deals.Deck.
        ("cards", "i8"),
        ("deck", "i1", CARDS + LANES),
        ("hand_size", "i8", SEATS),
        ("wars_won", "i8", SEATS),
        ("cards_won", "i8", SEATS),
        ("cards_out", "i8"),
        ("pairs_out", "i8"),
        ("shuffle_count", "i8"),
        ("shuffles", "i8", (DEAL_SHUFFLES, 2)),
        ("top_power", "i8"),
        ("ace", "i8"),
        ("rank_value", "i8", POWERS),
        ("face_down_after", "i8", POWERS),  # a tie of this power
        ("war_power", "i8"),  # of the card that makes war, or 0
        ("deals_every", "?"),
        ("is_seated", "?"),  # and then as in counts.Seating:
        ("seats_for", "i2", CARDS),
        ("first_open_ace", "i8"),
        ("shared_seats", "i8"),
        ("lots", "i8", COPIES + 1),
        # The fast path's tables. A pair is "flipped" when player 2's card goes under first.
        ("fast_path", "?"),
        ("setup_of_pair", "i1", (SEATS, SEATS)),  # for the last two players: see last_two.py
        ("basic", "?"),  # both are random, and no rule but `winnings` changes a plain round
        ("flip_always", "i8", 2),
        ("flip_on_coin", "i8", 2),
        ("flip_if_higher", "i8", 2),
        ("cycles", "i8", 2),  # whether the player follows one template of several letters
        ("pair_flips", "i1", (ORDERS, 2)),  # for a recipe, by whether player 2's card is higher
        ("template_flips", "i8", (2, TEMPLATE_LETTERS)),
        ("place_after", "i1", (2, TEMPLATE_LETTERS + 2 * LANES)),
        ("letters", "i8", (SEATS, TEMPLATE_LETTERS)),  # the next sixteen, from each place
        ("short_pot", "i8"),  # the cards in a war of one tie, or 0 if more than sixteen
        ("short_pot_orders", "i1", (2, TEMPLATE_LETTERS, LANES)),  # by player and place
        ("shuffle_outcomes", "i8", 3),  # zeros if a war's pot is too big for the table
        ("ready_shuffles", "i1", READY_SHUFFLES * LANES),
        # What the counter thinks things are worth: see counter_values.py.
        ("best_ordinary", "i8"),  # any higher card is a prize
        ("war_value", "i8", POWERS),
        ("prize_value", "i8", POWERS),
        ("pot_appetite", "i8", (2, 2)),
        ("own_decider", "i8"),
        ("meeting", "i2", (3, POWERS, POWERS)),  # by part played, card met, and card
        ("watcher_tables", "i2", (SEATS, WATCHER_ROWS * POWERS)),  # see counters/watcher.py
    ],
    align=True,
)

GameState: TypeAlias = Any
GAME_STATE = np.dtype(
    [
        ("key", "i8"),
        ("ending", "i8"),
        ("winner", "i8"),
        ("rounds", "i8"),
        ("plays", "i8"),
        ("wars", "i8"),
        ("deepest", "i8"),
        ("period", "i8"),
        ("cut_short", "i8"),  # 1 if the game ended in the middle of a war
        ("alive", "i8"),  # who holds cards, one bit a seat
        ("head", "i8", SEATS),
        ("split", "i8", SEATS),  # where the hand ends and the side pile begins, if there is one
        ("tail", "i8", SEATS),
        ("fewest", "i8", SEATS),  # the fewest cards held between rounds
        ("wars_won", "i8", SEATS),
        ("place", "i8", SEATS),  # in the template
        ("plan", "i8", SEATS),  # the counter's: see counter.py
        ("placed", "i8", SEATS),  # cards put under since a shuffle; the fast path counts watchers'
        ("real_seat", "i8", 2),  # of the fast path's two players
        ("pot_size", "i8"),
        ("pot_was_shuffled", "?"),  # in the general round
        ("skips_fewest", "i8"),  # then `fewest` may be too high
        ("showing", "i8", SEATS),
        ("copies", "i8", POWERS),  # of each power in player 1's hand as dealt
        ("depths", "i8", DEEPEST_WAR + 1),  # wars by depth
        ("clause_uses", "i8", ORDERS),
        ("batch_clause_uses", "i8", ORDERS),
        ("next_deal", "i2", CARDS),  # see every_deal.py
        ("tosses", "i8", TOSSED_AHEAD // 64 + 1),
        ("pot", "i1", POT),
        ("pot_owner", "i1", POT),
        ("pot_is_down", "i1", POT),
        ("pot_play", "i4", POT),
        ("order", "i2", CARDS + 1),  # the pot's positions, in the order they go under
        ("sort_keys", "i4", CARDS),
        ("ranked", "i2", CARDS),
        ("facing", "i1", FACING),
        ("own", "i1", FACING),
        ("piles", "i1", SEATS * ROW),
        ("arranged", "i1", POT),
        ("seen", "i1", SEATS * ROW),  # what an onlooker remembers of the piles; 0 is unknown
        # Only a traced game keeps the rest. A card's identity is its place in the deck.
        ("tracing", "?"),
        ("shuffle_first", "?"),  # player 1's choices for the next round
        ("order_is_chosen", "?"),
        ("chosen_order", "i2", CARDS + 1),
        ("identities", "i2", SEATS * ROW),
        ("pot_identities", "i2", CARDS),
        ("note_count", "i8"),
        ("round_notes", "i8"),  # where the latest round's notes begin
        ("notes", "i2", (2 * NOTES, 3)),
        ("ask", "i8"),  # the address to call, if a function plays: see asking.py
        ("question", "i8", QUESTION),
        # Only a game that is being explained keeps these.
        ("pot_counts", "i8", POWERS * KINDS),
        ("examples", "i8", POWERS * 2),  # by the power that tied, a round lost and one won, or 0
    ],
    align=True,
)


@compiled
def held(game: GameState, player: int) -> int:
    return peek(game.tail, player) - peek(game.head, player)


@compiled
def hand_end(game: GameState, setup: Setup, player: int) -> int:
    return peek(game.tail, player) if setup.winnings == UNDER else peek(game.split, player)


@only_for("tracing")
def note(game: GameState, kind: int, player: int, value: int) -> None:
    if game.tracing:
        line = game.notes[game.note_count]
        line[0], line[1], line[2] = kind, player, value
        game.note_count += 1


@compiled
def copy_cards(source: Any, start: int, target: Any, at: int, count: int) -> None:
    """Copy forwards in whole registers, so up to 15 bytes past the end are overwritten."""
    for done in range(0, count, LANES):
        store(target, at + done, load(source, start + done))


@compiled
def judge_piles(game: GameState, setup: Setup) -> None:
    """End the game in favour of the largest pile. Where winnings are kept, only they count."""
    most, leaders = 0, 0
    for player in range(setup.players):
        start = peek(game.split, player) if setup.winnings == KEPT else peek(game.head, player)
        size = peek(game.tail, player) - start
        leaders = (0 if size > most else leaders) | (size >= most) << player
        most = max(most, size)
    if count_ones(leaders) == 1:
        game.ending, game.winner = MOST_CARDS, first_one(leaders)
    else:
        game.ending = EQUAL_PILES


@inlined
def swap(values: Any, one: int, other: int) -> None:
    value = peek(values, one)
    poke(values, one, peek(values, other))
    poke(values, other, value)
