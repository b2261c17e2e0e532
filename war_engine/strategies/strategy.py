"""A strategy: how a player puts a won pot away."""

from dataclasses import dataclass

from war_engine.strategies.orders import Order, OrderKind


@dataclass(frozen=True, repr=False)
class Strategy:
    text: str  # as it is typed, and written in links and files
    label: str
    description: str
    order: Order
    shuffles_hand: bool = False  # before every round
    is_template: bool = False
    example_note: str = ""  # what to bear in mind about one sample pot

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Strategy({self.text!r})"

    def __hash__(self) -> int:
        return hash(self.text)

    @property
    def uses_chance(self) -> bool:
        return self.shuffles_hand or self.order.kind == OrderKind.SHUFFLED

    @property
    def has_memory(self) -> bool:
        return self.order.kind == OrderKind.COUNTED

    @property
    def is_predictable(self) -> bool:
        """Whether the position alone decides what it does, so that a loop can be proved."""
        return not (self.uses_chance or self.has_memory)
