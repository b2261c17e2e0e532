"""A game under way: its counts, its odds, and advice that a family can carry out."""

import random
import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.calibration import forecasts
from war_engine import Rules, replay, simulate
from war_engine.game.cards import ACE, JOKER
from war_engine.game.counts import in_words
from war_engine.questions.our_game import words
from war_engine.questions.our_game.fair_starts import FairStarts, useful_chance
from war_engine.questions.our_game.under_way import as_counted, conditions
from war_engine.results.result import Result
from war_engine.results.tally import Simulation
from war_engine.running.runner import Resources, last
from war_engine.settings import make_settings

THREE = Rules(players=3, jokers=2)
NAMES = "Mia", "Leo", "Zoë"


def played(settings, games=2000):
    return Result(settings, Simulation(settings).play(0, games, None))


def headline(rules, strategies=None, **counts):
    settings = make_settings(rules, strategies, names=NAMES, **counts)
    return words.odds_sentence(played(as_counted(settings)), conditions(settings))


@pytest.mark.parametrize(
    ("rules", "counts", "percents"),
    [
        (Rules(wars_to_win=3), {"cards": [26, 26], "wars_won": [2, 0]}, [86.4, 13.6, 0]),
        (Rules(winnings="kept"), {"cards": [30, 22], "cards_won": [18, 10]}, [74.5, 14.5, 11.0]),
    ],
)
def test_the_odds_agree_with_independent_code(rules, counts, percents):
    result = simulate(rules, games=200_000, **counts)
    assert [count / 2000 for count in (*result.wins, result.draws)] == pytest.approx(
        percents, abs=0.4
    )


