import io
from dataclasses import replace

import pandas as pd
import pytest

from tests.helpers.pages import open_page
from war_engine import Rules, replay
from war_engine.classroom import answers
from war_engine.classroom.log_check import LogCheck
from war_engine.classroom.mistakes import GameChange
from war_engine.cli import main
from war_engine.running.bridge.batches import SECOND
from war_engine.running.runner import Resources, last
from war_engine.single_game.game_files import write_csv

# Worked out on paper: player 1 takes a plain round, player 2 the next, player 1 a war of one down.
HANDS = ["AS 2S 10S 3S KS", "QH JH 10H 4H 5H"]
FLAGS = ["--hands", *HANDS, "--face-down", "1", "--p1", "seat_order", "--p2", "seat_order"]


def small():
    return replay(Rules(face_down=1), ["seat_order"] * 2, hands=HANDS)


def dealt(strategies=("as_laid", "as_laid"), **rules):
    return replay(Rules(**{"round_limit": 80} | rules), strategies, game=3)


def log_of(game, columns=None):
    write_csv(game, file := io.StringIO(), piles=True)
    table = pd.read_csv(io.StringIO(file.getvalue()), dtype=str)
    return table[columns or table.columns].to_csv(index=False)


def check(game, log, budget=None):
    data = log.encode() if isinstance(log, str) else log
    return last(LogCheck(game.settings, game, data).snapshots(Resources(budget=budget)))


def headline(found):
    return answers.verdict(found).headline


def test_piles_follow_the_usual_columns(capsys):
    main(["replay", *FLAGS, "--csv"])
    usual = capsys.readouterr().out.splitlines()
    main(["replay", *FLAGS, "--csv", "--piles"])
    assert capsys.readouterr().out.splitlines()[:2] == [
        usual[0] + ",p1_pile,p2_pile",
        usual[1] + ",2S 10S 3S KS AS QH,JH 10H 4H 5H",
    ]


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"players": 3, "winnings": "side_pile"},
        {"war_card": "two", "casualties": 1},
        {"ranks": 20, "jokers": 2},
        {"winnings": "kept", "ties": "discarded"},
    ],
)
def test_our_own_log_agrees_in_every_column(rules):
    game = dealt(["random"] * rules.get("players", 2), **rules)
    verdict = check(game, log_of(game))
    assert verdict.comparison.progress == game.rounds
    assert "ignored" not in verdict.comparison.reading
    assert "to the end" in headline(verdict)


@pytest.mark.parametrize(
    ("log", "note"),
    [
        ("Round;P1 laid;note\n1;14;x\n2;2;y\n3;T 3 13;z\n", "ignored: 'note'"),
        ('round,p2_laid\n0,Q♥\n1,J\n2,"[10, 4, 5]"\n', "round 0 is taken as our round 1"),
        ("round\tp1_held\n0\t5\n1\t6\n3\t8.0\n".encode("utf-16"), "leaves out one round"),
        ("# p1_held\n6.000\n5.000000e+00\n8\n", "each row is taken as the next round"),
        ("round,p1_held\n0,6\n1,5\n2,8\n", "round 0 is taken as our round 1"),
        ("round,p1_laid,p1_held\n0,,5\n3,10 3 K,8\n", "taken as the deal"),
        ("taker\r0\r1\r0\r", "taker 0 is taken as our player 1"),
        ("round,p1_held\n1,5\n2,6\n3,5\n", "from before each round"),
        ("|round|taker|p1_laid|\n|-|-|-|\n|1|Ida|A|\n|2|Al|2|\n|3|Ida|10 ? K|\n", "three rows"),
        ("round;p1_laid\n1;A\n2;2\n3;deque([10, 13])\n", "Columns used: p1_laid"),
        ("sep=;\nround;taker\n1;P1\n\n2;Player 2\n3;1\nI gave up\n", "skipped: 1, 7"),
    ],
)
def test_logs_as_programs_write_them(log, note):
    verdict = check(small(), log)
    assert "stops after round 3" in headline(verdict)
    assert note in verdict.comparison.reading


@pytest.mark.parametrize(
    ("log", "message"),
    [
        ("", "no piles lines"),
        ("round,colour\n1,1\n", "no piles lines"),
        ("round,taker\n", "no rounds"),
        ("taker,Taker,ties\n1,1,0\n", "two columns called taker"),
        ("p0_held,p1_held\n6,4\n", "players are 1 to 2"),
        ("round,taker\n1,1\n1,2\n", "line 3 has round 1 after round 1"),
        ("round,p1_laid\n1,1S\n", "line 2, column p1_laid: this deck has no 0 or 1"),
        ("round,p1_laid\n1,ZZ\n", "'ZZ' is not a card"),
        ("round,p1_held\n1\n", "needs a whole number"),
        ("round,p1_held\n1,6.5\n", "'6.5' is not a whole number"),
        ("round,order\n1,AS,QH\n", "3 cells under 2 headings"),
        pytest.param("ties\n" + "0\n" * 50_001, "too long", id="rows"),
        pytest.param("ties\n" + " " * 10**6, "too large", id="bytes"),
    ],
)
def test_an_unclear_log_is_refused(log, message):
    with pytest.raises(ValueError, match=message):
        check(small(), log)


