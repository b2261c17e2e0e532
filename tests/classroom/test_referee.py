"""Right programs pass, and wrong ones get their own cause."""

import io
import json
import random
from contextlib import redirect_stdout
from math import inf

import pytest

from benchmarks.site import ROOT
from tests.helpers.page_parts import saved
from tests.helpers.pages import open_page
from tests.helpers.student import Program
from war_engine import PRESETS, Rules, replay
from war_engine.answers.as_text import as_text
from war_engine.classroom import answers
from war_engine.classroom.mistakes import GameChange
from war_engine.classroom.piles.check import PilesCheck
from war_engine.classroom.piles.lines import piles_of, piles_text, read_piles
from war_engine.classroom.print_statements import STATEMENTS
from war_engine.cli import main
from war_engine.running.bridge.batches import SECOND
from war_engine.running.runner import WorkLimitError
from war_engine.running.stop import Stop, StoppedError
from war_engine.settings import make_settings

HABITS = "top last", "during wars", "twice", "hands the pot over", "only at the top"
PUBLIC_LOGS = ROOT.parent / "shared/cases/piles.json"


def ruling(text, strategies=None, budget=inf, stop=None, **rules):
    settings = make_settings(Rules(**rules), strategies)
    return PilesCheck(read_piles(text), budget, stop).ruling(settings)


@pytest.fixture
def no_search(monkeypatch):
    monkeypatch.setattr(PilesCheck, "_check_changes", lambda *_: [])


@pytest.mark.parametrize("side_piles", [False, True])
def test_right_programs_pass_whatever_their_habits(side_piles):
    chance = random.Random(1)
    for seed in range(60):
        habits = {each for each in (*HABITS, "picks up at once") if chance.random() < 0.4}
        face_down = chance.choice([0, 1, 3])
        program = Program(seed, chance.choice([3, 5]), face_down, side_piles, habits)
        winnings = "side_pile_shuffled" if side_piles else "under"
        found = ruling(program.log(), face_down=face_down, winnings=winnings)
        assert (found.cause, found.is_over) == ("", True), (program, found.mistake)


@pytest.mark.parametrize(
    ("bug", "cause"),
    [
        ("drops face-down cards", "cards vanish"),
        ("doubles a card", "One card appears"),
        ("lower wins", "The lower card took the pot"),
        ("on top", "The won cards went on top"),
        ("ties go to player 1", "The war laid too few"),
        ("wrong winner", "It names the wrong winner"),
    ],
)
@pytest.mark.usefixtures("no_search")
def test_each_bug_is_named(bug, cause):
    for seed in range(6):
        program = Program(seed, face_down=1, habits={*HABITS[: seed % 2]}, bug=bug)
        assert cause in ruling(program.log(), face_down=1).cause, seed


@pytest.mark.parametrize("name", [*PRESETS, "four players", "counter", "recipe"])
def test_our_own_games_pass_under_their_own_strategies(name):
    others = {
        "four players": (Rules(players=4, ranks=4, short_war="last_card"), ["HL"] * 4),
        "counter": (Rules(ranks=6), ["counter", "random"]),
        "recipe": (Rules(ranks=6, winnings="side_pile"), ["war: random; HHL", "low_first"]),
    }
    rules, strategies = others.get(name) or (PRESETS[name].rules, PRESETS[name].strategies)
    lines = []
    for game in (replay(rules, strategies, game=number) for number in range(3)):
        positions = [game.position(0), *(round.after for round in game)]
        lines += [f"piles: {piles_text(piles_of(each), False)}" for each in positions]
        if game.period:
            break
        lines.append(f"winner: {game.winner or 'none'}")
    found = PilesCheck(read_piles("\n".join(lines) + "\n"), inf, None).ruling(
        make_settings(rules, strategies)
    )
    assert found.mistake is None, found.cause
    assert found.seen["round"] == sum("piles" in line for line in lines) - found.seen["game"]


@pytest.mark.parametrize(
    ("log", "line", "cause"),
    [
        ("9 4 K | 2 8 3\n9 4 K | 2 8 3\n9 4 K | 2 8 3", 3, "Nothing moved"),
        ("9 4 | 2\n4 9 2 |\n9 2 4 |\n2 4 | 9", 4, "It plays on after the end"),
        ("9 4 K | 9 A\nK | 4 9 9 A", 2, "It plays on after the end"),
        ("9 4 K | 2 8 3\n4 K 9 2 | 8 3\nwinner: 1", 3, "the game is not over"),
        ("9 4 K | 2 8 3\n4 K | 8 3\nK | 3 4 8", 3, "Two cards vanish (2 9)"),
        ("9 4 K 5 | 2 8 3 6\nK 4 5 9 2 | 8 3 6", 2, "another order"),
    ],
)
def test_a_mistake_has_its_line_and_cause(log, line, cause):
    rows = (row if "winner" in row else f"piles: {row}" for row in log.split("\n"))
    found = ruling("\n".join(rows) + "\n")
    assert (found.mistake.line.number, cause in found.cause) == (line, True), found.cause


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        ("9 4 | 2 8 | 5 3\n4 | 8 | 3 9 2 5", "player 3 has it, but player 1's 9 beats 5."),
        ("K 3 4 | K 2 8 | Q 5\n4 | 8 | 5 K K Q 3 2", "player 3 has it, but player 1 won it."),
        ("9 4 | 2 8 7 | 5\n4 9 2 5 | 8 7 |\n9 2 5 | 7 | 4 8", "3 has it, but player 2 won it."),
        (
            "K 3 4 | K 2 8 | Q 5 6\n4 K K Q 3 2 5 | 8 | 6",
            "player 3 laid two cards, and should lay 1.",
        ),
    ],
)
@pytest.mark.usefixtures("no_search")
def test_causes_hold_with_three_players(log, cause):
    found = ruling("".join(f"piles: {row}\n" for row in log.split("\n")), face_down=0)
    assert found.cause.endswith(cause)
    assert "Player 3" in as_text(answers.verdict(found))


