"""Exported games, and reading them back."""

import csv
import io
import json

import pytest

from tests.helpers.games import generated_games
from war_engine.deal_files.reader import read_deal
from war_engine.game.rules import Rules
from war_engine.single_game.game_files import read_game, write_csv, write_json
from war_engine.single_game.game_text import text_lines
from war_engine.single_game.replays import replay


def written(write, game, *most_bytes):
    file = io.StringIO()
    write(game, file, *most_bytes)
    return file.getvalue()


def test_an_export_reopens_as_the_same_game():
    for game in generated_games(40, seed=4):
        text = written(write_json, game)
        assert json.loads(text) == game.to_dict()
        assert read_game(text) == game


def test_an_exports_hands_are_a_deal_that_plays_the_same_game():
    game = replay(strategies=["HHL", "as_laid"], game=5)
    hands = read_deal(written(write_json, game).encode())
    assert list(replay(strategies=["HHL", "as_laid"], hands=hands)) == list(game)


def test_the_csv_is_the_log():
    for game in generated_games(20, seed=5):
        rows = list(csv.reader(io.StringIO(written(write_csv, game))))
        assert rows == list(csv.reader(io.StringIO(game.log().to_csv(index=False))))


def test_a_size_limit_keeps_whole_rounds_and_the_file_still_reopens():
    game = replay(strategies=["as_laid"] * 2, hands=[list(range(2, 40)), list(range(40, 78))])
    text, table = written(write_json, game, 2000), written(write_csv, game, 300)
    assert len(text) <= 2000
    assert 0 < len(json.loads(text)["log"]) < game.rounds
    assert read_game(text) == game
    assert 250 < len(table) <= 300
    assert table.endswith("\n")
    assert written(write_csv, game).startswith(table)


def test_text_has_a_line_for_each_round():
    game = replay(Rules(face_down=1), ["seat_order"] * 2, hands=["9 8 2 K", "4 8 A 3"])
    assert list(text_lines(game))[3:] == [
        "Round 1: P1 lays 9, P2 lays 4; P1 takes 9 4; piles 5 3",
        "Round 2: P1 lays 8 (2) K, P2 lays 8 (A) 3; war with 1 tie; "
        "P1 takes 8 2 K 8 A 3; piles 8 0",
        "Player 1 wins after 2 rounds, holding all the cards.",
    ]


def test_each_log_records_forced_ties_and_removed_cards():
    rules = Rules(face_down=0, war_card="two", casualties=1)
    game = replay(rules, ["seat_order"] * 2, hands=["K 9", "2 8"])
    assert list(text_lines(game))[3] == (
        "Round 1: P1 lays K 9, P2 lays 2 8; P2 forces a tie; war with 1 tie; out of the game: 8; "
        "P1 takes K 9 2; piles 3 0; 1 gone"
    )
    assert game.to_dict()["log"][0].items() >= {"forced": [2], "removed": "8"}.items()
    assert written(write_csv, game).splitlines() == [
        "round,p1_laid,p2_laid,plays,ties,taker,order,p1_held,p2_held,forced,removed",
        "1,K 9,2 8,2,1,1,K 9 2,3,0,2,8",
    ]
    assert list(replay().log())[-1] == "p2_held"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "other"}, "not an exported game"),
        ({"version": 3}, "has version 3, but .* reads up to version 2"),
        ({"version": "1"}, '"version" must be a whole number'),
        ({"game": -1}, "game must be a whole number"),
        ({"rounds": 0}, 'its "rounds" is not what'),
        ({"hands": ["AS", "KS"]}, 'its "hands" is not what'),
        ({"settings": []}, '"settings" must be an object'),
        ({"settings": {"rules": {"speed": 1}}}, "no setting called 'speed'"),
        ({"settings": {"rules": {"face_down": 11}}}, "face_down must be"),
        ({"settings": {"rules": {}, "hands": 5}}, "hands must be a list"),
        ({"settings": {"rules": {}, "deal": []}}, "deal must be"),
        ({"choices": 7}, '"choices" must hold'),
        ({"choices": {"rounds": 1, "shuffles": [2], "orders": {}}}, '"choices" must hold'),
        ({"choices": {"rounds": 1, "shuffles": [], "orders": {"1": [0, 900]}}}, "round 1"),
        ({"choices": {"rounds": 99_999, "shuffles": [], "orders": {}}}, "choices cover 99,999"),
    ],
)
def test_a_damaged_export_is_refused_with_its_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        read_game(json.dumps(replay().to_dict(most_rounds=0) | change))


@pytest.mark.parametrize("text", ["", "{", "[" * 100_000, "9" * 5000, '{"format": "war-lab-game"}'])
def test_other_text_is_refused(text):
    with pytest.raises(ValueError, match=r"^this "):
        read_game(text)
