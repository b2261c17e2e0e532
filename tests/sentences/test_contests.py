"""What Compare, Search and Build say, against counts made from the games one by one."""

import re
from dataclasses import replace
from functools import cache
from itertools import combinations
from math import comb, sqrt
from statistics import NormalDist

import numpy as np
import pytest

from tests.helpers.spoken_claims import FIGURE, SETTINGS, fits
from war_engine import compare
from war_engine.answers.as_text import as_text
from war_engine.game.cards import rank_plural
from war_engine.game.rules import Rules
from war_engine.questions.best_strategy import answers
from war_engine.questions.best_strategy.memory import memory_ladder
from war_engine.questions.best_strategy.template_search import FreshMeasurement, search
from war_engine.questions.best_strategy.trial import Trial
from war_engine.questions.best_strategy.words import (
    fresh_sentence,
    rank_sentence,
    rate_sentence,
    search_sentence,
)
from war_engine.questions.strategies.league import League
from war_engine.questions.strategies.tournament import against
from war_engine.questions.strategies.words import (
    against_sentence,
    gap_lines,
    league_sentence,
    readable,
)
from war_engine.results.pairings import pair
from war_engine.running.bridge.batches import play_batch
from war_engine.running.runner import Resources, last
from war_engine.settings import make_settings

FIELD = {"High first": "high_first", "Random": "random", "Low first": "low_first"}
CASES = [pytest.param(each, 300, id=name) for name, each in SETTINGS.items()]
CASES.append(pytest.param(SETTINGS["standard"], 8, id="few games"))
every_case = pytest.mark.parametrize(("base", "deals"), CASES)


@cache
def played(pairing, deals):
    """For each deal, the share of its two games that the first strategy won, and lost."""
    home, away = (
        play_batch(each, 0, deals, None).records["winner"]
        for each in (pairing, pair(pairing, *pairing.strategies[::-1]))
    )
    return np.mean([home == 0, away == 1], axis=0), np.mean([home == 1, away == 0], axis=0)


def standard_errors(lead):
    return lead.mean() / sqrt(lead.var(ddof=1) / len(lead) + 1 / len(lead) ** 2)


def check_verdict(is_called_clear, lead, comparisons):
    """By a paired test at 99%. The jackknife's own error is known only to about 6%."""
    if len(lead) < 30:
        assert not is_called_clear
        return
    found, needed = standard_errors(lead), -NormalDist().inv_cdf(0.005 / comparisons)
    assert found > 0.8 * needed if is_called_clear else found < 1.2 * needed


def check_rate(said, won, lost):
    """The first rate in these words, and the games that nobody won if there are many."""
    rate, unwon = re.search(rf"({FIGURE})(?:, with ({FIGURE}) )?", said).groups()
    assert fits(rate, won.mean())
    share = (1 - won - lost).mean()
    assert fits(unwon, share) if unwon else share < 0.02


def check_lead(sentence, scores):
    """Returns who leads, and the words about them."""
    clear = re.fullmatch(r"(.+?) \w+ most against .+?: (.+)", sentence)
    close = re.fullmatch(r"No strategy is clearly best .+?: (.+?) (?:wins|scores) (.+)", sentence)
    best, words = (clear or close).groups()
    for name in scores.keys() - {best}:
        assert scores[best].mean() >= scores[name].mean() - 1e-9
        is_close = name in words.partition("cannot tell it from")[2]
        check_verdict(not is_close, scores[best] - scores[name], comb(len(scores), 2))
    assert ("cannot tell" in words) == bool(close)
    return best, words


def check_gap_lines(lines, scores):
    """With three in the ranking, there are two steps and one other gap."""
    judged, unsaid = set(), ["A gap that is not named is clear."]
    for line in [*(line for line in lines if "no winner" not in line), *unsaid][:3]:
        named = sorted((name for name in scores if name in line), key=line.index)
        if not named:
            (rest,) = set(map(frozenset, combinations(scores, 2))) - judged
            named = sorted(rest, key=lambda name: -scores[name].mean())
        lead = scores[named[0]] - scores[named[1]]
        check_verdict("too close" not in line, lead, 3)
        if size := re.search(rf"({FIGURE}) point", line):
            assert fits(size[1], 100 * lead.mean())
        assert "Further apart" not in line or lead.mean() > 0
        judged.add(frozenset(named))
    assert len(judged) == 3


@every_case
def test_against_one_opponent(base, deals):
    rival = base.strategies[1]
    result = against(base, [*FIELD.values()], rival).play(0, deals, None)
    games = {name: played(pair(base, text, rival), deals) for name, text in FIELD.items()}
    wins = {name: won for name, (won, _) in games.items()}
    sentence, lines = against_sentence(result), gap_lines(result)
    check_gap_lines(lines, wins)
    for name, (won, lost) in games.items():
        unwon, share = re.search(f"{name} has ({FIGURE})", lines[-1]), (1 - won - lost).mean()
        assert fits(unwon[1], share) if unwon else share < 0.02
    if not any(won.any() for won in wins.values()):
        assert sentence.startswith("None of these strategies won")
        return
    best, words = check_lead(sentence, wins)
    check_rate(words, *games[best])
    check_verdict("loses more often" in sentence, games[best][1] - games[best][0], 3)


