"""Choosing several values of one setting."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from war_engine.answers.names import told_apart
from war_engine.dashboard.display.text import plain
from war_engine.dashboard.shell import address_sync, session
from war_engine.dashboard.shell.session import PageKey
from war_engine.dashboard.widgets.controls import entry_box, listed_strategies
from war_engine.game.options import Option, written
from war_engine.links.query import read_list
from war_engine.questions.house_rules import axes
from war_engine.questions.strategies.tournament import MOST
from war_engine.strategies.reading import read_strategy, strategy_text

Store = Callable[[Sequence[str]], None]
_LONGEST_ON_BUTTON = 32


def read_some_strategies(text: str) -> tuple[str, ...]:
    """One is too few to compare, but a link may hold it: the page then asks for another."""
    if not 1 <= len(texts := read_list(text)) <= MOST:
        raise ValueError(f"give 1 to {MOST} strategies, not {len(texts):,}")
    return tuple(dict.fromkeys(map(strategy_text, texts)))


# Typed strategies that are out of play for now.
UNTICKED = PageKey("unticked", read_some_strategies, ())


def _pick_several(
    label: str, name: str, chosen: Sequence[str], labels: Mapping[str, str], store: Store
) -> None:
    """Buttons, because typing and Enter in a drop-down list would add whatever it highlights."""
    say = dict(zip(labels, told_apart([*labels.values()], _LONGEST_ON_BUTTON), strict=True))
    st.pills(
        label,
        list(labels),
        format_func=lambda value: plain(say[value]),
        selection_mode="multi",
        wrap=True,
        **session.bind_to(name, list(chosen), store),
    )


def pick_strategies(
    label: str,
    name: str,
    chosen: Sequence[str],
    usual: Sequence[str],
    store: Store,
    suggested: Sequence[str] = (),
) -> DeltaGenerator:
    """The usual ones and the visitor's own in sight, and the rest in a fold, which is returned."""
    shown = [*usual, *sorted({*session.get("unticked"), *chosen} - {*usual})]

    def keep_the_rest(texts: Sequence[str]) -> None:
        store(texts)
        session.put(
            unticked=tuple(text for text in shown[len(usual) :] if text not in texts)[:MOST]
        )

    def labels(texts: Iterable[str]) -> dict[str, str]:
        return {text: read_strategy(text).label for text in texts}

    _pick_several(label, name, chosen, labels(shown), keep_the_rest)
    rest = labels(text for text in (*listed_strategies(), *suggested) if text not in shown)
    with (fold := st.expander("More strategies, or your own", type="compact")):
        if rest:
            _pick_several("Add", f"more_{name}", [], rest, lambda new: store([*chosen, *new]))
    return fold


def values_key(setting: Option) -> PageKey:
    """What a value may be depends on the setting, so this reads that from the link as well."""

    def parse(text: str) -> tuple[str, ...]:
        name = setting.parse(address_sync.text_in_link(setting.name, setting.default))
        if name not in axes.SETTING.labels:
            raise ValueError(f"give {setting.name} too, to say which setting these values are for")
        texts = read_list(text)
        if len(texts) == 1 and len(values := axes.parse_values(name, texts[0])) == 1:
            return (written(values[0]),)  # The page asks for another.
        return axes.Axis.parse(name, texts).texts

    return PageKey(f"{setting.name}_values", parse, None)


def values_control(name: str, key: str) -> tuple[str, ...]:
    """The chosen values of the setting `name`, written as in a link and kept under `key`."""
    usual = axes.Axis.of(name).texts

    def chosen() -> tuple[str, ...]:
        return usual if session.get(key) is None else session.get(key)

    def store(texts: Sequence[str]) -> None:
        session.put(**{key: tuple(texts)})

    def add(typed: str) -> None:
        texts = map(written, axes.parse_values(name, typed))
        if not (new := [text for text in texts if text not in chosen()]):
            raise ValueError(f"{typed} is already chosen")
        axes.check_cells(len(chosen()) + len(new), f"the values of {name}")
        store([*chosen(), *new])

    if name == axes.STRATEGY:
        with pick_strategies("Values", f"values_{name}", chosen(), usual, store):
            entry_box(
                "Add a strategy", f"value_{name}", "A template such as HHLH, or a recipe", add
            )
        return chosen()
    offered, span = [*usual, *chosen()], axes.VARIABLE[name].span
    if span:
        offered.sort(key=lambda text: (len(text) if text.isdigit() else 99, text))
    labels = {text: axes.value_label(name, text) for text in offered}
    _pick_several("Values", f"values_{name}", chosen(), labels, store)
    if span:
        example = "{:,} to {:,}, or a range: {}..{}".format(*span, span[0], span[0] + 3)
        entry_box("Add a value", f"value_{name}", example, add)
    return chosen()
