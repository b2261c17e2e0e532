"""A replay is game N of the batch, and its events account for every card."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.helpers.games import NO_SHUFFLE, first_endless, generated_games
from war_engine.game.cards import hand_text
from war_engine.game.events import Tie
from war_engine.game.outcomes import Ending
from war_engine.game.rules import Rules
from war_engine.running.bridge.batches import play_batch
from war_engine.running.bridge.tracing import tracing_work
from war_engine.running.runner import Resources
from war_engine.running.stop import Stop, StoppedError
from war_engine.settings import make_settings
from war_engine.single_game.replays import PlayerChoices, replay, replay_game, replay_within


def ranks(position):
    return [[card.rank for card in hand] for hand in position.hands]


def test_the_rounds_add_up_to_the_batchs_record():
    endings = set()
    equal_piles = replay(Rules(round_limit=2, at_limit="most_cards"), hands=["9 2", "3 8"])
    for game in [*generated_games(120, seed=1), equal_piles]:
        batch = play_batch(game.settings, 0, 6).records
        record = {name: column[game.number] for name, column in batch.items()}
        rounds = list(game)
        assert len(rounds) == game.rounds == record["rounds"]
        assert sum(len(round.plays) for round in rounds) == game.plays == record["plays"]
        assert sum(round.depth > 0 for round in rounds) == game.wars == record["wars"]
        assert max(round.depth for round in rounds) == record["deepest"]
        assert game.outcome == Ending(record["ending"]).outcome
        assert (game.winner or 0, game.period or 0) == (record["winner"] + 1, record["period"])
        for round in rounds:
            if round.took:
                assert Counter(round.took.cards) == Counter(laid.card for laid in round.to_take)
        endings.add(game.ending)
    assert len(endings) == len(Ending)


def test_a_war_is_told_card_by_card():
    game = replay(Rules(face_down=1), ["HL", "seat_order"], hands=["7S 2S AS", "7H KH 3H"])
    (round,) = game
    assert [[laid.face_up for laid in play.cards] for play in round.plays] == [
        [True, True],
        [False, False],
        [True, True],
    ]
    assert Tie((1, 2), 1) in round.events
    assert (round.took.player, hand_text(round.took.cards)) == (1, "AS 2S KH 3H 7S 7H")
    assert game.summary == "Player 1 wins after 1 round, holding all the cards."
    assert game.log().iloc[0].to_dict() == {
        "round": 1,
        "p1_laid": "7S (2S) AS",
        "p2_laid": "7H (KH) 3H",
        "plays": 3,
        "ties": 1,
        "taker": 1,
        "order": "AS 2S KH 3H 7S 7H",
        "p1_held": 6,
        "p2_held": 0,
    }


def test_a_stream_can_start_at_any_round():
    for game in generated_games(40, seed=2):
        middle = game.rounds // 2
        assert list(game.stream(middle)) == list(game)[middle:]


def test_an_endless_game_ends_where_its_loop_began():
    game = first_endless()
    assert ranks(game.position(game.loop_start)) == ranks(game.position(game.rounds))
    assert ranks(game.position(game.loop_start - 1)) != ranks(game.position(game.rounds - 1))


@pytest.mark.parametrize("number", [-1, 10**12, 1.5, "7", True])
def test_a_bad_game_number_is_refused(number):
    with pytest.raises(ValueError, match="game must be a whole number from 0"):
        replay(game=number)


def test_a_round_past_the_end_is_refused():
    game = replay()
    with pytest.raises(ValueError, match="this game has rounds 0"):
        game.position(game.rounds + 1)


def test_a_stop_ends_a_replay():
    stop = Stop()
    stop.set()
    with pytest.raises(StoppedError):
        replay_game(make_settings(), 0, stop)


def test_a_budget_cuts_only_a_game_that_is_too_long_for_it():
    whole = replay()
    work = whole.rounds * tracing_work(whole.settings)
    assert replay_within(Resources(budget=work), whole.settings, 0) == whole
    cut = replay_within(Resources(budget=work - 1), whole.settings, 0)
    assert (cut.outcome, cut.settings.rules.round_limit) == ("unfinished", whole.rounds - 1)
    assert list(cut) == list(whole)[:-1]


def test_choices_past_the_budget_are_refused():
    with pytest.raises(ValueError, match="more than the work limit allows"):
        replay_within(Resources(budget=1000), NO_SHUFFLE, 0, choices=PlayerChoices(rounds=50_000))


def test_a_loop_judged_at_a_far_limit_counts_as_cut():
    endless = first_endless()
    settings = replace(NO_SHUFFLE, rules=Rules(round_limit=10**7, at_limit="most_cards"))
    cut = replay_within(Resources(budget=10**5 * tracing_work(settings)), settings, endless.number)
    assert cut.settings != settings
    assert (cut.outcome, cut.rounds) == ("unfinished", endless.rounds - 1)
