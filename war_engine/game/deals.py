"""Deals: which cards are in play, and how they reach the players."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any

from war_engine.game.cards import (
    ACE,
    JOKER,
    SUITS,
    Card,
    Hand,
    card_text,
    hand_text,
    is_numbered,
    parse_hands,
    rank_text,
    rank_word,
    tidy_text,
)
from war_engine.game.counts import (
    Held,
    Holding,
    Seating,
    by_seat,
    hand_sizes,
    in_words,
    seating,
    shares,
)
from war_engine.game.every_deal import check_deal_count
from war_engine.game.options import Option, quoted
from war_engine.game.rules import (
    MAX_CARDS,
    MAX_PLAYERS,
    MAX_SUITS,
    Rules,
    Ties,
    WarCard,
    WarSize,
    Winnings,
)

REST = "rest"
ORDINARY_RANKS = 13
WAR_RANKS: dict[str, int] = {WarCard.TWO: 2, WarCard.JOKER: JOKER}

DEAL = Option(
    "deal",
    "Deal",
    "In a balanced deal every player holds the same ranks, shuffled. 'every' plays each "
    "distinct deal of a small deck once.",
    "shuffled",
    labels={"shuffled": "Shuffled", "balanced": "Balanced", "every": "Every deal"},
    brief={"shuffled": "a shuffled deal", "balanced": "a balanced deal", "every": "every deal"},
    usual=("shuffled", "balanced"),  # Every deal can take days, so it must be asked for.
)
ACES = Option(
    "aces",
    "Aces for player 1",
    "Player 1 holds exactly this many aces. For each player: 1,2,1, with an unknown left empty.",
    None,
    (0, MAX_SUITS),
    brief={None: "any number of aces", int: "{n} ace{s}"},
    usual=(0, 1, 2, 3, 4),
    more="more aces",
    most_seats=MAX_PLAYERS,
)
CARDS = Option(
    "cards",
    "Cards for player 1",
    "Player 1 is dealt this many cards, and the others share the rest. For each player: 10,30,12. "
    "A player with 0 is out.",
    None,
    (0, MAX_CARDS - 1),
    brief={None: "an equal share of the cards", int: "{n} card{s}"},
    usual=(6, 16, 26, 36, 46),
    more="more cards",
    most_seats=MAX_PLAYERS,
)
JOKERS_HELD = replace(
    ACES,
    name="jokers_held",
    label="Jokers for player 1",
    help="Player 1 holds exactly this many jokers. For each player: 2,0,0.",
    span=(0, 8),
    brief={None: "any number of jokers held", int: "{n} joker{s} held"},
    usual=(0, 1, 2),
    more="more jokers in hand",
)
BEST_HELD = replace(
    ACES,
    name="best_held",
    label="Best cards for player 1",
    help="In place of aces, where they are not the strongest: the cards of the rank that is.",
    brief={None: "any number of the best cards", int: "{n} of the best cards"},
    more="more of the best cards",
)
WARS_WON = replace(
    ACES,
    name="wars_won",
    label="Wars that player 1 has won",
    help="The wars already won, towards wars_to_win. For each player: 2,0.",
    span=(0, 98),
    brief={None: "no wars won yet", int: "{n} war{s} won"},
)
CARDS_WON = replace(
    CARDS,
    name="cards_won",
    label="Cards that player 1 has won",
    help="How many of player 1's cards lie in their side or score pile. For each player: 18,10.",
    brief={None: "no cards won yet", int: "{n} card{s} won"},
)
CARDS_OUT = replace(
    CARDS_WON,
    name="cards_out",
    label="Cards in the box",
    help="How many cards have left the game.",
    brief={None: "every card in play", int: "{n} card{s} in the box"},
    most_seats=0,
)
SHUFFLE_HANDS = Option(
    "shuffle_hands",
    "Shuffle each hand before every game",
    "Keep who holds which cards, but not their order.",
    False,
    brief={True: "hands shuffled", False: "hands as written"},
)
_COUNTING = ACES, CARDS, JOKERS_HELD, BEST_HELD, WARS_WON, CARDS_WON, CARDS_OUT
DEAL_OPTIONS = {option.name: option for option in (DEAL, *_COUNTING, SHUFFLE_HANDS)}
# The options that count what a player holds, and what each counts.
COUNTS = {
    CARDS.name: "card",
    ACES.name: "ace",
    BEST_HELD.name: "best card",
    JOKERS_HELD.name: "joker",
}
SEAT_COUNTS = *COUNTS, WARS_WON.name, CARDS_WON.name  # all that have a value for each player
ALL_COUNTS = *SEAT_COUNTS, CARDS_OUT.name

HandInput = str | Iterable[Any]


@dataclass(frozen=True)
class Deal:
    """The deal as it was asked for. In `hands`, None stands for the rest of the deck."""

    deal: str = DEAL.default
    aces: Holding = None
    hands: tuple[Hand | None, ...] | None = None
    shuffle_hands: bool = False
    cards: Holding = None
    jokers_held: Holding = None
    best_held: Holding = None
    wars_won: Holding = None
    cards_won: Holding = None
    cards_out: int | None = None

    def __post_init__(self) -> None:
        for name, option in DEAL_OPTIONS.items():
            object.__setattr__(self, name, option.check(getattr(self, name)))
        asked = {
            DEAL.phrase(self.deal): self.deal != DEAL.default,
            "set numbers of cards, aces, jokers or wars": bool(self.counts),
            "set hands": self.hands is not None,
        }
        if sum(asked.values()) > 1:
            clash = " and ".join(name for name, given in asked.items() if given)
            raise ValueError(f"{clash} cannot go together: give only one of them")
        if self.aces is not None and self.best_held is not None:
            raise ValueError("count either the aces or the best cards: give only one of them")
        if self.shuffle_hands and self.hands is None:
            raise ValueError("shuffle_hands needs hands to shuffle")

    @property
    def counts(self) -> dict[str, Holding]:
        """Each count that is set, by its option's name."""
        return {name: count for name in ALL_COUNTS if (count := getattr(self, name)) is not None}

    def hand_texts(self) -> list[str] | None:
        if self.hands is None:
            return None
        numbered = is_numbered(card for hand in self.hands for card in hand or ())
        return [REST if hand is None else hand_text(hand, numbered) for hand in self.hands]


