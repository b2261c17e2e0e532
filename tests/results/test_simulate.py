import json
from functools import reduce
from operator import add

import numpy as np
import pytest

from war_engine import PRESETS, Rules, simulate
from war_engine.answers.settings_words import deal_sentence, uneven_deal_sentence
from war_engine.questions.lengths.words import length_sentence
from war_engine.questions.winners.words import (
    aces_sentence,
    decided_sentence,
    edge_sentence,
    no_winner_sentence,
)
from war_engine.results.result import Result
from war_engine.results.tally import Simulation
from war_engine.running.bridge.batches import play_batch

LOOPING = PRESETS["no_shuffle"]


@pytest.fixture(scope="module")
def result():
    """Has wins, draws, endless and unfinished games."""
    rules = Rules(ranks=5, suits=4, face_down=1, round_limit=150)
    return simulate(rules, ["reverse_laid", "reverse_laid"], games=20_000, seed=3)


def test_the_counts_are_those_of_the_games(result):
    games = result.per_game()
    ended = games[games["outcome"].isin(["win", "draw"])]
    counts = games["outcome"].value_counts()
    assert counts.min() > 0
    assert games["game"].tolist() == list(range(20_000))
    assert result.wins == [(games["winner"] == player).sum() for player in (1, 2)]
    assert [result.draws, result.endless, result.unfinished] == [
        counts[name] for name in ("draw", "endless", "unfinished")
    ]
    for measure in ("rounds", "plays", "wars"):
        assert result.mean(measure).value == pytest.approx(ended[measure].mean())
    assert result.war_depths()["wars"].sum() == ended["wars"].sum()
    assert result.periods()["games"].sum() == result.endless
    for name, pick in (("longest", "idxmax"), ("shortest", "idxmin")):
        record = ended.loc[getattr(ended["rounds"], pick)()]
        assert result.records()[name] == {"game": record["game"], "rounds": record["rounds"]}
    games["won"] = games["winner"].eq(1).fillna(False)
    for key, table in (("aces", result.by_aces()), ("strength", result.by_strength())):
        grouped = games.groupby(key)["won"]
        assert table[key].tolist() == grouped.size().index.tolist()
        assert table["games"].tolist() == grouped.size().tolist()
        assert table["wins"].tolist() == grouped.sum().tolist()
    slope = np.polyfit(games["aces"], games["won"].astype(float), 1)[0]
    assert result.rank_worth().set_index("rank")["worth"]["A"] == pytest.approx(slope)


@pytest.mark.parametrize("threads", [1, 2, 7])
def test_threads_change_nothing(result, threads):
    settings = result.settings
    again = simulate(settings.rules, settings.strategies, 20_000, 3, threads=threads)
    assert again.to_dict() == result.to_dict()


@pytest.mark.parametrize("size", [250, 4000])
def test_chunks_of_any_size_merge_in_any_order(result, size):
    chunks = [Simulation(result.settings).play(at, size, None) for at in range(0, 20_000, size)]
    assert Result(result.settings, reduce(add, chunks[::-1])).to_dict() == result.to_dict()


@pytest.mark.parametrize("name", PRESETS)
def test_the_biggest_comeback_is_the_first_win_from_the_fewest_cards(name):
    result = simulate(*PRESETS[name][2:], games=3000)
    records = play_batch(result.settings, 0, 3000).records
    fewest = np.where(records["winner"] >= 0, records["fewest"], 999)
    expected = {"game": fewest.argmin(), "fewest_cards": fewest.min()}
    assert result.records()["biggest_comeback"] == expected


def test_other_processes_give_the_same_result(other_process):
    here = simulate(games=30_000).to_dict()
    assert simulate(games=30_000, executor=other_process).to_dict() == here


def test_a_run_where_nothing_ends_is_still_valid_json():
    result = simulate(strategies=["as_laid"] * 2, hands=["2H 3H", "3S 2S"], games=3)
    data = json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert (data["endless"], data["mean_rounds"], data["longest"]) == (3, None, None)
    assert "every game is the same: nobody wins" in edge_sentence(result)


def test_hand_strength_runs_from_minus_84_to_84():
    top = " ".join([*"AKQJT9" * 4, "8", "8"])
    for hands, strength in (([top, "rest"], 84), (["rest", top], -84)):
        assert simulate(hands=hands, games=1).by_strength()["strength"].tolist() == [strength]


def test_the_sentences_stay_true_with_endless_games_and_equal_lengths():
    looping = simulate(*LOOPING[2:])
    share = looping.wins[1] / sum(looping.wins)
    assert f"or {share:.0%} of the games with a winner" in edge_sentence(looping)
    assert f"Of the {sum(looping.wins):,} games with a" in decided_sentence(looping)
    assert f"wins {share:.0%} (" in decided_sentence(looping)
    certain = simulate(hands=["A K Q", "2 3 4"], games=500)
    assert edge_sentence(certain).startswith("Player 1 won all 500 games")
    assert length_sentence(certain) == "Every game that ended took 3 rounds."


def test_a_rest_hand_is_said_to_be_shuffled():
    def said(*hands):
        return deal_sentence(simulate(hands=hands, games=1).settings)

    assert said("A K", "rest").endswith("in the order written (the rest is shuffled).")
    assert said("A K", "2 3").endswith("in the order written.")


def test_an_uneven_deal_is_explained():
    def said(rules, **deal):
        return uneven_deal_sentence(simulate(rules, games=1, **deal).settings)

    assert "player 1 starts with one more" in said(Rules(players=3))
    assert "the first 2 players start with one more" in said(Rules(players=5))
    assert said(Rules(players=4)) is None
    assert said(Rules(), hands=["A K", "2"]) is None


def test_the_sentences_tell_an_edge_from_noise():
    even, uneven = simulate(), simulate(PRESETS["two_down"].rules, ["L", "random"])
    assert edge_sentence(even) == "It is a fair game: each player wins 50%."
    assert "takes more games" in edge_sentence(simulate(None, ["L", "random"], 50))
    assert even.aces_for_advantage() == 3
    assert edge_sentence(uneven) == "Random beats L in 59% of games."
    assert "never end" in no_winner_sentence(simulate(*LOOPING[2:], games=1000))
    assert no_winner_sentence(simulate(Rules(suits=1), games=100)) is None


def test_a_player_who_is_out_has_no_share_of_the_wins():
    even = simulate(Rules(players=3), games=5000, cards=(26, 0, 26))
    assert edge_sentence(even) == "It is a fair game: each player still in wins 50%."
    assert aces_sentence(even).startswith("It takes 3 aces")
    assert even.aces_for_advantage() == 3
    ahead = simulate(Rules(players=3), games=5000, cards=(22, 0, 30))
    assert edge_sentence(ahead).endswith("a real edge over an equal share of 50%.")
    few = simulate(Rules(players=3), ["random", "random", "L"], games=10, cards=(0, 26, 26))
    assert "layer 1" not in edge_sentence(few)
