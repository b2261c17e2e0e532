"""Wars by rank and captures: against replayed games, independent figures and their own words."""

import json
import random
from collections import Counter

import numpy as np
import pytest

from tests.helpers.kernel_tools import EVERY_STRATEGY, any_settings
from war_engine import Rules, simulate
from war_engine.cli import main
from war_engine.game.deals import WAR_RANKS, face_down_after
from war_engine.game.events import ForcedTie, Play, RanOut, Tie
from war_engine.questions.why import words
from war_engine.questions.why.reason import reason
from war_engine.results.pots import PotCounting, Seat
from war_engine.running.bridge.batches import POT_COUNTS
from war_engine.settings import make_settings
from war_engine.single_game.replays import replay_game


def counted_in(round, rules, player):
    """A second reading, from a round's events."""
    if not round.took:
        return
    is_taker = round.took.player == player
    if tie := next((event for event in round.events if isinstance(event, Tie)), None):
        before = round.events[: round.events.index(tie)]
        shown = {laid.player: laid.card.rank for laid in round.plays[0].cards}
        is_forced = any(isinstance(event, ForcedTie) for event in before)
        if player in (shown if rules.war_between == "everyone" else tie.players):
            rank = WAR_RANKS[rules.war_card] if is_forced else shown[tie.players[0]]
            yield rank, "wars_won" if is_taker else "wars_lost"


def is_example(round, rank, settings, player, plays):
    """Whether one war, laid in full from cards that the player had put under, decided the round."""
    rules = settings.rules.in_effect()
    tie = next(event for event in round.events if isinstance(event, Tie))
    called = {it.player for it in round.plays[0].cards} if rules.war_between == "everyone" else ()
    out = {who for event in round.events if isinstance(event, RanOut) for who in event.players}
    fighters = {*called, *tie.players} - out
    laid = sum(card.player == player for play in round.plays for card in play.cards)
    is_full = laid == 2 + face_down_after(rank, settings.deck.ace, rules)
    is_own = plays - laid >= settings.deck.hand_sizes[player - 1]
    return round.depth == 1 and fighters > {player} and is_full and is_own


def recount(settings, player, games):
    counts, firsts = Counter(), {}
    for number in range(games):
        table, plays = [], 0
        for round in replay_game(settings, number):
            table += [laid for it in round.events if isinstance(it, Play) for laid in it.cards]
            for gone in round.removed.cards if round.removed else ():
                del table[max(at for at, laid in enumerate(table) if laid[:2] == gone[:2])]
            found = list(counted_in(round, settings.rules.in_effect(), player))
            plays += len(round.plays)
            for rank, kind in found:
                if is_example(round, rank, settings, player, plays):
                    firsts.setdefault((rank, kind == "wars_won"), (number, round.number))
            if took := round.took:
                verb = "taken" if took.player == player else "lost"
                found += [
                    (laid.card.rank, f"{verb}_{'up' if laid.face_up else 'down'}")
                    for laid in table
                    if (laid.player == player) != (took.player == player)
                ]
                table = []
            counts.update(found)
    return counts, firsts


def agrees(settings, player, games=3):
    job = PotCounting((Seat(settings, player),))
    pots = job.play(0, 1, None) + job.play(1, games - 1, None)
    cells = [(rank, name) for rank in settings.deck.powers for name in POT_COUNTS[:6]]
    counts = Counter({(rank, name): pots.count(name, rank).sum() for rank, name in cells})
    firsts = {key: example[:2] for key, example in pots.examples.items()}
    assert (+counts, firsts) == recount(settings, player, games), settings


def test_the_counts_are_those_of_the_replayed_games_under_any_rules():
    rng = random.Random(20)
    for _ in range(120):
        players, limit = rng.choice([2, 2, 3, 4, 8]), rng.choice([5, 60, 300])
        settings = any_settings(rng, EVERY_STRATEGY, players, with_chance=True, round_limit=limit)
        agrees(settings, rng.randint(1, players))


@pytest.mark.parametrize("at_limit", ["unfinished", "most_cards"])
def test_a_loop_is_counted_as_far_as_its_game_goes(at_limit):
    rules = Rules(ranks=3, face_down=0, round_limit=2000, at_limit=at_limit)
    settings = make_settings(rules, ["seat_order"] * 2)
    games = [replay_game(settings, number) for number in range(30)]
    assert any(game.period or game.rounds == 2000 for game in games)
    agrees(settings, 2, len(games))


def test_a_function_is_counted_like_the_strategy_that_it_copies():
    copy = simulate(None, [lambda pot, view: sorted(pot, reverse=True), "random"], games=40)
    real = simulate(None, ["high_first", "random"], games=40)
    assert copy.wars_by_rank().equals(real.wars_by_rank())
    assert copy.captures(2).equals(real.captures(2))


