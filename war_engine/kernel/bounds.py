"""The bounds that every buffer's size follows from. The checked build tests that they hold."""

from war_engine.game.cards import HIGHEST_NUMBER
from war_engine.game.rules import MAX_CARDS, MAX_PLAYERS, MAX_SUITS
from war_engine.strategies.clauses import MOST_CLAUSES
from war_engine.strategies.orders import LONGEST_TEMPLATE

SEATS = MAX_PLAYERS
CARDS = MAX_CARDS
COPIES = MAX_SUITS
TEMPLATE_LETTERS = LONGEST_TEMPLATE
CLAUSES = MOST_CLAUSES
# An order for each clause of each seat, at clause * SEATS + seat.
ORDERS = CLAUSES * SEATS
# 0 for "unknown", then the numbers from 0 up, then the joker.
POWERS = 1 + (HIGHEST_NUMBER + 1) + 1

# The cards in one vector register. A vector read or write can reach this far past the last card.
LANES = 16

# Between two ties somebody lays a card, though it may be only one player: a last card can stay.
DEEPEST_WAR = CARDS

# A pot is at most the deck. The counter sorts one register just past it, and may overrun that.
POT = CARDS + 2 * LANES
# The counter looks one register past the pot, in whole registers, and reads two at a time.
FACING = CARDS + 3 * LANES
# A watcher looks the length of a war to either side of the pot, which is less than this.
BEHIND = LANES
WATCHER_ROWS = 17

# A pile is the stretch head:tail of its row. It creeps along, and moves back once past FULL.
# Before the next check it can gain two cards a lane and then a whole pot.
ROW = 4 * CARDS  # a power of two, so that a place in a row gives the row's start
FULL = ROW - 2 * LANES - POT - 2 * LANES

# The notes of one traced round. A card is laid, begins at most one play, upset and tie, goes
# under or out, and is shuffled at most twice. A seat picks up, shuffles twice, runs out, takes the
# pot and ends the round at most once each.
NOTES = 7 * CARDS + 6 * SEATS

# A function is told the round, its ties, what each seat holds, and the pot.
QUESTION = 2 + SEATS + CARDS

# Shuffles of the deal: one a hand, and one for the cards that they share.
DEAL_SHUFFLES = SEATS + 1
