"""Aces and the deal: each way to set up a deal, and its odds."""

import io

from tests.helpers.page_parts import address, figures, follow, labelled, press, said
from tests.helpers.pages import open_page
from war_engine import Rules, replay, simulate
from war_engine.questions.deal_strength.answers import strength_sentence, worth_sentence
from war_engine.questions.winners.words import aces_sentence, edge_sentence
from war_engine.single_game.game_files import write_csv, write_json

GAMES = 300


def shows_odds(app, rules=None, **deal):
    assert f"Your deal. {edge_sentence(simulate(rules, games=GAMES, **deal))}" in said(app)


def upload(app, data, name="deal.csv"):
    app.file_uploader[0].set_value((name, data, "text/plain")).run()


def test_the_page_answers_and_four_aces_take_one_click():
    app, result = open_page("deal", "games=5000&strength=true"), simulate(games=5000)
    for sentence in (aces_sentence, strength_sentence, worth_sentence):
        assert sentence(result) in said(app)
    assert len(figures(app)) == 5

    app = open_page("deal", f"games={GAMES}")
    assert len(figures(app)) == 2
    source = figures(app)[1]["layout"]["meta"]["source"]
    assert source.startswith("Worked out exactly") and f"{GAMES} games" not in source
    press(app, "four aces against the other 48")
    shows_odds(app, hands=["A A A A", "rest"], shuffle_hands=True)
    watched = follow(app, "Watch this deal")
    assert address(watched)["hands"] == address(app)["hands"] == "A A A A|rest"
    press(watched, "Remove the deal")
    assert "hands" not in address(watched)


def test_each_kind_of_deal_replaces_the_last():
    app, rules = open_page("deal", f"games={GAMES}&players=4"), Rules(players=4)
    press(app, "Deal these aces")
    shows_odds(app, rules, aces=4)
    press(app, "Deal balanced hands")
    shows_odds(app, rules, deal="balanced")
    labelled(app.text_input, "Player 1's cards").set_value("ace, ace, K♥")
    press(app, "Deal these cards")
    shows_odds(app, rules, hands=["A A KH", "rest", "rest", "rest"], shuffle_hands=True)
    labelled(app.text_area, "One hand a line").set_value("A 3 4\nK Q 2\n9 9 5")
    press(app, "Deal these hands")
    shows_odds(app, Rules(players=3), hands=["A 3 4", "K Q 2", "9 9 5"])


def test_uploads_are_read_and_a_bad_one_leaves_the_deal_alone():
    app = open_page("deal", f"games={GAMES}")
    upload(app, "Our game;\r\nP1;P2\r\nA;9\r\n3;Q\r\n;7\r\n".encode("utf-16"))
    shows_odds(app, hands=["A 3", "9 Q 7"])

    upload(app, b"A K\n![x](y) 2 3", "bad.txt")
    assert "'bad.txt' was not dealt: player 2 (line 2): card 1, '![x](y', is not a card" in said(
        app
    )
    assert "the odds of the deal before" in said(app)
    shows_odds(app, hands=["A 3", "9 Q 7"])

    game, log, export = replay(game=3), io.StringIO(), io.StringIO()
    write_csv(game, log)
    upload(app, log.getvalue().encode())
    assert "use its JSON download" in said(app)
    write_json(game, export)
    upload(app, export.getvalue().encode())
    shows_odds(app, hands=game.hand_texts)


def test_a_files_options_do_not_reach_the_next():
    app = open_page("deal", "games=100&ranks=4")
    upload(app, b"A 2 K 3", "deck.txt")
    assert "deck.txt" in app.error[0].value
    app.selectbox(key="widget_file_deal_out").set_value("alternate").run()
    assert address(app)["hands"] == "A K|2 3"
    upload(app, b"A 2\nK 3", "hands.txt")
    assert address(app)["hands"] == "A 2|K 3"


def test_a_deal_without_chance_is_one_game():
    app = open_page("deal", "games=100&hands=2+3|3+2&p1=as_laid&p2=as_laid")
    assert "It never ends: it repeats every 2 rounds." in said(app)


def test_an_example_can_be_taken_back_from_its_link():
    app = open_page("deal", "ranks=4&games=100&face_down=1")
    mine = address(app)
    press(app, "Try all 34,650 deals")
    assert address(app)["deal"] == "every"
    press(app := open_page("deal", address(app)), "Put mine back")
    assert address(app) == mine