def read_hands(
    hands: Sequence[HandInput] | None, places: Sequence[str] = ()
) -> tuple[Hand | None, ...] | None:
    """Hands given as text, lists of cards or 'rest'. Messages cite their `places` in a file."""
    if hands is None:
        return None
    if isinstance(hands, str | bytes | Mapping | Set) or not isinstance(hands, Iterable):
        raise ValueError(f"hands must be a list with one hand a player, not {quoted(hands)}")
    texts = [_as_text(hand) for hand in hands]
    if not 2 <= len(texts) <= MAX_PLAYERS:
        raise ValueError(f"hands must hold 2 to {MAX_PLAYERS} hands, not {len(texts):,}")
    written = {
        seat: (f"player {seat + 1}" + (f" ({places[seat]})" if places else ""), text)
        for seat, text in enumerate(texts)
        if tidy_text(text).strip().lower() != REST
    }
    if not written:
        raise ValueError("every hand is 'rest': write out the cards of at least one")
    cards = dict(zip(written, parse_hands(list(written.values())), strict=True))
    return tuple(cards.get(seat) for seat in range(len(texts)))


def _as_text(hand: HandInput) -> str:
    if isinstance(hand, str):
        return hand
    if isinstance(hand, bytes | Mapping | Set) or not isinstance(hand, Iterable):
        raise ValueError(f"a hand must be text or a list of cards, not {quoted(hand)}")
    return " ".join(
        card_text(card, numbered=True) if isinstance(card, Card) else str(card) for card in hand
    )


