"""Tables as CSV that a spreadsheet can open safely."""

import csv
import io
from collections.abc import Iterable

import pandas as pd

_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


def _cell(value: object) -> object:
    """Text that would be run as a formula gets an apostrophe, the spreadsheets' mark for text."""
    if isinstance(value, str):
        return f"'{value}" if value.startswith(_FORMULA_SIGNS) else value
    return "" if pd.isna(value) else value


def with_byte_order_mark(text: str) -> str:
    """Without it, Excel reads a CSV in the computer's old code page, and garbles "Zoë"."""
    return "\ufeff" + text


def rows_csv(heading: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([heading, *(map(_cell, row) for row in rows)])
    return text.getvalue()


def table_csv(table: pd.DataFrame) -> str:
    return rows_csv(table.columns, table.itertuples(index=False))
