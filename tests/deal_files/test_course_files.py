import json
from pathlib import Path

import pytest

from tests.helpers.pages import open_page
from war_engine.cli import main
from war_engine.deal_files import read_deal
from war_engine.game.deals import read_hands

CASES = Path(__file__).parents[3] / "shared" / "cases" / "files.json"
DEAL = ["Q 9 4", "5 J A"]
SUITED = ["QH 9S 4D", "5C JD AH"]
HALVES = {"deal_out": "halves"}
SECOND = {"game": 1}


@pytest.mark.skipif(not CASES.exists(), reason="the shared cases are not here")
def test_every_shared_case_on_the_command_line(tmp_path, capsys):
    for case in json.loads(CASES.read_text(encoding="utf-8")):
        (path := tmp_path / "deal").write_bytes(case["text"].encode())
        status = main(["replay", str(path), *case.get("flags", []), "--round-limit", "1", "--json"])
        out, err = capsys.readouterr()
        if "ranks" in case:
            assert status == 0, err
            hands = read_hands(json.loads(out)["hands"])
            assert [[card.rank for card in hand] for hand in hands] == case["ranks"], case["name"]
        else:
            assert status == 2
            assert all(part in err for part in case["message"].split(": ")[:1]), err


@pytest.mark.parametrize(
    ("text", "options", "hands"),
    [
        # Counts
        ("6\n3 12 9 4\n3 5 11 14", {}, DEAL),
        ("3\n1 2\n2 1 3", {}, ["2", "1 3"]),
        ("3\nQ 9 4\n5 J A", {}, DEAL),
        ("2\nQ 9 4\n5 J A", {}, DEAL),
        ("3\nQ 9 4\n5 J A", {"players": 3}, ["3", *DEAL]),
        ("3 3\nQ 9 4\n5 J A", {"players": 2}, DEAL),
        ("3 QH 9S 4D\n3 5C JD AH", {}, SUITED),
        ("Ann: 3 QH 9S 4D\nBob: 3 5C JD AH", {}, SUITED),
        ("Ann: 03 9 4 2\nBob: 3 5 J A", {}, ["3 9 4 2", "3 5 J A"]),
        ("Players: 2\nAnn: Q 9 4\nBob: 5 J A", {}, DEAL),
        ("2 AS KH\n2 5S 6H", {}, ["AS KH", "5S 6H"]),
        ("2\nAS\nKH\n\n2\n5S\n6H", {}, ["AS KH", "5S 6H"]),
        # One deck
        ("AS,14\nKH,13\n2D,2\n3C,3", HALVES, ["AS KH", "2D 3C"]),
        ("Q 5 9 J 4 A", {"deal_out": "alternate"}, DEAL),
        ("4 9\nQ A\nJ 5", HALVES | {"bottom_first": True}, DEAL),
        ("2 3 4 5 6 7 8", HALVES | {"players": 3}, ["2 3 4", "5 6", "7 8"]),
        ("6\nQH\n9S\n4D\n5C\nJD\nAH", HALVES, SUITED),
        ("H-Q,S-9,D-4,C-5,D-J,H-A", HALVES, SUITED),
        ("Queen,Heart,12\n9,Spade,9\n4,Diamond,4\nAce,Club,1", HALVES, ["QH 9S", "4D AC"]),
        ("suit,rank,value\nH,Q,12\nS,9,9\nD,4,4\nC,A,14", HALVES, ["QH 9S", "4D AC"]),
        ("card,value\nQ,12\n9,9\n4,4\n5,5\nJ,11\nA,14", HALVES, DEAL),
        ('{"deck_id": 7, "cards": [{"code": "0H"}, {"code": "KS"}]}', HALVES, ["10H", "KS"]),
        ("2 3 4 5\n5 4 2 3", HALVES | SECOND, ["5 4", "2 3"]),
        # Several games
        ("A 9 4\n5 J Q\nQ 9 4\n5 J A", SECOND | {"players": 2}, DEAL),
        ("2 3\n4 5\n2 4\n3 5", {"players": 4}, ["2 3", "4 5", "2 4", "3 5"]),
        ("2 3\n3 2\n2 3\n3 2", {}, ["2 3", "3 2", "2 3", "3 2"]),
        ("P1: 2\nP2: 3\nP1: Q 9 4\nP2: 5 J A", SECOND, DEAL),
        ("Game 1\n2 3\n4 5\nGame 2\nQ 9 4\n5 J A", SECOND, DEAL),
        ("game,player,hand\n1,Ann,2\n1,Bob,3\n2,Ann,Q 9 4\n2,Bob,5 J A", SECOND, DEAL),
        ("[[[2, 3], [4, 5]], [[12, 9, 4], [5, 11, 14]]]", SECOND, DEAL),
        ('{"game1": {"p1": [2], "p2": [3]}, "game2": {"p1": [4], "p2": [5]}}', SECOND, ["4", "5"]),
        # Names
        ("player,card\nZoë,Q\nBob,5\nzoe,9\nBOB,J\nZoë,4\nBob,A", {}, DEAL),
        ("card,player,note\nQ,P1,a very good start\n5,2\n9,Player 1\nJ,p2\n4,1\nA,2", {}, DEAL),
        ("player,position,card\n1,2,9\n1,1,Q\n2,1,5", {}, ["Q 9", "5"]),
        # Spellings
        ("0H KS\n9D 0C", {}, ["10H KS", "9D 10C"]),
        ("0 1\n2 3", {}, ["0 1", "2 3"]),
        ("Q 9 4\n5 J 1", {"one_is_ace": True}, DEAL),
        ("9 D 4\n5 8 2", {}, ["9 Q 4", "5 8 2"]),
        ("9 D 4 S\n5 H 8 D", {}, ["9D 4S", "5H 8D"]),
        ("As Kd\n2c 3h", {}, ["AS KD", "2C 3H"]),
        ("Q94\n5JA", {}, DEAL),
        ("TQ4\n973", {}, ["10 Q 4", "9 7 3"]),
        ("QH9S4D\n5CJDAH", {}, SUITED),
        ("Heart Q, Spade 9, Diamond 4\nClub 5, Diamond J, Heart A", {}, SUITED),
        (
            '[{"name": "Ann", "hand": [{"suit": "Hearts", "rank": 4}]}, {"hand": [5]}]',
            {},
            ["4H", "5"],
        ),
        ("Dame, 9, 4\n5, Valet, As", {}, DEAL),
        ("Dame de coeur 9 de pique\nAs de trèfle", {}, ["QH 9S", "AC"]),
        ("Herz Dame Pik 9\nKreuz Ass, Karo König", {}, ["QH 9S", "AC KD"]),
        ("D 9 4\n5 B A", {}, DEAL),
        ("dama 9 4\n5 walet as", {}, DEAL),
        ("Д 9 4\n5 валет туз", {}, DEAL),
        ("Ann,Q|9|4\nBob,5|J|A", {}, DEAL),
        ('["Q|9|4", "5|J|A"]', {}, DEAL),
    ],
)
def test_files_as_courses_write_them(text, options, hands):
    assert read_deal(text.encode(), **options) == hands


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("3 4 6 5\n3 2 7 3", {}, "a hand a line .* or as a count and a hand a line"),
        ("5\nQ 9 4\n5 J A", {}, "line 1, '5', looks like a count"),
        ("Ann,3,Q,9,4\nBob,3,5,J,A", {}, "a count of cards or a card"),
        ("Q 5 9 J", {}, "one deck, deal it alternately or in halves"),
        ("Q 5 Z J", HALVES, "line 1: card 3, 'Z'"),
        ("P1: 2 3\nP2: 4 5", HALVES, "2 hands, not a deck"),
        ("2 3\n4 5\n2 4\n3 5", {}, "2 games .* or 4 players"),
        ("2 3\n4 5\n2 4\n3 5", {"players": 2}, "2 games: choose one, from 0 to 1"),
        ("2 3\n4 5\n2 4\n3 5", {"players": 2, "game": 2}, "from 0 to 1"),
        ("Q 9\n4 5", SECOND, "no game 1"),
        ("Q 9\n4 5", {"players": 3}, "2 hands, but there are 3 players"),
        ("Q 9\n4 5", {"deal_out": "thirds"}, "deal_out must be one of"),
        ("Ann: 2\nBob: 3\nann: 4\nCy: 5", {}, "line 3: 'ann' has a hand already"),
        ("player,card\nAlice,2\nBob,3\nAlice,4\nAlcie,5", {}, "'Alcie' could be 'Alice'"),
        ("0 K\n10 2", {}, "'0', could be a ten"),
        ("9 D KH\n5 2", {}, "only some cards have suits"),
        ("Q 9 D\n5 2", {}, "keep to one language"),
        ("A 5 6\nB 7 8", {}, "name the players A and B"),
        ("King,Club,\n7,Spade,7\n4,Heart,4\n6,Club,6", HALVES, "line 1.* a card and its value"),
        ("Kingg of old,Club,13\n7,Spade,7\n4,Heart,4\n6,Club,6", HALVES, "line 1"),
        ("2\nAS\nKH\n2\n5S\n6H", HALVES, "line 1 announces 2 cards"),
        ("1 K\n2 3", {}, "--one-is-ace"),
    ],
)
def test_what_cannot_be_known_is_asked(text, options, message):
    with pytest.raises(ValueError, match=message):
        read_deal(text.encode(), **options)


