"""What every figure shares. Text and background colours are left to the theme."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from textwrap import wrap
from typing import Any, NamedTuple, TypeVar, cast

import pandas as pd
import plotly.graph_objects as go

from war_engine.answers import sources
from war_engine.answers.chart_data import SAVED, traces_csv
from war_engine.answers.numbers import rate_details
from war_engine.answers.palette import GUIDE, INK, PLAYER_COLOURS, faded
from war_engine.answers.spreadsheets import table_csv
from war_engine.game.words import counted
from war_engine.results.estimates import Estimate, estimates
from war_engine.results.remembering import remembered

Trace = dict[str, Any]
Figure = Any  # Plotly's. Naming its class would load it, even for a run that draws nothing.

Draw = TypeVar("Draw", bound=Callable[..., Figure])
MOST_LABELLED_COLUMNS = 9
LABEL_WIDTH = 32  # letters, which with a figure fit a third of the page, or a phone
_BAR, _TEXT_LINE = 18, 17  # pixels
HEAT_FONT = {"size": 20}
HEAT_AXIS = {"tickfont": {"size": 13}, "showgrid": False, "zeroline": False}
# As many decimals as a tick has: a fixed few would call 0.00001% "0%", and 49.5% "50%".
PERCENT_TICKS = ".10~%"
RATE_AXIS = {"tickformat": PERCENT_TICKS, "range": [0, 1.08]}


def plain(words: str) -> str:
    """A label or hover that reads as these words.

    Plotly reads tags, entities, $maths$ and %{fields}, and Streamlit takes #000001 for a colour.
    """
    return re.sub("[<>&$#{]", lambda sign: f"&#{ord(sign[0])};", words)


def figure(
    traces: Sequence[Any],
    x: dict[str, Any],
    y: dict[str, Any],
    *,
    height: int = 320,
    data: pd.DataFrame | None = None,
    guides: Sequence[dict[str, Any]] = (),
    **layout: Any,
) -> Figure:
    """Zooming is off, so that a finger on a chart scrolls the page.

    Its CSV is read off the traces: see chart_data.py. Give `data` if they lack the true values.
    """
    axis = {"fixedrange": True, "automargin": True, "exponentformat": "none"}
    # Plotly widens margins that are too narrow, but then draws the whole chart a second time.
    top, title_lines = 42 if layout.get("showlegend") else 24, 1 + x.get("title", "").count("<br>")
    margin = {"l": 80 if "title" in y else 16, "r": 8, "t": top, "b": 46 + 18 * title_lines}
    layout["margin"] = margin | layout.get("margin", {})
    shared = {
        "xaxis": axis | x,
        "yaxis": axis | y,
        "height": height,
        "shapes": list(guides),
        "showlegend": False,
        "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom", "x": 0},
        "dragmode": False,
        # Plotly would copy Streamlit's template, which is most of a small figure, into each.
        "template": {"layout": {"colorway": PLAYER_COLOURS}},
    }
    csv = traces_csv(traces, x, y) if data is None else table_csv(data)
    drawn = [{key: part for key, part in each.items() if key != SAVED} for each in traces]
    return go.Figure(drawn, shared | layout | {"meta": {"csv": _unthemed(csv)}})


def _unthemed(text: str) -> str:
    """Streamlit would take a name such as #000001 for a colour. The scripts remove the joiner."""
    return text.replace("#0000", "#\u20600000")


def captioned(drawn: Figure, title: str, source: str) -> Figure:
    """With the words that go with it when it is saved, embedded or shown in a notebook."""
    words = {"title": _unthemed(title.removesuffix(".")), "source": _unthemed(source)}
    drawn.layout.meta = drawn.layout.meta | words
    return drawn


def is_one_bar(drawn: Figure) -> bool:
    """Then its title says all that it would show."""
    kinds = [each.type for each in drawn.data if each.hovertext is not None]
    return set(kinds) == {"bar"} and sum(len(it.x) for it in drawn.data if it.type == "bar") == 1


def titled(
    title: Callable[..., str], source: Callable[[Any], str] = sources.source
) -> Callable[[Draw], Draw]:
    """For a function that draws a result. `title` says what it found, from the same arguments."""

    def decorate(draw: Draw) -> Draw:
        @wraps(draw)
        def drawn(result: Any, /, *view: Any, **named: Any) -> Figure:
            words = title(result, *view, **named)
            return captioned(draw(result, *view, **named), words, source(result))

        return cast(Draw, remembered(drawn))

    return decorate


def wrapped(words: str, width: int) -> str:
    return "<br>".join(map(plain, wrap(words, width)))


def trace(
    mode: str, x: Iterable[Any], y: Iterable[Any], details: Iterable[str] | None, **looks: Any
) -> Trace:
    """`mode` is "bar", or a scatter's, such as "lines+markers". `details` are the hovers."""
    kind = {"type": "bar"} if mode == "bar" else {"type": "scatter", "mode": mode}
    hovers = {"hoverinfo": "skip"} if details is None else hover(details)
    return kind | {"x": list(x), "y": list(y)} | hovers | looks


