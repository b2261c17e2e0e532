"""Game length, and the rule that ends a game by bedtime."""

from tests.helpers.page_parts import address, click_chart, downloads, said
from tests.helpers.pages import open_page
from war_engine import replay, simulate
from war_engine.questions import lengths


def test_the_slider_turns_plays_into_minutes():
    result, app = simulate(), open_page("length", "seconds=5")
    app.slider(key="widget_seconds").set_value(6)
    app.button_group(key="widget_view").set_value("parity").run()
    median = result.quantile(0.5, "plays").value
    assert f"A typical game takes about {median / 10:.0f} minutes" in said(app)
    assert "Each bar is one exact length." in said(app)
    assert address(app) == {"seed": "1", "seconds": "6", "view": "parity"}


def test_a_clicked_bar_opens_a_game_of_that_length():
    rounds = simulate(games=500).tally.rounds
    expected = lengths.binned(rounds, lengths.linear_edges(rounds)).iloc[5]
    click_chart(app := open_page("length", "games=500"), "lengths-linear", 0, 5)
    assert app.title[0].value == "What happens in one game?"
    game = replay(game=int(address(app).get("game", 0)))
    assert expected["first"] <= game.rounds <= expected["last"]


def test_a_click_on_a_pins_line_opens_the_pins_game_and_keeps_the_pin():
    app = open_page("length", "games=500&ranks=4&a=ranks%3D4%26face_down%3D1")
    click_chart(app, "lengths-linear", 1, 2)
    assert address(app).items() >= {"face_down": "1", "a": "ranks=4&face_down=1"}.items()
    assert app.title[0].value == "What happens in one game?"


def test_endless_games_are_explained_and_every_game_downloads():
    with downloads() as files:
        assert "were proved never to end" in said(
            open_page("length", "preset=no_shuffle&games=300")
        )
    games = files["war-games.csv"]
    assert games["game"].tolist() == list(range(300))
    assert "endless" in set(games["outcome"])
