"""Exact odds: against independent figures, against counting, and against our own simulator."""

import json
import random
import tracemalloc
from dataclasses import replace
from fractions import Fraction
from itertools import islice, permutations
from math import sqrt

import pytest

from tests.helpers.small_decks import small_settings
from war_engine import Rules, replay, simulate, solve
from war_engine.cli import main
from war_engine.game.cards import JOKER
from war_engine.game.counts import by_seat
from war_engine.game.deals import WAR_RANKS
from war_engine.results.estimates import bonferroni_z
from war_engine.results.result import Result
from war_engine.results.solution import Solving
from war_engine.results.sweep import sweep_chance
from war_engine.results.tally import Simulation
from war_engine.running.runner import Resources, WorkLimitError, last
from war_engine.settings import make_settings

SIX = Rules(ranks=6, suits=1)
EIGHT = Rules(ranks=4, suits=2, face_down=1)
TWELVE = Rules(ranks=3, face_down=1)


@pytest.mark.parametrize(
    ("rules", "first", "chances", "rounds"),
    [
        (SIX, "random", [0.5, 0.5, 0], 9),
        (Rules(ranks=8, suits=1), "random", [0.5, 0.5, 0], 16),
        (EIGHT, "random", [0.456972623, 0.456972623, 0.086054754], 7.244885839),
        (EIGHT, "high_first", [0.476704202, 0.441889761, 0.081406038], 6.930050127),
        (TWELVE, "high_first", [0.505103123, 0.451492597, 0.043404281], 7.262271709),
    ],
)
def test_figures_from_independent_code(rules, first, chances, rounds):
    solution = solve(rules, [first, "random"])
    assert [*solution.wins, solution.draws] == pytest.approx(chances, abs=6e-10)
    assert solution.mean() == pytest.approx([rounds] * 3, abs=6e-10)
    lengths, aces = solution.distribution(), solution.by_aces()
    assert lengths["rate"] @ lengths["rounds"] == pytest.approx(rounds, abs=6e-10)
    assert aces["rate"] @ aces["share"] == pytest.approx(chances[0], abs=6e-10)
    for table in lengths, aces, solution.outcomes():
        assert table["low"].equals(table["high"])


@pytest.mark.parametrize(
    ("rules", "order"),
    [
        (Rules(ranks=3, face_down=0), "last_pair_first"),
        (Rules(ranks=7, suits=1), "mine_first"),
        (Rules(ranks=5, suits=1, round_limit=50, at_limit="most_cards"), "mine_first"),
        (replace(EIGHT, winnings="side_pile", wars_to_win=2), "HHL"),
    ],
)
def test_with_no_chance_in_the_play_it_equals_the_count_of_every_deal(rules, order):
    solution, counted = solve(rules, [order] * 2), simulate(rules, [order] * 2, deal="every")
    for table in "outcomes", "by_aces", "distribution":
        ours, theirs = (getattr(each, table)()["rate"].tolist() for each in (solution, counted))
        assert ours == pytest.approx(theirs, abs=1e-11)
    for measure in "rounds", "plays", "wars":
        assert solution.mean(measure) == pytest.approx(counted.mean(measure), abs=1e-9)


def test_one_set_game_of_a_whole_deck_is_solved():
    for number in range(6):
        game = replay(None, ["as_laid"] * 2, game=number)
        solution = solve(None, ["as_laid"] * 2, hands=game.hand_texts)
        assert solution.wins == [game.winner == 1, game.winner == 2]
        assert solution.endless == (game.outcome == "endless")


def test_the_simulators_wins_and_lengths_agree_with_the_solution():
    """This tests the random stream, and the fast path's shuffles, against mathematics."""
    cases, games = 200, 20_000
    z = bonferroni_z(cases * 9, 0.001)
    for job in islice(small_settings(random.Random(1)), cases):
        exact, settings = last(job.snapshots(Resources())), job.settings
        played = Result(settings, Simulation(settings).play(0, games, None))
        lengths = exact.distribution()
        short = (lengths["rate"] @ (lengths["rounds"] <= 4)) * (sum(exact.wins) + exact.draws)
        pairs = [*zip(played.wins, exact.wins, strict=True), (played.draws, exact.draws)]
        pairs.append((played.endless + played.unfinished, exact.endless + exact.unfinished))
        pairs.append((played.tally.rounds.at_most([4])[0], min(1, short)))
        for count, chance in pairs:
            slack = z * sqrt(games * chance * (1 - chance)) + 3 * (0 < chance < 1)
            assert abs(count - games * chance) <= slack + 1e-6, settings.to_dict()
        for measure in "rounds", "plays", "wars":
            if (lengths := getattr(played.tally, measure)).size > 1000:
                slack = z * lengths.sd / sqrt(lengths.size) + 5 / lengths.size
                assert abs(lengths.mean.value - exact.mean(measure).value) <= slack, (
                    settings.to_dict()
                )


def test_a_round_limit_is_honoured():
    stopped = solve(replace(SIX, round_limit=3))
    assert (stopped.wins, stopped.unfinished, stopped.mean().value) == ([1 / 8] * 2, 3 / 4, 3)
    assert solve(replace(SIX, round_limit=3, at_limit="most_cards")).wins == [0.5, 0.5]


