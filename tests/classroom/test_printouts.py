"""A right program is never failed, and a wrong one is never passed, however it prints."""

import io
import json
import re
from itertools import cycle, islice
from pathlib import Path

import pytest

from tests.helpers.printouts import check, ours
from tests.helpers.student import NAMES, SPELLINGS, STYLES, hand_texts, printout, shuffled_hands
from war_engine import PRESETS, Rules, replay
from war_engine.classroom.mistakes import Change
from war_engine.cli import main
from war_engine.wording.check_sentences import both_lines, headline
from war_engine.wording.game_text import text_lines
from war_engine.wording.sentences import settings_text

pytestmark = pytest.mark.slow

CASES = Path(__file__).parents[3] / "shared" / "cases" / "logs.json"
FORMS = json.loads(Path(__file__).with_name("forms.json").read_text("utf-8"))
MINE_FIRST = Change(None, "mine_first", (1, 2))


@pytest.mark.skipif(not CASES.exists(), reason="the shared cases are not here")
def test_every_shared_case_from_standard_input(monkeypatch, capsys):
    for case in json.loads(CASES.read_text("utf-8")):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(case["text"].encode())))
        status, expected = main(["replay", *case["flags"], "--check", "-"]), case["expected"]
        said = "".join(capsys.readouterr())
        assert status == expected["exit"], (case["name"], said)
        assert expected.get("suggests", expected.get("says", "")) in said
        if rounds := expected.get("agrees_through_round"):
            assert re.search(f"(in|after) round {rounds}", said), (case["name"], said)


@pytest.mark.usefixtures("no_search")
@pytest.mark.parametrize("style", STYLES)
def test_a_right_program_passes(style):
    failed = []
    for seed, (spelling, names) in enumerate(zip(SPELLINGS, cycle(NAMES), strict=False)):
        hands = shuffled_hands(seed, 26 if seed % 3 else 8)
        game, text = ours(hands), printout(hands, STYLES[style], spelling, names)
        try:
            verdict = check(game, text)
            found = verdict.comparison
            if not found.agrees or found.rounds < min(120, game.rounds) - 1:
                failed.append((seed, spelling, names, headline(verdict), found.difference))
        except ValueError as error:
            failed.append((seed, spelling, names, str(error)))
    assert failed == []


@pytest.mark.usefixtures("no_search")
@pytest.mark.parametrize("style", STYLES)
def test_a_wrong_program_never_passes(style):
    passed, bugs = [], cycle(["drops", "doubles", "ace low", "no war"])
    for seed, (spelling, bug) in enumerate(zip(SPELLINGS, bugs, strict=False)):
        hands, names = shuffled_hands(seed + 50), NAMES[seed % 3]
        right, wrong = (printout(hands, STYLES[style], spelling, names, bug=it) for it in ("", bug))
        assert wrong != right
        if not check(ours(hands), wrong).comparison.difference:
            passed.append((seed, spelling, bug))
    assert passed == []


@pytest.mark.usefixtures("no_search")
@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("players", [2, 3])
def test_our_own_text_agrees(preset, players):
    rules = Rules(**vars(PRESETS[preset].rules) | {"players": players, "round_limit": 150})
    game = replay(rules, ["random", "shuffler", "HL"][:players], game=players)
    verdict = check(game, "\n".join([settings_text(game.settings), *text_lines(game)]))
    assert "to the end of the game" in headline(verdict), verdict.comparison


@pytest.mark.parametrize("style", ["piles", "piles first", "bottom first", "only piles"])
def test_printed_hands_are_used_and_an_order_and_a_rule_are_found_together(style):
    hands = shuffled_hands(3)
    verdict = check(replay(), printout(hands, STYLES[style], face_down=1))
    assert verdict.game.hand_texts == hand_texts(hands)
    assert [set(changes) for changes in verdict.fits] == [{MINE_FIRST, Change("face_down", 1)}]