@dataclass(frozen=True)
class Deck:
    """The cards in a row. To deal, shuffle each (start, stop) stretch in turn, then cut it up."""

    cards: Hand
    hand_sizes: tuple[int, ...]
    shuffles: tuple[tuple[int, int], ...]
    ace_high: bool
    low_wins: bool = False
    deals: int | None = None  # the number of distinct deals, if each is to be played once
    seating: Seating | None = None  # in place of cutting it up
    # Of a game under way, by seat. Both are empty if the rules make no use of them.
    wars_won: tuple[int, ...] = ()
    cards_won: tuple[int, ...] = ()
    pairs_out: int = 0  # drawn from the second stretch, as some of the cards that are out

    @property
    def cards_out(self) -> int:
        """So many at the end of the row are dealt to nobody."""
        return len(self.cards) - sum(self.hand_sizes)

    @property
    def players_in(self) -> int:
        """Those who hold cards. Only they share the wins."""
        return sum(map(bool, self.hand_sizes))

    @cached_property
    def numbered(self) -> bool:
        return is_numbered(self.cards)

    @cached_property
    def ace(self) -> int:
        """The rank that counts as the ace: 14, or the top number where the deck goes higher."""
        return max([ACE, *(card.rank for card in self.cards if card.rank != JOKER)])

    @cached_property
    def values(self) -> dict[int, int]:
        """Each rank's value for hand strength, weakest first: a low ace is 1, a joker 15."""
        values = {card.rank: card.rank for card in self.cards if card.rank != JOKER}
        if self.ace in values and not self.ace_high:
            values[self.ace] = min(1, min(values) - 1)
        if self.low_wins and values:
            ends = min(values.values()) + max(values.values())
            values = {rank: ends - value for rank, value in values.items()}
        if JOKER in self.copies:
            values[JOKER] = self.ace + 1
        return dict(sorted(values.items(), key=lambda item: item[1]))

    @cached_property
    def powers(self) -> dict[int, int]:
        """Each rank as the kernel sees it: 1 for the weakest, and so on up without gaps."""
        return {rank: power for power, rank in enumerate(self.values, start=1)}

    @property
    def strongest(self) -> int:
        """The strongest rank, jokers aside if there is any other."""
        return next((rank for rank in reversed(self.powers) if rank != JOKER), JOKER)

    @property
    def nouns(self) -> dict[str, str]:
        """COUNTS, with the best card's own name."""
        return COUNTS | {BEST_HELD.name: rank_word(self.strongest, self.numbered)}

    def held(self, name: str, counts: Holding) -> Held:
        kinds = (self.copies[rank] for rank in (self.ace, self.strongest, JOKER))
        in_deck = dict(zip(COUNTS, (len(self.cards), *kinds), strict=True))[name]
        return Held(self.nouns[name], in_deck, by_seat(counts, len(self.hand_sizes)))

    @cached_property
    def copies(self) -> Counter[int]:
        return Counter(card.rank for card in self.cards)


def pips(rank: int, ace: int) -> int:
    return 11 if rank in (ace, JOKER) else min(rank, 10)


def face_down_after(rank: int, ace: int, rules: Rules) -> int:
    """The face-down cards that a tie of this rank asks of each player."""
    if rules.war_size == WarSize.FIXED:
        return rules.face_down
    return max(0, pips(rank, ace) - (rules.war_size == WarSize.PIPS_IN_ALL))


def full_deck(rules: Rules) -> list[Card]:
    lowest = ACE + 1 - rules.ranks if rules.ranks <= ORDINARY_RANKS else 1
    return [
        Card(rank, SUITS[copy % len(SUITS)])
        for rank in range(lowest, lowest + rules.ranks)
        for copy in range(rules.suits)
    ] + [Card(JOKER)] * rules.jokers


_Layout = tuple[list[Card], list[int], list[tuple[int, int]]]


