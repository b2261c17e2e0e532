import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from war_engine.deal_files.reader import MOST_BYTES, is_exported_game, read_deal
from war_engine.game.deals import read_hands

CASES = Path(__file__).parents[3] / "shared" / "cases" / "hands.json"
DEAL = ["Q 9 4", "5 J A"]
GAME = {"format": "war-lab-game", "version": 1, "hands": DEAL, "rounds": 3}


def ranks(texts):
    return [[card.rank for card in hand] for hand in read_hands(texts)]


@pytest.mark.skipif(not CASES.exists(), reason="the shared cases are not here")
def test_every_shared_file_gives_the_same_deal():
    case = json.loads(CASES.read_text(encoding="utf-8"))["same_deal"]
    for name, text in case["files"].items():
        assert ranks(read_deal(text.encode())) == case["ranks"], name


@pytest.mark.parametrize(
    "text",
    [
        "Q 9 4\n5 J A",
        "Q 9 4\r5 J A\r",
        "\n\nq 9 4\n\n\n5 j a\n\x1a",
        "Q,9,4\n5,J,A\n",
        "```text\nQ 9 4\n5 J A\n```",
        "North;South;Notes\n12,0;5,0;checked\n9,0;11,0\n4,0;14,0",
        "Our long game\nQ 9 4 \n# the other\n5 J A",
        "[12, 9, 4]\n[5, 11, 14]",
        "['Q', '9', '4']\n['5', 'J', 'A']",
        "Player 2: 5 J A\nPlayer 1: Q 9 4",
        "Game: 7\nP1 = Q 9 4\nP2 - 5 J A",
        "player 0: Q 9 4\nplayer 1: 5 J A",
        "Player one's hand: Q, 9,\n4\nPlayer two's hand: 5, J, A",
        "Played at 10:30\nNorth: Q 9 4\nSouth: 5 J A",
        "North:\nQ\n9\n4\nSouth:\n5\nJ\nA",
        "North\nQ\n9\n4\n\nSouth\n5\nJ\nA",
        "# Player 2\n5 J A\n# Player 1\nQ 9 4",
        "Player 1:\n12\n9\n4\n\nPlayer 2:\n5\n11\n14\n",
        "12\n9\n4\n\n5\n11\n14\n",
        "3\n12\n9\n4\n3\n5\n11\n14\n",
        "3\nQ 9 4\n3\n5 J A",
        "North,South\nQ,5\n9,J\n4,A",
        "Player 2\tPlayer 1\n5\tQ\nJ\t9\nA\t4",
        "Player 1   Player 2\nQ   5\n9   J\n4   A",
        'sep=;\n"Our game, 3 May";;\n;;\n;P1;P2\n;Q;5\n;;\n;9;J\n;4;A\n',
        ",Player 1,Player 2\n0,12.0,5\n1,9.0,11\n2,4.0,14",
        "Card,North,South\n1,Q,5\n2,9,J\n3,4,A",
        "Player 1,Player 2,Notes\nQ,5,good start\n9,J,\n4,A,",
        "| Player 1 | Player 2 |\n|---|---|\n| Q | 5 |\n| 9 | J |\n| 4 | A |",
        "Player 1,Player 2\nQ 9 4,5 J A",
        "Player,Card 1,Card 2,Card 3\nPlayer 1,Q,9,4\nPlayer 2,5,J,A",
        "North;Q;9;4;;\nSouth;5;J;A;;",
        "player,card\n1,Q\n2,5\n1,9\n2,J\n1,4\n2,A",
        'player,hand\nNorth,"Q, 9, 4"\nSouth,"5, J, A"',
        '[["Q", 9, 4], [5, "J", "A"]]',
        "[['Q', '9', '4'], ['5', 'J', 'A']]",
        '["Q 9 4", "5 J A"]',
        '{"player2": [5, 11, 14], "player1": [12, 9, 4]}',
        'deal = {"Lea": ["Q", "9", "4"], "Max": ["5", "J", "A"]}',
        "# ours\r\nour_deal={\r\n 'Lea': [12, 9, 4],\r\n 'Max': [5, 11, 14]\r\n}\r\n",
        'hands = [["Q", 9, 4], [5, "J", "A"]]',
        'hands = ["Q 9 4", "5 J A"]',
        "P1 = [12, 9, 4]\nP2 = [5, 11, 14]",
        'P1 = {"Q", "9", "4"}\nPlayer 2 = {"5", "J", "A"}',
        json.dumps({"hands": DEAL}),
        json.dumps(GAME, indent=2),
    ],
)
def test_forms(text):
    assert read_deal(text.encode()) == DEAL