@pytest.mark.parametrize(
    ("style", "bug", "said"),
    [
        ("piles", "drops", "six cards vanish in round {n}: {down}."),
        ("counts after", "drops", "six cards vanish in round {n}: {down}."),
        ("piles", "doubles", "one card is doubled in round {n}: {first}."),
        ("only counts", "doubles", "one card is doubled in round {n}."),
    ],
)
def test_cards_that_vanish_or_double_are_named_and_no_near_miss_is_offered(style, bug, said):
    game = ours(hands := shuffled_hands(3))
    war = next(round for round in game if round.depth)
    verdict = check(game, text := printout(hands, STYLES[style], bug=bug))
    down = sorted(str(laid.card) for laid in war.pot if not laid.face_up)
    start, _, cards = (
        headline(verdict).removesuffix(".").rpartition("In your game, ")[2].partition(": ")
    )
    told = f"{start}{': ' * bool(cards)}{' '.join(sorted(cards.split()))}."
    assert told == said.format(n=war.number, down=" ".join(down), first=war.took.cards[0])
    assert verdict.fits == ()
    difference = verdict.comparison.difference
    assert text.splitlines()[difference.line - 1].strip() in both_lines(difference)


@pytest.mark.usefixtures("no_search")
def test_vanished_cards_are_named_from_the_cards_played_alone_if_the_game_is_long_enough():
    named = 0
    for hands in map(shuffled_hands, range(12)):
        game, style = ours(hands), STYLES["a card a line"]
        dropping = check(
            game, printout(hands, style, bug="drops", rounds=400)
        ).comparison.difference
        if dropping and (strays := dropping.strays):
            war = next(islice(game, strays.round - 1, None))
            assert {laid.card for laid in war.pot if not laid.face_up} <= set(strays.vanished)
            named += 1
        other_order = replay(None, ["as_laid"] * 2, hands=hand_texts(hands))
        assert not check(other_order, printout(hands, style)).comparison.difference.strays
    assert named


def test_a_wrong_winner_or_an_early_end_is_a_difference():
    game = ours(hands := shuffled_hands(3))
    lines = printout(hands, STYLES["a card a line"], rounds=4).splitlines()
    other = f"Player {3 - next(islice(game, 3, None)).took.player}"
    for ending, name in (f"{other} wins the round!", "taker"), ("Game over. Ada wins!", "result"):
        kept = lines[:-1] if name == "taker" else lines
        assert check(game, "\n".join([*kept, ending])).comparison.difference.parts[0].name == name


def test_rounds_may_be_left_out():
    game = ours(hands := shuffled_hands(3))
    rounds = printout(hands, STYLES["counts after"], rounds=40).split("--- Round")[1:]
    found = check(game, "".join(f"--- Round{each}" for each in rounds[:2] + rounds[30:])).comparison
    assert (found.agrees, found.rounds) == (True, 40)
    assert "leaves out 28 rounds" in found.reading


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Player 1 wins after 3 rounds", "no round's cards or counts"),
        pytest.param("KH " * 4000, "line 1 is past 10,000 characters", id="wide"),
        pytest.param("KH\n" * 50_001, "past 50,000 lines", id="long"),
        ("Thanks for playing!", "no cards or counts"),
        ("P1 plays 11, P2 plays 3\nP1 plays 5, P2 plays 5", "does not have our cards"),
        ("P1 plays KH, P2 plays 5C\nTraceback:\n  File war.py\nIndexError", "from line 2 onwards"),
        ("Round 1: KH v 5C\nRound 2: 7S v 8D\nRound 1: KH v 5C", "line 3 begins another game"),
    ],
)
def test_where_too_little_can_be_read_it_says_so(text, cause):
    with pytest.raises(ValueError, match=cause):
        check(replay(None, ["as_laid"] * 2, hands=["KH 7S 2D", "5C 8D 3S"]), text)


@pytest.mark.usefixtures("no_search")
@pytest.mark.parametrize("form", FORMS, ids=lambda form: form["name"])
def test_one_small_game_in_many_wordings_with_and_without_a_bug(form):
    game = replay(
        Rules(face_down=1), ["seat_order"] * 2, hands=["KH 7S 2D 9C QH", "5C 7D 3S 6H 4D"]
    )
    assert "to the end of the game" in headline(check(game, form["text"]))
    assert check(game, form["text"].replace(*form["bug"])).comparison.difference


def war_first(text):
    hands = ["7S 2D 9C KH QH", "7D 3S 6H 5C 4D"]
    return check(replay(Rules(face_down=1), ["seat_order"] * 2, hands=hands), text).comparison


@pytest.mark.usefixtures("no_search")
@pytest.mark.parametrize("counts", ["score {}-{}", "{} {}", "Ada {}, Ben {}", "Ada: {}\nBen: {}"])
@pytest.mark.parametrize("extra", [(0, 0), (-2, 0), (-1, 1), (1, 1)])
def test_counts_with_no_label_are_compared_from_their_first_line(counts, extra):
    rounds = ["7S v 7D\n9C v 6H", "KH v 5C", "QH v 4D"]
    text = "\n".join(
        f"{cards}\n{counts.format(8 + at + extra[0], 2 - at + extra[1])}"
        for at, cards in enumerate(rounds)
    )
    found = war_first(text)
    assert (found.difference.round, found.difference.line) == (1, 3) if any(extra) else found.agrees