@pytest.mark.parametrize(
    ("strategy", "face_down", "all_wars", "ties", "aces"),
    [
        ("high_first", 3, 0.518, (0.40, 0.49, 0.69), (0.80, 1.50, 0.36, 1.44)),
        ("high_first", 2, 0.501, (0.65, 0.48, 0.42), (0.67, 1.44, 0.92, 1.13)),
        ("random", 3, 0.501, (0.50, 0.51, 0.50), (0.59, 1.72, 0.59, 1.71)),
    ],
)
def test_figures_from_independent_code(strategy, face_down, all_wars, ties, aces):
    result = simulate(Rules(face_down=face_down), [strategy, "random"], games=60_000)
    wars, captures = result.wars_by_rank().set_index("rank"), result.captures().set_index("rank")
    assert list(wars) == ["wars", "won", "rate", "low", "high"]
    assert list(captures) == ["taken_up", "taken_down", "lost_up", "lost_down"]
    assert list(wars.index) == list(captures.index) == list(range(2, 15))
    assert wars["won"].sum() / wars["wars"].sum() == pytest.approx(all_wars, abs=0.003)
    assert list(wars["rate"][[2, 8, 14]]) == pytest.approx(ties, abs=0.015)
    assert list(captures.loc[14]) == pytest.approx(aces, abs=0.04)


def test_intervals_cover_and_noise_seldom_stands_out():
    """By symmetry, each of two equal players wins half of the wars that have a winner."""
    runs = [simulate(Rules(ranks=5), games=300, seed=seed) for seed in range(150)]
    tables = [run.wars_by_rank() for run in runs]
    covered = np.mean([(table["low"] <= 0.5) & (table["high"] >= 0.5) for table in tables])
    assert 0.93 <= covered <= 0.985
    assert sum(bool(reason(run.pots(1)).links) for run in runs) <= 3


def test_every_deal_gives_exact_counts():
    result = simulate(Rules(ranks=2, face_down=0), ["high_first", "low_first"], deal="every")
    table = result.wars_by_rank()
    assert table["wars"].all()
    assert table["low"].equals(table["high"])


@pytest.mark.parametrize(
    ("face_down", "aces", "twos", "rhythm"),
    [
        (3, (10.3, 7.9), (7.0, 8.3), "high, low, high, low, high"),
        (2, (6.9, 7.9), (10.4, 8.3), "high, low, high, low"),
    ],
)
def test_the_deciding_cards_are_those_of_independent_code(face_down, aces, twos, rhythm):
    pots = simulate(Rules(face_down=face_down), ["high_first", "random"], games=20_000).pots(1)
    for rank, expected in (14, aces), (2, twos):
        means = [pots.mean_value(name, rank).value for name in ("own_decider", "rival_decider")]
        assert means == pytest.approx(expected, abs=0.15)
    order, decider, wars, prize = reason(pots).links
    assert order == f"High first tends to leave its pile in a rhythm: {rhythm}."
    assert decider.startswith("So when aces tie, its deciding card tends to be the ")
    assert ("higher" in decider, "only" not in wars, "gains" in prize) == (face_down == 3,) * 3


def test_a_counter_has_its_own_reason_and_shuffled_piles_have_none():
    counter = reason(simulate(None, ["counter", "random"], games=2000).pots(1))
    assert "remembers where the cards went" in counter.links[0]
    shuffled = simulate(Rules(winnings="side_pile_shuffled"), ["H", "random"], games=5000)
    assert reason(shuffled.pots(1)) == ([], None)


def test_games_with_no_wars_or_too_few_games_say_so():
    result = simulate(Rules(suits=1), ["high_first", "random"], games=200)
    assert "in no war" in words.wars_sentence(result.pots(1))
    assert "no clear gain or loss of aces" in words.captures_sentence(result.pots(1))
    assert result.wars_by_rank()["rate"].isna().all()
    assert result.plot("why").data

    few = simulate(None, ["high_first", "random"], games=5).pots(1)
    assert "no rank of tie stands out" in words.wars_sentence(few)
    assert "no clear gain or loss" in words.captures_sentence(few)
    with pytest.raises(ValueError, match="player must be a whole number from 1 to 2"):
        result.captures(3)


def test_the_command_explains_the_player_with_a_strategy(capsys):
    flags = ["simulate", "--p2", "high_first", "--games", "3000", "--why"]
    result = simulate(None, ["random", "high_first"], games=3000)
    assert main([*flags, "--json"]) == 0
    why = json.loads(capsys.readouterr().out)["why"]
    assert why["wars_by_rank"] == result.wars_by_rank(why["player"]).to_dict("records")
    assert why["captures"] == result.captures(2).to_dict("records")
    assert main([*flags, "--why-player", "1"]) == 0
    assert words.wars_sentence(result.pots(1)) in capsys.readouterr().out
    assert main([*flags, "--why-player", "3"]) == 2
