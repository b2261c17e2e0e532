"""A game with a person as player 1."""

import io
import json
import random
import re
from dataclasses import replace

import pytest

from tests.helpers.games import first_endless
from tests.helpers.kernel_tools import CHANCE_FREE, EVERY_STRATEGY, any_settings
from war_engine.dashboard.play.table_data import play_data
from war_engine.game.cards import hand_text
from war_engine.game.rules import Rules
from war_engine.settings import make_settings
from war_engine.single_game.game_files import read_game, write_json
from war_engine.single_game.played_game import MOST_ROUNDS_TO_A_WAR, PlayedGame
from war_engine.single_game.replays import replay_game


def places(round, cards):
    """Where these cards lie in the round's pot."""
    pot, order = [laid.card for laid in round.to_take], []
    for card in cards:
        order.append(pot.index(card))
        pot[order[-1]] = None
    return order


def finish(played):
    played.finish(replay_game(played.settings, played.number, choices=played.choices))
    return played.result


def figures(game):
    return game.outcome, game.winner, game.rounds, game.plays, game.wars


def test_making_a_strategys_choices_gives_that_strategys_replay():
    rng, ordered = random.Random(1), 0
    for _ in range(80):
        settings = any_settings(rng, EVERY_STRATEGY, 2, with_chance=True, round_limit=120)
        model = replay_game(settings, 3)
        # The person's own fallback differs, so only their choices can make the games agree.
        seats = rng.choice(CHANCE_FREE), settings.strategies[1]
        played = PlayedGame(replace(settings, strategies=seats), 3)
        for round in model:
            played.play_round(shuffle_first=settings.strategies[0].shuffles_hand, ask_order=True)
            if played.awaits_order:
                played.order_pot(places(round, round.took.cards))
                ordered += 1
            assert played.latest[-1].plays == round.plays
        if model.outcome != "endless":
            assert figures(played.result) == figures(model)
    assert ordered > 500


def test_leaving_everything_to_the_strategy_gives_its_replay():
    settings = make_settings(strategies=["HHL", "random"])
    played = PlayedGame(settings, 5)
    while not played.result:
        played.play_to_war(ask_order=True)
        if played.awaits_order:
            played.order_pot(None)
    assert list(played.result) == list(replay_game(settings, 5))
    assert figures(finish(PlayedGame(settings, 5))) == figures(played.result)


def test_a_played_game_is_reviewed_and_exported_with_its_choices():
    rng = random.Random(2)
    for _ in range(30):
        played, seen = PlayedGame(any_settings(rng, EVERY_STRATEGY, 2, with_chance=True), 0), []
        while len(seen) < 20 and not played.result:
            played.play_round(shuffle_first=rng.random() < 0.3, ask_order=True)
            if played.awaits_order:
                size = len(played.latest[-1].to_take)
                played.order_pot(rng.sample(range(size), size))
            seen += played.latest
        game, file = played.result or finish(played), io.StringIO()
        write_json(game, file)
        assert list(game)[: len(seen)] == seen
        assert list(game)[-1] == played.latest[-1]
        assert read_game(file.getvalue()) == game


def test_playing_to_a_war_stops_at_the_first_or_gives_up():
    played = PlayedGame(make_settings(hands=["9 2 7 2 3 4 A 5", "3 K 7 2 3 4 5 6"]), 0)
    played.play_to_war()
    assert [round.depth for round in played.latest] == [0, 0, 1]
    no_ties = PlayedGame(make_settings(hands=["99 " * 150, "5 " * 150]), 0)
    no_ties.play_to_war()
    assert len(no_ties.latest) == MOST_ROUNDS_TO_A_WAR


def test_playing_to_a_war_stops_at_a_discarded_tie():
    played = PlayedGame(make_settings(Rules(ties="discarded"), hands=["9 7 2", "3 7 4"]), 0)
    played.play_to_war(ask_order=True)
    assert [round.after.gone for round in played.latest] == [0, 2]


def test_only_cards_whose_order_matters_are_offered():
    def offered(hands, **rules):
        played = PlayedGame(make_settings(Rules(face_down=0, **rules), hands=hands), 0)
        played.play_round(ask_order=True)
        return played, play_data(played)

    assert offered(["9 2", "8 3"], casualties=1)[1]["pot"] is None
    assert offered(["9 2", "8 3"], winnings="kept")[1]["pot"] is None
    played, data = offered(["5S 9 2", "5H 8 3"], casualties=1)
    assert data["pot"] == ["5S", "5H", "9"]
    assert sorted(data["hint"]["order"]) == [0, 1, 2]
    played.order_pot([2, 1, 0])
    assert hand_text(played.tracer.position.hands[0]) == "2 9 5H 5S"


