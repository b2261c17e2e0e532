"""House rules: one change at a time, and tables side by side."""

import json
import re
from urllib.parse import urlencode

import pytest

from tests.helpers.page_parts import address, press, said
from tests.helpers.pages import answer, open_page
from war_engine import PRESETS, Rules, simulate
from war_engine.links.flat_settings import complete
from war_engine.links.pins import read_pins
from war_engine.questions.house_rules import one_rule
from war_engine.questions.house_rules.one_rule import OneRuleChanges
from war_engine.questions.house_rules.tables import names
from war_engine.questions.lengths import charts
from war_engine.questions.winners.charts import ace_advantage
from war_engine.results.pooled import Pooled
from war_engine.results.scenarios import Scenario
from war_engine.results.tally import Simulation
from war_engine.running.runner import Resources, last
from war_engine.settings import make_settings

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
    assert aces[1]["name"] == "One card down, High first"
    assert aces[3]["name"] == "&#60;b&#62;*Gran*&#60;/b&#62;"
    assert any(r"“\<b\>\*Gran\*\</b\>”" in each.value for each in app.markdown)


def test_the_largest_difference_between_tables_leads():
    app = open_page("tables", "games=3000&a=preset%3Done_pass&b=p1%3Dhigh_first")
    usual, once = (simulate(PRESETS[name].rules, games=3000) for name in ("standard", "one_pass"))
    times = re.match(r"Games last (\d+) times as long at “Standard” as at “One pass”", answer(app))
    assert int(times[1]) == round(usual.mean("plays").value / once.mean("plays").value)
    assert "Player 1 wins more often at “Standard, High first” than at “One pass”" in said(app)
    differs, effects = (each.value for each in app.dataframe)
    assert [*differs][1:] == [*effects][1:] == ["Standard", "One pass", "Standard, High first"]
    assert "Won cards go" in [*differs["Setting"]]
    assert answer(open_page("overview", address(app))) == answer(app)


@pytest.mark.parametrize(
    ("tables", "called"),
    [
        (
            [{"players": 3, "cards": (30, 0, 22)}, {"preset": "one_down"}],
            ["Standard, 3 players, dealt 30/0/22 cards", "One card down"],
        ),
        ([{"aces": 4}, {"preset": "peace", "aces": 4}], ["Standard", "Peace"]),
        ([{"p1": "HL"}, {"preset": "peace", "p1": "HL"}], ["Standard", "Peace"]),
        ([{}, {"preset": "two_down"}], ["Standard", "Two cards down"]),
        ([{}, {"preset": "two_down", "p1": "HHL"}], ["Standard", "Two cards down, HHL"]),
    ],
)
def test_a_name_says_a_deal_or_strategy_that_could_pass_for_the_presets_effect(tables, called):
    assert names([*map(complete, tables)], ["", ""]) == called


def test_no_shuffling_names_only_games_in_which_nobody_shuffles():
    for page, more in ("overview", "&p1=random"), ("compare", "&deals=100"):
        line = open_page(page, f"preset=no_shuffle&games=100{more}").main.caption[0].value
        assert line.startswith("Rules: Standard, but")
        assert "10,000" in line
    assert "Rules: No shuffling." in said(open_page("overview", "preset=no_shuffle&games=100"))


def test_a_table_is_added_named_swapped_and_removed_and_none_is_lost(monkeypatch):
    app = open_page("tables", "games=300&seed=61&ranks=5")
    assert [each.value for each in app.main.text_input] == ["Standard, 5 ranks", "Standard"]
    app.text_input(key="widget_table_").set_value(" Our  table ").run()
    app.menu_button(key="add_table").click("peace").run()
    monkeypatch.setattr(Simulation, "play", lambda *_: pytest.fail("played again"))
    app.button(key="edit-b").click().run()
    assert address(app) == {
        **{"preset": "peace", "games": "300", "seed": "61"},
        **{"a": "preset=standard", "b": "ranks=5&name=Our+table"},
    }
    app.button(key="remove-a").click().run()
    assert [each.value for each in app.main.text_input] == ["Peace", "Our table"]
    monkeypatch.undo()
    press(app, "Reset everything")
    assert app.session_state["session"].pins == {}


def test_changes_of_one_rule_are_ranked_by_minutes_and_a_click_makes_one():
    found = last(OneRuleChanges.of(make_settings(), 2000).snapshots(Resources()))
    rows = one_rule.effects(found, 3)[0].rows.set_index("If")
    assert 12 <= len(rows) <= 15
    minutes = [float(text.split()[0]) for text in rows["The average game takes"]]
    assert minutes == sorted(minutes)
    length, aces, sorting = rows.loc["A war lays 1 card face down"]
    plain, strategy = (simulate(Rules(face_down=1), [p1, "random"], 2000) for p1 in ("random", "H"))
    assert length == f"{plain.mean('plays').value / 20:.0f} minutes ↑"
    assert aces.startswith(f"{100 * plain.rank_worth()['worth'].iloc[-1]:.0f} points")
    assert abs(int(re.search(r"\d+", sorting)[0]) / 100 - strategy.win_rate().value) < 0.02
    assert not re.search("[↑↓]", "".join(rows.loc["Your rules now"]))

    app = open_page("rules", "games=2000")
    assert answer(app).startswith(
        "With won cards kept as a score, the average game falls from about 1"
    )
    press(app, "There are 3 players")
    assert address(app)["players"] == "3"
    press(app, "There are 2 players")
    assert "players" not in address(app)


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
    assert "games of “Standard, 2 jokers”" in app.warning[2].value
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
