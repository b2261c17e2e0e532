"""A recipe's clauses as rows of menus."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from war_engine.answers.as_html import LETTERS
from war_engine.dashboard.build import editing
from war_engine.dashboard.shell import session
from war_engine.game.cards import ACE, JOKER, rank_text
from war_engine.questions.best_strategy.edits import RESTART, Clauses, spliced, swapped, with_order
from war_engine.questions.best_strategy.words import question_words
from war_engine.strategies.built_in import BUILT_IN
from war_engine.strategies.clauses import (
    MOST_CLAUSES,
    MOST_CONDITIONS,
    QUESTIONS,
    Clause,
    Condition,
)
from war_engine.strategies.recipes import NAMED_ORDERS, clauses_of, read_clause, recipe

_TEMPLATE, _FIRST_TEMPLATE = "template", "HHL"
_ORDERS = {name: BUILT_IN[name].label for name in NAMED_ORDERS} | {_TEMPLATE: "My own template…"}
_FIRST_NUMBERS = {"cards": 10, "pot": 4, "rank": ACE}
_RANKS = (*range(ACE, 1, -1), JOKER)
# "Not a war" is "plain", so the menu needs only one of each such pair.
_ASKED = [(question, False) for question in QUESTIONS] + [
    (question, True) for question in QUESTIONS if QUESTIONS[question].fact != "ties"
]
_SUGGESTED = read_clause(
    "war and behind and has A and cards < 10 and ahead and has K and pot > 10 and plain: H"
).conditions


def _clauses() -> Clauses:
    return clauses_of(editing.current())


def _store(clauses: Clauses) -> None:
    editing.store(recipe(clauses))


def _unused(conditions: list[Condition]) -> Condition:
    return next((each for each in _SUGGESTED if each not in conditions), _SUGGESTED[0])


def _has_room(clauses: Clauses) -> bool:
    return sum(len(clause.conditions) for clause in clauses) < MOST_CONDITIONS


def _add_row() -> None:
    *earlier, last = clauses = _clauses()
    if len(clauses) < MOST_CLAUSES and _has_room(clauses):
        condition = _unused([each for clause in earlier for each in clause.conditions])
        _store((*earlier, replace(read_clause("low_first"), conditions=(condition,)), last))


def show() -> list[DeltaGenerator]:
    """Returns a place in each row for how often it is used."""
    clauses = _clauses()
    places = [_Row(at, len(clauses)).show() for at in range(len(clauses))]
    is_full = len(clauses) == MOST_CLAUSES or not _has_room(clauses)
    st.button("Add a row", icon=":material/add:", on_click=_add_row, disabled=is_full)
    if is_full:
        st.caption(f"A recipe has at most {MOST_CLAUSES} rows and {MOST_CONDITIONS} conditions.")
    return places


@dataclass(frozen=True)
class _Row:
    """Its callbacks read the recipe afresh, since one run may bring a typed box and a click."""

    at: int
    rows: int

    @property
    def _name(self) -> str:
        return f"row {self.at + 1}"

    @property
    def _clause(self) -> Clause:
        return _clauses()[self.at]

    def _guarded(self, change: Callable[..., None]) -> Callable[..., None]:
        """If rows have come or gone since this one was drawn, it is no longer the same row."""
        return lambda *values: change(*values) if len(_clauses()) == self.rows else None

    def _bind(self, name: str, value: Any, change: Callable[[Any], None]) -> dict[str, Any]:
        return session.bind_to(f"row{self.at}_{name}", value, self._guarded(change))

    def _menu(self, label: str, options: Mapping[Any, str], width: int, **bound: Any) -> None:
        looks: dict[str, Any] = {"filter_mode": None, "label_visibility": "collapsed"}
        st.selectbox(
            label, [*options], format_func=options.__getitem__, width=width, **looks | bound
        )

    def _button(
        self, label: str, name: str, icon: str, change: Callable[[], None], **style: Any
    ) -> None:
        st.button(
            label,
            key=f"row{self.at}_{name}",
            icon=f":material/{icon}:",
            type="tertiary",
            on_click=self._guarded(change),
            **style,
        )

    def show(self) -> DeltaGenerator:
        conditions = self._clause.conditions
        with st.container(border=True, key=f"row{self.at}", gap="xsmall"):
            with st.container(horizontal=True, vertical_alignment="center"):
                opening = "When…" if conditions else "Otherwise…" if self.at else "For every pot…"
                st.markdown(f"**{self.at + 1}\\. {opening}**", width="stretch")
                if conditions:
                    self._buttons()
            for place, condition in enumerate(conditions):
                self._condition(place, condition)
            self._order()
            place_for_use = st.empty()
            place_for_use.progress(0, "Counting…")  # Holds the height, so that no menu jumps.
        return place_for_use

    def _buttons(self) -> None:
        def swap(at: int) -> None:
            _store(swapped(_clauses(), at))

        is_first, is_last = self.at == 0, self.at == self.rows - 2
        self._button("Up", "up", "arrow_upward", partial(swap, self.at - 1), disabled=is_first)
        self._button("Down", "down", "arrow_downward", partial(swap, self.at), disabled=is_last)
        self._button("Remove", "remove", "delete", lambda: _store(spliced(_clauses(), self.at)))

    def _put_conditions(self, place: int, *new: Condition) -> None:
        old = self._clause.conditions
        if conditions := (*old[:place], *new, *old[place + 1 :]):
            _store(spliced(_clauses(), self.at, replace(self._clause, conditions=conditions)))

    def _condition(self, place: int, condition: Condition) -> None:
        options = {question_words(*asked): asked for asked in _ASKED}
        chosen = question_words(condition.question, condition.is_negated)
        options[chosen] = condition.question, condition.is_negated

        def ask(words: str) -> None:
            question, is_negated = options[words]
            fact = QUESTIONS[question].fact
            number = condition.number if fact == condition.fact else _FIRST_NUMBERS.get(fact)
            self._put_conditions(place, Condition(question, number, is_negated))

        def count(number: int) -> None:
            self._put_conditions(place, replace(condition, number=number))

        box = f"row{self.at}_number{place}"
        name, count_now = f"{self._name}, condition {place + 1}", len(self._clause.conditions)
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            if place:
                st.markdown("and", width="content")
            asking = self._bind(f"when{place}", chosen, ask)
            self._menu(f"When: {name}", {words: words for words in options}, 240, **asking)
            if condition.fact == "rank":
                ranks = {rank: rank_text(rank) for rank in (*_RANKS, condition.number or 0)}
                choosing = self._bind(f"rank{place}", condition.number, count)
                self._menu(f"Rank: {name}", ranks, 95, **choosing)
            elif condition.number is not None:
                st.number_input(
                    f"Cards: {name}",
                    step=1,
                    label_visibility="collapsed",
                    width=70,
                    **editing.bind_typing(box, condition.number, self._guarded(count)),
                )
            if count_now > 1:
                self._button("Drop", f"drop{place}", "close", lambda: self._put_conditions(place))
            if place == count_now - 1 and _has_room(_clauses()):
                another = _unused(list(self._clause.conditions))
                self._button("and", "and", "add", lambda: self._put_conditions(count_now, another))
        editing.show_mistake(box)

    def _put_order(self, order_text: str) -> None:
        _store(spliced(_clauses(), self.at, with_order(self._clause, order_text)))

    def _order(self) -> None:
        chosen = self._clause.order_text if self._clause.order_text in NAMED_ORDERS else _TEMPLATE

        def choose(name: str) -> None:
            self._put_order(_FIRST_TEMPLATE if name == _TEMPLATE else name)

        box = f"row{self.at}_letters"
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.markdown("**then**", width="content")
            self._menu(f"Then: {self._name}", _ORDERS, 200, **self._bind("then", chosen, choose))
            if chosen == _TEMPLATE:
                self._template(box)
        editing.show_mistake(box)
        st.caption(LETTERS if chosen == _TEMPLATE else BUILT_IN[chosen].description)

    def _template(self, box: str) -> None:
        def spell(letters: str) -> None:
            self._put_order(RESTART * self._clause.order.restarts + letters)

        def restart(restarts: bool) -> None:
            self._put_order(RESTART * restarts + self._clause.order.letters)

        st.text_input(
            f"Template: {self._name}",
            label_visibility="collapsed",
            width=110,
            **editing.bind_typing(box, self._clause.order.letters, self._guarded(spell)),
        )
        st.checkbox(
            "Restart for each pot",
            help="Otherwise the template moves on by a letter for every card that you put away.",
            **self._bind("restart", self._clause.order.restarts, restart),
        )
