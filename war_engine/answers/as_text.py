"""An answer as plain text, for the command."""

from collections.abc import Iterator
from textwrap import indent

import pandas as pd
from tabulate import tabulate

from war_engine.answers.answer import Answer, Cards, Chart, Note, Steps, Table


def table_text(rows: pd.DataFrame) -> str:
    text = tabulate(rows.to_dict("list"), "keys", "plain", disable_numparse=True)
    return indent(text, "  ")


def _lines(answer: Answer) -> Iterator[str]:
    yield answer.title
    yield answer.headline
    for part in answer:
        match part:
            case Chart(as_table=as_table):
                yield table_text(as_table()) if as_table else ""
            case Table(rows, title):
                yield from (title, table_text(rows))
            case Steps(lines):
                yield from (f"{number}. {line}" for number, line in enumerate(lines, start=1))
            case Cards(rows):
                yield from (f"  {' '.join(faces)}  ({name})" for name, faces in rows.items())
            case Note(text):
                yield text
            case str():
                yield part
            case _:
                yield from part
    yield answer.method


def as_text(*answers: Answer) -> str:
    return "\n\n".join("\n".join(filter(None, _lines(answer))) for answer in answers)
