"""The table that a chart saves as CSV, read off the traces that it is made from."""

import re
from collections.abc import Sequence
from html import unescape
from typing import Any

import numpy as np
import pandas as pd

from war_engine.answers.spreadsheets import rows_csv

# Under this key a trace may give columns that it does not draw as they are: x, y, low or high.
SAVED = "saved"


def _words(label: str) -> str:
    return unescape(re.sub("<.*?>", "", label.replace("<br>", " ")))


def _columns(trace: dict[str, Any]) -> dict[str, Any]:
    columns = {"x": trace["x"], "y": trace["y"]}
    columns["series"] = [_words(trace.get("name", ""))] * len(trace["x"])
    for letter in "xy":
        if bars := trace.get(f"error_{letter}"):
            columns["low"] = np.subtract(trace[letter], bars["arrayminus"]).round(12)
            columns["high"] = np.add(trace[letter], bars["array"]).round(12)
    return columns | trace.get(SAVED, {}) | {"details": [*map(_words, trace["hovertext"])]}


def traces_csv(traces: Sequence[Any], x: dict[str, Any], y: dict[str, Any]) -> str:
    """A row for each point that has a hover. Bands and labels have none."""
    tables = [_columns(each) for each in traces if "hovertext" in each]
    rows = [
        dict(zip(table, row, strict=True))
        for table in tables
        for row in zip(*table.values(), strict=True)
    ]
    order = ["series", *(["x", "y"] if "title" in y else ["y", "x"]), "low", "high", "details"]
    used = [name for name in order if any(row.get(name, "") != "" for row in rows)]
    titles = {"x": _words(x["title"]), "y": _words(y.get("title", "label"))}
    return rows_csv([titles.get(name, name) for name in used], (map(row.get, used) for row in rows))


def bounds(table: pd.DataFrame) -> dict[str, Any]:
    """For a line whose interval is drawn as a band."""
    return {SAVED: {"low": table["low"].tolist(), "high": table["high"].tolist()}}
