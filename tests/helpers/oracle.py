"""The rules of War read a second time, in plain Python, for the kernel to be checked against.

It shares no code with the kernel and takes no short cuts: it plays every round and remembers every
position. It knows only the strategies that leave nothing to chance.
"""

from collections import Counter, namedtuple
from dataclasses import dataclass, field
from functools import cached_property

JOKER = 100
STRONGEST = 1000
FACES = {"J": 11, "Q": 12, "K": 13, "A": 14, "joker": JOKER}
# The deck comes as hands. A test fails until any new rule is played here and listed.
KNOWN_RULES = {
    "players",
    "ranks",
    "suits",
    "jokers",
    "ace_high",
    "lowest_beats_highest",
    "face_down",
    "short_war",
    "winnings",
    "wars_to_win",
    "round_limit",
    "at_limit",
    "war_between",
    "war_size",
    "war_card",
    "ties",
    "casualties",
    "low_wins",
    "hide_pots",  # Only players with memory notice.
}

Laid = namedtuple("Laid", "rank seat play")  # a card on the table
Result = namedtuple("Result", "outcome winner rounds plays wars depths period fewest")


@dataclass
class Player:
    seat: int
    strategy: str
    hand: list
    fewest: int
    ranks: dict
    side_pile: list = field(default_factory=list)
    put_under: int = 0
    wars_won: int = 0

    @property
    def cards(self):
        return len(self.hand) + len(self.side_pile)

    def draw(self):
        """The top card. An empty hand first picks up the side pile."""
        if not self.hand:
            self.hand, self.side_pile = self.side_pile, []
        return self.hand.pop(0)

    @cached_property
    def clauses(self):
        """(conditions, order) for each clause of a recipe. Any other strategy is one clause."""
        parts = (clause.rpartition(": ") for clause in self.strategy.split("; "))
        return [(when.split(" and ") if when else [], order) for when, _, order in parts]

    @property
    def places(self):
        return tuple(self.put_under % len(order) for _, order in self.clauses if order.isupper())

    def holds(self, condition, pot, ties, best_other):
        match condition.split():
            case ["not", *rest]:
                return not self.holds(" ".join(rest), pot, ties, best_other)
            case ["has", rank]:
                ranks = [self.ranks[card.rank] for card in pot]
                return int(FACES.get(rank, rank)) in ranks
            case [subject, sign, number]:
                count = self.cards if subject == "cards" else len(pot)
                return count < int(number) if sign == "<" else count > int(number)
        lead = self.cards - best_other
        return {"war": ties, "plain": not ties, "ahead": lead > 0, "behind": lead < 0}[condition]

    def arrange(self, pot, ties, best_other):
        """The pot's ranks in the order that they go under."""
        order = next(
            order
            for conditions, order in self.clauses
            if all(self.holds(condition, pot, ties, best_other) for condition in conditions)
        )
        place = 0 if order.startswith("restart ") else self.put_under
        order = order.removeprefix("restart ")
        self.put_under += len(pot)
        if order.isupper():
            ascending = sorted(card.rank for card in pot)
            letters = (order[(place + at) % len(order)] for at in range(len(pot)))
            return [ascending.pop(-1 if letter == "H" else 0) for letter in letters]
        keys = {
            "high_first": lambda card: -card.rank,
            "low_first": lambda card: card.rank,
            "mine_first": lambda card: (card.seat != self.seat, card.seat, card.play),
            "theirs_first": lambda card: (card.seat == self.seat, card.seat, card.play),
            "seat_order": lambda card: (card.seat, card.play),
            "as_laid": lambda card: (card.play, card.seat),
            "reverse_laid": lambda card: (-card.play, -card.seat),
            "pairs_mine_first": lambda card: (card.play, card.seat != self.seat, card.seat),
            "pairs_theirs_first": lambda card: (card.play, card.seat == self.seat, card.seat),
            "pairs_high_first": lambda card: (card.play, -card.rank, card.seat),
            "pairs_low_first": lambda card: (card.play, card.rank, card.seat),
            "last_pair_first": lambda card: (-card.play, card.seat != self.seat, card.seat),
        }
        return [card.rank for card in sorted(pot, key=keys[order])]


def with_cards(players):
    return [player for player in players if player.cards]


def ace_of(hands):
    """14, or the top number if that is higher."""
    return max([14, *(rank for hand in hands for rank in hand if rank != JOKER)])


