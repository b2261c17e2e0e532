"""Deals: which cards are in play, and how they reach the players."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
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
    tidy_text,
)
from war_engine.game.every_deal import check_deal_count
from war_engine.game.options import Option, quoted
from war_engine.game.rules import MAX_CARDS, MAX_PLAYERS, Rules, WarCard, WarSize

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
    "Player 1 holds exactly this many aces.",
    None,
    (0, 32),
    brief={None: "any number of aces", int: "{n} ace{s}"},
    usual=(0, 1, 2, 3, 4),
)
CARDS = Option(
    "cards",
    "Cards for player 1",
    "Player 1 is dealt this many cards, and the others share the rest.",
    None,
    (1, MAX_CARDS - 1),
    brief={None: "an equal share of the cards", int: "{n} card{s}"},
    usual=(6, 16, 26, 36, 46),
)
SHUFFLE_HANDS = Option(
    "shuffle_hands",
    "Shuffle each hand before every game",
    "Keep who holds which cards, but not their order.",
    False,
    brief={True: "hands shuffled", False: "hands as written"},
)
DEAL_OPTIONS = {option.name: option for option in (DEAL, ACES, CARDS, SHUFFLE_HANDS)}

HandInput = str | Iterable[Any]


@dataclass(frozen=True)
class Deal:
    """The deal as it was asked for. In `hands`, None stands for the rest of the deck."""

    deal: str = DEAL.default
    aces: int | None = None
    hands: tuple[Hand | None, ...] | None = None
    shuffle_hands: bool = False
    cards: int | None = None

    def __post_init__(self) -> None:
        for name, option in DEAL_OPTIONS.items():
            object.__setattr__(self, name, option.check(getattr(self, name)))
        asked = {
            f"deal={self.deal}": self.deal != DEAL.default,
            "cards" if self.aces is None else "aces": (self.aces, self.cards) != (None, None),
            "hands": self.hands is not None,
        }
        if sum(asked.values()) > 1:
            clash = " and ".join(name for name, given in asked.items() if given)
            raise ValueError(f"{clash} each set the deal: give only one of them")
        if self.shuffle_hands and self.hands is None:
            raise ValueError("shuffle_hands needs hands to shuffle")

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
    sizes, deals = _hand_sizes(len(cards), rules.players, deal.cards), None
    if deal.hands is not None:
        layout = _given_hands(cards, rules, deal.hands, deal.shuffle_hands)
    elif deal.aces is not None:
        layout = _given_aces(cards, rules, deal.aces, sizes)
    elif deal.deal == "balanced":
        layout = _balanced(cards, rules)
    elif deal.deal == "every":
        layout, deals = (cards, sizes, []), check_deal_count(Counter(card.rank for card in cards))
    else:
        layout = cards, sizes, [(0, len(cards))]
    return Deck(
        tuple(layout[0]), tuple(layout[1]), tuple(layout[2]), rules.ace_high, rules.low_wins, deals
    )


def _shares(cards: int, players: int) -> list[int]:
    return [len(range(seat, cards, players)) for seat in range(players)]


def _hand_sizes(cards: int, players: int, first: int | None) -> list[int]:
    if first is None:
        return _shares(cards, players)
    if first > cards - players + 1:
        raise ValueError(
            f"cards={first} is impossible: with {cards} cards and {players} players, player 1 can "
            f"hold 1 to {cards - players + 1}"
        )
    return [first, *_shares(cards - first, players - 1)]


def _stretches(sizes: list[int]) -> list[tuple[int, int]]:
    return [(stop - size, stop) for size, stop in zip(sizes, accumulate(sizes), strict=True)]


def _balanced(cards: list[Card], rules: Rules) -> _Layout:
    for name in ("suits", "jokers"):
        if getattr(rules, name) % rules.players:
            raise ValueError(
                f"a balanced deal cannot share {name}={getattr(rules, name)} equally among "
                f"{rules.players} players: use a multiple of {rules.players}"
            )
    sizes = _shares(len(cards), rules.players)
    row = [card for seat in range(rules.players) for card in cards[seat :: rules.players]]
    return row, sizes, _stretches(sizes)


def _given_aces(cards: list[Card], rules: Rules, count: int, sizes: list[int]) -> _Layout:
    ace = max(ACE, rules.ranks)
    aces = [card for card in cards if card.rank == ace]
    others = [card for card in cards if card.rank != ace]
    fewest, most = max(0, sizes[0] - len(others)), min(len(aces), sizes[0])
    if not fewest <= count <= most:
        raise ValueError(
            f"aces={count} is impossible: with {rules.suits} suits and a hand of {sizes[0]} "
            f"cards, player 1 can hold {fewest} to {most} aces"
        )
    # The first shuffle picks which other cards join player 1's aces.
    shuffles = [(count, count + len(others)), (0, sizes[0]), (sizes[0], len(cards))]
    return aces[:count] + others + aces[count:], sizes, shuffles


def _given_hands(
    deck: list[Card], rules: Rules, hands: tuple[Hand | None, ...], shuffle_hands: bool
) -> _Layout:
    if len(hands) != rules.players:
        raise ValueError(
            f"there are {len(hands)} hands but players={rules.players}: give each player one hand"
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
