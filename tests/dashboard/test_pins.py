"""Pinned scenarios, without a browser."""

import json
from urllib.parse import urlencode

import pytest

from tests.helpers.pages import open_page
from war_engine import Rules, simulate
from war_engine.links.pins import read_pins
from war_engine.questions.lengths import charts
from war_engine.questions.winners.charts import ace_advantage
from war_engine.results.pooled import Pooled
from war_engine.results.scenarios import Scenario
from war_engine.results.tally import Simulation

PINS = {
    "a": "face_down=1&p1=high_first",
    "b": urlencode({"players": 3, "ranks": 9, "p1": "Ana & Bo = war: HHL; random"}),
    "c": urlencode({"aces": 4, "seed": 8, "games": 700, "name": "<b>*Gran*</b>"}),
}


def traces(app):
    return [json.loads(chart.proto.spec)["data"] for chart in app.get("plotly_chart")]


def test_each_pins_figures_are_those_of_its_settings_alone():
    app = open_page("overview", urlencode({"games": 900, "seed": 5} | PINS))
    alone = [
        simulate(games=900, seed=5),
        simulate(Rules(face_down=1), ["high_first", "random"], 900, 5),
        simulate(Rules(players=3, ranks=9), ["war: HHL; random", "random", "random"], 900, 5),
        simulate(games=700, seed=8, aces=4),
    ]
    (wins,), aces, lengths = traces(app)[:3]
    assert wins["x"] == [Pooled.of(result).win_rate().value for result in alone]
    assert len(set(wins["marker"]["color"])) == 4
    for result, by_aces, by_length in zip(alone, aces, lengths, strict=True):
        assert by_aces["y"] == Pooled.of(result).by_aces()["rate"].tolist()
        rounds = result.per_game()["rounds"]
        assert by_length["y"] == [rounds.between(*span).mean() for span in by_length["customdata"]]
    assert aces[1]["name"] == "A: High first, 1 card face down"
    assert aces[3]["name"] == "C: &#60;b&#62;*Gran*&#60;/b&#62;"
    assert any(r"“C: \<b\>\*Gran\*\</b\>”" in each.value for each in app.markdown)


def test_a_pin_is_loaded_named_removed_and_reset_and_no_game_is_played_twice(monkeypatch):
    app = open_page("overview", "games=300&seed=61&preset=two_down&face_down=1")
    next(button for button in app.button if button.label == "Pin this").click().run()
    app.slider(key="widget_face_down").set_value(4).run()
    monkeypatch.setattr(Simulation, "play", lambda *_: pytest.fail("played again"))
    app.text_input(key="widget_pin_a").set_value(" Our  table ").run()
    assert app.query_params["a"] in ([pin := "preset=two_down&face_down=1&name=Our+table"], pin)
    app.button(key="load-a").click().run()
    assert app.slider(key="widget_face_down").value == 1
    app.slider(key="widget_face_down").set_value(4).run()
    app.button(key="remove-a").click().run()
    assert not app.exception
    assert "a" not in app.query_params
    monkeypatch.undo()
    next(button for button in app.button if button.label == "Pin this").click().run()
    next(button for button in app.button if button.label == "Reset everything").click().run()
    assert app.session_state["session"].pins == {}


def test_pins_share_one_work_limit(monkeypatch):
    monkeypatch.setenv("WAR_LAB_WORK_SECONDS", "1")
    work, play = [], Simulation.play

    def metered(self, *arguments):
        tally = play(self, *arguments)
        work.append(tally.work * (self.settings.seed == 62))
        return tally

    monkeypatch.setattr(Simulation, "play", metered)
    app = open_page("overview", "games=1000000000&seed=62&a=jokers%3D1&b=jokers%3D2&c=suits%3D5")
    assert sum(work) == pytest.approx(10**9, rel=0.2)
    assert "games of B" in app.warning[2].value
    assert app.code[2].value == "war simulate --jokers 2 --games 1000000000 --seed 62"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("face_down=99", "face_down must be"),
        ("a=jokers%3D1", "'a' is not a setting"),
        ("nonsense", "'nonsense' is not a setting"),
        ("aces=9", "That is nine aces"),
        ("", "it is empty"),
        ("name=" + "x" * 61, "name is 61 characters long"),
        ("jokers=1&" * 200, "it has more than 100 keys"),
    ],
)
def test_a_bad_pin_is_named_and_left_out(text, fault):
    pins, (problem,) = read_pins({"a": ["jokers=1"], "b": [text]})
    assert list(pins) == ["a"]
    assert problem.startswith(f"pin b: {fault}")


def test_every_chart_overlays_a_scenario_in_which_no_game_ends():
    endless = Scenario(simulate(Rules(round_limit=1), games=50), "Now")
    shown = [endless, Scenario(simulate(games=50), "A", "a")]
    for chart in (charts.length_histogram, charts.log_length_histogram, charts.odd_and_even):
        assert [trace.name for trace in chart(shown, "plays").data] == ["A"]
    for chart in (charts.still_playing, ace_advantage):
        assert [trace.name for trace in chart(shown).data if trace.name] == ["Now", "A"]
