"""Strategies written in Python."""

import pickle
import random
from dataclasses import replace

import pytest

from tests.helpers.kernel_tools import EVERY_STRATEGY, any_settings
from war_engine import Rules, replay, simulate
from war_engine.running.bridge.batches import play_batch
from war_engine.running.bridge.tracing import Tracer
from war_engine.settings import make_settings
from war_engine.single_game.replays import replay_game
from war_engine.strategies.reading import read_strategy


def high_first(pot, view):
    return sorted(pot, reverse=True)


def with_seat(settings, seat, strategy):
    strategies = [*settings.strategies]
    strategies[seat] = read_strategy(strategy)
    return replace(settings, strategies=tuple(strategies))


def test_a_function_plays_exactly_the_games_of_its_order_in_any_seat():
    def mine_first(pot, view):
        return sorted(pot, key=lambda card: (card.owner != view.seat, card.owner))

    def by_situation(pot, view):
        mine, others = view.held.pop(view.seat - 1), view.held
        del others[view.seat - 1]
        return pot[::-1] if view.war or mine < max(others) else iter(pot)

    twins = {high_first: "high_first", mine_first: "mine_first"}
    twins[by_situation] = "war: reverse_laid; behind: reverse_laid; as_laid"
    rng = random.Random(1)
    for _ in range(90):
        players = rng.choice([2, 2, 3, 8])
        settings = any_settings(
            rng, EVERY_STRATEGY, players, with_chance=True, at_limit="most_cards"
        )
        seat, function = rng.randrange(players), rng.choice(list(twins))
        asked, built = (with_seat(settings, seat, each) for each in (function, twins[function]))
        records = [play_batch(each, 0, 3).records for each in (asked, built)]
        assert all((records[0][name] == records[1][name]).all() for name in records[0]), settings
        logs = [replay_game(each, 1).to_dict(40)["log"] for each in (asked, built)]
        assert logs[0] == logs[1]


def test_memory_and_chance_are_new_for_each_game_and_seat_and_follow_the_seed():
    def moody(pot, view):
        assert view.memory.setdefault("seat", view.seat) == view.seat
        assert view.memory.get("round", 0) < view.round
        view.memory["round"] = view.round
        view.rng.shuffle(pot)
        return pot

    rows = simulate(None, [moody, moody], 20, threads=1).per_game()
    assert rows.equals(simulate(None, [moody, moody], 20, threads=2).per_game())
    game = replay(None, [moody, moody], game=7)
    assert game.rounds == len(game.log()) == rows["rounds"][7]
    assert game.tracer(9).play_out().records["rounds"][0] == game.rounds


@pytest.mark.parametrize("hide_pots", [False, True])
def test_history_is_what_an_onlooker_saw(hide_pots):
    histories = []

    def historian(pot, view):
        assert len(view.history) == view.round - 1
        histories[:] = [list(view.history)]
        return pot

    rules = Rules(players=3, ranks=40, face_down=1, round_limit=1500, hide_pots=hide_pots)
    game = replay(rules, ["random", historian, "HL"])
    (history,) = histories
    assert len(history) > 1000  # more notes than the kernel's buffer holds
    for seen, round in zip(history, game, strict=False):
        shown = [(laid.card, laid.player) for laid in round.pot if laid.face_up]
        assert [((card.rank, card.suit), card.owner) for card in seen.face_up] == shown
        in_view = round.took.player == 2 or not (round.depth or round.before.pot or hide_pots)
        order = seen.order and tuple((card.rank, card.suit) for card in seen.order)
        assert order == (round.took.cards if in_view else None)


def test_rearranging_unseen_cards_never_changes_what_a_function_is_shown():
    shown, rng, asked = [], random.Random(2), 0

    def spy(pot, view):
        public = {name: getattr(view, name) for name in dir(view) if not name.startswith("_")}
        shown.append(repr((pot, public | {"rng": view.rng.random()})))
        return pot

    for number in range(8):
        tracer = Tracer.deal(make_settings(None, [spy, "random"]), number)
        while tracer.rounds < 30 and not tracer.is_over:
            twin, round = tracer.copy(), tracer.play_round()
            if round.took and round.took.player == 1:
                game, laid = twin.games[0], len(round.plays)
                unseen = [
                    at
                    for seat in (0, 1)
                    for at in range(game["head"][seat] + laid, game["tail"][seat])
                ]
                others = rng.sample(unseen, len(unseen))
                for field in ("piles", "identities"):
                    game[field][unseen] = game[field][others]
                twin.play_round()
                assert shown[-1] == shown[-2]
                asked += 1
    assert asked > 80


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (lambda pot: 1 / 0, "raised ZeroDivisionError"),
        (lambda pot: exit(), "raised SystemExit"),
        (lambda pot: None, "not None"),
        (lambda pot: pot[1:], "must return the pot's cards"),
        (lambda pot: [max(pot)] * len(pot), "must return the pot's cards"),
        (lambda pot: [card.rank for card in pot], "must return the pot's cards"),
    ],
)
def test_a_failure_names_the_function_the_game_and_the_round(answer, fault):
    def faulty(pot, view):
        return answer(pot) if view.round >= 5 else pot

    game = replay(None, ["random", "as_laid"], game=3)
    first = next(r.number for r in game if r.number >= 5 and r.took.player == 2)
    with pytest.raises(ValueError, match=f"'faulty' failed in game 3, round {first},") as raised:
        replay(None, ["random", faulty], game=3)
    assert fault in str(raised.value)
    assert pickle.loads(pickle.dumps(raised.value)).culprit == "python:faulty"


def test_removing_a_card_by_its_equal_is_no_fault():
    def last_card_first(pot, view):
        second = pot[1]
        pot.remove(second)  # In a war this removes the first card, which ties with it.
        return [second, *pot]

    assert simulate(None, [last_card_first, "random"], 5).games == 5


def test_no_loop_is_proved_while_a_function_plays():
    game = replay(Rules(round_limit=600), [lambda pot, view: pot, "as_laid"], hands=["2 3", "3 2"])
    assert game.outcome == "unfinished"