class Game:
    def __init__(self, rules, strategies, hands):
        self.ace = ace_of(hands)
        dealt = {rank for hand in hands for rank in hand}
        number = {rank: rank for rank in dealt} | {JOKER: self.ace + 1}
        if not rules.ace_high:
            number[self.ace] = min(1, min(dealt) - 1)
        if rules.low_wins and (ordinary := [number[rank] for rank in dealt - {JOKER}]):
            number |= {
                rank: min(ordinary) + max(ordinary) - number[rank] for rank in dealt - {JOKER}
            }
        # From here on a card is its strength.
        strength = dict(number)
        strength[JOKER] = STRONGEST
        self.ranks = {strength[rank]: rank for rank in dealt}
        self.numbers = {strength[rank]: number[rank] for rank in dealt}
        hands = [[strength[rank] for rank in hand] for hand in hands]
        self.rules = rules
        self.players = [
            Player(seat, str(strategy), list(hand), len(hand), self.ranks)
            for seat, (strategy, hand) in enumerate(zip(strategies, hands, strict=True))
        ]
        self.ordinary_ranks = sorted({rank for hand in hands for rank in hand} - {STRONGEST})
        self.pot, self.showing, self.depths = [], {}, Counter()
        self.rounds = self.plays = 0
        self.outcome = self.winner = self.period = None

    def position(self):
        """Everything that decides how the game goes on."""
        wars_count = bool(self.rules.wars_to_win)
        return tuple(
            (tuple(p.hand), tuple(p.side_pile), p.places, wars_count and p.wars_won)
            for p in self.players
        )

    def lay(self, players):
        """One play. A war is judged by the last card that each fighter laid."""
        self.plays += 1
        for player in players:
            self.showing[player.seat] = player.draw()
            self.pot.append(Laid(self.showing[player.seat], player.seat, self.plays))

    def best(self, fighters):
        """The fighters who show the winning rank."""
        ranks = [self.showing[player.seat] for player in fighters]
        war_rank = {"two": 2, "joker": JOKER}.get(self.rules.war_card)
        if len(fighters) > 1 and war_rank in map(self.ranks.get, ranks):
            self.tied_rank = war_rank
            return fighters
        top = max(ranks, default=None)
        lowest, highest = self.ordinary_ranks[:1], self.ordinary_ranks[-1:]
        if self.rules.lowest_beats_highest and [top] == highest and lowest[0] in ranks:
            top = lowest[0]
        self.tied_rank = self.ranks.get(top)
        return [player for player in fighters if self.showing[player.seat] == top]

    def war_cards(self):
        """How many each fighter lays after this tie, the face-up one included."""
        pips = 11 if self.tied_rank in (self.ace, JOKER) else min(10, self.tied_rank)
        sizes = {"fixed": self.rules.face_down + 1, "pips": pips + 1, "pips_in_all": max(1, pips)}
        return sizes[self.rules.war_size]

    def war_in_one_pass(self, fighters):
        for _ in range(self.war_cards()):
            if not all(player.hand for player in fighters):
                return []
            self.lay(fighters)
        return fighters

    def war_in_unison(self, fighters):
        """Under `lose` and `draw`, a fighter must lay every card."""
        for _ in range(self.war_cards()):
            if self.rules.short_war == "draw" and with_cards(fighters) != fighters:
                self.outcome = "draw"
                return []
            fighters = with_cards(fighters)
            if len(fighters) < 2:
                break
            self.lay(fighters)
        return fighters

    def war_with_what_is_left(self, fighters):
        """Under the other rules, a short fighter lays fewer cards."""
        if self.rules.short_war != "last_card_stays" or not with_cards(fighters):
            fighters = with_cards(fighters)
        if len(fighters) > 1:
            limit = min if self.rules.short_war == "fewer" else max
            for _ in range(min(self.war_cards(), limit(p.cards for p in fighters))):
                self.lay(with_cards(fighters))
        return fighters

    def fight(self):
        """Lay one round's cards. Returns who is left standing, if anyone, and the ties."""
        in_unison = self.rules.short_war in ("lose", "draw")
        war = self.war_in_unison if in_unison else self.war_with_what_is_left
        war = self.war_in_one_pass if self.rules.winnings == "kept" else war
        fighters, ties = with_cards(self.players), 0
        self.lay(fighters)
        while len(best := self.best(fighters)) > 1:
            if self.rules.ties == "discarded":
                self.pot = []
                return None, 0
            fighters, ties = (
                war(fighters if self.rules.war_between == "everyone" else best),
                ties + 1,
            )
        for player in fighters:
            cards = self.showing[player.seat], self.showing[best[0].seat]
            if 0 < abs(self.numbers[cards[0]] - self.numbers[cards[1]]) <= self.rules.casualties:
                self.pot.remove([card for card in self.pot if card.seat == player.seat][-1])
        return (best[0] if best else None), ties

    def take_pot(self, player, ties):
        pile = player.hand if self.rules.winnings == "under" else player.side_pile
        pile += player.arrange(
            self.pot, ties, max(p.cards for p in self.players if p is not player)
        )
        self.pot = []

    def play_round(self):
        taker, ties = self.fight()
        self.rounds += 1
        if ties:
            self.depths[ties] += 1
        if taker:
            self.take_pot(taker, ties)
            taker.wars_won += ties > 0
        left = with_cards(self.players)
        if self.rules.winnings == "kept":
            if taker and taker.wars_won == self.rules.wars_to_win:
                self.outcome, self.winner = "win", taker
            elif not all(player.hand for player in self.players):
                self.judge_piles()
        elif self.outcome or not left:
            self.outcome = "draw"
        elif len(left) == 1:
            self.take_pot(left[0], ties)
            self.outcome, self.winner = "win", left[0]
        elif taker and taker.wars_won == self.rules.wars_to_win:
            self.outcome, self.winner = "win", taker
        for player in self.players:
            player.fewest = min(player.fewest, player.cards)

    def judge_at_limit(self):
        if self.rules.at_limit == "unfinished":
            self.outcome = "unfinished"
        else:
            self.judge_piles()

    def judge_piles(self):
        def score(player):
            return len(player.side_pile) if self.rules.winnings == "kept" else player.cards

        first, second = sorted(self.players, key=score, reverse=True)[:2]
        if score(first) == score(second):
            self.outcome = "draw"
        else:
            self.outcome, self.winner = "win", first


def play(rules, strategies, hands):
    """The result of one game from these hands of ranks. The winner is a seat, counted from 0."""
    game, first_met = Game(rules, strategies, hands), {}
    while not game.outcome:
        met = first_met.setdefault(game.position(), game.rounds)
        if met < game.rounds and rules.at_limit == "unfinished":
            game.outcome, game.period = "endless", game.rounds - met
        elif game.rounds == rules.round_limit:
            game.judge_at_limit()
        else:
            game.play_round()
    winner, fewest = (game.winner.seat, game.winner.fewest) if game.winner else (None, None)
    wars = game.depths.total()
    return Result(
        game.outcome, winner, game.rounds, game.plays, wars, game.depths, game.period, fewest
    )
