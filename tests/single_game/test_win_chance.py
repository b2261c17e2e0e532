"""The chance of winning along a game."""

from war_engine.game.rules import Rules
from war_engine.results.estimates import wilson
from war_engine.running.bridge.batches import SECOND
from war_engine.running.runner import Resources, last
from war_engine.single_game.replays import replay
from war_engine.single_game.win_chance import GRAPHS_IN_BUDGET, WinChance, WinChances, turning_point

BUDGET = SECOND // 10


def win_chances(game, first, final, budget, threads=None):
    resources = Resources(threads, budget=GRAPHS_IN_BUDGET * budget)
    return last(WinChances(game, first, final).snapshots(resources))


def is_near(chance, player, expected):
    estimate = wilson(chance.wins[player - 1], chance.playouts, z=4)
    return estimate.low <= expected <= estimate.high


def test_a_symmetric_position_is_even():
    (chance,) = win_chances(replay(deal="balanced"), 0, 0, BUDGET)
    assert chance.playouts >= 1000
    assert is_near(chance, 1, 1 / 2)


def test_equal_seats_share_the_chance():
    (chance,) = win_chances(replay(Rules(players=4), deal="balanced"), 0, 0, 4 * BUDGET)
    assert all(is_near(chance, player, sum(chance.wins) / chance.playouts / 4) for player in (1, 4))


def test_the_order_of_the_piles_is_forgotten():
    # The king is on top, but it could be any of the three cards.
    rules = Rules(round_limit=1, at_limit="most_cards")
    (chance,) = win_chances(replay(rules, hands=["K 2 3", "7 8 9"]), 0, 0, BUDGET)
    assert is_near(chance, 1, 1 / 3)


def test_a_finished_game_is_certain():
    for number in range(4):
        game = replay(game=number)
        *earlier, final = win_chances(game, 0, game.rounds, BUDGET)
        assert (final.round, final.is_certain) == (game.rounds, True)
        assert (final.of(game.winner), final.of(3 - game.winner)) == (1, 0)
        assert not any(chance.is_certain for chance in earlier)


def test_nobody_wins_a_drawn_game():
    *_, final = win_chances(replay(hands=["8", "8"]), 0, 1, BUDGET)
    assert final.wins == (0, 0)


def test_less_budget_means_fewer_estimates_and_then_none():
    game = replay(deal="balanced")
    many, few, none = (
        list(win_chances(game, 0, game.rounds, budget)) for budget in (BUDGET, BUDGET // 10, 1000)
    )
    assert sum(chance.playouts for chance in many) > 3 * sum(chance.playouts for chance in few) > 0
    assert none == []


def test_threads_change_no_chance():
    game = replay(game=3)
    one, many = (win_chances(game, 0, game.rounds, BUDGET, threads) for threads in (1, 5))
    assert one == many
    assert len({chance.playouts for chance in one}) == 1


def test_the_turning_point_is_the_winners_biggest_rise():
    chances = [
        WinChance(at, (wins, 10 - wins), 10, False) for at, wins in enumerate([5, 1, 4, 5, 7])
    ]
    assert turning_point(chances, 1).after.round == 2
    assert turning_point(chances, None) == (2, chances[0], chances[1])
    assert turning_point(chances[:1], 1) is None


def test_only_a_slow_graph_comes_coarse_before_any_of_it_is_sharp():
    game = replay(strategies=["counter:A", "random"], game=3)
    graphs = list(WinChances(game, 0, 40).snapshots(Resources()))
    coarse = next(graph for graph in graphs if len(graph) == 41)
    assert {chance.playouts for chance in coarse} == {100}
    assert {chance.playouts for chance in graphs[-1]} == {1000}
    at_once = game.tracer(40).play_out_reshuffled(game.number, 0, 1000, None)
    assert graphs[-1][-1].wins[0] == (at_once.records["winner"] == 0).sum()
    quick = WinChances(replay(game=3), 0, 40).snapshots(Resources())
    assert {chance.playouts for graph in quick for chance in graph} == {1000}
