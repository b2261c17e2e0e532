"""Cells between separators, in hand files and logs alike."""

import csv
from collections.abc import Callable, Iterable, Iterator

_SEPARATORS = "\t;|,"


def best_separator(evidence: Callable[[str], int]) -> str:
    """The one with the most evidence for it. A comma, the commonest within cells, loses ties."""
    return max(_SEPARATORS, key=evidence)


def read_cells(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, with its line number."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            if any(cells := [cell.strip() for cell in cells]):
                yield reader.line_num, cells
    except csv.Error:
        raise ValueError(
            f"a cell at line {reader.line_num:,} is too long: look for an open quotation mark"
        ) from None