@lru_cache(maxsize=64)
def build_deck(rules: Rules, deal: Deal) -> Deck:
    """The deck for this deal, or a ValueError if the rules make the deal impossible."""
    cards = full_deck(rules)
    sizes, deals = shares(len(cards), rules.players), None
    if deal.counts:
        return _under_way(_counted(build_deck(rules, Deal()), deal, rules), deal, rules)
    if deal.hands is not None:
        layout = _given_hands(cards, rules, deal.hands, deal.shuffle_hands)
    elif deal.deal == "balanced":
        layout = _balanced(cards, rules)
    elif deal.deal == "every":
        layout, deals = (cards, sizes, []), check_deal_count(Counter(card.rank for card in cards))
    else:
        layout = cards, sizes, [(0, len(cards))]
    return Deck(
        tuple(layout[0]), tuple(layout[1]), tuple(layout[2]), rules.ace_high, rules.low_wins, deals
    )


def _stretches(sizes: list[int]) -> list[tuple[int, int]]:
    return [(stop - size, stop) for size, stop in zip(sizes, accumulate(sizes), strict=True)]


def _balanced(cards: list[Card], rules: Rules) -> _Layout:
    for name in ("suits", "jokers"):
        if getattr(rules, name) % rules.players:
            raise ValueError(
                f"a balanced deal cannot share {getattr(rules, name)} {name} equally among "
                f"{rules.players} players: use a multiple of {rules.players}"
            )
    sizes = shares(len(cards), rules.players)
    row = [card for seat in range(rules.players) for card in cards[seat :: rules.players]]
    return row, sizes, _stretches(sizes)


def _counted(usual: Deck, deal: Deal, rules: Rules) -> Deck:
    players = len(usual.hand_sizes)
    for name, counts in deal.counts.items():
        if isinstance(counts, tuple) and len(counts) != players:
            said = f"{usual.nouns[name]}s" if name in COUNTS else name.replace("_", " ")
            raise ValueError(
                f"There are {in_words(players, 'player')}, and {said} are given for {len(counts)}."
            )
    cards, aces, best, jokers = (usual.held(name, getattr(deal, name)) for name in COUNTS)
    deck = replace(usual, hand_sizes=tuple(hand_sizes(cards, deal.cards_out or 0)))
    rank, top = (deck.ace, aces) if deal.best_held is None else (deck.strongest, best)
    if deck.cards_out:
        return _with_cards_out(deck, {rank: top, JOKER: jokers}, rules)
    seats = seating(deck.hand_sizes, top, jokers)
    if deal.aces is deal.best_held is deal.jokers_held is None:
        return deck
    tops = [card for card in deck.cards if card.rank == rank]
    others = [card for card in deck.cards if card.rank != rank]
    if isinstance(deal.aces, int) and deal.jokers_held is None:  # Released links play these games.
        count, hand = deal.aces, deck.hand_sizes[0]
        # The first shuffle picks which other cards join player 1's aces.
        shuffles = (count, count + len(others)), (0, hand), (hand, len(deck.cards))
        return replace(deck, cards=(*tops[:count], *others, *tops[count:]), shuffles=shuffles)
    before, plain = len(jokers.promised), others[: len(others) - jokers.in_deck]
    row = *[Card(JOKER)] * before, *tops, *[Card(JOKER)] * jokers.left, *plain
    return replace(deck, cards=row, shuffles=((before, before + len(tops)),), seating=seats)


def _with_cards_out(deck: Deck, kinds: dict[int, Held], rules: Rules) -> Deck:
    """Counted cards that nobody holds are out, and the rest of those out are drawn at random."""
    unbeaten = [*deck.powers][-1] if rules.casualties and rules.ties == Ties.WAR else None
    others, seated, out = list(deck.cards), {}, list[Card]()
    for rank, held in kinds.items():
        is_counted = len(held.open_seats) < len(held.counts)
        own = [card for card in others if card.rank == rank and is_counted]
        others = [card for card in others if card not in own]
        if is_counted and not held.open_seats and rank != unbeaten:
            missing = max(0, min(held.left, deck.cards_out - len(out)))
            own, out = own[missing:], out + own[:missing]
        seated[rank], kinds[rank] = own, held._replace(in_deck=len(own))
    (tops, jokers), before = seated.values(), len(kinds[JOKER].promised)
    row = [*jokers[:before], *tops, *jokers[before:], *(it for it in others if it.rank == unbeaten)]
    drawn = [card for card in others if card.rank != unbeaten]
    if deck.cards_out > len(drawn) + len(out):
        raise ValueError(f"Only {len(drawn) + len(out)} of these cards can have left the game.")
    shuffles = (before, before + len(tops)), (len(row), len(row) + len(drawn))
    seats = seating(deck.hand_sizes, *kinds.values())
    pairs = (deck.cards_out - len(out)) // rules.players * (rules.ties == Ties.DISCARDED)
    return replace(
        deck, cards=(*row, *drawn, *out), shuffles=shuffles, seating=seats, pairs_out=pairs
    )


