"""Pages speak in round figures, and keep their intervals in charts, tables and folded notes."""

import ast
import re

import numpy as np
import pytest

from benchmarks.site import ROOT
from tests.helpers.pages import open_page
from war_engine import Rules, simulate
from war_engine.answers.numbers import number
from war_engine.questions.lengths.answers import average_game
from war_engine.questions.lengths.charts import still_playing


def prose(block):
    """What can be read without unfolding anything."""
    for child in block.children.values():
        if child.type in ("markdown", "caption"):
            yield child.value
        elif hasattr(child, "children") and child.type not in ("expander", "expandable"):
            yield from prose(child)


@pytest.mark.parametrize(
    ("name", "query"),
    [
        ("overview", "preset=no_shuffle"),
        ("length", "preset=no_shuffle"),
        ("deal", "aces=4"),
        ("compare", "deals=500&strategies=high_first,low_first,random"),
        ("search", "length=2&budget=20000"),
        ("build", "recipe=high_first"),
    ],
)
def test_sentences_hold_no_margins(name, query):
    app = open_page(name, f"games=1000&ranks=6&{query}")
    text = " ".join(prose(app.main))
    assert "%" in text
    assert "±" not in text
    assert text.count(" real ") <= 2


def test_people_meet_one_word_for_each_thing():
    retired = re.compile(r"(?i)\b(patterns?|pick-up order|seconds a card|scenarios?|clauses?)\b")
    found = []
    for path in *ROOT.glob("pages/*.py"), *ROOT.glob("war_engine/**/*.py"):
        nodes = [*ast.walk(ast.parse(path.read_text("utf-8")))]
        docstrings = [node.value for node in nodes if isinstance(node, ast.Expr)]
        texts = (
            node.value
            for node in nodes
            if isinstance(node, ast.Constant) and node not in docstrings
        )
        found += [
            text for text in texts if isinstance(text, str) and " " in text and retired.search(text)
        ]
    assert found == []


def test_the_averages_keep_their_intervals_in_a_table():
    result = simulate(Rules(ranks=6), games=1000)
    (table,), rounds = average_game(result), result.tally.rounds
    assert list(table.rows.iloc[0]) == ["Rounds", number(rounds.mean), number(rounds.spread)]


@pytest.mark.parametrize("bedtime", [20, 90])
def test_the_bedtime_chart_is_in_minutes_and_reaches_bedtime(bedtime):
    result = simulate(games=1000)
    chart = still_playing(result, 2, bedtime)
    (line,), curve = chart.layout.shapes, chart.data[-1]
    assert line.x0 == bedtime < max(curve.x)
    going = (result.per_game()["plays"] > 30 * bedtime).mean()
    assert np.interp(bedtime, curve.x, curve.y) == pytest.approx(going)