def test_a_fault_in_assigned_json_is_cited_at_its_place_in_the_file():
    with pytest.raises(ValueError, match="not valid JSON: line 1, column 22"):
        read_deal(b'deal = {"Lea": ["9"] "Max": ["5"]}')


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252", "mac-roman", "cp850"]
)
def test_encodings(encoding):
    assert read_deal("Première partie\nSüd;Écart\nQ;5\n9;J\n4;A".encode(encoding)) == DEAL


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("text", ["2H\n9C", "2♥\r\n9♣"])
def test_wide_text_needs_its_byte_order_mark(text, encoding):
    assert read_deal(f"\ufeff{text}".encode(encoding)) == ["2H", "9C"]
    with pytest.raises(ValueError, match="UTF-16 or UTF-32 with no byte order mark"):
        read_deal(text.encode(encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_an_empty_file_gets_one_message(encoding, caplog):
    with pytest.raises(ValueError, match="the file is empty"):
        read_deal("".encode(encoding))
    assert not caplog.records


@pytest.mark.parametrize(
    ("text", "hands"),
    [
        ("P1,P2,P3\nA,2,3\n,4,5\n,,6", ["A", "2 4", "3 5 6"]),
        ("P1,P2\nA,2\nNA,3", ["A", "2 3"]),
        ("A A A A\nRest", ["A A A A", "rest"]),
        ("A K\n2 3\n4 5", ["A K", "2 3", "4 5"]),
        ("A\nK", ["A", "K"]),
        ("A,2\n" * 8 + ",3", ["A " * 7 + "A", "2 " * 8 + "3"]),
        ("2\nQH\n9S\n\n1\n10D", ["QH 9S", "10D"]),
        ('[[[14, "S"]], [[2, "H"], "joker"]]', ["AS", "2H joker"]),
        ("Player 1:\n50\n1\n\nPlayer 2:\n11\n", ["50 1", "11"]),
    ],
)
def test_other_deals(text, hands):
    assert read_deal(text.encode()) == hands


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n;;\n", "empty"),
        ("Dear diary", "no hands: line 1"),
        ("Q 9 4", "only one hand"),
        ("Q\n9\n4\n5", "only one hand"),
        ('["Q", "9"]', "only one hand"),
        ("Q 9\n" * 9, "9 hands"),
        ("Q,5\n9,J\n4,A", "ambiguous: line 1"),
        ("North South\nQ 5\n9 J\n4 A", "ambiguous: line 1"),
        ("2\n5\n6\n\n2\n7\n8", "ambiguous: line 1"),
        ("Q 9\n4 3\n\n5 J\nA 2", "ambiguous: .* a hand a line .* or as hands between blank lines"),
        ("P1 P2\nQ 5\n9", "line 3 .* ambiguous"),
        ("Q Z 4\n5 J A\n2 3 6", r"player 1 \(line 1\): card 2, 'Z'"),
        ("Z Y\n5 J A\n2 3 6", "line 1"),
        ("Q 9\n5 J\nZ Z", r"line 3\): card 1"),
        ("North: Z\nSouth: 5\nWest: 6", r"line 1\): card 1"),
        ("Player 1:\nPlayer 2: 5\nPlayer 3: 6", r"line 1\): the hand is empty"),
        ("North,South\nQ,fivve\n9,J", "line 2, column 2"),
        ("Q fivve\n9 J 2\n4 A", "line 1"),
        ("P1,P2\n#REF!,5\n9,J", "line 2, column 1"),
        ("P1,2,3\nP2,4,5\nTotal,6,8", "line 3.*not a hand"),
        ("North,South\n#DIV/0!,5\n#REF!,#REF!\n9,J", "line 2, column 1"),
        ("P1,P2\nZ,Y\n9,J", "line 2"),
        ("P1,P2\nQ,5\n9,Z", "line 3, column 2: 'Z'"),
        ("P1,P2\nQ,5\n,J\n4,A", "line 3, column 1 is empty"),
        ("P1,P2\nQ,5,6\n4,A,7", "column 3"),
        ("Q 9\nPlayer 2: 5 J", "line 1.*no player"),
        ("P1: Q\nP1: 5", "line 2.*already"),
        ("P1: Q\nP3: 5", "line 2.*without gaps"),
        ("3\nQH\n9S\n2\n5D\nJC", "line 1 announces 3 cards, but 2 follow"),
        ("round,play,player,card\n1,1,1,QH\n1,1,2,5S", "JSON"),
        ("round,play,player,card\n" + "1,1,1,QH\n" * 9000, "JSON"),
        ('{"hands": ["Q", "5"', "not valid JSON: line 1, column"),
        ('{"p1": "Q", "p1": "5", "p2": "4"}', "'p1' twice"),
        ('[["Q", null], ["5"]]', "card 2"),
        ('[["Q", ""], ["5"]]', "card 2"),
        (json.dumps(GAME | {"version": 3}), "version 3"),
        (json.dumps(GAME | {"format": "chess"}), "chess"),
        (json.dumps(GAME | {"hands": None}), "must be a list"),
        ("PK\x03\x04", "save the deal as CSV"),
        ("\x01\x02\x03", "not text"),
        ("2 " * 256 + "\n" + "3 " * 257, "513 cards"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals_give_the_cause_and_position(text, message):
    with pytest.raises(ValueError, match=message):
        read_deal(text.encode())


def test_the_largest_file_and_deal_are_read():
    data = ("2 " * 256 + "\n" + "3 " * 256).encode().ljust(MOST_BYTES, b"\n")
    assert [len(hand) for hand in ranks(read_deal(data))] == [256, 256]
    with pytest.raises(ValueError, match="over 1 MB"):
        read_deal(data + b"\n")


@pytest.mark.parametrize(
    "piece", ["[", "9", "A ", "A\n", ",", '"', "\u0301\u0316", "of ", "p1", "-"]
)
def test_a_huge_file_of_one_thing_gets_a_short_message(piece):
    with pytest.raises(ValueError, match=r"^.{1,300}$"):
        read_deal((piece * (MOST_BYTES // len(piece.encode()))).encode())


def test_only_our_export_is_an_exported_game():
    assert is_exported_game(json.dumps(GAME).encode("utf-16"))
    assert not any(map(is_exported_game, [b"Q\n5", b'{"hands": []}', b"{'", b"\x00\x01", b"[]"]))


CARDS = st.sampled_from(["2", "7", "10", "J", "A", "10H", "QS", "joker"])


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(CARDS, min_size=1), min_size=2, max_size=8), st.sampled_from(",;\t|"))
def test_any_deal_survives_every_labelled_layout(hands, separator):
    names = [f"Player {seat + 1}" for seat in range(len(hands))]
    rows = [[name, *hand] for name, hand in zip(names, hands, strict=True)]
    columns = [
        [row[at] if at < len(row) else "" for row in rows] for at in range(max(map(len, rows)))
    ]
    texts = ["\n".join(map(separator.join, table)) for table in (rows, columns)]
    texts += ["\n\n".join(map("\n".join, rows)), json.dumps(hands)]
    for text in texts:
        assert read_deal(text.encode()) == [" ".join(hand) for hand in hands]


PIECES = st.sampled_from(
    [*'A2 ,;\t\n\n:"[]{}#x-', "10", "Player 1", "P2", "rest", "player", "card"]
)


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.lists(PIECES, max_size=25).map("".join).map(str.encode) | st.binary())
def test_anything_gives_a_deal_or_a_message(data):
    try:
        hands = read_deal(data)
    except ValueError as error:
        assert type(error) is ValueError
        assert str(error).isprintable()
    else:
        assert 2 <= len(read_hands(hands)) <= 8


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_deck_of_suit_signs_is_not_taken_for_noise(encoding):
    hands = [[rank + suit for rank in "23456789JQKA" for suit in suits] for suits in ("♠♥", "♦♣")]
    text = "\n".join(map(" ".join, hands))
    assert read_hands(read_deal(text.encode(encoding))) == read_hands(text.splitlines())
    assert read_deal("2♥\r\n9♣".encode(encoding)) == ["2H", "9C"]


def test_an_exported_game_of_any_version_so_far_gives_its_hands(monkeypatch):
    monkeypatch.setattr("war_engine.deal_files.json_hands.VERSION", 3)
    for version in (1, 2, 3):
        assert read_deal(json.dumps(GAME | {"version": version}).encode()) == DEAL
    for version in (0, 4, None, True):
        with pytest.raises(ValueError, match="reads up to version 3"):
            read_deal(json.dumps(GAME | {"version": version}).encode())


def test_reading_a_deal_does_not_import_numba():
    script = (
        "import sys; from war_engine.deal_files import read_deal; "
        "print(read_deal(b'A K\\n2 Q'), 'numba' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.strip() == "['A K', '2 Q'] False"
