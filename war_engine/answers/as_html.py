"""An answer as HTML, for a saved page and a notebook."""

from collections.abc import Iterable, Iterator
from html import escape

import pandas as pd

from war_engine.answers.answer import Answer, Cards, Chart, Note, Steps, Table
from war_engine.settings import Settings
from war_engine.strategies.strategy import Strategy

THE_GAME = (
    "In standard War, each player turns up their top card, and the higher takes both. A tie starts "
    "a war, with more cards at stake. A player's one choice is their strategy: the order in which "
    "won cards go back under their pile."
)
LETTERS = "H takes the highest card left in the pot, and L the lowest. The letters repeat."

_CARD = "padding:1.1rem 0;border:1px solid #B9B6A9;border-radius:.35rem;overflow:hidden"
_MARKED_CARD = "background:#FFE7B0;box-shadow:0 0 0 2px #B37700"


def element(tag: str, text: str, kind: str = "") -> str:
    opening = f'{tag} class="{kind}"' if kind else tag
    return f"<{opening}>{escape(text)}</{tag}>" if text else ""


def _folded(title: str, html: str) -> str:
    return f"<details>{element('summary', title)}{html}</details>" if title else html


def _table(rows: pd.DataFrame) -> str:
    def row(tag: str, cells: Iterable[object]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(str(cell))}</{tag}>' for cell in cells)}</tr>"

    body = "".join(row("td", cells) for cells in rows.to_numpy().tolist())
    return f'<div class="wide"><table>{row("th", rows.columns)}{body}</table></div>'


def cards_html(cards: Cards) -> str:
    """It brings its own style, since a notebook has none of ours."""

    def card(at: int, face: str) -> str:
        ink = "#B3261E" if face[-1] in "♥♦" else "#1F2724"
        look = _MARKED_CARD if at in cards.marks else "background:#FFF"
        return f'<b style="{_CARD};{look};color:{ink}">{escape(face)}</b>'

    width = max(map(len, cards.rows.values()))
    cells = [element("small", cards.marks.get(at, " ")) for at in range(width)]
    for name, faces in cards.rows.items():
        cells += [f'<span style="grid-column:1/-1;text-align:left">{escape(name)}</span>']
        cells += [card(at, face) for at, face in enumerate(faces)]
    grid = f"display:grid;grid-template-columns:repeat({width},minmax(0,3.4rem));gap:.3rem"
    return f'<div style="{grid};text-align:center">{"".join(cells)}</div>'


def _elements(answer: Answer, has_pictures: bool) -> Iterator[str]:
    yield element("h2", answer.title) + element("p", answer.headline, "answer")
    for part in answer:
        match part:
            case Chart(name) if has_pictures:
                yield f'<figure data-chart="{name}"></figure>'
            case Chart(as_table=as_table):
                yield _table(as_table()) if as_table else ""
            case Table(rows, title):
                yield _folded(title, _table(rows))
            case Steps(lines):
                yield f"<ol>{''.join(element('li', line) for line in lines)}</ol>"
            case Cards():
                yield cards_html(part)
            case Note(text):
                yield element("p", text, "note")
            case str():
                yield element("p", part)
            case _:
                yield f"<ul>{''.join(element('li', line) for line in part)}</ul>"
    if answer.method:
        yield _folded("How this is measured", element("p", answer.method, "note"))


def as_html(answer: Answer, has_pictures: bool) -> str:
    """With pictures, each chart is an empty figure for the browser to fill."""
    return "".join(_elements(answer, has_pictures))


def strategies_html(played: Iterable[Settings]) -> str:
    """A line for each, for a reader who has never met it."""
    named: dict[Strategy, None] = {it: None for each in played for it in each.strategies}
    has_letters = any(len(order.letters) > 1 for each in named for order in each.orders)
    lines = *(f"{each.label}: {each.description}" for each in named), LETTERS * has_letters
    return "".join(element("p", line) for line in lines)
