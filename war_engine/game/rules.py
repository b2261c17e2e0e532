"""The house rules."""

from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from typing import Any

from war_engine.game.counts import in_words
from war_engine.game.options import Option, Wording

MAX_CARDS = 512
MAX_PLAYERS = 8
MAX_SUITS = 32
DECK_RULES = "ranks", "suits", "jokers"


class ShortWar(StrEnum):
    LOSE = "lose"
    LAST_CARD = "last_card"
    LAST_CARD_STAYS = "last_card_stays"
    FEWER = "fewer"
    DRAW = "draw"


class Winnings(StrEnum):
    UNDER = "under"
    SIDE_PILE = "side_pile"
    SIDE_PILE_SHUFFLED = "side_pile_shuffled"
    KEPT = "kept"


class WarSize(StrEnum):
    FIXED = "fixed"
    PIPS = "pips"
    PIPS_IN_ALL = "pips_in_all"


class WarCard(StrEnum):
    NONE = "none"
    TWO = "two"
    JOKER = "joker"


class Ties(StrEnum):
    WAR = "war"
    DISCARDED = "discarded"


class AtLimit(StrEnum):
    UNFINISHED = "unfinished"
    MOST_CARDS = "most_cards"


class WarBetween(StrEnum):
    TIED = "tied"
    EVERYONE = "everyone"


def _has_wars(rules: "Rules") -> bool:
    return rules.ties == Ties.WAR


