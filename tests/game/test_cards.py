import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from war_engine.game.cards import JOKER, SUITS, Card, hand_text, is_numbered, parse_hands

CASES = Path(__file__).parents[3] / "shared" / "cases" / "hands.json"


def parse(text):
    return list(parse_hands([("player 1", text)])[0])


@pytest.fixture
def cases():
    if not CASES.exists():
        pytest.skip("the shared cases are not here")
    return json.loads(CASES.read_text(encoding="utf-8"))


def test_every_shared_spelling_gives_the_same_hand(cases):
    for typed in cases["same_hand"]["typed"]:
        assert [card.rank for card in parse(typed)] == cases["same_hand"]["ranks"], typed


def test_every_shared_refusal_gives_its_cause_and_position(cases):
    phrases = r"card \d|is empty|is not a card|past the highest number, 99|is ambiguous.*"
    for case in cases["refused"]:
        with pytest.raises(ValueError) as refusal:
            parse(case["typed"])
        expected = re.findall(phrases, case["cause"])
        assert expected
        assert all(phrase in str(refusal.value) for phrase in expected), case


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("qh ♣9 T♢", [Card(12, "H"), Card(9, "C"), Card(10, "D")]),
        ("jack of clubs; deuce hearts", [Card(11, "C"), Card(2, "H")]),
        ("queen_of_spades 7-D", [Card(12, "S"), Card(7, "D")]),
        ("Joker J", [Card(JOKER), Card(11)]),
        ("0 1 07 99", [Card(0), Card(1), Card(7), Card(99)]),
        ("１０\u00a0Ｋ\u200b", [Card(10), Card(13)]),
        ("“Q” (9, 'H')", [Card(12), Card(9, "H")]),
    ],
)
def test_spellings(text, cards):
    assert parse(text) == cards


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Q of", "card 1"),
        ("Q of 9", "card 1"),
        ("QH S", "card 2, 'S', is not a card"),
        ("5 QJ", "card 2, 'QJ', is not a card"),
        ("5 " + "9" * 5000, "card 2, .{1,50} is past the highest"),
        ("5 " * 513, "513 cards"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(text, message):
    with pytest.raises(ValueError, match=message):
        parse(text)


def test_a_one_is_ambiguous_beside_another_hands_face_card():
    with pytest.raises(ValueError, match="second: card 2: 1 beside face cards"):
        parse_hands([("first", "K"), ("second", "5 1")])
    assert parse_hands([("first", "13"), ("second", "1")]) == [(Card(13),), (Card(1),)]


CARDS = st.builds(Card, st.integers(0, 99), st.sampled_from(["", *SUITS])) | st.just(Card(JOKER))


@settings(derandomize=True, deadline=None)
@given(st.lists(CARDS, min_size=1, max_size=20))
def test_a_written_hand_reads_back(hand):
    assert parse(hand_text(hand, is_numbered(hand))) == hand
