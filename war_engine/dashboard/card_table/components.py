"""The table's scripts, joined into Streamlit components. There is no build step."""

import hashlib
import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from war_engine.dashboard.display import saved


@cache
def _joined(*names: str) -> str:
    return "\n".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)


@cache
def _module(name: str) -> str:
    """The linter joins the scripts from the same list: see eslint.config.js."""
    bundle = json.loads(_joined("bundles.json"))[name]
    # In a function, whose source a saved page can take along: see shell/save_page.js.
    return f"""function bundle() {{\n{_joined(*bundle["scripts"])}\nreturn {bundle["exports"]};\n}}
const mount = bundle();
export default function (given) {{
  given.parentElement.warLab{name} = {{ bundle, data: given.data }};
  return mount(given);
}}"""


def short_id(*parts: object) -> str:
    """How the table knows a game or a position again. It is alike in every session."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def show_table(view: str, data: dict[str, Any], on_message: Callable[[Any], None]) -> None:
    """`view` is Watch or Play: the class of that name in the scripts."""
    key = f"{view.lower()}_table"
    saved.card_table()
    mount = st.components.v2.component(
        key, js=_module(view), css=_joined("felt.css", "controls.css")
    )
    mount(
        key=key,
        data=data,
        on_message_change=lambda: on_message(st.session_state[key].get("message")),
    )


def send_chances(data: dict[str, Any], key: str) -> None:
    st.components.v2.component("win_chances", js=_module("chances"))(key=key, data=data)
