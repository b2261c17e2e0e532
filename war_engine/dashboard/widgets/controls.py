"""Widgets made from the declarations of the settings."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import streamlit as st

from war_engine.answers.names import told_apart
from war_engine.answers.spreadsheets import with_byte_order_mark
from war_engine.dashboard.display import text
from war_engine.dashboard.shell import page, session
from war_engine.game.options import Option
from war_engine.strategies.built_in import BUILT_IN
from war_engine.strategies.functions import OFFERED
from war_engine.strategies.orders import LONGEST_TEMPLATE
from war_engine.strategies.reading import read_strategy, strategy_text

OPPONENT = session.PageKey("opponent", strategy_text, "random")
_WIDEST_SLIDER = 100
_COUNTS = (100, 1000, 10_000, 30_000, 100_000, 300_000, 10**6)
_TEMPLATE = "template"
_FIRST_TEMPLATE = "HHL"
_SHORT_MEMORIES = ("counter:A", "counter:J")
_TYPING_HELP = (
    f"A **template** is up to {LONGEST_TEMPLATE} letters, such as `HHL`. H takes the highest card "
    "left in the pot and L the lowest. The letters repeat, and carry on from pot to pot.\n\n"
    "A **recipe** chooses an order for each pot, such as `war: HLL; behind: H; L`.\n\n"
    "To name either, begin with the name: `Bold = HHL`."
)


def option_control(option: Option, store: Callable[[Any], None] | None = None) -> None:
    """`store` takes the new value, where more has to change than this one key."""
    name = option.name
    bound = session.bind_to(name, session.get(name), store) if store else session.bind(name)
    shared: dict[str, Any] = {"help": option.help, **bound}
    if option.is_switch:
        st.checkbox(option.label, **shared)
    elif option.span is None:
        st.selectbox(
            option.label, list(option.labels), format_func=option.labels.__getitem__, **shared
        )
    elif option.default is None:
        st.number_input(option.label, *option.span, value=None, placeholder="Off", **shared)
    elif option.span[1] <= _WIDEST_SLIDER:
        st.slider(option.label, *option.span, **shared)
    else:
        st.number_input(option.label, *option.span, **shared)


def option_buttons(option: Option, **style: Any) -> None:
    """A few choices in a row, one of which is always chosen."""
    st.segmented_control(
        option.label,
        list(option.labels),
        format_func=option.labels.__getitem__,
        required=True,
        help=option.help or None,
        **style,
        **session.bind(option.name),
    )


def fold(option: Option) -> Any:
    """A part that is worked out only once it is opened. Returns where to draw it, or None."""
    area = st.expander(option.label, **session.bind(option.name))
    return area if session.get(option.name) or session.get(session.SHOW) else None


def count_control(option: Option, **style: Any) -> None:
    """A page's own number of games or deals, in place of the sidebar's."""
    st.selectbox(
        option.label,
        sorted({*_COUNTS, session.get(option.name)}),
        format_func="{:,}".format,
        filter_mode=None,
        help=option.help,
        disabled=session.get("deal") == "every",
        **style | session.bind(option.name),
    )


def _for_excel(csv: str | Callable[[], str]) -> str | Callable[[], str]:
    return (lambda: with_byte_order_mark(csv())) if callable(csv) else with_byte_order_mark(csv)


def download_button(label: str, contents: Any, file_name: str) -> None:
    if file_name.endswith(".csv"):
        contents = _for_excel(contents)
    st.download_button(label, contents, file_name, on_click="ignore", icon=":material/download:")


def entry_box(label: str, name: str, example: str, add: Callable[[str], None]) -> None:
    """Hands `add` exactly what was typed. If it raises, the typing stays beside the message."""
    key, problem_key = f"entry_{name}", f"entry_{name}_problem"

    def submit() -> None:
        try:
            if not (typed := st.session_state[key].strip()):
                raise ValueError("type what to add first")
            add(typed)
        except ValueError as error:
            st.session_state[problem_key] = str(error)
        else:
            st.session_state[key] = ""

    with st.form(f"{key}_form", border=False):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.text_input(label, placeholder=example, key=key)
            st.form_submit_button("Add", on_click=submit)
        if problem := st.session_state.pop(problem_key, None):
            text.problem(problem)


def listed_strategies() -> dict[str, str]:
    """What a picker offers, as text -> label: the built-in strategies, then the host's."""
    listed = [*BUILT_IN.values(), *map(read_strategy, _SHORT_MEMORIES), *OFFERED.values()]
    labels = told_apart([each.label for each in listed])
    return {each.text: label for each, label in zip(listed, labels, strict=True)}


def strategy_control(label: str, key: str, *, is_described: bool = True) -> str | None:
    """A listed strategy or a typed one. None, with a message, while the typing is wrong."""
    current, listed = session.get(key), listed_strategies()

    def choose(chosen: str) -> None:
        type_in(_FIRST_TEMPLATE if chosen == _TEMPLATE else chosen)

    def type_in(typed: str) -> None:
        with suppress(ValueError):
            typed = strategy_text(typed)
        session.put(**{key: typed})

    st.selectbox(
        label,
        [*listed, _TEMPLATE],
        format_func=lambda name: listed.get(name, "Type a template or recipe…"),
        filter_mode="contains",  # The usual loose match would read the template HL as Shuffler.
        help="A strategy is the order in which a player puts won cards back under the pile.",
        **session.bind_to(key, current if current in listed else _TEMPLATE, choose),
    )
    if current not in listed:
        st.text_input(
            f"{label}: template or recipe",
            help=_TYPING_HELP,
            **session.bind_to(f"{key}_template", current, type_in),
        )
    strategy = None
    try:
        strategy = read_strategy(current)
    except ValueError as error:
        text.problem(error)
    else:
        if is_described:
            st.caption(text.plain(strategy.description))
    if current not in listed and is_described:
        is_editable = strategy is None or strategy.clauses or strategy.is_template
        build_link(current if is_editable else None)
    return strategy.text if strategy else None


def build_link(recipe: str | None = None) -> None:
    """With this text in its box, if given. Bad text can be mended there."""
    if session.current_page() == "build":
        return
    if recipe:
        page.link("Edit it with menus", "build", recipe=recipe)
    else:
        page.link("Build a recipe with menus", "build")
