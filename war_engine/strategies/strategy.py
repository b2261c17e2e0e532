"""A strategy: how a player puts a won pot away."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Self

from war_engine.game.options import quoted
from war_engine.strategies.clauses import Clause
from war_engine.strategies.orders import Order, OrderKind

LONGEST_NAME = 24

Function = Callable[[list[Any], Any], Any]


def read_name(typed: str) -> str:
    name = " ".join(typed.split())
    if len(name) > LONGEST_NAME:
        raise ValueError(
            f"the name {quoted(name)} has {len(name):,} characters; the most is {LONGEST_NAME}"
        )
    if not name.isprintable():
        raise ValueError(f"the name {quoted(name)} holds a character that cannot be shown")
    return name


@dataclass(frozen=True, repr=False)
class Strategy:
    body: str  # as it is typed, without a name
    usual_label: str
    description: str
    order: Order  # of a recipe, its last
    clauses: tuple[Clause, ...] = ()  # only a recipe has any
    function: Function | None = None
    file: str = field(default="", compare=False)  # of a function, as it was given
    name: str = ""  # anyone's words, so never markup
    shuffles_hand: bool = False  # before every round
    remembers_from: int | None = None  # the rank in counter:R
    is_template: bool = False
    example_note: str = ""  # what to bear in mind about one sample pot

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Strategy({self.text!r})"

    def __hash__(self) -> int:
        return hash(self.body)

    def named(self, name: str) -> Self:
        """The same strategy under this name, or under none if it is empty."""
        return replace(self, name=read_name(name))

    @property
    def text(self) -> str:
        """As it is written in links, commands and files."""
        return f"{self.name} = {self.body}" if self.name else self.body

    @property
    def label(self) -> str:
        return self.name or self.usual_label

    @property
    def orders(self) -> tuple[Order, ...]:
        """One for each clause."""
        return tuple(clause.order for clause in self.clauses) or (self.order,)

    @property
    def uses_chance(self) -> bool:
        """A function may, for all that anyone can tell."""
        chancy = OrderKind.SHUFFLED, OrderKind.ASKED
        return self.shuffles_hand or any(order.kind in chancy for order in self.orders)

    @property
    def has_memory(self) -> bool:
        """Whether the kernel remembers cards for it."""
        return self.order.kind == OrderKind.COUNTED

    @property
    def is_predictable(self) -> bool:
        """Whether the position alone decides what it does, so that a loop can be proved."""
        return not (self.uses_chance or self.has_memory)


# What the public functions take for a strategy.
AnyStrategy = str | Strategy | Function
