"""The kernel agrees with the oracle, with itself and with published games."""

import json
import random
import threading
from collections import Counter
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

from tests.helpers import oracle
from tests.helpers.kernel_tools import (
    CHANCE_FREE,
    EVERY_STRATEGY,
    WATCHERS,
    any_settings,
    dealt,
    hands_of_ranks,
    pile,
    play_round,
)
from war_engine.game.presets import PRESETS
from war_engine.game.rules import RULE_OPTIONS, Rules, ShortWar
from war_engine.kernel import cache, entries, jit, state
from war_engine.running.bridge import batches, builds, fast_path_tables
from war_engine.running.bridge.batches import play_batch
from war_engine.running.bridge.prepare import prepare
from war_engine.running.stop import Stop, StoppedError
from war_engine.settings import make_settings
from war_engine.single_game.replays import replay_game
from war_engine.strategies.orders import FEATURES, Order
from war_engine.strategies.strategy import Strategy

PUBLISHED_DEALS = Path(__file__).parents[3] / "shared" / "cases" / "deals.json"
OUTCOMES = {
    state.ALL_CARDS: "win",
    state.ENOUGH_WARS: "win",
    state.MOST_CARDS: "win",
    state.ALL_OUT: "draw",
    state.SHORT_OF_CARDS: "draw",
    state.EQUAL_PILES: "draw",
    state.REPEATED: "endless",
    state.ROUND_LIMIT: "unfinished",
}


def results(played):
    """A batch's games in the oracle's terms. Of a game's war depths it keeps only the deepest."""
    for row in zip(*played.records.values(), strict=True):
        game = dict(zip(played.records, map(int, row), strict=True))
        won = game["winner"] != state.NOBODY
        yield oracle.Result(
            OUTCOMES[game["ending"]],
            game["winner"] if won else None,
            game["rounds"],
            game["plays"],
            game["wars"],
            game["deepest"],
            game["period"] or None,
            game["fewest"] if won else None,
        )


def only_result(rules, strategies, hands):
    return next(results(play_batch(make_settings(rules, strategies, hands=hands), 0, 1)))


def check_against_oracle(settings, games):
    """Returns the endings that were met."""
    played, depths = play_batch(settings, 0, games), Counter()
    for number, result in enumerate(results(played)):
        hands = hands_of_ranks(settings, number)
        expected = oracle.play(settings.rules, settings.strategies, hands)
        assert result == expected._replace(depths=max(expected.depths, default=0)), (
            settings,
            number,
        )
        if expected.outcome in ("win", "draw"):
            depths += expected.depths
    assert {depth: wars for depth, wars in enumerate(played.depths) if wars} == depths, settings
    return set(played.records["ending"])


@pytest.mark.parametrize("players", range(2, 9))
def test_generated_games_agree_with_the_oracle(players):
    rng, endings = random.Random(players), set()
    for case in range(3000):
        endings |= check_against_oracle(any_settings(rng, CHANCE_FREE, players), 4)
        if case >= (500 if players == 2 else 80) and endings == set(OUTCOMES):
            break
    assert endings == set(OUTCOMES)


@pytest.mark.parametrize("short_war", ShortWar)
@pytest.mark.parametrize("war_between", ["tied", "everyone"])
def test_running_out_at_a_crowded_table_agrees_with_the_oracle(short_war, war_between):
    rng = random.Random(1)
    for _ in range(40):
        fixed = {"short_war": short_war, "war_between": war_between, "ranks": 3, "suits": 6}
        check_against_oracle(any_settings(rng, CHANCE_FREE, rng.randint(3, 6), **fixed), 8)


@pytest.mark.parametrize("name", ["no_shuffle", "three_wars", "codingame", "bataille"])
def test_chance_free_presets_agree_with_the_oracle(name):
    check_against_oracle(make_settings(PRESETS[name].rules, PRESETS[name].strategies), 30)


