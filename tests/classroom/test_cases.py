import io
import json
import zipfile

import pytest

from tests.helpers.pages import open_page
from war_engine import PRESETS, Rules, replay, simulate
from war_engine.classroom import answers, handout
from war_engine.classroom.cases import SITUATIONS, CaseSearch, without_chance
from war_engine.classroom.log_check import LogCheck
from war_engine.classroom.mistakes import mistakes
from war_engine.cli import main
from war_engine.game.events import RanOut
from war_engine.running.bridge.batches import SECOND
from war_engine.running.runner import Resources, last
from war_engine.settings import make_settings


def search(rules, order="seat_order", budget=None):
    settings = make_settings(rules, [order] * rules.players)
    return last(CaseSearch(settings).snapshots(Resources(budget=budget)))


def ending(settings, hands):
    game = replay(settings.rules, settings.strategies, hands=hands)
    return game.outcome, game.winner, game.rounds


@pytest.fixture(scope="module")
def usual():
    return search(Rules())


def test_each_situation_has_a_smallest_case(usual):
    shown = {case.name: case.game for case in usual.cases if case.name}
    assert (shown.keys(), usual.missing) == (SITUATIONS.keys(), [])
    cards = {name: len(game.settings.deck.cards) for name, game in shown.items()}
    assert cards.items() >= {"no war": 2, "a draw": 2, "a war": 10, "a double war": 18}.items()
    assert [shown[name].wars for name in ("no war", "a double war")] == [0, 1]
    assert (shown["a draw"].outcome, shown["an endless game"].outcome) == ("draw", "endless")
    *_, final = shown["one player short in a war"]
    assert [len(event.players) for event in final.events if isinstance(event, RanOut)] == [1]
    assert [case.size for case in usual.cases] == sorted(case.size for case in usual.cases)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(face_down=1, short_war="last_card", jokers=2),
        pytest.param(Rules(players=3), marks=pytest.mark.slow),
    ],
)
def test_every_mistake_is_caught_or_named(rules, usual):
    found = usual if rules == Rules() else search(rules, "mine_first")
    changed = mistakes(found.settings)
    assert len(found.cases) <= 16
    for _, game, catches in found.cases:
        assert game.rounds <= 30
        right = ending(found.settings, game.hand_texts)
        assert all(ending(changed[each], game.hand_texts) != right for each in catches)
    caught = {change for case in found.cases for change in case.catches}
    assert {change.rule for change in found.uncaught} <= {"wars_to_win"}
    for change in changed.keys() - caught - set(found.uncaught):  # Said to change no game.
        both = (
            simulate(each.rules, each.strategies, 200) for each in (changed[change], found.settings)
        )
        assert len({result.tally.rounds.total for result in both}) == 1, change


def test_what_cannot_happen_is_named_and_the_limit_is_said():
    found = search(Rules(ranks=5, suits=1))
    assert {"a war", "a draw"} <= set(found.missing)
    assert "a war, a double war" in answers.cases(found)[1].parts[1].text
    _, cut = answers.cases(search(Rules(), budget=SECOND // 20))
    assert "work limit" in cut.parts[-1].text


def test_the_files_pass_our_own_check(tmp_path, capsys):
    flags = ["--ranks", "4", "--face-down", "1"]
    assert main(["cases", *flags, "--json", "--out", str(tmp_path)]) == 0
    printed = capsys.readouterr()
    assert "seat_order is the strategy" in printed.err
    made, rules = json.loads(printed.out), (tmp_path / "rules.md").read_text()
    assert "lay 1 card face down" in rules
    again = search(Rules(ranks=4, face_down=1))
    assert made == handout.to_dict(again)
    with zipfile.ZipFile(io.BytesIO(handout.zipped(again))) as archive:
        assert archive.read("rules.md").decode() == rules
    folders = sorted(tmp_path.glob("*/"))
    assert len(folders) == len(made["cases"])
    for folder in folders:
        for log in "expected.txt", "expected.csv":
            line = rules.split()[rules.split().index("replay") :]
            names = {"hands.txt": str(folder / "hands.txt"), "LOG": str(folder / log)}
            assert main([names.get(word, word) for word in line]) == 0, folder / log
    assert main(["cases", "--ranks", "2", "--suits", "1", "--out", str(tmp_path)]) == 2


@pytest.mark.parametrize("flags", [["--p1", "random"], ["--winnings", "side_pile_shuffled"]])
def test_chance_is_refused(flags, capsys):
    assert main(["cases", *flags]) == 2
    assert "no chance in it" in capsys.readouterr().err


def test_the_page_offers_them():
    app = open_page("classroom", "view=cases&ranks=3")
    assert any("Seat order stands in" in each.value for each in app.caption)
    assert "No war" in app.dataframe[0].value["Case"].tolist()


@pytest.mark.slow
@pytest.mark.parametrize("preset", [name for name in PRESETS if name != "honorable"])
def test_every_expected_text_passes_on_the_page(preset):
    """As the page does it: cases with a fixed order, checked under the sidebar's own strategies."""
    asked = make_settings(PRESETS[preset].rules, PRESETS[preset].strategies)
    found = last(CaseSearch(without_chance(asked)).snapshots(Resources(budget=SECOND)))
    texts = [text for name, text in handout.files(found).items() if name.endswith("expected.txt")]
    assert len(texts) > 2
    for text in texts:
        job = LogCheck(asked, found.cases[0].game, text.encode())
        assert last(job.snapshots(Resources())).cause == "", text
    app = open_page("classroom", f"preset={preset}")
    assert app.text_area(key="widget_printout").set_value(texts[-1]).run().success