@pytest.mark.parametrize(("ties", "speaks_of_war"), [("war", True), ("discarded", False)])
def test_a_hint_speaks_of_wars_only_where_there_are_any(ties, speaks_of_war):
    played = PlayedGame(make_settings(Rules(ties=ties), hands=["A 9 2", "3 4 5 6"]), 0)
    played.play_round()
    played.play_round(ask_order=True)
    assert ("in a war" in play_data(played)["hint"]["text"]) == speaks_of_war


def test_moves_out_of_turn_are_refused():
    played = PlayedGame(make_settings(hands=["9 K", "3 4"]), 0)
    with pytest.raises(ValueError, match="no pot is waiting"):
        played.order_pot([0, 1])
    played.play_round(ask_order=True)
    with pytest.raises(ValueError, match="needs its order first"):
        played.play_round()
    with pytest.raises(ValueError, match="each of the pot's 2 cards once"):
        played.order_pot([1, 1])
    played.order_pot([1, 0])
    assert hand_text(played.tracer.position.hands[0]) == "K 3 9"
    played.play_round()
    with pytest.raises(ValueError, match="game is over"):
        played.play_round()


def test_the_browser_is_sent_only_cards_that_the_player_may_see():
    rng, hidden_pots = random.Random(3), 0
    for number in range(987_654_000, 987_654_030):
        rules = Rules(
            winnings=rng.choice(["under", "side_pile_shuffled", "kept"]),
            casualties=rng.choice([0, 2]),
            war_card=rng.choice(["none", "two"]),
            round_limit=80,
        )
        played = PlayedGame(make_settings(rules, ["HHL", rng.choice(EVERY_STRATEGY)]), number)
        while True:
            allowed = set()
            for round in played.latest:
                is_own = round.took and round.took.player == 1
                allowed |= {str(laid.card) for laid in round.pot if laid.face_up or is_own}
                hidden_pots += bool(round.depth and not is_own)
            sent = json.dumps(play_data(played))
            assert set(re.findall(r"\b(?:10|[2-9JQKA])[SHDC]\b", sent)) == allowed
            assert str(number) not in sent
            if played.result:
                break
            if played.awaits_order:
                played.order_pot(None)
            else:
                played.play_round(shuffle_first=rng.random() < 0.2, ask_order=True)
    assert hidden_pots > 20


def test_what_is_sent_does_not_depend_on_a_war_pots_hidden_cards():
    def sent(hands):
        played = PlayedGame(make_settings(Rules(face_down=1), ["random", "HL"], hands=hands), 0)
        played.play_round()
        return play_data(played)

    assert sent(["7S AS 3S 9S", "7H 5H KH 2H"]) == sent(["7S 9S 3S AS", "7H 2H KH 5H"])


def standing(played):
    return played.choices, played.latest[-1:], played.awaits_order, played.result, played.loop()


def test_a_game_resumes_from_its_choices_and_a_finish_is_undone():
    rng = random.Random(4)
    for _ in range(20):
        played = PlayedGame(any_settings(rng, EVERY_STRATEGY, 2, with_chance=True), 0)
        for _ in range(12):
            before = standing(played)
            resumed = PlayedGame.resume(played.settings, 0, played.choices, played.awaits_order)
            assert standing(resumed) == before
            if played.result:
                break
            assert finish(played).choices == played.choices == before[0]
            played.undo_finish()
            assert standing(played) == before
            if played.awaits_order:
                size = len(played.latest[-1].to_take)
                played.order_pot(rng.choice([None, rng.sample(range(size), size)]))
            else:
                played.play_round(shuffle_first=rng.random() < 0.3, ask_order=True)


def test_a_loop_is_noticed_at_its_first_repeat_until_a_choice_is_made():
    game = first_endless()
    played = PlayedGame(game.settings, game.number)
    for _ in range(game.rounds - 1):
        played.play_round()
    assert played.loop() is None
    played.play_round()
    assert played.loop() == (game.loop_start, game.period)
    played.play_round(shuffle_first=True)
    assert played.loop() is None