def test_everyday_headings_are_our_columns():
    ours = check(small(), "round,p1_laid,taker\n1,AS,1\n").comparison
    everyday = check(small(), "Round,Player 1 Card,Winner\n1,AS,Player 1\n").comparison
    assert everyday == ours and ours.agrees


def test_a_wrong_suit_is_a_difference():
    assert check(small(), "p1_laid\nAH\n").comparison.difference.cells == (("p1_laid", "AH", "AS"),)


@pytest.mark.parametrize(
    ("theirs", "change"),
    [
        ({"face_down": 1}, GameChange("face_down", 1)),
        ({"ace_high": False}, GameChange("ace_high", False)),
        ({"winnings": "side_pile"}, GameChange("winnings", "side_pile")),
        ({"strategies": ["mine_first"] * 2}, GameChange(None, "mine_first", (1, 2))),
        ({"strategies": ["high_first", "as_laid"]}, GameChange(None, "high_first", (1,))),
    ],
)
def test_the_one_change_is_found(theirs, change):
    assert check(dealt(), log_of(dealt(**theirs))).fits == ((change,),)


def test_piles_show_a_wrong_order_at_once():
    theirs = dealt(["reverse_laid"] * 2)
    assert check(dealt(), log_of(theirs, ["p1_pile", "p2_pile"])).comparison.difference.round == 1
    assert check(dealt(), log_of(theirs, ["p1_laid", "p2_laid"])).comparison.difference.round > 10


@pytest.mark.parametrize(
    ("log", "said"),
    [
        (
            "round,p1_held,p2_held\n1,6,4\n2,5,5\n3,6,2\n",
            "3 of your game, two cards vanish (3S 4H)",
        ),
        (
            "round,p1_pile,p2_pile\n1,2 T 3 K A Q,J T 4 5 Q\n",
            "1 of your game, one card appears (Q)",
        ),
    ],
)
def test_stray_cards_are_named(log, said):
    assert said in headline(check(small(), log))


def test_two_changes_are_found_together():
    verdict = check(dealt(["random"] * 2), log_of(dealt(["low_first"] * 2, face_down=1)))
    assert verdict.fits == ((GameChange(None, "low_first", (1, 2)), GameChange("face_down", 1)),)


@pytest.mark.parametrize("log", ["taker\nIda\nIda\n", "taker\nIda\nAl\nBo\n", "p1_laid\n?\n"])
def test_names_and_masks_hide_no_difference(log):
    assert check(small(), log).comparison.difference


def test_a_log_that_runs_on():
    verdict = check(dealt(round_limit=20), log_of(dealt(round_limit=30)))
    assert "runs on to round 21" in headline(verdict)
    assert verdict.fits == ((GameChange("round_limit", 100_000),),)


def test_a_log_may_follow_a_loop():
    games = (replay(Rules(ranks=5, suits=1), ["mine_first"] * 2, game=n) for n in range(50))
    game = next(each for each in games if each.period)
    rounds = replace(game, rounds=3 * game.rounds)
    assert "never ends" in headline(check(game, log_of(rounds)))


def test_the_work_limit_is_never_taken_for_an_answer():
    cut = check(dealt(), log_of(dealt()), SECOND // 50)
    assert "Only the first" in headline(cut)
    cut = check(dealt(), log_of(dealt(["reverse_laid"] * 2)), SECOND // 50)
    assert (cut.fits, cut.is_search_cut) == ((), True)


def test_the_command(tmp_path, capsys):
    def run(log, *more):
        (path := tmp_path / "log.csv").write_text(log)
        return main(["replay", *FLAGS, "--check", str(path), *more]), "".join(capsys.readouterr())

    assert run(log_of(small()))[0] == 0
    status, text = run("round,order\n1,Q A\n")
    assert status == 1
    assert "> order   yours    Q A\n            ours     AS QH" in text
    assert "changes each explain" in text
    assert run("round,order\n1,Q A\n", "--p1", "low_first")[0] == 0
    assert run("nothing")[0] == run(log_of(small()), "--json")[0] == 2


def test_the_page_checks_and_applies(monkeypatch):
    monkeypatch.setenv("WAR_LAB_WORK_SECONDS", "4")
    app = open_page("classroom", "game=3&round_limit=80&p1=as_laid&p2=as_laid")
    log = log_of(dealt(face_down=1)).replace("plays", "![x](y)")
    first_war = next(round.number for round in dealt() if round.depth)
    app.file_uploader(key="log_file").set_value(("log.csv", log.encode(), "text/csv")).run()
    assert f"round {first_war} " in app.warning[0].value
    assert any(r"!\[x\](y)" in caption.value for caption in app.caption)
    app.button(key="apply_0").click().run()
    assert "agrees with ours to the end" in app.success[0].value
    app.file_uploader(key="log_file").set_value(("log.csv", b"nothing", "text/csv")).run()
    assert "no piles lines" in app.error[0].value
