"""Everything that decides which games are played: rules, strategies, deal and seed."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from inspect import Parameter, signature
from typing import Any, TypedDict, TypeVar, Unpack

from war_engine.game.counts import Holding
from war_engine.game.deals import Deal, Deck, HandInput, build_deck, read_hands
from war_engine.game.options import Option, quoted
from war_engine.game.rules import MAX_PLAYERS, RULE_OPTIONS, Rules, Winnings
from war_engine.strategies.built_in import BUILT_IN
from war_engine.strategies.reading import read_strategy
from war_engine.strategies.strategy import AnyStrategy, Strategy, read_name

MOST_GAMES = 10**12

# The largest seed is the largest whole number that a browser holds exactly.
SEED = Option("seed", "Seed", "The same seed always gives the same games.", 1, (0, 2**53 - 1))
GAMES = Option("games", "Games", "More games give narrower intervals.", 100_000, (1, MOST_GAMES))
GAME = Option("game", "Game number", "Games are numbered from 0.", 0, (0, MOST_GAMES - 1))


def rule_values(rules: Rules) -> dict[str, Any]:
    """Every link on a page needs these many times, and `asdict` would copy each one deeply."""
    return {name: getattr(rules, name) for name in RULE_OPTIONS}


@dataclass(frozen=True)
class Settings:
    """Checked when made, so whatever takes a Settings can run it."""

    rules: Rules = field(default_factory=Rules)
    strategies: tuple[Strategy, ...] = (BUILT_IN["random"],) * 2
    deal: Deal = field(default_factory=Deal)
    seed: int = SEED.default
    names: tuple[str, ...] = ()  # of the players: anyone's words, so never markup

    def __post_init__(self) -> None:
        object.__setattr__(self, "strategies", read_strategies(self.strategies))
        object.__setattr__(self, "seed", SEED.check(self.seed))
        object.__setattr__(self, "names", read_names(read_names(self.names)[: self.rules.players]))
        if len(self.strategies) != self.rules.players:
            raise ValueError(
                f"strategies must name one strategy for each of the {self.rules.players} "
                f"players, not {len(self.strategies)}"
            )
        try:
            build_deck(self.rules, self.deal)
        except ValueError as error:
            raise ValueError(with_names(str(error), self.names)) from None

    @cached_property
    def deck(self) -> Deck:
        return build_deck(self.rules, self.deal)

    def player(self, number: int = 1) -> str:
        """'Mia', or 'player 1'. Namesakes go by their seats too."""
        name = self.names[number - 1] if number <= len(self.names) else ""
        return (
            f"{name} ({number})"
            if name and self.names.count(name) > 1
            else name or f"player {number}"
        )

    @property
    def has_function(self) -> bool:
        return any(strategy.function is not None for strategy in self.strategies)

    @cached_property
    def has_chance_in_play(self) -> bool:
        """Whether one deal can turn out in more than one way."""
        shuffles = self.rules.winnings == Winnings.SIDE_PILE_SHUFFLED
        return shuffles or any(strategy.uses_chance for strategy in self.strategies)

    @property
    def has_no_chance(self) -> bool:
        """Whether every game is the same game."""
        return not (self.deck.shuffles or self.deck.deals or self.has_chance_in_play)

    @property
    def exact_at(self) -> int | None:
        """The number of games that leaves nothing to estimate, if there is one."""
        return None if self.has_chance_in_play else self.deck.deals

    def games_to_play(self, asked: int) -> int:
        return self.deck.deals or asked

    def to_dict(self) -> dict[str, Any]:
        """The arguments that `make_settings` turns back into these settings."""
        return {
            "rules": {
                name: str(value) if isinstance(value, str) else value
                for name, value in rule_values(self.rules).items()
            },
            "strategies": [strategy.text for strategy in self.strategies],
            "seed": self.seed,
            "deal": self.deal.deal,
            "aces": None,
            "hands": self.deal.hand_texts(),
            "shuffle_hands": self.deal.shuffle_hands,
            **({"names": [*self.names]} if self.names else {}),
        } | {name: [*at] if isinstance(at, tuple) else at for name, at in self.deal.counts.items()}


def with_names(text: str, names: Sequence[str]) -> str:
    """For words that were written before the players' names were known."""
    named = dict(enumerate(names, start=1))
    return re.sub(r"[Pp]layer (\d)\b", lambda found: named.get(int(found[1])) or found[0], text)


def read_names(names: object) -> tuple[str, ...]:
    """One for each seat, with an empty one for a player who has none."""
    if not isinstance(names, list | tuple) or not all(isinstance(name, str) for name in names):
        raise ValueError(f"names must be a list such as ['Mia', 'Leo'], not {quoted(names)}")
    if len(names) > MAX_PLAYERS:
        raise ValueError(f"names has {len(names):,} names, and the most is {MAX_PLAYERS}")
    tidy = [*map(read_name, names)]
    while tidy and not tidy[-1]:
        tidy.pop()
    return tuple(tidy)


def read_strategies(strategies: object) -> tuple[Strategy, ...]:
    if isinstance(strategies, str) or not isinstance(strategies, Iterable):
        raise ValueError(
            f"strategies must be a list such as ['HHL', 'random'], not {quoted(strategies)}"
        )
    return tuple(map(read_strategy, strategies))


class DealArguments(TypedDict, total=False):
    """The keywords with which every public function says how to deal. `Deal` has the defaults."""

    deal: str
    aces: Holding
    cards: Holding
    jokers_held: Holding
    best_held: Holding
    wars_won: Holding
    cards_won: Holding
    cards_out: int | None
    hands: Sequence[HandInput] | None
    shuffle_hands: bool


Public = TypeVar("Public", bound=Callable[..., Any])


def lists_deal_arguments(function: Public) -> Public:
    """Make `help()` and a notebook show each of the `DealArguments` in place of `**dealing`."""
    declared = signature(function)
    *own, _ = declared.parameters.values()
    dealing = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=getattr(Deal, name), annotation=kind)
        for name, kind in DealArguments.__annotations__.items()
    ]
    vars(function)["__signature__"] = declared.replace(parameters=own + dealing)
    return function


def make_settings(
    rules: Rules | None = None,
    strategies: Sequence[AnyStrategy] | None = None,
    seed: int = SEED.default,
    names: Sequence[str] = (),
    **dealing: Unpack[DealArguments],
) -> Settings:
    """Settings from the arguments that the public functions share."""
    rules = Rules() if rules is None else rules
    if not isinstance(rules, Rules):
        raise ValueError(f"rules must be a Rules, such as Rules(face_down=1), not {quoted(rules)}")
    chosen = read_strategies(["random"] * rules.players if strategies is None else strategies)
    for name in dealing.keys() - DealArguments.__annotations__.keys():
        raise TypeError(f"got an unexpected keyword argument {name!r}")
    given: dict[str, Any] = {**dealing, "hands": read_hands(dealing.get("hands"))}
    return Settings(rules, chosen, Deal(**given), seed, read_names(names))