def test_commands_say_what_was_read_before_any_result(tmp_path, capsys):
    (path := tmp_path / "deal").write_text("P1: 2\nP2: 3\nP1: AH KS\nP2: 2C AH 3C")
    said = (
        "Read game 1 (of 0 to 1), 2 players:\n  Player 1: 2 cards, from the top KS AH\n"
        "  Player 2: 3 cards, from the top 3C AH 2C\n  Held more than once: AH (2 times)\n"
    )
    for command in (["replay"], ["simulate", "--games", "5"]):
        words = [*command, str(path), "--game", "1", "--bottom-first"]
        assert main(words) == 0
        assert capsys.readouterr().out.startswith(said)
        assert main([*words, "--json"]) == 0
        out, err = capsys.readouterr()
        assert json.loads(out)
        assert err.startswith(said)
    assert main(["replay", "--one-is-ace"]) == 2
    assert "none is given" in capsys.readouterr().err


def test_the_page_reads_again_when_an_option_changes():
    app = open_page("deal", "games=100")

    def submit():
        next(button for button in app.button if button.label == "Deal these hands").click().run()

    app.text_area(key="deal_hands").set_value("Q 5 9 J 4 A")
    submit()
    assert "Deal out a deck" in app.error[0].value
    app.selectbox(key="widget_file_deal_out").set_value("alternate").run()
    assert "Player 1: 3 cards, from the top Q 9 4" in app.text[0].value
    app.checkbox(key="widget_file_bottom_first").check().run()
    submit()
    assert "Player 1: 3 cards, from the top 4 9 Q" in app.text[0].value
    assert not app.error