@pytest.mark.parametrize(
    "rules",
    [
        Rules(ranks=7, wars_to_win=3),
        Rules(winnings="kept"),
        Rules(ranks=7, ties="discarded"),
        Rules(ranks=5, casualties=1, players=3, jokers=2, winnings="side_pile_shuffled"),
    ],
    ids=["wars", "one pass", "boxed ties", "boxed losers"],
)
def test_the_odds_and_the_time_left_are_what_happens_in_stopped_games(rules):
    """Four standard errors of so few games. benchmarks/calibration.py holds many to 3 points."""
    found = forecasts(rules, 1000, games_each=100)
    assert len(found.time_ranks) == 1000
    for fifth in range(5):
        chosen = np.minimum(4, found.chances // 0.2) == fifth
        errors = (found.wins - found.chances)[chosen]
        assert abs(errors.mean()) <= 4 * errors.std() / np.sqrt(len(errors))
    assert max(map(abs, found.time_gaps())) < 4 * 100 * np.sqrt(0.2 * 0.8 / 1000)


def test_the_deal_is_what_was_counted():
    rules = replace(THREE, casualties=1, winnings="side_pile", wars_to_win=3)
    counts = {"cards": [20, 0, 14], "cards_won": [5, 0, 14], "wars_won": [2, 0, 1]}
    for game in range(30):
        dealt = replay(rules, game=game, cards_out=20, aces=[1, 0, None], **counts).position(0)
        piles = [hand + won for hand, won in zip(dealt.hands, dealt.side_piles, strict=True)]
        assert (dealt.held, dealt.gone, dealt.wars_won) == ([20, 0, 14], 20, (2, 0, 1))
        assert [*map(len, dealt.side_piles)] == [5, 0, 14]
        held = [Counter(card.rank for card in pile) for pile in piles]
        assert held[0][ACE] == 1
        assert sum(each[JOKER] for each in held) == 2  # Nothing beats them, so none is boxed.


def test_boxed_cards_go_to_nobody():
    result = simulate(Rules(casualties=1), games=4000, cards=[16, None], cards_out=20)
    assert result.settings.deck.hand_sizes == (16, 16)
    assert abs(result.win_rate(1).value - result.win_rate(2).value) < 0.06


@pytest.mark.parametrize(
    ("rules", "counts", "cause"),
    [
        (Rules(), {"cards": [52, 0]}, "it takes two players with cards"),
        (Rules(), {"cards": [20, 20]}, "40"),
        (Rules(wars_to_win=3), {"wars_won": [3, 0]}, "it takes three wars to win"),
        (
            Rules(winnings="side_pile"),
            {"cards": 5, "cards_won": 6},
            "five cards in all, but 6 are won",
        ),
        (Rules(winnings="kept"), {"cards": 30, "cards_won": 30}, "one pass ends"),
        (THREE, {"cards": [0, 27, 27], "aces": [1, None, None]}, "(?i)player 1"),
    ],
)
def test_a_table_that_cannot_be_played_is_refused_by_its_cause(rules, counts, cause):
    with pytest.raises(ValueError, match=cause):
        make_settings(rules, **counts)


def test_the_headline_is_of_the_game_in_front_of_them():
    one_pass = Rules(winnings="kept")
    assert headline(one_pass, cards=[40, 12]).startswith("Mia has won already")
    assert headline(one_pass, cards=[27, 25]).startswith("If the smallest pile has no won cards, ")
    assert headline(THREE, cards=[30, 24, 0]).endswith(" for Leo. Zoë is out.")
    race = Rules(wars_to_win=3)
    assert headline(race, cards=[26, 26], wars_won=[2, 0]).startswith(
        "Mia is ahead. Chances: about 8"
    )
    assert headline(race, cards=26).startswith("If nobody has won a war yet, nobody is ahead")
    level = headline(replace(THREE, wars_to_win=3), cards=[20, 19, 15], wars_won=[2, 2, 0])
    assert level.startswith("Mia and Leo are ahead")
    ordered = headline(Rules(), ["high_first", "random"], cards=30)
    assert ordered.startswith("If everyone shuffles their pile and plays on, Mia is ahead")


def carry_out(steps, deck, names, chance):
    """Do just what the words say. Returns each player's pile, and any cards left over."""
    numbers = {in_words(count, "x").split()[0]: count for count in range(1, 9)}
    rest, aside, piles = [card.rank for card in deck.cards], [], {name: [] for name in names}

    def take_out(text):
        for word, noun in re.findall(r"(\w+) (ace|joker)s?\b", text):
            rank = {"ace": ACE, "joker": JOKER}[noun]
            for _ in range(({"the": 1, "both": 2} | numbers)[word]):
                yield rest.pop(rest.index(rank))

    for step in steps:
        if step.startswith("Give"):
            piles[step.split()[1]] += take_out(step)
        elif step.startswith("Set"):
            aside += take_out(step)
        elif step.startswith("Shuffle"):
            assert int(re.search(r"\d+", step)[0]) == len(rest)
            if "set aside" in step:
                rest, aside = rest + aside, []
            chance.shuffle(rest)
            for count, name in re.findall(r"(\d+) to (\w+)", step):
                piles[name] += [rest.pop() for _ in range(int(count))]
        else:
            assert step == "Everyone shuffles their own pile."
            for pile in piles.values():
                chance.shuffle(pile)
    return [*piles.values()], rest + aside


@pytest.mark.parametrize(
    ("rules", "strategies", "seat", "chance"),
    [(THREE, None, 2, 0.5), (Rules(), ["random", "high_first"], 0, 0.5), (Rules(), None, 1, 0.8)],
)
def test_a_fair_start_carried_out_to_the_letter_gives_its_chance(rules, strategies, seat, chance):
    base, shuffler = make_settings(rules, strategies, names=NAMES), random.Random(1)
    starts, _ = last(FairStarts(base, seat, chance).snapshots(Resources()))
    assert starts[0].gifts  # and not just a heap of cards
    gaps = [np.ptp(start.result.settings.deck.hand_sizes) for start in starts]
    assert gaps == sorted(gaps)
    assert gaps[-1] < len(base.deck.cards) / 2
    for start in starts:
        steps, deck = words.start_steps(start, seat), start.result.settings.deck
        counts = {name: each[seat] for name, each in start.result.settings.deal.counts.items()}
        wins = 0
        for _ in range(150):
            piles, left = carry_out(steps, base.deck, base.names, shuffler)
            assert (left, tuple(map(len, piles))) == ([], deck.hand_sizes)
            for name, rank in ("aces", ACE), ("jokers_held", JOKER):
                assert counts.get(name) in (None, piles[seat].count(rank))
            hands = [["joker" if rank == JOKER else rank for rank in pile] for pile in piles]
            dealt = make_settings(rules, strategies, shuffler.randrange(10**9), hands=hands)
            wins += played(dealt, 10).wins[seat]
        assert wins / 1500 == pytest.approx(chance, abs=0.07)
        rate = played(replace(start.result.settings, seed=777), 20_000).win_rate(seat + 1)
        assert rate.low - 0.02 < chance < rate.high + 0.02


def test_the_first_target_is_a_help_to_the_chosen_child():
    assert useful_chance(played(make_settings()), 0) == 60
    assert useful_chance(played(make_settings(THREE)), 2) == 50
    assert useful_chance(played(make_settings(None, ["high_first", "random"])), 1) == 50


def test_tied_cards_leave_in_pairs():
    for game in range(20):
        hands = replay(Rules(ties="discarded"), cards=[5, 7], cards_out=40, game=game).hands
        assert {*Counter(card.rank for hand in hands for card in hand).values()} <= {2, 4}