def test_a_pot_must_be_in_its_strategys_order():
    log = "piles: 9 4 K | 2 8 3\npiles: 4 K 2 9 | 8 3\n"
    assert ruling(log).mistake is None
    found = ruling(log, ["high_first"] * 2)
    assert "another order than High first" in found.cause
    assert (GameChange(None, "low_first", (1, 2)),) in found.fits


def test_other_rules_are_offered_only_if_they_explain_every_line():
    assert ruling(Program(face_down=1).log()).fits == ((GameChange("face_down", 1),),)
    assert ruling(Program(face_down=1, bug="doubles a card").log()).fits == ()
    lower = ruling(Program(bug="lower wins").log(60))
    assert lower.mistake and lower.fits == ((GameChange("low_wins", True),),)


def test_the_message_counts_what_it_saw_and_names_what_it_did_not():
    log = "Go!\nPILES: 5 2 K 9 | 5 3 Q 4 7\npiles: 9 5 5 2 3 K Q | 4 7\npiles: 5 5 2 3 K Q 9 4 |"
    found = ruling(log, face_down=1)
    assert answers.verdict(found).headline == (
        "Every line follows: 1 round and 1 war. It shows no double war and no short war, so a "
        "mistake there would be missed."
    )
    assert "Line 4 looks cut off" in as_text(answers.remarks(found))
    assert "One card vanishes (7)" in ruling(log + "\n", face_down=1).cause


@pytest.mark.parametrize("left_out", ["", "[],"])
def test_a_log_may_be_cut_anywhere_in_its_last_line(left_out):
    log = Program(ranks=6).log(5).translate(dict.fromkeys(map(ord, left_out)))
    last = log.rindex("piles")
    assert all(ruling(log[:end]).mistake is None for end in range(last, len(log)))


@pytest.mark.parametrize(
    ("log", "flags", "message"),
    [
        ("Ann plays KH\nBob plays 5C\n", [], STATEMENTS["Python"].code),
        (
            "piles: 9 4 | 2 8\npiles: 4 9 2 | X\n",
            [],
            "line 2, player 2: card 1, 'X', is not",
        ),
        ("piles: 9 4 | 2 8\npiles: 4 9 2 8\n", [], "line 2 must have 2 players' cards"),
        ("piles: 9 4 | 2 8\npiles: 4 | 8\n", [], "no whole round"),
        ("piles: 1 K | 2 8\n", [], "1 beside face cards is ambiguous"),
        ("piles: 9 4 | 2 8\npiles: 4 | 8\n", ["--preset", "one_pass"], "score 1"),
    ],
)
def test_what_cannot_be_judged_gets_status_2(log, flags, message, tmp_path, capsys):
    (path := tmp_path / "log.txt").write_text(log)
    assert main(["replay", *flags, "--check", str(path)]) == 2
    assert message in capsys.readouterr().err


def test_a_deal_other_than_the_given_hands_is_said(tmp_path, capsys):
    (path := tmp_path / "log.txt").write_text("piles: 9 4 | 2 8\npiles: 4 9 2 | 8\n")
    for hands, is_other in (["9S 4S", "2H 8H"], False), (["9 4", "2 7"], True):
        assert main(["replay", "--hands", *hands, "--check", str(path)]) == 0
        assert ("not the hands that you gave" in capsys.readouterr().out) == is_other


def test_the_python_statement_prints_a_log_that_passes():
    with redirect_stdout(io.StringIO()) as printed:
        for one, two in (["9S", "4H"], ["2D", "8C"]), (["4H", "9S", "2D"], ["8C"]):
            exec(STATEMENTS["Python"].code, {"one": one, "two": two})
    verdict = answers.verdict(ruling(printed.getvalue()))
    assert verdict.headline.startswith("Every line follows: 1 round.")


def test_the_check_keeps_to_the_work_limit_and_can_be_stopped():
    log, stop = Program().log(), Stop()
    with pytest.raises(WorkLimitError):
        ruling(log, budget=SECOND // 1000)
    stop.set()
    with pytest.raises(StoppedError):
        ruling(log, stop=stop)


@pytest.mark.skipif(not PUBLIC_LOGS.exists(), reason="other people's logs are not here")
def test_logs_of_public_programs(tmp_path, capsys):
    for case in json.loads(PUBLIC_LOGS.read_text()):
        (path := tmp_path / "log.txt").write_text(case["text"])
        assert main(["replay", *case["flags"], "--check", str(path)]) == case["expected"]["exit"]
        if line := case["expected"].get("line"):
            assert f"on line {line}," in capsys.readouterr().out


def test_the_page_shows_the_statements_and_then_a_mistake_as_cards():
    app = open_page("classroom", "")
    assert {each.code for each in STATEMENTS.values()} <= {each.value for each in app.code}
    next(each for each in app.button if "example" in each.label).click().run()
    assert "line 3, in round 2. Six cards vanish" in app.warning[0].value
    drawn = " ".join(each.proto.body for each in app.get("html"))
    assert all(f"<b>{row}</b>" in drawn for row in ("Before", "Laid", "Should follow", "Your line"))
    assert drawn.count("<mark") >= 6
    assert "but not your log" in drawn
    assert "<td>Should follow</td>" in str(saved(app, "main"))
    app.text_area(key="widget_printout").set_value(Program(face_down=1).log()).run()
    app.button(key="apply_0").click().run()
    assert app.success[0].value.startswith("Every line follows")