@pytest.mark.usefixtures("no_search")
@pytest.mark.parametrize(
    "won",
    [
        "\n{} wins",
        "\n{} takes the pot",
        "\nWinner: {}",
        ", won by {}.",
        " -> {}",
        "\n{} is the winner!",
    ],
)
@pytest.mark.parametrize(
    ("player", "seat"),
    [("Player 1", 1), ("Player 2", 2), ("P2", 2), ("Player two", 2), ("Player B", 2), ("P0", 1)],
)
@pytest.mark.parametrize("winner", [1, 2])
def test_a_player_who_is_only_ever_named_as_the_winner_is_compared(won, player, seat, winner):
    hands = ["KH 9C QH", "5C 6H 4D"][:: 1 if winner == 1 else -1]
    rounds = (
        f"{one} v {two}{won.format(player)}"
        for one, two in zip(*map(str.split, hands), strict=True)
    )
    found = check(replay(None, ["as_laid"] * 2, hands=hands), "\n".join(rounds)).comparison
    assert found.agrees if seat == winner else found.difference.round == 1


@pytest.mark.usefixtures("no_search")
@pytest.mark.parametrize(
    "style",
    [
        "Player {} Computer {}",
        "Player {} v Computer {}, Player wins",
        "Player {} wins against Computer {}",
    ],
)
def test_a_number_after_player_may_be_a_card(style):
    text = "\n".join(style.format(*pair) for pair in [(7, 5), (8, 2), (4, 3)])
    verdict = check(replay(None, ["as_laid"] * 2, hands=["7 8 4", "5 2 3"]), text)
    assert "to the end of the game" in headline(verdict)


@pytest.mark.usefixtures("no_search")
def test_a_difference_in_the_first_round_counts_no_rounds_as_compared():
    wrong, right = (war_first(f"7S v 7D\n9C v 6H\nPlayer {seat} wins") for seat in (2, 1))
    assert wrong.difference.round == 1
    assert "Compared: four cards" in wrong.reading
    assert "Compared, in one round: four cards" in right.reading


@pytest.mark.usefixtures("no_search")
def test_a_tally_is_no_count_but_is_said_to_be_left_out():
    found = war_first("7S v 7D\n9C v 6H\nscore 6-0\nKH v 5C\nscore 8-0\nQH v 4D\nscore 10-0")
    assert found.agrees
    assert "could not place: 3, the first being line 3" in found.reading


@pytest.mark.usefixtures("no_search")
@pytest.mark.parametrize(
    "style", ["Round {n}\n{won}\n{cards}", "{won}\n{cards}", "{won}\nTurn {n}\n{cards}"]
)
@pytest.mark.parametrize("wrong", [0, 1, 2, 9])
def test_a_winner_that_is_printed_before_the_cards_is_compared(style, wrong):
    game = ours(shuffled_hands(3))
    rounds = [
        style.format(
            n=round.number,
            won=f"Player {abs(3 * (round.number == wrong) - round.took.player)} wins",
            cards=", ".join(f"P{it.player} plays {it.card}" for it in round.pot if it.face_up),
        )
        for round in islice(game, 9)
    ]
    found = check(game, text := "\n".join(rounds)).comparison
    if wrong:
        assert found.difference.round == wrong
        assert text.splitlines()[found.difference.line - 1].endswith("wins")
    else:
        assert found.agrees
        assert "nine takers" in found.reading


@pytest.mark.usefixtures("no_search")
def test_a_card_that_the_wrong_player_lays_is_a_difference():
    found = war_first("P1 plays 7S, P2 plays 7D\nP1 plays 6H, P2 plays 9C")
    assert (found.difference.line, found.difference.parts[0].name) == (2, "player")


def test_a_round_that_is_won_is_no_card_though_it_matches_one():
    game = replay(None, ["as_laid"] * 2, hands=["2 9 8", "5 3 4"])
    rounds = ("2", "5", "Bo"), ("9", "3", "Al"), ("8", "4", "Al")
    lines = [
        f"Al plays {a}, Bo plays {b}\n{who} won round {n}"
        for n, (a, b, who) in enumerate(rounds, 1)
    ]
    assert check(game, "\n".join(lines)).comparison.agrees
