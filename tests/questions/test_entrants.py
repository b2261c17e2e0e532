"""Names, recipes and Python functions in comparisons."""

import csv
import io
from concurrent.futures import ProcessPoolExecutor

import pytest

from war_engine import Rules, compare, search, simulate
from war_engine.answers.spreadsheets import table_csv
from war_engine.questions.best_strategy import words
from war_engine.questions.strategies.league import League
from war_engine.questions.strategies.tournament import Tournament, read_selection
from war_engine.results.entrants import read_entrants
from war_engine.running.bridge.functions import FunctionError
from war_engine.running.pickling import pickled_size
from war_engine.running.runner import Resources, last, run
from war_engine.settings import Settings
from war_engine.strategies.templates import templates_up_to

SHORT = Rules(round_limit=40)


def high(pot, view):
    return sorted(pot, reverse=True)


def fails_on_pots_of(size):
    def fussy(pot, view):
        return pot[1:] if len(pot) == size else pot

    return fussy


def test_tables_are_keyed_by_name_or_else_by_text():
    named = compare(SHORT, {"Ana": high, "Ben": "war: H; L", "HHL": "L"}, games=30)
    plain = compare(SHORT, ["high_first", "war: H; L", "L"], games=30)
    assert named.against.names == ["Ana", "Ben", "HHL"]
    assert plain.against.names == ["high_first", "war: H; L", "L"]
    assert named.against.table()["wins"].tolist() == plain.against.table()["wins"].tolist()
    assert named.league.pairings()["wins"].tolist() == plain.league.pairings()["wins"].tolist()
    assert set(named.league.matrix().columns) == {"Ana", "Ben", "HHL"}
    assert (named.league.label("Ana"), plain.against.label("high_first")) == ("Ana", "High first")
    assert named.league.job.pairing("HHL", "Ben").strategies[0].body == "L"
    assert named.failures().empty


def test_lambdas_are_told_apart():
    lambdas = [lambda pot, view: sorted(pot, reverse=True), lambda pot, view: sorted(pot)]
    result = compare(SHORT, lambdas, opponent=lambda pot, view: sorted(pot), games=20).against
    plain = compare(SHORT, ["high_first", "low_first"], opponent="low_first", games=20).against
    assert result.names == ["python:lambda", "python:lambda_2"]
    assert result.opponent == "python:lambda_3"
    assert result.table()["wins"].tolist() == plain.table()["wins"].tolist()


def test_search_takes_a_function():
    found = search(Rules(round_limit=1), high, length=1, budget=20_000, games=5)
    assert "against high" in words.search_sentence(found)
    assert found.to_dict()["settings"]["strategies"][1] == "python:high"


@pytest.mark.parametrize(
    ("entrants", "message"),
    [
        ({"Ana": "H", " Ana ": "L"}, "two strategies are called 'Ana'"),
        (["random", "random = H"], "two strategies are called 'random'"),
        ({"Ana": "H", 7: "L"}, "name must be some text, not 7"),
        ({"Ana": "H", "Ben": "HXL"}, "the entrant 'Ben': unknown strategy 'HXL'"),
        ([high, high], "python:high is chosen more than once"),
    ],
)
def test_bad_entrants_are_named(entrants, message):
    with pytest.raises(ValueError, match=message):
        compare(strategies=entrants)


def test_a_page_takes_12_and_python_64():
    templates = templates_up_to(7)
    assert len(read_entrants(templates[:64])) == 64
    with pytest.raises(ValueError, match="2 to 64 strategies to compare, not 65"):
        read_entrants(templates[:65])
    with pytest.raises(ValueError, match="2 to 12 strategies to compare, not 13"):
        read_selection(templates[:13])


def test_a_failing_function_is_withdrawn_and_leaves_no_trace():
    field = {"Ana": high, "Ben": "L", "Cy": "HHL"}
    with pytest.warns(UserWarning, match="withdrawn") as warned:
        result = compare(
            SHORT, {"Di": fails_on_pots_of(18), "Ed": lambda *_: 1 / 0} | field, games=30
        )
    failures = result.failures()
    assert failures["strategy"].tolist() == ["Ed", "Di"]
    assert len(warned) == 2
    for name, game, round, message in failures.itertuples(index=False):
        assert f"'{name}' failed in game {game}, round {round}" in message
    assert failures["message"][0].endswith("(against 'Random')")
    clean = compare(SHORT, field, games=30)
    assert result.league.ranking().equals(clean.league.ranking())
    assert result.against.ranking().equals(clean.against.ranking())


def test_the_failure_reported_is_the_earliest_whatever_the_chunks():
    def rare(pot, view):
        return [] if view.round == 3 and view.rng.random() < 0.2 else pot

    job = Tournament.of(Settings(SHORT), {"A": rare, "B": "L", "C": rare, "D": rare}, "random")

    def failure(first, count):
        try:
            job.play(first, count, None)
        except FunctionError as error:
            return str(error)

    one_by_one = [failure(game, 1) for game in range(12)]
    assert len(set(one_by_one)) > 3
    for first in range(12):
        assert failure(first, 12 - first) == next(filter(None, one_by_one[first:]), None)


def test_a_run_stops_if_it_cannot_go_on_without_the_function():
    broken = fails_on_pots_of(2)
    with pytest.raises(FunctionError, match="'fussy' failed in game 0"):
        compare(SHORT, [broken, "H", "L"], opponent=broken, games=5)
    with pytest.raises(FunctionError, match=r"too few strategies are left.*'fussy' failed"):
        compare(SHORT, [broken, "H"], games=5)


def test_a_page_can_run_and_keep_a_league_that_loses_a_function():
    job = League.of(Settings(SHORT), [fails_on_pots_of(18), lambda pot, view: pot, "H"])
    resources = Resources(threads=4)
    result = last(run(job, 30, resources)).total
    assert (result.games, len(result.ranked), resources.stop.is_set) == (30, 2, False)
    assert pickled_size(result) > 0


def test_a_function_that_cannot_reach_another_process_is_named():
    with ProcessPoolExecutor(1) as pool, pytest.raises(ValueError, match="'lambda' cannot be pick"):
        simulate(strategies=[lambda pot, view: pot, "H"], executor=pool)


def test_a_name_is_no_formula_in_csv():
    names = ["=1+1", "@SUM(A1)", "-x", "+x", 'a, "b"']
    table = compare(SHORT, dict.fromkeys(names, "L"), opponent="H", games=5).against.table()
    rows = list(csv.DictReader(io.StringIO(table_csv(table.assign(edge=-0.5)))))
    assert [row["strategy"] for row in rows] == ["'=1+1", "'@SUM(A1)", "'-x", "'+x", 'a, "b"']
    assert (rows[0]["edge"], rows[0]["games"]) == ("-0.5", "10")
