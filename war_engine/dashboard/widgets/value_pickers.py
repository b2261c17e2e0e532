"""Choosing several values of one setting."""

from collections.abc import Callable, Iterable, Sequence

import streamlit as st

from war_engine.contests import axes
from war_engine.dashboard.shell import session
from war_engine.dashboard.shell.session import PageKey
from war_engine.dashboard.widgets.controls import entry_box, listed_strategies
from war_engine.dashboard.widgets.text import plain
from war_engine.game.options import Option, written
from war_engine.links.query import read_list
from war_engine.wording.names import told_apart

LONGEST_ON_BUTTON = 32


def pick_several(
    label: str,
    name: str,
    chosen: Sequence[str],
    offered: Iterable[str],
    say: Callable[[str], str],
    store: Callable[[Sequence[str]], None],
) -> None:
    """Buttons, because typing and Enter in a drop-down list would add whatever it highlights."""
    st.pills(
        label,
        list(dict.fromkeys([*offered, *chosen])),
        format_func=lambda value: plain(say(value)),
        selection_mode="multi",
        wrap=True,
        **session.bind_to(name, list(chosen), store),
    )


def values_key(setting: Option) -> PageKey:
    """What a value may be depends on the setting, so this reads that from the link as well."""

    def parse(text: str) -> tuple[str, ...]:
        name = setting.parse(session.link_text(setting.name, setting.default))
        if name not in axes.SETTING.labels:
            raise ValueError(f"give {setting.name} too, to say which setting these values are for")
        return axes.Axis.parse(name, read_list(text)).texts

    return PageKey(parse, None)


def setting_control(setting: Option, key: str) -> None:
    """A new setting starts with its usual values, which go under `key`."""
    chosen = session.get(setting.name)
    st.selectbox(
        setting.label,
        list(setting.labels),
        format_func=setting.labels.__getitem__,
        help=setting.help,
        **session.bind_to(
            setting.name, chosen, lambda name: session.put(**{setting.name: name, key: None})
        ),
    )


def values_control(name: str, key: str) -> tuple[str, ...]:
    """The values of the setting `name`, as they are written in a link."""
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

    listed = listed_strategies() if name == axes.STRATEGY else ()
    offered = list(dict.fromkeys([*listed, *usual, *chosen()]))
    if span := name != axes.STRATEGY and axes.VARIABLE[name].span:
        offered.sort(key=lambda text: (len(text) if text.isdigit() else 99, text))
    labels = told_apart([axes.value_label(name, text) for text in offered], LONGEST_ON_BUTTON)
    say = dict(zip(offered, labels, strict=True)).__getitem__
    pick_several("Values", f"values_{name}", chosen(), offered, say, store)
    if span:
        example = "{:,} to {:,}, or a range: {}..{}".format(*span, span[0], span[0] + 3)
        entry_box("Add a value", f"value_{name}", example, add)
    elif name == axes.STRATEGY:
        entry_box("Add a strategy", f"value_{name}", "A pattern such as HHLH, or a recipe", add)
    return chosen()