def _rule(default: Any, label: str, help: str, says: Wording, brief: Wording, **more: Any) -> Any:
    words = {"label": label, "help": help, "says": says, "brief": brief}
    return field(default=default, metadata=words | more)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The rules of one table. A value that is not allowed raises a ValueError that names it."""

    players: int = _rule(
        2,
        "Players",
        "Cards are dealt one at a time until none is left, so hands may differ by one.",
        span=(2, MAX_PLAYERS),
        says={int: "there are {n} players"},
        brief={int: "{n} players"},
        common=(3,),
        more="more players",
    )
    ranks: int = _rule(
        13,
        "Ranks in the deck",
        "Up to 13: the top ranks of an ordinary deck (9 is six to ace). More: cards numbered "
        "from 1, and the top number counts as the ace.",
        span=(2, 99),
        says={int: "the deck has {n} ranks"},
        brief={int: "{n} ranks"},
        common=(9,),
        more="more ranks",
        usual=(5, 7, 9, 11, 13),
        shortens=tuple(range(98, 3, -1)),
        tells={int: "We take out the lowest cards, and keep only the top {n} ranks."},
    )
    suits: int = _rule(
        4,
        "Suits",
        "Copies of each rank: 8 is a double deck. Suits never decide anything.",
        span=(1, MAX_SUITS),
        says={int: "the deck has {n} suit{s}"},
        brief={int: "{n} suit{s}"},
        common=(8,),
        more="more suits",
        usual=(1, 2, 4, 6, 8),
        shortens=tuple(range(MAX_SUITS - 1, 1, -1)),
        tells={int: "We play with only {n} suits."},
    )
    jokers: int = _rule(
        0,
        "Jokers",
        "A joker beats every other card and ties with a joker.",
        span=(0, 8),
        says={0: "the deck has no jokers", int: "the deck has {n} joker{s}"},
        brief={0: "no jokers", int: "{n} joker{s}"},
        usual=(0, 2, 4, 6, 8),
        common=(2,),
        more="more jokers",
        shortens=(2,),
        tells={int: "We put {n} jokers in, and they beat everything."},
    )
    ace_high: bool = _rule(
        True,
        "Aces are high",
        "Switched off, the ace ranks below the two.",
        says={True: "aces are high", False: "aces are low"},
        brief={True: "aces high", False: "aces low"},
    )
    lowest_beats_highest: bool = _rule(
        False,
        "Lowest card beats highest",
        "The deck's lowest rank beats its highest (a two takes an ace) and loses to all others.",
        says={True: "the lowest card beats the highest", False: "the highest card beats all"},
        brief={True: "lowest beating highest", False: "highest beating all"},
        in_full={
            True: "If the best card showing has the strongest rank (jokers aside) and the weakest "
            "rank shows too, the weakest wins."
        },
        shortens=(True,),
        common=(True,),
        tells={True: "The very lowest card beats the very highest."},
    )
    face_down: int = _rule(
        3,
        "Face-down cards in a war",
        "After a tie, each player lays this many cards face down, then one face up.",
        span=(0, 10),
        says={int: "a war lays {n} card{s} face down"},
        brief={int: "{n} card{s} face down"},
        in_full={
            int: "If the best cards tie, there is a war. The fighters lay {n} card{s} face down "
            "and one face up, a card each in turn, until one face-up card is best. The wars of a "
            "pot are all one round."
        },
        usual=(0, 1, 2, 3, 4, 5),
        common=(1,),
        more="more face-down cards",
        shortens=tuple(range(1, 11)),
        tells={int: "In a war, we each put {n} card{s} face down."},
        applies=lambda rules: _has_wars(rules) and rules.war_size == WarSize.FIXED,
        is_always_said=True,
    )
    short_war: ShortWar | str = _rule(
        ShortWar.LOSE,
        "Too few cards for a war",
        "What happens to a player who cannot lay all the cards that a war asks for. If the last "
        "card stays, it fights again after another tie.",
        labels={
            ShortWar.LOSE: "That player is out",
            ShortWar.LAST_CARD: "Their last card fights once",
            ShortWar.LAST_CARD_STAYS: "Their last card stays and fights",
            ShortWar.FEWER: "Everyone lays fewer",
            ShortWar.DRAW: "The game is a draw",
        },
        says={
            ShortWar.LOSE: "running out in a war loses",
            ShortWar.LAST_CARD: "a short player fights once with their last card",
            ShortWar.LAST_CARD_STAYS: "a short player's last card stays and fights",
            ShortWar.FEWER: "wars shrink to fit the shortest hand",
            ShortWar.DRAW: "running out in a war is a draw",
        },
        brief={
            ShortWar.LOSE: "short players out",
            ShortWar.LAST_CARD: "the last card fighting once",
            ShortWar.LAST_CARD_STAYS: "the last card fighting on",
            ShortWar.FEWER: "wars that shrink to fit",
            ShortWar.DRAW: "short wars drawn",
        },
        in_full={
            ShortWar.LOSE: "A fighter who must lay a card and has none is out. A lone survivor "
            "lays no more, and takes the pot. If all are out at once, the game is a draw.",
            ShortWar.LAST_CARD: "A fighter with too few cards lays those that they have, the last "
            "face up, and the others lay the full count. With no card at a tie they are out, and "
            "a lone survivor takes the pot. If all are out at once, the game is a draw.",
            ShortWar.LAST_CARD_STAYS: "A fighter with too few cards lays those that they have, "
            "the last face up, and the others lay the full count. With no card at a tie, their "
            "face-up card fights again. If no fighter has a card to lay, the game is a draw.",
            ShortWar.FEWER: "If a fighter has too few cards, all lay only as many as the shortest "
            "can, the last face up. With no card at a tie they are out, and a lone survivor takes "
            "the pot. If all are out at once, the game is a draw.",
            ShortWar.DRAW: "The game is a draw as soon as a fighter must lay a card and has none.",
        },
        shortens=(ShortWar.LOSE,),
        common=(ShortWar.LAST_CARD,),
        tells={ShortWar.LOSE: "If you don't have enough cards for a war, you are out."},
        applies=lambda rules: _has_wars(rules) and rules.winnings != Winnings.KEPT,
        is_always_said=True,
    )
    winnings: Winnings | str = _rule(
        Winnings.UNDER,
        "Won cards go",
        "A side pile becomes the hand when the hand runs out: in the order won, or shuffled. "
        "A score pile is never played again: the largest wins when a hand runs out.",
        labels={
            Winnings.UNDER: "Under the hand",
            Winnings.SIDE_PILE: "To a side pile",
            Winnings.SIDE_PILE_SHUFFLED: "To a side pile, then shuffled",
            Winnings.KEPT: "To a score pile: one pass",
        },
        says={
            Winnings.UNDER: "won cards go under the hand",
            Winnings.SIDE_PILE: "won cards wait in a side pile",
            Winnings.SIDE_PILE_SHUFFLED: "won cards wait in a side pile that is shuffled",
            Winnings.KEPT: "won cards are kept, and the most kept after one pass wins",
        },
        brief={
            Winnings.UNDER: "won cards going under",
            Winnings.SIDE_PILE: "side piles",
            Winnings.SIDE_PILE_SHUFFLED: "shuffled side piles",
            Winnings.KEPT: "won cards kept as a score",
        },
        in_full={
            Winnings.SIDE_PILE: "Won cards go to a side pile. It becomes the hand, in the order "
            "won, when a card is needed and the hand is empty.",
            Winnings.KEPT: "Won cards are never played again. The game ends when anyone must lay "
            "a card and has none, and any pot goes to nobody. The most won cards win, and equal "
            "largest piles draw.",
        },
        shortens=(Winnings.SIDE_PILE_SHUFFLED, Winnings.KEPT),
        common=(Winnings.SIDE_PILE_SHUFFLED, Winnings.KEPT),
        tells={
            Winnings.SIDE_PILE_SHUFFLED: "Keep what you win to one side, and shuffle it when your "
            "hand runs out.",
            Winnings.KEPT: "We go through our cards just once. Whoever has won the most wins.",
        },
        is_always_said=True,
    )
    wars_to_win: int | None = _rule(
        None,
        "Wars needed to win",
        "The first to take this many wars wins. Taking all the cards still wins.",
        span=(1, 99),
        says={None: "wars won are not counted", int: "the first to take {n} war{s} wins"},
        brief={None: "no count of wars", int: "first to {n} war{s}"},
        usual=(1, 3, 5, 10, None),
        common=(3,),
        more="more wars to win",
        shortens=tuple(range(99, 0, -1)),
        tells={int: "The first to win {n} war{s} wins the game."},
        applies=_has_wars,
    )
    round_limit: int = _rule(
        100_000,
        "Round limit",
        "A game stops after this many rounds.",
        span=(1, 10_000_000),
        says={int: "play stops after {n} round{s}"},
        brief={int: "a limit of {n} round{s}"},
        usual=(100, 300, 1_000, 3_000, 100_000),
        more="a higher round limit",
    )
    at_limit: AtLimit | str = _rule(
        AtLimit.UNFINISHED,
        "At the round limit",
        "Leave the game unfinished, or give it to the largest pile (equal piles draw).",
        labels={AtLimit.UNFINISHED: "It is unfinished", AtLimit.MOST_CARDS: "Most cards wins"},
        says={
            AtLimit.UNFINISHED: "a game at the round limit is unfinished",
            AtLimit.MOST_CARDS: "most cards wins at the round limit",
        },
        brief={
            AtLimit.UNFINISHED: "no winner at the limit",
            AtLimit.MOST_CARDS: "most cards winning at the limit",
        },
    )
    war_between: WarBetween | str = _rule(
        WarBetween.TIED,
        "Who fights a war",
        "With three or more players: who goes to war when the best cards tie.",
        labels={WarBetween.TIED: "Only those who tied", WarBetween.EVERYONE: "Everyone"},
        says={
            WarBetween.TIED: "only those who tied fight a war",
            WarBetween.EVERYONE: "everyone joins a war",
        },
        brief={WarBetween.TIED: "wars among the tied", WarBetween.EVERYONE: "wars among all"},
        in_full={
            WarBetween.TIED: "Only those who tied fight a war. If all of them are out at once "
            "while others have cards, the pot goes with the next round.",
        },
        applies=lambda rules: rules.players > 2 and _has_wars(rules),
    )
    war_size: WarSize | str = _rule(
        WarSize.FIXED,
        "Size of a war",
        "The tied card can set the size: its number up to 10, 11 for an ace or a joker, and 10 for "
        "any other. 'In all' counts the face-up card too.",
        labels={
            WarSize.FIXED: "Always the same",
            WarSize.PIPS: "The tied card's pips, face down",
            WarSize.PIPS_IN_ALL: "The tied card's pips in all",
        },
        says={
            WarSize.FIXED: "every war is the same size",
            WarSize.PIPS: "a war lays as many cards face down as the tied card has pips",
            WarSize.PIPS_IN_ALL: "a war lays as many cards in all as the tied card has pips",
        },
        brief={
            WarSize.FIXED: "wars of one size",
            WarSize.PIPS: "a card face down for each pip",
            WarSize.PIPS_IN_ALL: "a card in all for each pip",
        },
        in_full={
            size: f"If the best cards tie, there is a war. Each fighter lays {laid}, a card each "
            "in turn, until one face-up card is best. A card has its number of pips up to 10, 11 "
            "for an ace or a joker, and 10 for any other."
            for size, laid in (
                (WarSize.PIPS, "a card face down for each pip of the tied card, and one face up"),
                (WarSize.PIPS_IN_ALL, "a card for each pip of the tied card, the last face up"),
            )
        },
        shortens=(WarSize.PIPS,),
        tells={
            WarSize.PIPS: "In a war, put down as many cards as the number that tied: 10 for a "
            "picture, and 11 for an ace or a joker."
        },
        applies=_has_wars,
    )
    war_card: WarCard | str = _rule(
        WarCard.NONE,
        "A card that makes war",
        "When anyone turns this card up, all who are fighting tie, whatever they show.",
        labels={WarCard.NONE: "No such card", WarCard.TWO: "A two", WarCard.JOKER: "A joker"},
        says={
            WarCard.NONE: "only equal cards make a tie",
            WarCard.TWO: "any two makes a tie",
            WarCard.JOKER: "any joker makes a tie",
        },
        brief={
            WarCard.NONE: "no card making war",
            WarCard.TWO: "twos making war",
            WarCard.JOKER: "jokers making war",
        },
        shortens=(WarCard.TWO, WarCard.JOKER),
        common=(WarCard.TWO,),
        tells={WarCard.TWO: "Any two starts a war.", WarCard.JOKER: "Any joker starts a war."},
    )
    ties: Ties | str = _rule(
        Ties.WAR,
        "When the best cards tie",
        "Go to war, or end the round and put all of its cards out of the game.",
        labels={Ties.WAR: "There is a war", Ties.DISCARDED: "The cards leave the game"},
        says={Ties.WAR: "a tie is a war", Ties.DISCARDED: "a tied round's cards leave the game"},
        brief={Ties.WAR: "wars on ties", Ties.DISCARDED: "tied cards leaving"},
        shortens=(Ties.DISCARDED,),
        common=(Ties.DISCARDED,),
        tells={Ties.DISCARDED: "When we tie, there is no war: those cards go back in the box."},
    )
    casualties: int = _rule(
        0,
        "Close losses leave the game",
        "A face-up card that loses the round by this many ranks or fewer leaves the game. "
        "With 0, none does.",
        span=(0, 99),
        says={
            0: "a beaten card stays in the game",
            int: "a card beaten by at most {n} rank{s} leaves the game",
        },
        brief={0: "close losers staying", int: "losers within {n} rank{s} leaving"},
        in_full={
            int: "A face-up card that loses the round by at most {n} rank{s} leaves the game, and "
            "is not part of the pot."
        },
        usual=(0, 1, 2, 3, 5),
        common=(1,),
        more="more close losers leaving",
        shortens=(1, 2, 3),
        tells={
            1: "A card that loses by just one goes back in the box.",
            int: "A card that loses by {n} or less goes back in the box.",
        },
    )
    low_wins: bool = _rule(
        False,
        "The lower card wins",
        "The order of the ranks is reversed. Jokers still beat all, and to a strategy 'high' means "
        "stronger.",
        says={True: "the lower card wins", False: "the higher card wins"},
        brief={True: "low cards winning", False: "high cards winning"},
    )
    hide_pots: bool = _rule(
        False,
        "Hide the order of won cards",
        "Nobody sees the order in which someone else puts a pot under. Only players who remember "
        "cards notice.",
        says={
            True: "nobody sees how others put cards away",
            False: "everyone sees how others put cards away",
        },
        brief={True: "won cards hidden", False: "won cards seen"},
    )

    def __post_init__(self) -> None:
        for name, option in RULE_OPTIONS.items():
            object.__setattr__(self, name, option.check(getattr(self, name)))
        cards = self.ranks * self.suits + self.jokers
        suits, jokers = in_words(self.suits, "suit"), in_words(self.jokers, "joker")
        deck = f"{self.ranks} ranks, {suits} and {jokers} make {cards} cards"
        if cards > MAX_CARDS:
            raise ValueError(f"{deck}, but a deck holds at most {MAX_CARDS}")
        if cards < self.players:
            raise ValueError(f"{deck}, but {self.players} players need at least one card each")

    @property
    def removes_cards(self) -> bool:
        return self.ties == Ties.DISCARDED or self.casualties > 0

    @property
    def is_one_pass(self) -> bool:
        return self.winnings == Winnings.KEPT

    def in_effect(self) -> "Rules":
        """The same rules, with the default for any that has no effect under the others."""
        idle = {name: each.default for name, each in RULE_OPTIONS.items() if not each.applies(self)}
        return replace(self, **idle)


RULE_OPTIONS = {
    rule.name: Option(name=rule.name, default=rule.default, **rule.metadata)
    for rule in fields(Rules)
}
