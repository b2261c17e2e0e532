"""The recipes that are one small edit away from a recipe."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from war_engine.game.rules import MAX_CARDS
from war_engine.strategies.clauses import Clause, Condition
from war_engine.strategies.orders import LONGEST_TEMPLATE
from war_engine.strategies.recipes import NAMED_ORDERS, clauses_of, read_clause, recipe
from war_engine.strategies.strategy import Strategy
from war_engine.strategies.templates import neighbours

Clauses = tuple[Clause, ...]

RESTART = "restart "
_USUAL_ORDERS = ("high_first", "low_first", "mine_first", "HHL", "HLL", "restart HL")
_USUAL_CONDITIONS = ("war", "plain", "ahead", "behind", "has A")
_STEPS = {"cards": (-8, -3, 3, 8), "pot": (-4, 4), "rank": (-1, 1)}


def with_order(clause: Clause, order_text: str) -> Clause:
    return replace(read_clause(order_text), conditions=clause.conditions)


def spliced(clauses: Clauses, at: int, *new: Clause) -> Clauses:
    """With these in place of the clause at that index."""
    return (*clauses[:at], *new, *clauses[at + 1 :])


def swapped(clauses: Clauses, at: int) -> Clauses:
    """With the clause at that index after the next."""
    return (*clauses[:at], clauses[at + 1], clauses[at], *clauses[at + 2 :])


def edits(strategy: Strategy) -> tuple[list[Strategy], list[Strategy]]:
    """The bold edits, which are few and likeliest to matter, and the fine ones. None is named."""
    clauses, seen = clauses_of(strategy), {strategy.body}

    def unseen(edited: Iterator[Clauses]) -> Iterator[Strategy]:
        for each in edited:
            with suppress(ValueError):  # The edit went past a limit on recipes.
                if (made := recipe(each)).body not in seen:
                    seen.add(made.body)
                    yield made

    return list(unseen(_bold(clauses))), list(unseen(_fine(clauses)))


def _bold(clauses: Clauses) -> Iterator[Clauses]:
    for at, clause in enumerate(clauses):
        if clause.conditions:
            yield spliced(clauses, at)
        if at < len(clauses) - 2:
            yield swapped(clauses, at)
        yield from (spliced(clauses, at, with_order(clause, order)) for order in _USUAL_ORDERS)


def _fine(clauses: Clauses) -> Iterator[Clauses]:
    for at, clause in enumerate(clauses):
        for order in (*NAMED_ORDERS, *_near_templates(clause)):
            yield spliced(clauses, at, with_order(clause, order))
        for place, condition in enumerate(clause.conditions):
            before, after = clause.conditions[:place], clause.conditions[place + 1 :]
            if before or after:
                yield spliced(clauses, at, replace(clause, conditions=before + after))
            for near in _near_conditions(condition):
                yield spliced(clauses, at, replace(clause, conditions=(*before, near, *after)))
    for when in _USUAL_CONDITIONS:
        yield from ((read_clause(f"{when}: {order}"), *clauses) for order in _USUAL_ORDERS)


def _near_templates(clause: Clause) -> Iterator[str]:
    if clause.order_text not in NAMED_ORDERS:
        letters, restarts = clause.order.letters, clause.order.restarts
        yield RESTART * (not restarts) + letters
        for near in sorted(neighbours(letters, min(len(letters) + 1, LONGEST_TEMPLATE))):
            yield RESTART * restarts + near


def _near_conditions(condition: Condition) -> Iterator[Condition]:
    yield replace(condition, is_negated=not condition.is_negated)
    if condition.number is not None:
        allowed = range(2, 15) if condition.fact == "rank" else range(MAX_CARDS + 1)
        numbers = (condition.number + step for step in _STEPS[condition.fact])
        yield from (replace(condition, number=number) for number in numbers if number in allowed)