@pytest.mark.parametrize(
    ("text", "hands"),
    [
        ("P1: 🂮 🃇\nP2: 🂱🃚", ["KS 7D", "AH 10C"]),
        ("Q-8-8\nA-10-2", ["Q 8 8", "A 10 2"]),
        ("1) 9 8 7\n2) 3 4 5", ["9 8 7", "3 4 5"]),
        ("0. A K\n1. 2 Q", ["A K", "2 Q"]),
        ("Player 1:\n1. KH\n2. 7S\nPlayer 2:\n1. 5C\n2. 8D", ["KH 7S", "5C 8D"]),
        ("Player 1: 9S 3D\nPlayer 2: 5C 8D\n== Round 1 ==\nPlayer 1: 9S", ["9S 3D", "5C 8D"]),
        ('# week 1\n[["A"], ["2"]]', ["A", "2"]),
        ("Ann's deck: A K\nBob's deck: K A", ["A K", "K A"]),
        ("Shuffled deck:\n9H 2S\n4H AS\n7C QD", "If it is one deck, deal it"),
        ("Before: 2C 3C 4C\nAfter shuffling: 4C 2C 3C", "two decks of the same cards"),
    ],
)
def test_deals_as_programs_print_them(text, hands):
    if isinstance(hands, list):
        assert read_deal(text.encode()) == hands
    else:
        with pytest.raises(ValueError, match=hands):
            read_deal(text.encode())


@pytest.mark.skipif(not CASES.exists(), reason="the shared cases are not here")
def test_every_shared_printed_deal():
    for case in json.loads(CASES.with_name("printed-deals.json").read_text("utf-8")):
        data, options = case["text"].encode(), {}
        if "message" in case:
            with pytest.raises(ValueError, match=r"it is one deck|two decks of the same cards"):
                read_deal(data)
            options = {"deal_out": "alternate"}
        if ranks := case.get("ranks", case.get("ranks_with_deal_out_alternate")):
            hands = read_hands(read_deal(data, **options))
            assert [[card.rank for card in hand] for hand in hands] == ranks