def rate_trace(
    mode: str, x: Iterable[Any], table: pd.DataFrame, details: Iterable[str], colour: Any
) -> Trace:
    """A bar or a dot for each row's `rate`, with a whisker from its `low` to its `high`."""
    whiskers = error_bars(estimates(table))
    return trace(mode, x, table["rate"], details, marker={"color": colour}, error_y=whiskers)


class Bar(NamedTuple):
    label: str
    size: Estimate
    figure: str  # the size in words
    colour: str
    details: str  # its hover
    remark: str = ""  # after the figure


def labelled_bars(
    bars: Sequence[Bar], x: dict[str, Any], *more: Trace, row: int = 48, **layout: Any
) -> Figure:
    """A bar a row, with its words above it, where a phone has room for them."""
    names, sizes, _, colours, details, _ = zip(*bars, strict=True)
    labels = [wrapped(name, LABEL_WIDTH) for name in names]
    thickness = min(_BAR, row - _TEXT_LINE - 6)
    row += _TEXT_LINE * max(label.count("<br>") for label in labels)
    width, places = thickness / row, list(range(len(bars)))
    shared = {"type": "bar", "orientation": "h", "y": places, "width": width, SAVED: {"y": names}}
    drawn = trace("bar", (size.value for size in sizes), places, details, showlegend=False)
    drawn |= {"marker": {"color": colours}, "error_x": error_bars(sizes)}
    place = {"x": 0, "xref": "paper", "xanchor": "left", "yanchor": "bottom", "align": "left"}
    place |= {"showarrow": False, "font": {"size": 13}}
    layout["annotations"] = [
        place | {"y": at - width / 2, "text": f"{label}: <b>{bar.figure}</b>{bar.remark}"}
        for at, label, bar in zip(places, labels, bars, strict=True)
    ]
    y = {"visible": False, "range": [len(bars) - 1 + width, width / 2 - 1]}
    traces = [shared | each for each in (drawn, *more)]
    return figure(traces, x, y, height=90 + row * len(bars), barmode="stack", **layout)


def unseen_markers(x: Iterable[int], y: Iterable[int], details: Iterable[str]) -> Trace:
    """Plotly reports no clicks on a heat map, so one of these lies in the middle of each cell."""
    return trace("markers", x, y, details, marker={"size": 6, "color": "rgba(0,0,0,0)"})


def cell_figures(texts: Sequence[Sequence[str]]) -> Trace:
    """For a heat map. Plotly makes them as large as fits, up to the size in HEAT_FONT."""
    return {"text": list(texts), "texttemplate": "%{text}", "textfont": {"color": INK}}


def guide(text: str, *, x: float | None = None, y: float | None = None) -> dict[str, Any]:
    """A labelled dotted line across the plot, upright at `x` or level at `y`."""
    line = {"type": "line", "line": {"color": GUIDE, "width": 1.5, "dash": "dot"}}
    label = {"text": text, "font": {"size": 12}, "textangle": 0, "xanchor": "left"}
    if x is not None:
        place = {"x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper"}
        return line | place | {"label": label | {"textposition": "end", "yanchor": "bottom"}}
    place = {"y0": y, "y1": y, "x0": 0, "x1": 1, "xref": "paper"}
    return line | place | {"label": label | {"textposition": "start", "yanchor": "bottom"}}


def level_in_legend(name: str, y: float) -> dict[str, Any]:
    """A level guide that is named in the legend, because any place on it can be a bar's figure."""
    return guide("", y=y) | {"name": name, "showlegend": True}


def error_bars(sizes: Sequence[Estimate]) -> dict[str, Any]:
    return {
        "array": [size.high - size.value for size in sizes],
        "arrayminus": [size.value - size.low for size in sizes],
        "color": GUIDE,
        "thickness": 1.5,
        "width": 4,
    }


def band(x: Sequence[float], table: pd.DataFrame, colour: str) -> Trace:
    """The area between a table's `low` and `high`."""
    edge, fill = [*table["high"], *table["low"][::-1]], faded(colour, 0.25)
    return trace(
        "none", [*x, *x[::-1]], edge, None, fill="toself", fillcolor=fill, showlegend=False
    )


def hover(texts: Iterable[str]) -> Trace:
    return {"hovertext": list(texts), "hovertemplate": "%{hovertext}<extra></extra>"}


def ace_details(table: pd.DataFrame) -> list[str]:
    rows = zip(table["aces"], rate_details(table, "hand"), strict=True)
    return [f"{counted(aces, 'ace')}: wins {rate}" for aces, rate in rows]


def ace_bars(
    table: pd.DataFrame, colour: str, details: Sequence[str], labels: Sequence[str]
) -> list[Trace]:
    """A bar for each number of aces, with its label above the whisker if there is room."""
    bars = rate_trace("bar", table["aces"], table, details, colour) | {"width": 0.7}
    bold = [f"<b>{label}</b>" for label in labels]
    words = trace("text", table["aces"], table["high"], None, text=bold, textposition="top center")
    return [bars, words] if len(table) <= MOST_LABELLED_COLUMNS else [bars]
