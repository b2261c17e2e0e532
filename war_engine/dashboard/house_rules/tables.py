"""The column that names each table, and the menu that adds one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from war_engine.answers.palette import SCENARIO_COLOURS
from war_engine.dashboard.shell import session
from war_engine.dashboard.widgets.pins import Plan
from war_engine.game.presets import PRESETS
from war_engine.links.flat_settings import complete, is_customised
from war_engine.links.pins import LONGEST_NAME, PIN_KEYS, Pin, fits_a_link, read_table_name

NAME = session.PageKey("name", read_table_name, "")  # of the sidebar's table
_COPY = "copy"
_COLOURED = "".join(
    f".st-key-table-{key or 'now'} {{ border-top: 5px solid {colour}; }}"
    for key, colour in SCENARIO_COLOURS.items()
)


def others() -> dict[str, Pin]:
    """Until there is a pin, the sidebar's table stands beside a well-known one."""
    is_standard = session.get("preset") == "standard" and not is_customised(session.flat_settings())
    usual = Pin(complete({"preset": "one_down" if is_standard else "standard"}))
    return session.pins() or {PIN_KEYS[0]: usual}


def _put(key: str, pin: Pin | None) -> None:
    for each, shown in (others() | {key: pin}).items():
        session.put_pin(each, shown)


def _add() -> None:
    chosen, free = st.session_state["add_table"], [key for key in PIN_KEYS if key not in others()]
    flat = session.flat_settings() if chosen == _COPY else complete({"preset": chosen})
    if free:
        _put(free[0], Pin(flat))


def _rename(key: str, typed: str) -> None:
    name = read_table_name(typed[:LONGEST_NAME])
    if not key:
        session.put(name=name)
    elif pin := others().get(key):
        _put(key, replace(pin, name=name))


def _swap(key: str) -> None:
    """The sidebar's table takes the pin's place, so that neither is lost."""
    current = session.flat_settings()
    if pin := others().get(key):
        own = tuple(name for name in pin.own if pin.flat[name] != current[name])
        _put(key, Pin(current, session.get("name"), own))
        session.put(**pin.beside(current), name=pin.name)


def show(plans: Sequence[Plan]) -> None:
    st.html(f"<style>{_COLOURED}</style>")
    pins, can_be_pinned = others(), fits_a_link(Pin(session.flat_settings()))
    with st.container(key="tables"):
        for number, (_, label, key) in enumerate(plans, start=1):
            with st.container(
                border=True, key=f"table-{key or 'now'}", gap="xsmall", height="stretch"
            ):
                name = pins[key].name if key else session.get("name")
                st.text_input(
                    f"Name of table {number}",
                    max_chars=LONGEST_NAME,
                    label_visibility="collapsed",
                    **session.bind_to(
                        f"table_{key}", name or label[:LONGEST_NAME], partial(_rename, key)
                    ),
                )
                if not key:
                    st.caption("The sidebar sets this one.")
                    continue
                with st.container(horizontal=True, gap="small"):
                    st.button(
                        "Edit",
                        f"edit-{key}",
                        "Swap it with the sidebar's table.",
                        _swap,
                        (key,),
                        type="tertiary",
                        disabled=not can_be_pinned,
                    )
                    st.button(
                        "Remove",
                        f"remove-{key}",
                        on_click=_put,
                        args=(key, None),
                        type="tertiary",
                        disabled=len(pins) == 1,
                    )
    choices = {_COPY: "A copy of the sidebar's table"} if can_be_pinned else {}
    choices |= {name: preset.label for name, preset in PRESETS.items()}
    st.menu_button(
        "Add a table",
        [*choices],
        key="add_table",
        on_click=_add,
        format_func=choices.__getitem__,
        icon=":material/add:",
        disabled=len(pins) == len(PIN_KEYS),
        width=190,
    )
