"""Every chart on every page: drawn in its place, or alone for a link with `show`."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import streamlit as st

from war_engine.answers.figures import is_one_bar
from war_engine.dashboard.display import text
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import address, session, share
from war_engine.game.options import quoted

_ALONE_STYLE = Path(__file__).with_name("chart_alone.css")
_CLICKS = Path(__file__).with_name("chart_clicks.js").read_text(encoding="utf-8")


class Point(NamedTuple):
    trace: int
    number: int


@dataclass
class _ChartAlone:
    name: str
    area: Any
    others: list[str] = field(default_factory=list)


_alone: ContextVar[_ChartAlone | None] = ContextVar("alone", default=None)


def chart(figure: Any, name: str, *, clickable: bool = False) -> Point | None:
    """`name` is its `show` in links. A clickable one returns the point just clicked, if any."""
    alone = _alone.get()
    if alone and alone.name != name:
        alone.others.append(name)
        return None
    title, source = figure.layout.meta["title"], figure.layout.meta["source"]
    config = {"displayModeBar": False}
    shared: dict[str, Any] = {"key": live.unique(name), "config": config, "alt": title}
    if alone:
        with alone.area.container():
            st.subheader(text.plain(title), anchor=False)
            st.plotly_chart(figure, **shared)
            st.caption(text.plain(source))
        if not live.is_settling():
            st.stop()
        return None
    if is_one_bar(figure):
        st.markdown(text.plain(f"{title}."))
        return None
    st.plotly_chart(figure, **shared)
    if not clickable or live.is_settling():
        return None
    clicks = st.components.v2.component("chart_clicks", js=_CLICKS)
    key = f"clicks-{name}"

    def note() -> None:
        session.note_press(key, st.session_state[key].get("point"))

    clicks(key=key, data=name, on_point_change=note)
    match session.take_press(key):
        case [int(trace), int(index)] if trace in range(len(figure.data)):
            return Point(trace, index) if index in range(len(figure.data[trace].x or ())) else None
    return None


@contextmanager
def alone_if_asked() -> Iterator[None]:
    """Around a page. With `show` it runs out of sight, but for its messages, up to that chart."""
    _alone.set(None)
    if not (name := address.read().get(session.SHOW, [""])[-1]):
        yield
        return
    st.html(_ALONE_STYLE)
    alone = _ChartAlone(name, st.empty())
    _alone.set(alone)
    unseen = st.container(key="unseen")
    share.link_back()
    with unseen:
        yield
    others = ", ".join(dict.fromkeys(alone.others))
    with alone.area:
        text.problem(
            f"show: with these settings, this page has no chart called {quoted(alone.name)}. "
            + (f"It has: {others}." if others else "It has none to show alone.")
        )