def test_a_game_that_can_never_end_is_endless():
    looping = solve(None, ["as_laid"] * 2, hands=["2 3", "3 2"])
    assert (looping.endless, looping.to_dict()["mean_rounds"]) == (1, None)
    assert "Nobody ever wins" in looping._repr_html_()


@pytest.mark.parametrize(
    ("rules", "strategies", "deal", "cause"),
    [
        (replace(SIX, players=3), None, {}, "two players, not 3"),
        (SIX, ["counter", "random"], {}, "counter, which remembers cards"),
        (SIX, ["random", "counter:A"], {}, "counter:A, which remembers cards"),
        (SIX, [lambda pot, view: pot, "random"], {}, "a Python function"),
        (replace(SIX, casualties=1), None, {"cards_out": 2}, "cards_out"),
        (Rules(ranks=5, suits=1, at_limit="most_cards"), ["mine_first"] * 2, {}, "at most 1,000"),
    ],
)
def test_anything_else_is_refused_by_name(rules, strategies, deal, cause):
    with pytest.raises(ValueError, match=cause):
        solve(rules, strategies, **deal)


def test_a_large_deck_is_refused_before_anything_is_allocated_with_what_would_fit():
    solve(SIX)
    tracemalloc.start()
    for rules in Rules(), Rules(ranks=4):
        with pytest.raises(
            ValueError, match=r"the most is 5,000,000\. A deck of 3 ranks in 4 suits"
        ):
            solve(rules)
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert most < 5 * 10**6
    with pytest.raises(WorkLimitError):
        last(Solving(make_settings(Rules(ranks=8, suits=1))).snapshots(Resources(budget=1000)))


@pytest.mark.parametrize(
    ("rules", "chance"),
    [(SIX, 1 / 8), (TWELVE, 1 / 385), (Rules(), 3.132436174e-9), (Rules(ranks=2, suits=32), None)],
)
def test_a_sweep_is_counted_for_a_deck_of_any_size(rules, chance):
    found = sweep_chance(make_settings(rules))
    assert found == (
        pytest.approx(chance, rel=1e-9) if chance else Fraction(1, 1832624140942590534)
    )


def test_a_game_is_solved_even_if_its_sweep_cannot_be_counted(capsys):
    flags = "--ranks 2 --suits 9 --cards 2 --lowest-beats-highest --round-limit 3 --json"
    assert main(["solve", *flags.split()]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["sweep"] is None
    assert sum(printed["wins"]) + printed["draws"] + printed["unfinished"] == pytest.approx(1)


def test_a_sweep_is_the_share_of_deals_that_are_one():
    jobs = small_settings(random.Random(2))
    small = (job.settings for job in jobs if len(job.settings.deck.cards) < 7)
    for settings in islice((each for each in small if not each.deck.cards_won), 300):
        rules, deck = settings.rules, settings.deck
        size, rounds = (
            deck.hand_sizes[0],
            min(deck.hand_sizes) if rules.is_one_pass else deck.hand_sizes[1],
        )
        orders = [
            it for it in {*permutations(card.rank for card in deck.cards)} if fits(it, settings)
        ]
        swept = 0
        for order in orders:
            pairs = zip(order[:size], order[size:], strict=False)
            swept += rounds <= size and all(beats(*pair, deck, rules) for pair in pairs)
        assert sweep_chance(settings) == Fraction(swept, len(orders)), settings.to_dict()


def fits(order, settings):
    deal, deck = settings.deal, settings.deck
    hands = order[: deck.hand_sizes[0]], order[deck.hand_sizes[0] :]
    arranged = sorted if deal.shuffle_hands else list
    for hand, given in zip(hands, deal.hands or (None, None), strict=True):
        if given and arranged(hand) != arranged(card.rank for card in given):
            return False
    counts = (deal.aces, deck.ace), (deal.best_held, deck.strongest), (deal.jokers_held, JOKER)
    return (deal.deal != "balanced" or sorted(hands[0]) == sorted(hands[1])) and all(
        count in (None, hand.count(rank))
        for held, rank in counts
        for hand, count in zip(hands, by_seat(held, 2), strict=True)
    )


def beats(mine, theirs, deck, rules):
    ordinary = [rank for rank in deck.powers if rank != JOKER]
    if WAR_RANKS.get(rules.war_card) in (mine, theirs) or mine == theirs:
        return False
    is_upset = rules.lowest_beats_highest and {mine, theirs} == {ordinary[0], ordinary[-1]}
    return (deck.powers[mine] > deck.powers[theirs]) != is_upset


def test_the_command_and_the_notebook_give_the_solution(capsys):
    words = ["solve", "--ranks", "6", "--suits", "1"]
    for threads in "1", "3":
        assert main([*words, "--json", "--threads", threads]) == 0
        printed = json.loads(capsys.readouterr().out)
        assert printed == solve(SIX).to_dict()
    assert [printed[key] for key in ("wins", "mean_rounds", "sweep")] == [[0.5, 0.5], 9, 1 / 8]
    main(words)
    text = capsys.readouterr().out
    assert "The average game takes exactly 9 rounds." in text
    assert "In exactly 1 deal in 8, player 1 wins every round" in text
    assert main(["solve"]) == 2
    assert "--sweep" in capsys.readouterr().err
    main(["solve", "--sweep"])
    assert "about 1 deal in 319 million" in capsys.readouterr().out
    assert list(solve(SIX).plot("aces").data[0].y) == solve(SIX).by_aces()["rate"].tolist()