def _under_way(deck: Deck, deal: Deal, rules: Rules) -> Deck:
    def known(counts: Holding) -> tuple[int, ...]:
        return tuple(count or 0 for count in by_seat(counts, rules.players))

    if (needed := rules.in_effect().wars_to_win) and deal.wars_won is not None:
        deck = replace(deck, wars_won=known(deal.wars_won))
        if max(deck.wars_won) >= needed:
            raise ValueError(f"That game is over: it takes {in_words(needed, 'war')} to win.")
    if rules.winnings != Winnings.UNDER and deal.cards_won is not None:
        deck = replace(deck, cards_won=known(deal.cards_won))
    piles = zip(deck.hand_sizes, deck.cards_won or known(None), strict=True)
    for player, (size, won) in enumerate(piles, start=1):
        if won > size:
            raise ValueError(
                f"Player {player} has {in_words(size, 'card')} in all, but {won} are won."
            )
        if won == size and rules.is_one_pass:
            raise ValueError("That game is over: one pass ends when anyone's hand is empty.")
    return deck


def _given_hands(
    deck: list[Card], rules: Rules, hands: tuple[Hand | None, ...], shuffle_hands: bool
) -> _Layout:
    if len(hands) != rules.players:
        raise ValueError(
            f"there are {len(hands)} hands but {rules.players} players: give each player one hand"
        )
    resting = [seat for seat, hand in enumerate(hands) if hand is None]
    if len(resting) > 1 and resting != list(range(resting[0], resting[-1] + 1)):
        raise ValueError("the hands written 'rest' must sit next to each other")
    rest = _left_over(deck, hands) if resting else []
    if len(rest) < len(resting):
        raise ValueError(f"'rest' needs a card for each hand, but only {len(rest)} are left")
    dealt = [
        rest[seat - resting[0] :: len(resting)] if hand is None else hand
        for seat, hand in enumerate(hands)
    ]
    sizes = [len(hand) for hand in dealt]
    stretches = _stretches(sizes)
    shuffles = [
        stretch for stretch, hand in zip(stretches, hands, strict=True) if hand and shuffle_hands
    ]
    if resting:  # Nobody wrote an order for the rest, so it is always shuffled.
        shuffles.append((stretches[resting[0]][0], stretches[resting[-1]][1]))
    return [card for hand in dealt for card in hand], sizes, shuffles


def _left_over(deck: list[Card], hands: tuple[Hand | None, ...]) -> list[Card]:
    rest = list(deck)
    held = [card for hand in hands for card in hand or ()]
    for card in sorted(held, key=lambda card: not card.suit):  # Named suits choose first.
        same_rank = [other for other in rest if other.rank == card.rank]
        if not same_rank:
            raise ValueError(
                f"'rest' is drawn from the rules' deck, which has "
                f"{sum(other.rank == card.rank for other in deck)} of rank "
                f"{rank_text(card.rank, is_numbered(deck))}, but the hands hold "
                f"{sum(other.rank == card.rank for other in held)}"
            )
        if card.suit and card not in same_rank:
            raise ValueError(
                f"'rest' is drawn from the rules' deck, but the hands hold {card} more often "
                "than that deck does"
            )
        rest.remove(card if card.suit else same_rank[0])
    return rest