@every_case
def test_all_against_all(base, deals):
    result = League.of(base, [*FIELD.values()]).play(0, deals, None)
    games = {
        name: np.mean([played(pair(base, me, it), deals) for it in {*FIELD.values()} - {me}], 0)
        for name, me in FIELD.items()
    }
    scores = {name: (1 + won - lost) / 2 for name, (won, lost) in games.items()}
    sentence = league_sentence(result)
    check_gap_lines(gap_lines(result), scores)
    if not np.any([*games.values()]):
        assert sentence == "None of these games had a winner."
        return
    best, words = check_lead(sentence, scores)
    assert fits(re.match(FIGURE, words)[0], scores[best].mean())
    assert ("half a win" in sentence) == (1 - games[best].sum(axis=0).mean() >= 0.02)


def test_an_exact_tie_has_no_leader():
    base = make_settings(Rules(ranks=3, suits=2), deal="every")
    result = against(base, ["high_first", "H"], "low_first").play(0, 90, None)
    won, _ = played(pair(base, "H", "low_first"), 90)
    assert re.match(
        rf"No strategy is clearly best .+ exactly {2 * won.sum():.0f} of 180 .+, level with H\.",
        against_sentence(result),
    )


# A search is costly, and these have every kind of ending and verdict between them.
SEARCHED = (
    "standard",
    "no_shuffle",
    "one_pass",
    "round limit",
    "nobody wins",
    "endless",
    "few games",
)


@pytest.mark.parametrize(("base", "deals"), [case for case in CASES if case.id in SEARCHED])
def test_a_searchs_winner(base, deals):
    rival = base.strategies[1]
    found = search(base.rules, rival, length=1, budget=20_000, games=deals)
    won, lost = played(pair(base, found.winner, rival), deals)
    sentence = search_sentence(found)
    assert f"found is {found.winner}," in sentence
    check_rate(sentence, won, lost)
    check_verdict("loses more often" in sentence, lost - won, 1)
    check_verdict(not re.search("no edge|loses more often", sentence), won - lost, 1)
    fresh = fresh_sentence(found)
    assert f"played {deals} deals" in fresh
    assert fits(re.search(f"It won ({FIGURE})", fresh)[1], won.mean())
    unwon = re.findall(r"(\d+) (?:draw|endless|unfinished)", fresh)
    assert sum(map(int, unwon)) == 2 * (1 - won - lost).sum()


@every_case
def test_a_recipes_rate_and_place(base, deals):
    rival = base.strategies[1]
    recipe = pair(base, "war: HHL; high_first", rival)
    others = [pair(base, text, rival) for text in FIELD.values()]
    result, (won, lost) = Trial.of(recipe).play(0, deals, None), played(recipe, deals)
    own, mark = rate_sentence(result, Trial.of(others[0]).play(0, deals, None)).split(". ")
    check_rate(own, won, lost)
    assert fits(re.search(FIGURE, mark)[0], played(others[0], deals)[0].mean())
    check_verdict("That beats" in mark, won - played(others[0], deals)[0], 1)
    said = rank_sentence(result, Trial.of(*others).play(0, deals, None))
    first, last = map(int, re.search(r"number (\d)(?: and number (\d))? of 4", said).groups("0"))
    leads = [played(each, deals)[0] - won for each in others]
    for place, lead in enumerate(sorted(leads, key=standard_errors, reverse=True), start=1):
        check_verdict(place < first, lead, 3)
        check_verdict(place >= (last or first), -lead, 3)


@cache
def any_standings():
    return search(Rules(ranks=2), length=1, budget=20_000, games=1).standings


@every_case
def test_a_change_to_a_recipe(base, deals):
    mine, edited = (pair(base, each, base.strategies[1]) for each in ("low_first", "high_first"))
    raced = replace(
        any_standings(), settings=mine, start=mine.strategies[0], racing=(), dropped=("H",)
    )
    sentence = search_sentence(last(FreshMeasurement(raced, deals).snapshots(Resources())))
    gain = played(edited, deals)[0] - played(mine, deals)[0]
    check_verdict("change gains" in sentence, gain, 1)
    if size := re.search(f"({FIGURE}) point", sentence):
        assert fits(size[1], 100 * abs(gain.mean()))
    for words, pairing in zip(sentence.split(" wins ")[:0:-1], (mine, edited), strict=False):
        check_rate(words, *played(pairing, deals))


@every_case
def test_what_memory_is_worth(base, deals):
    ladder, deals = memory_ladder(base), min(deals, 100)
    result = ladder.play(0, deals, None)
    games = [played(ladder.pairings[at], deals) for at in (0, -1, 1)]
    sentence, advice = answers.memory(result).parts[0], as_text(answers.memory_advice(result))
    assert sentence.endswith("against a random player.")
    for words, each in zip(sentence.split(" wins ")[1:], games, strict=True):
        check_rate(words, *each)
    watched = rank_plural(max(base.deck.values, key=base.deck.values.get))
    assert set(re.findall(r"\b(?:ace|king|2|joker)s\b", sentence + advice)) == {watched}
    check_verdict("no gain" not in advice, games[2][0] - games[0][0], comb(len(ladder.entries), 2))


def test_a_headline_and_its_table_give_the_same_figure():
    against = compare(Rules(), ["high_first", "low_first"], games=600).against
    figure = re.search(r"about (\d+%)", against_sentence(against))[1]
    assert readable(against)["Wins"][0].startswith(f"{figure} (")


def test_set_hands_with_no_chance_are_not_called_an_estimate():
    orders = ["seat_order", "as_laid"]
    against = compare(Rules(), orders, opponent="H", games=50, hands=["A K", "2 3"]).against
    assert "about" not in against_sentence(against)
    assert [*readable(against)["Wins"]] == ["50%", "50%"]
