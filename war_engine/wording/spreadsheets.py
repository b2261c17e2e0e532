"""Tables as CSV that a spreadsheet can open safely."""

import pandas as pd

_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


def table_csv(table: pd.DataFrame) -> str:
    """Text that would be run as a formula gets an apostrophe, the spreadsheets' mark for text."""

    def as_text(cell: object) -> object:
        return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_SIGNS) else cell

    return table.map(as_text).to_csv(index=False, lineterminator="\n")