@pytest.mark.parametrize("players", [2, 8])
@pytest.mark.parametrize("winnings", ["under", "side_pile"])
@pytest.mark.parametrize("ranks", [2, 16])
def test_the_largest_decks_agree_with_the_oracle(players, winnings, ranks):
    rules = Rules(players=players, ranks=ranks, suits=32, winnings=winnings, round_limit=2500)
    check_against_oracle(make_settings(rules, ["HHL", "mine_first"] * (players // 2)), 3)


@pytest.mark.parametrize("face_down", [0, 10])
def test_one_war_can_use_the_whole_of_the_largest_deck(face_down):
    hands = [["5"] * 255 + ["6"], ["5"] * 256]
    rules = Rules(face_down=face_down, short_war="last_card")
    check_against_oracle(make_settings(rules, ["HL", "as_laid"], hands=hands), 1)


def test_a_game_is_endless_exactly_if_its_first_repeat_is_within_the_limit():
    settings = make_settings(Rules(), ["reverse_laid"] * 2)
    endless = [
        (number, game)
        for number, game in enumerate(results(play_batch(settings, 0, 300)))
        if game.outcome == "endless"
    ]
    assert len(endless) > 10
    for number, game in endless:
        for limit, outcome in ((game.rounds - 1, "unfinished"), (game.rounds, "endless")):
            limited = replace(settings, rules=Rules(round_limit=limit))
            (result,) = results(play_batch(limited, number, 1))
            assert (result.outcome, result.rounds) == (outcome, limit)


def test_a_loop_is_proved_once_no_unpredictable_player_is_left():
    hands = ["3 4 6", "5 7", "2"]
    expected = oracle.play(Rules(players=3), ["as_laid"] * 3, [[3, 4, 6], [5, 7], [2]])
    for third in ("random", "shuffler", "counter"):
        result = only_result(Rules(players=3), ["as_laid", "as_laid", third], hands)
        assert result[:4] == expected[:4]
    assert expected.outcome == "endless"


def test_a_looping_game_is_judged_at_the_largest_limit():
    rules = Rules(round_limit=9_999_999, at_limit="most_cards")
    result = only_result(rules, ["as_laid"] * 2, ["2H 3H", "3S 2S"])
    assert result[:4] == ("win", 0, 9_999_999, 9_999_999)


def test_a_pot_that_nobody_wins_goes_to_the_next_rounds_winner():
    settings = make_settings(Rules(players=4), ["as_laid"] * 4, hands=["A", "A", "2 9 4", "3 5 6"])
    games = dealt(settings, 0)
    play_round(games, settings)
    assert games[0]["pot_size"] == 4
    play_round(games, settings)
    ranks = [settings.deck.cards[card].rank for card in pile(games, 2, "identities")]
    assert ranks == [4, 14, 14, 2, 3, 9, 5]


@pytest.mark.skipif(not PUBLISHED_DEALS.exists(), reason="the published deals are not here")
def test_published_deals():
    cases = json.loads(PUBLISHED_DEALS.read_text())
    assert cases
    for case in cases:
        result = only_result(Rules(**case["rules"]), case["strategies"], case["hands"])._asdict()
        if result["winner"] is not None:
            result["winner"] += 1
        assert {key: result[key] for key in case["expected"]} == case["expected"], case["name"]


def without_fast_path(settings):
    setups = prepare(settings).copy()
    setups["fast_path"] = False
    return setups


def assert_same_games(one, other, settings):
    for column in entries.COLUMNS:
        assert np.array_equal(one.records[column], other.records[column]), (column, settings)
    assert np.array_equal(one.clause_uses, other.clause_uses), settings
    assert np.array_equal(one.depths, other.depths), settings
    assert np.array_equal(one.by_copies, other.by_copies), settings


def test_the_fast_path_plays_the_same_games_as_the_general_round(monkeypatch):
    rng, names = random.Random(2), EVERY_STRATEGY + ["random", "counter"] * 3
    cases = [any_settings(rng, names, 2, with_chance=True) for _ in range(1200)]
    cases += [
        any_settings(rng, names, rng.choice([3, 3, 4, 8]), with_chance=True) for _ in range(300)
    ]
    cases += [
        make_settings(rules, strategies)
        for rules in [*(preset.rules for preset in PRESETS.values()), Rules(ranks=16, suits=32)]
        for strategies in (["random"] * 2, ["HHL", "random"], ["counter"] * 2, WATCHERS[:2])
    ]
    # The short cuts for a lone watcher need the usual war, and those for side piles long ones.
    cases += [
        any_settings(rng, WATCHERS + ["random", "HL"] * 2, rng.choice([2, 2, 3]), face_down=3)
        for _ in range(200)
    ]
    cases += [
        make_settings(Rules(ranks=ranks, winnings=winnings, short_war="last_card"), strategies)
        for ranks in (4, 13, 40)
        for winnings in ("under", "side_pile", "side_pile_shuffled")
        for strategies in (["random"] * 2, ["counter:A", "random"], ["HL", "counter:J"])
    ]
    played_fast = [play_batch(settings, 0, 25) for settings in cases]
    monkeypatch.setattr(batches, "prepare", without_fast_path)
    for settings, played in zip(cases, played_fast, strict=True):
        assert_same_games(played, play_batch(settings, 0, 25), settings)


def test_traced_games_keep_every_card_and_are_the_games_of_the_batch():
    rng = random.Random(3)
    for _ in range(250):
        players = rng.choice([2, 2, 2, 3, 4, 8])
        settings = any_settings(rng, EVERY_STRATEGY, players, with_chance=True)
        records = play_batch(settings, 5, 1).records
        games, powers = dealt(settings, 5), prepare(settings)[0]["deck"]
        game, gone = games[0], []
        for _ in range(records["rounds"][0]):
            notes = play_round(games, settings)
            gone += notes[notes[:, 0] == state.GONE, 2].tolist()
            pot = slice(game["pot_size"])
            identities = [pile(games, seat, "identities") for seat in range(players)]
            identities = np.concatenate([*identities, game["pot_identities"][pot]])
            cards = np.concatenate(
                [*(pile(games, seat) for seat in range(players)), game["pot"][pot]]
            )
            assert sorted([*identities, *gone]) == list(range(len(settings.deck.cards))), settings
            assert np.array_equal(powers[identities], cards), settings
        for column in ("rounds", "plays", "wars", "deepest"):
            assert game[column] == records[column][0], settings
        if game["ending"] != state.PLAYING:
            assert (game["ending"], game["winner"]) == (records["ending"][0], records["winner"][0])


def test_a_game_goes_on_from_any_position_as_it_would_have():
    rng = random.Random(4)
    for _ in range(200):
        settings = any_settings(rng, EVERY_STRATEGY, rng.choice([2, 2, 3]), with_chance=True)
        (whole,) = results(play_batch(settings, 0, 1))
        if whole.outcome != "endless":
            games = dealt(settings, 0)
            for _ in range(rng.randrange(min(whole.rounds, 100))):
                play_round(games, settings)
            rest = play_batch(settings, 0, 2, begin=entries.FROM_POSITION, position=games)
            assert list(results(rest)) == [whole, whole], settings


def test_player_ones_hand_is_counted():
    rng = random.Random(5)
    for _ in range(100):
        settings = any_settings(rng, EVERY_STRATEGY, rng.choice([2, 3]), with_chance=True)
        deck, played = settings.deck, play_batch(settings, 0, 10)
        by_copies = np.zeros_like(played.by_copies)
        for number in range(10):
            hand = hands_of_ranks(settings, number)[0]
            assert played.records["aces"][number] == hand.count(deck.ace)
            assert played.records["total"][number] == sum(deck.values[rank] for rank in hand)
            for rank, power in deck.powers.items():
                by_copies[power, hand.count(rank), int(played.records["winner"][number] == 0)] += 1
        assert np.array_equal(played.by_copies, by_copies)


def test_a_game_does_not_depend_on_the_games_before_it():
    rng = random.Random(6)
    for _ in range(150):
        settings = any_settings(rng, EVERY_STRATEGY, rng.choice([2, 2, 5]), with_chance=True)
        alone = [next(results(play_batch(settings, number, 1))) for number in range(6)]
        assert list(results(play_batch(settings, 0, 6))) == alone, settings


def test_stop_ends_a_batch_in_the_middle_of_a_game():
    rules = Rules(ranks=99, suits=5, face_down=0, lowest_beats_highest=True, round_limit=10**7)
    settings, stop = make_settings(rules, ["shuffler"] * 2), Stop()
    play_batch(make_settings(), 0, 1)
    threading.Timer(0.05, stop.set).start()
    with pytest.raises(StoppedError):
        play_batch(settings, 0, 10_000, stop)


def test_the_oracle_knows_every_rule():
    assert set(RULE_OPTIONS) == oracle.KNOWN_RULES


def test_a_rule_takes_the_fast_path_only_once_it_is_allowed(monkeypatch):
    settings = make_settings(Rules(lowest_beats_highest=True))
    assert fast_path_tables.allows_fast_path(settings.rules, settings.strategies)
    monkeypatch.delitem(fast_path_tables._ALLOWED, "lowest_beats_highest")
    assert not fast_path_tables.allows_fast_path(settings.rules, settings.strategies)
    assert fast_path_tables.allows_fast_path(Rules(), settings.strategies)


def test_an_unknown_kind_of_order_is_an_error():
    settings = make_settings(Rules(players=3))
    setups = prepare(settings).copy()
    setups["order_kind"] = 99
    with pytest.raises(RuntimeError, match="no such kind of order"):
        entries.trace_rounds(dealt(settings, 0), setups, 1, np.zeros((0, 3), np.int16))


def test_any_order_is_played_as_it_is_defined_on_and_off_the_fast_path(monkeypatch):
    rng, cases = random.Random(7), []
    for _ in range(150):
        features = rng.sample(list(FEATURES), rng.randint(0, 3))
        keys = tuple(rng.choice(["", "-"]) + feature for feature in features)
        order = Order(keys, "".join(rng.choices("HL", k=rng.choice([1, 1, 3]))))
        settings = make_settings(None, [Strategy(repr(order), "", "", order)] * 2)
        cases.append((settings, play_batch(settings, 0, 5)))
        for round in islice(replay_game(settings, 0), 15):
            pot, took = round.pot, round.took
            features = [
                {"mine": laid.player == took.player, "seat": laid.player - 1, "play": at // 2}
                | {"power": settings.deck.powers[laid.card.rank], "laid": at}
                for at, laid in enumerate(pot)
            ]
            assert took.cards == tuple(pot[at].card for at in order.arrange(features, took.place))
    monkeypatch.setattr(batches, "prepare", without_fast_path)
    for settings, played in cases:
        assert_same_games(played, play_batch(settings, 0, 5), settings)


@pytest.mark.slow
def test_a_partial_build_of_the_kernel_plays_the_same_games(monkeypatch):
    whole = entries.play_games
    unusual = Rules(players=3, casualties=1, short_war="fewer", winnings="side_pile", ranks=5)
    cases = [make_settings(), make_settings(unusual, ["war: H; L", "HL", "shuffler"])]
    expected = [play_batch(settings, 0, 200) for settings in cases]
    # As on a fresh server, whose whole build is neither compiled nor saved.
    monkeypatch.setattr(entries, "play_games", jit.entry(whole.py_func))
    monkeypatch.setattr(cache, "FOLDER", None)
    monkeypatch.setattr(builds._Partials, "compiler", threading.Thread())
    monkeypatch.setattr(builds._Partials, "made", {})
    for settings, played in zip(cases, expected, strict=True):
        assert_same_games(played, play_batch(settings, 0, 200), settings)
    assert not entries.play_games.signatures
    (_, plain), (_, fuller) = builds._Partials.made
    assert plain == frozenset() < fuller


def test_every_optional_part_is_asked_for_by_something():
    assert jit.NEEDS - set(state.SETUP.names) == {"tracing", "positions", "speed"}
