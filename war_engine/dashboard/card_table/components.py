"""The table's scripts, joined into Streamlit components. There is no build step."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

_TABLE = ("dom.js", "cards.js", "state.js", "felt.js")
_SCRIPTS = {
    "Watch": (*_TABLE, "chances.js", "graph.js", "analysis.js", "watch.js"),
    "Play": (*_TABLE, "play.js"),
}


@cache
def _joined(*names: str) -> str:
    return "\n".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)


def show_table(view: str, data: dict[str, Any], on_message: Callable[[Any], None]) -> None:
    """`view` is Watch or Play: the class of that name in the scripts."""
    key = f"{view.lower()}_table"
    script = f"{_joined(*_SCRIPTS[view])}\nexport default component({view});"
    mount = st.components.v2.component(key, js=script, css=_joined("felt.css", "controls.css"))
    mount(
        key=key,
        data=data,
        on_message_change=lambda: on_message(st.session_state[key].get("message")),
    )


def send_chances(data: dict[str, Any], key: str) -> None:
    script = f"{_joined('chances.js')}\nexport default deliverChances;"
    st.components.v2.component("win_chances", js=script)(key=key, data=data)
