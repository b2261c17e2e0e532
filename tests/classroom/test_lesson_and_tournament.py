import json

import pytest

from tests.helpers.page_parts import said
from tests.helpers.pages import open_page
from war_engine.cli import main
from war_engine.dashboard.classroom.tournament import STARTER
from war_engine.questions.winners.guesses import read_guesses
from war_engine.strategies.functions import OFFERED, function_strategy


@pytest.mark.parametrize(
    "text",
    [
        "20, 35.5, 100",
        "20%;35.5 %\t100",
        "Name\tGuess\r\nAna\t20\r\nR2D2\t35.5\r\n\r\nZoë\t100%\r\n",
        "1. Ana: 20\n2. 35.5\n3) 100",
    ],
)
def test_guesses_as_a_teacher_pastes_them(text):
    assert read_guesses(text) == (20, 36, 100)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("20\n35,5", "line 2, '35,5', has several numbers"),
        ("Ana, 10:31, 40", "several numbers"),
        ("20 135", "not from 0 to 100"),
        ("40-50", "not from 0 to 100|several"),
        ("0.2 0.35", "fractions"),
        ("half", "no number"),
        ("5 " * 301, "the most is 300"),
    ],
)
def test_unclear_guesses_are_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_guesses(text)


def test_the_lesson_asks_about_four_aces_and_shows_the_class_against_the_answer():
    links = [each.proto for each in open_page("classroom", "").get("page_link")]
    query = next(each.query_string for each in links if "lesson" in each.label)
    app = open_page("overview", query + "&games=20000")
    assert any("only the four aces" in each.value for each in app.markdown)
    assert not app.get("plotly_chart")
    app.text_area(key="widget_guesses").set_value("Ana 10\nBen 10\nCy 62\nDi 90").run()
    app.button(key="reveal").click().run()
    assert "middle guess was 36%. Within 5 points: 1 of 4. Too low: 2. Too high: 1." in said(app)
    assert any(each.value.startswith("65% of these games") for each in app.header)
    dots = json.loads(app.get("plotly_chart")[0].proto.spec)["data"][0]
    assert (dots["x"], dots["y"]) == ([0.1, 0.1, 0.62, 0.9], [1, 2, 1, 1])
    assert app.query_params["guesses"] in ("10,10,62,90", ["10,10,62,90"])


def test_the_starter_file_can_enter(tmp_path, capsys):
    (path := tmp_path / "ana.py").write_text(STARTER)
    words = str(path), "high_first", "--ranks", "4", "--games", "20", "--json"
    assert main(["compare", *words]) == 0
    ana, sorter = json.loads(capsys.readouterr().out)["against"]["ranking"]
    assert ana["wins"] == sorter["wins"] > 0


@pytest.mark.slow
def test_the_tournament_ranks_the_servers_entries_and_no_others(monkeypatch):
    app = open_page("classroom", "view=tournament&ranks=3")
    assert app.code[0].value == 'war compare --ranks 3 "class/*.py" --games 200'
    assert not app.dataframe
    for name, way in ("Ana", True), ("Ben", False):
        entry = function_strategy(lambda pot, view, way=way: sorted(pot, reverse=way), name)
        monkeypatch.setitem(OFFERED, entry.text, entry)
    table = app.run().dataframe[-1].value
    assert sorted(table["Strategy"]) == ["Ana", "Ben"]
