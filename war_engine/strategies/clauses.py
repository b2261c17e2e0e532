"""A recipe's clauses: when to use which order."""

from dataclasses import dataclass
from typing import NamedTuple

from war_engine.game.cards import rank_text
from war_engine.game.rules import MAX_CARDS
from war_engine.strategies.orders import Order

MOST_CLAUSES = 8
MOST_CONDITIONS = 60  # in a whole recipe, so that the ranks it names fit one word of the kernel

# The numbers that are known when a pot is won. `lead` is over the best other player.
FACTS = ("ties", "lead", "cards", "pot")
ANYTHING = range(-MAX_CARDS, MAX_CARDS + 1)


class Question(NamedTuple):
    """Something that a condition can ask. `words` and `opposite` follow 'when'."""

    fact: str
    words: str
    opposite: str
    threshold: int | None = None  # None if the condition gives it
    is_above: bool = True


QUESTIONS = {
    "war": Question("ties", "the round was a war", "the round was not a war", 0),
    "plain": Question("ties", "the round was plain", "the round was not plain", 1, False),
    "ahead": Question("lead", "it is ahead", "it is not ahead", 0),
    "behind": Question("lead", "it is behind", "it is not behind", 0, False),
    "cards <": Question(
        "cards", "it holds under {} cards", "it holds at least {} cards", None, False
    ),
    "cards >": Question("cards", "it holds over {} cards", "it holds at most {} cards"),
    "pot <": Question(
        "pot", "the pot has under {} cards", "the pot has at least {} cards", None, False
    ),
    "pot >": Question("pot", "the pot has over {} cards", "the pot has at most {} cards"),
    "has": Question("rank", "the pot has any {}", "the pot has no {}"),
}


@dataclass(frozen=True)
class Condition:
    question: str  # a key of QUESTIONS
    number: int | None = None  # a count of cards, or the rank for `has`
    is_negated: bool = False

    @property
    def fact(self) -> str:
        return QUESTIONS[self.question].fact

    @property
    def _number_text(self) -> str:
        if self.number is None:
            return ""
        return rank_text(self.number) if self.fact == "rank" else str(self.number)

    @property
    def text(self) -> str:
        return f"{'not ' * self.is_negated}{self.question} {self._number_text}".rstrip()

    @property
    def words(self) -> str:
        question = QUESTIONS[self.question]
        return (question.opposite if self.is_negated else question.words).format(self._number_text)

    @property
    def span(self) -> range:
        """The values of its fact for which it holds. Not for `has`."""
        question = QUESTIONS[self.question]
        threshold = (self.number or 0) if question.threshold is None else question.threshold
        edge = threshold + question.is_above
        if question.is_above != self.is_negated:
            return range(edge, ANYTHING.stop)
        return range(ANYTHING.start, edge)


@dataclass(frozen=True)
class Clause:
    conditions: tuple[Condition, ...]
    order: Order
    order_text: str

    @property
    def text(self) -> str:
        conditions = " and ".join(condition.text for condition in self.conditions)
        return f"{conditions}: {self.order_text}" if conditions else self.order_text

    def span(self, fact: str) -> range:
        """The values of this fact that all of its conditions allow."""
        spans = [ANYTHING, *(each.span for each in self.conditions if each.fact == fact)]
        return range(max(span.start for span in spans), min(span.stop for span in spans))
