"""What the Build page measures: sample pots, clause counts, and improvements."""

import pytest

from war_engine import search
from war_engine.dashboard.widgets.sample_pot import MOST_HELD, sample_round
from war_engine.game.cards import hand_text
from war_engine.game.rules import Rules
from war_engine.questions.best_strategy.edits import edits
from war_engine.questions.best_strategy.trial import Trial
from war_engine.questions.best_strategy.words import change_sentence, gain, search_sentence
from war_engine.results.pairings import pair
from war_engine.settings import Settings
from war_engine.single_game.replays import replay
from war_engine.strategies.reading import read_strategy


@pytest.mark.parametrize(
    ("is_war", "held", "clause", "cards"),
    [
        (False, 24, 1, "5H QS"),
        (False, 25, 2, "QS 5H"),
        (True, 23, 2, "AH KS 9H 7S 7H 3S"),
        (True, MOST_HELD, 0, "7S 3S KS 7H AH 9H"),
    ],
)
def test_a_sample_pot_follows_the_cards_held(is_war, held, clause, cards):
    recipe = read_strategy("war and ahead: mine_first; behind: L; H")
    took = sample_round(recipe, is_war, held).took
    assert (took.clause, hand_text(took.cards)) == (clause, cards)


def test_uses_are_the_recipes_own_from_both_seats():
    seats = ["war: H; pot > 2: L; behind: HL; L", "ahead: H; L"]
    expected = [0] * 8
    for player, strategies in ((1, seats), (2, seats[::-1])):
        for round in replay(Rules(round_limit=200), strategies):
            if round.took and round.took.player == player:
                expected[round.took.clause] += 1
    trial = Trial.of(pair(Settings(Rules(round_limit=200)), *seats))
    assert trial.play(0, 1, None).counts[0].tolist() == expected
    assert [bool(uses) for uses in expected[:4]] == [True, False, True, True]


@pytest.mark.parametrize(
    "text",
    ["HL", "has joker and cards > 512: restart HL; pot < 0: H; random", "war: H; " * 7 + "L"],
)
def test_every_edit_is_another_recipe_that_reads_back(text):
    bold, fine = edits(read_strategy(text))
    assert bold
    assert len({text, *(each.text for each in bold + fine)}) == 1 + len(bold) + len(fine)
    assert all(read_strategy(each.text) == each for each in bold + fine)


@pytest.mark.parametrize(
    ("edited", "sentence"),
    [
        ("behind: L; war: H; random", "Swap rows 1 and 2."),
        ("war: H; random", "Remove row 2: “when I am behind, then the template L”."),
        ("war: H; behind: L; low_first", "Change row 3 from “random” to “low first”."),
        (
            "has A: as_laid; war: H; behind: L; random",
            "Add a new row 1: “when the pot has any A, then as laid”.",
        ),
    ],
)
def test_a_change_is_put_in_words(edited, sentence):
    recipe = read_strategy("war: H; behind: L; random")
    assert change_sentence(recipe, read_strategy(edited)) == sentence


def test_a_weak_recipe_is_improved_and_the_gain_is_from_fresh_deals():
    found = search(start="low_first", budget=20_000, games=2000)
    before, after = (
        Trial.of(pair(Settings(), each, "random")).play(0, 2000, None).win_rate(0).value
        for each in ("low_first", found.winner)
    )
    assert gain(found).low > 0
    assert gain(found).value == pytest.approx(after - before)


def test_no_gain_is_claimed_where_order_cannot_matter():
    rules = Rules(ranks=5, winnings="side_pile_shuffled")
    found = search(rules, start="war: H; L", budget=20_000, games=2000)
    assert search_sentence(found).startswith("No small change was clearly better")
