"""Test cases are short games: one pot may hold every card, and a mistake may show only once."""

import random
from dataclasses import replace
from itertools import cycle

import pytest

from tests.helpers.printouts import check, ours
from tests.helpers.student import NAMES, STYLES, SUITS, printout
from war_engine import PRESETS, Rules, replay
from war_engine.wording.game_text import text_lines

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("no_search")]

WITH_SUITS = "short", "poker", "sign", "sign first", "words", "suit first"
SENTENCES = [name for name in STYLES if name != "a table"]  # Its headings name the players.


def short_games(count):
    """Of few ranks, so with many wars. Each has a winner within twelve rounds."""
    chance, ways = random.Random(0), zip(cycle(WITH_SUITS), cycle(NAMES + NAMES[:1]))
    while count:
        deck = [(rank, suit) for rank in chance.sample(range(2, 15), 4) for suit in SUITS]
        chance.shuffle(deck)
        size = chance.randint(1, 5)
        game = ours(hands := [deck[:size], deck[size : 2 * size]], face_down=1)
        if game.winner and game.rounds <= 12:
            count -= 1
            yield game, hands, *next(ways)


@pytest.mark.parametrize("style", SENTENCES)
def test_a_right_program_passes(style):
    for game, hands, spelling, names in short_games(18):
        text = printout(hands, STYLES[style], spelling, names, face_down=1)
        assert check(game, text).comparison.agrees, text


@pytest.mark.parametrize("style", [name for name in SENTENCES if "{winner}" in STYLES[name].won])
def test_a_program_that_always_names_the_loser_fails(style):
    marked = replace(STYLES[style], won=STYLES[style].won.replace("{winner}", "<{winner}>"))
    for game, hands, spelling, (one, two) in short_games(18):
        text = printout(hands, marked, spelling, (one, two), face_down=1)
        wrong = text.replace(f"<{one}>", two).replace(f"<{two}>", one)
        assert wrong == text or check(game, wrong).comparison.difference, wrong


@pytest.mark.parametrize(
    ("hands", "start", "right", "wrong"),
    [
        pytest.param(
            ["5C 2C 10C", "2D 2S"],
            "P1 plays 5, P2 plays 2\nP1 wins\nP1 plays 2, P2 plays 2\nP1 wins",
            "",
            "P1 plays 10, P2 plays 2\nP1 wins",
            id="plays on after the last tie",
        ),
        pytest.param(
            ["QS QH QD", "QC 8D 8H"],
            "P1 plays Q\nP2 plays Q",
            "P1 plays Q\nP2 plays 8\nP1 wins",
            "P1 wins\nP1 plays Q\nP2 plays 8\nP1 wins\nP1 plays Q\nP2 plays 8\nP1 wins",
            id="takes a tie with no war",
        ),
        pytest.param(
            ["AH", "JH"],
            "Player 1 shows AH\nPlayer 2 shows JH",
            "Player 1: [AH, JH]\nPlayer 2: []",
            "Player 1: []\nPlayer 2: [AH, JH]",
            id="gives the only pot to the loser",
        ),
        pytest.param(
            ["AH 4H", "5S 3D"],
            "Ada: AH 4H\nBen: 5S 3D\nRound 1",
            "Ada: 4H AH 5S\nBen: 3D",
            "Ada: 3D\nBen: 4H AH 5S",
            id="exchanges the piles",
        ),
        pytest.param(
            ["JS 4C 4S", "JH 4D 7H"],
            "P1: J, 4, 4\nP2: J, 4, 7\nRound 1\nP1:",
            "P2: J, 4, 7, J, 4, 4",
            "P2: J, 7, J, 4",
            id="drops face-down cards from a pile that was all pot",
        ),
        pytest.param(
            ["7H 9H 9C JD", "7S JC JH JS"],
            "Ada flips 7H (3 left)\nBen flips 7S (3 left)\nAda flips 9C (1 left)\n"
            "Ben flips JH (1 left)\nAda flips JD (0 left)",
            "Ben flips JS (6 left)",
            "Ben flips JS (7 left)",
            id="has a card too many at the last tie",
        ),
        pytest.param(
            ["3D QC QS", "3H QD 3S"],
            "Round 1:",
            "Ada has 6 cards, Ben has 0 cards",
            "Ada has 7 cards, Ben has 0 cards",
            id="has a card too many, and names no winner",
        ),
    ],
)
def test_a_mistake_that_shows_once(hands, start, right, wrong):
    game = replay(Rules(face_down=1), ["mine_first"] * 2, hands=hands)
    assert check(game, f"{start}\n{right}").comparison.agrees
    assert check(game, f"{start}\n{wrong}").comparison.difference


def test_a_lone_score_that_may_be_a_wrong_count_is_not_passed():
    game = replay(Rules(face_down=1), ["mine_first"] * 2, hands=["5S QH QC", "5C 3D 3H"])
    for counts_or_tally in "6-0", "1-0":
        assert check(game, f"5S v 5C\nQC v 3H\nScore {counts_or_tally}").comparison.agrees
    for counts in "7-0", "4-0":
        with pytest.raises(ValueError, match="numbers in line 3"):
            check(game, f"5S v 5C\nQC v 3H\nScore {counts}")


@pytest.mark.parametrize("queen", ["Q", "12"])
def test_a_bare_card_that_is_printed_once_is_no_prose(queen):
    game = replay(Rules(face_down=1), ["mine_first"] * 2, hands=["5H 8C QD", "5C QS 8S"])
    text = f"1. Ada 5 - Ben 5\n  war: Ada {queen} - Ben 8\n  => Ada wins. Score 6-0"
    assert check(game, text).comparison.agrees


@pytest.mark.parametrize("preset", PRESETS)
def test_our_own_text_agrees_on_tiny_decks(preset):
    for number in range(18):
        small = {"players": 2 + number % 3, "ranks": 2 + number // 6, "suits": 4, "round_limit": 30}
        rules = Rules(**vars(PRESETS[preset].rules) | small)
        game = replay(rules, ["shuffler", "random", "HL", "random"][: rules.players], game=number)
        text = "\n".join(text_lines(game))
        found = check(game, text).comparison
        assert (found.agrees, found.rounds) == (True, game.rounds), text
