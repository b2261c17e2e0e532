"""The table that a chart saves as CSV, read off the traces that it is made from."""

import re
from collections.abc import Sequence
from html import unescape
from typing import Any

import numpy as np
import pandas as pd

# Under this key a trace may give columns that it does not draw as they are: x, y, low or high.
SAVED = "saved"


def _words(label: str) -> str:
    return unescape(re.sub("<.*?>", "", label.replace("<br>", " ")))


def _columns(trace: dict[str, Any]) -> dict[str, Any]:
    columns = {"series": _words(trace.get("name", "")), "x": trace["x"], "y": trace["y"]}
    for letter in "xy":
        if bars := trace.get(f"error_{letter}"):
            columns["low"] = np.subtract(trace[letter], bars["arrayminus"]).round(12)
            columns["high"] = np.add(trace[letter], bars["array"]).round(12)
    return columns | trace.get(SAVED, {}) | {"details": [*map(_words, trace["hovertext"])]}


def read_off(traces: Sequence[Any], x: dict[str, Any], y: dict[str, Any]) -> pd.DataFrame:
    """A row for each point that has a hover. Bands and labels have none."""
    table = pd.concat([pd.DataFrame(_columns(each)) for each in traces if "hovertext" in each])
    order = ["series", *(["x", "y"] if "title" in y else ["y", "x"]), "low", "high", "details"]
    used = [name for name in order if name in table and (table[name] != "").any()]
    titles = {"x": _words(x["title"]), "y": _words(y.get("title", "label"))}
    return table[used].rename(columns=titles)


def bounds(table: pd.DataFrame) -> dict[str, Any]:
    """For a line whose interval is drawn as a band."""
    return {SAVED: {"low": table["low"].tolist(), "high": table["high"].tolist()}}
