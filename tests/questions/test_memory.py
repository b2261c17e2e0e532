from itertools import islice

from war_engine import Rules
from war_engine.dashboard.play.hints import hint_text
from war_engine.questions.best_strategy.charts import win_rate_by_memory
from war_engine.questions.best_strategy.memory import memory_ladder
from war_engine.settings import make_settings
from war_engine.single_game.played_game import PlayedGame
from war_engine.single_game.replays import replay_game


def test_more_memory_wins_more():
    result = memory_ladder(make_settings()).play(0, 3000, None)
    assert result.names == [0, 1, 2, 3, 4, 6, 9, 13]
    none, aces, jacks, everything = (result.win_rate(name) for name in (0, 1, 4, 13))
    assert none.high < aces.low < aces.high < jacks.low < jacks.high < everything.low
    assert win_rate_by_memory(result).data[0].x == ("none", "A", "K", "Q", "J", "9", "6", "all")


def test_the_ladder_fits_a_tiny_deck():
    result = memory_ladder(make_settings(Rules(ranks=2, jokers=1))).play(0, 10, None)
    assert win_rate_by_memory(result).data[0].x == ("none", "joker", "A", "all")


def test_following_every_hint_plays_the_ace_watchers_game():
    game, texts = PlayedGame(make_settings(), 5), set()
    watched = replay_game(make_settings(None, ["counter:A", "random"]), 5)
    for round in islice(watched, 80):
        game.play_round(ask_order=True)
        if hint := game.hint():
            texts.add(hint_text(hint, game.settings.deck).split(". ")[1][:11])
            game.order_pot(hint.order)
        assert game.result or game.latest[-1].took.cards == round.took.cards
    assert {"It saw that", "It knows no"} <= texts
