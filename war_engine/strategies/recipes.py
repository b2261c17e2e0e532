"""Recipes, such as 'war: HLL; behind: H; L': reading them, and making them from clauses."""

import re
from collections.abc import Sequence
from dataclasses import replace

from war_engine.game.cards import is_card, parse_hands
from war_engine.game.options import quoted
from war_engine.game.rules import MAX_CARDS
from war_engine.strategies.built_in import BUILT_IN, built_in, nearest
from war_engine.strategies.clauses import (
    MOST_CLAUSES,
    MOST_CONDITIONS,
    QUESTIONS,
    Clause,
    Condition,
)
from war_engine.strategies.strategy import Strategy
from war_engine.strategies.templates import read_template

# The built-in strategies that a clause may use.
NAMED_ORDERS = tuple(
    name for name, each in BUILT_IN.items() if not (each.has_memory or each.shuffles_hand)
)
_CONDITIONS = "war, plain, ahead, behind, cards < n, cards > n, pot < n, pot > n or has R"
_KEYWORD = re.compile("not|and|war|plain|ahead|behind|cards|pot|has")
_WORD = re.compile(r"[^\W\d]+|-?\d+(?:[.,]\d+)?|[^\w\s]+")


def read_recipe(text: str) -> Strategy:
    parts = [part for part in re.split(r"[;\n]", text) if part.strip()]
    _check_count(len(parts))
    clauses = []
    for number, part in enumerate(parts, start=1):
        try:
            clauses.append(read_clause(part))
        except ValueError as error:
            raise ValueError(f"row {number}, {quoted(part.strip())}: {error}") from None
    return recipe(clauses)


def _check_count(clauses: int) -> None:
    if not 1 <= clauses <= MOST_CLAUSES:
        raise ValueError(f"a recipe has 1 to {MOST_CLAUSES} rows, not {clauses:,}")


def recipe(clauses: Sequence[Clause]) -> Strategy:
    """A lone order is just that order's own strategy."""
    _check_count(len(clauses))
    *earlier, last = clauses
    for number, clause in enumerate(earlier, start=1):
        if not clause.conditions:
            raise ValueError(
                f"row {number}, {quoted(clause.text)}, has no condition, so those after it "
                "could never be used: put it last, or begin it with one, such as 'war:'"
            )
    if last.conditions:
        raise ValueError(
            f"row {len(clauses)}, {quoted(last.text)}, is the last, so it may have no "
            "condition: add an order for all other pots, such as '; random'"
        )
    if (count := sum(len(clause.conditions) for clause in clauses)) > MOST_CONDITIONS:
        raise ValueError(f"a recipe has at most {MOST_CONDITIONS} conditions, not {count:,}")
    if not earlier and (lone := built_in(last.order_text) or read_template(last.order_text)):
        return lone
    text = "; ".join(clause.text for clause in clauses)
    return Strategy(text, text, _description(clauses), last.order, tuple(clauses))


def clauses_of(strategy: Strategy) -> tuple[Clause, ...]:
    """Any strategy that a recipe can express, as its clauses."""
    return strategy.clauses or (read_clause(strategy.body),)


def _description(clauses: Sequence[Clause]) -> str:
    sentences: list[str] = []
    for clause in clauses:
        when = " and ".join(condition.words for condition in clause.conditions)
        opening = f"When {when}" if when else "Otherwise" if sentences else "For every pot"
        named = built_in(clause.order_text)
        order = named.label.lower() if named else clause.order.letters
        sentences.append(f"{opening}: {order}{', from its first letter' * clause.order.restarts}.")
    return " ".join(sentences)


def read_clause(text: str) -> Clause:
    when, colon, order_text = text.rpartition(":")
    conditions: tuple[Condition, ...] = ()
    if colon and when.strip().lower() != "else":
        conditions = _read_conditions(when.lower())
    order_text = order_text.strip()
    letters = re.sub("(?i)^restart", "", order_text)
    if template := read_template(letters):
        restarts = letters != order_text
        order = replace(template.order, restarts=restarts)
        return Clause(conditions, order, "restart " * restarts + template.text)
    if letters != order_text:
        raise _unexpected(letters.strip(), "after 'restart'", "a template such as HHL")
    if (named := built_in(order_text)) and named.text in NAMED_ORDERS:
        return Clause(conditions, named.order, named.text)
    allowed = f"a template such as HHL, or a name such as {nearest(order_text, NAMED_ORDERS)}"
    if not colon and _KEYWORD.match(order_text.lower()):
        allowed = "a colon between the conditions and the order, as in 'war: HLL'"
    raise _unexpected(order_text, "as the order", allowed)


def _unexpected(word: str, place: str, allowed: str) -> ValueError:
    found = f"{quoted(word)} cannot stand" if word else "something is missing"
    return ValueError(f"{found} {place}: write {allowed}")


def _read_conditions(text: str) -> tuple[Condition, ...]:
    words = _WORD.findall(re.sub(r"\bhas(?=[ajqkt]\b)", "has ", text))[::-1]

    def take() -> str:
        return words.pop() if words else ""

    conditions = []
    while True:
        is_negated = words[-1:] == ["not"]
        if is_negated:
            take()
        question, number = take(), None
        if question in ("cards", "pot"):
            if (sign := take()) not in ("<", ">"):
                raise _unexpected(sign, f"after '{question}'", "< or >, and then a number")
            question += " " + sign
            number = _read_count(take(), question)
        elif question == "has":
            number = _read_rank(take())
        elif question not in QUESTIONS:
            raise _unexpected(question, "as a condition", _CONDITIONS)
        conditions.append(Condition(question, number, is_negated))
        if not words:
            return tuple(conditions)
        if (joiner := take()) != "and":
            raise _unexpected(joiner, "after a condition", "'and', or a colon and the order")


def _read_count(word: str, question: str) -> int:
    if re.fullmatch("[0-9]{1,3}", word) and int(word) <= MAX_CARDS:
        return int(word)
    raise _unexpected(word, f"after '{question}'", f"a whole number from 0 to {MAX_CARDS}")


def _read_rank(word: str) -> int:
    if is_card(word) and not re.search("[0-9]{3}", word):
        ((card,),) = parse_hands([("has", word)])
        if not card.suit:
            return card.rank
    raise _unexpected(
        word, "after 'has'", "a rank: 2 to 10, J, Q, K, A, joker or a number up to 99"
    )
