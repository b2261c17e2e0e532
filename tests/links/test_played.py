"""A played game in a link."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from tests.helpers.pages import open_page
from war_engine.links.flat_settings import complete, to_settings
from war_engine.links.played import PlayedLink, read_played, write_played
from war_engine.single_game.replays import PlayerChoices, replay_game

STORED = (Path(__file__).parents[1] / "stored/played.jsonl").read_text("utf-8").splitlines()
LOOPING = complete({"hands": ["2H 3H", "3S 2S"], "p1": "as_laid", "p2": "as_laid"})


def by_hand(rounds):
    """Every second pot is ordered, and one round in ten is shuffled."""
    rng = random.Random(1)
    shuffles = frozenset(round for round in range(1, rounds + 1) if rng.random() < 0.1)
    sizes = {round: rng.choices([2, 10], [16, 1])[0] for round in range(1, rounds + 1)}
    orders = {at: tuple(rng.sample(range(n), n)) for at, n in sizes.items() if rng.random() < 0.5}
    return PlayedLink(complete({"p1": "HHL"}), 10**11, rounds, shuffles, orders, asks_order=True)


@pytest.mark.parametrize("kept", [json.loads(line) for line in STORED])
def test_a_stored_game_is_the_same_game(kept):
    played = read_played(kept["played"])
    choices = PlayerChoices(played.rounds, played.shuffles, played.orders)
    game = replay_game(to_settings(played.flat), played.number, choices=choices)
    assert (game.number, choices.to_dict()) == (kept["game"], kept["choices"])
    assert [played.asks_order, played.awaits_order, played.is_finished] == kept["state"]
    assert [game.outcome, game.winner, game.rounds] == kept["result"]


def test_long_games_fit_and_longer_ones_are_not_written():
    assert len(write_played(by_hand(300))) < 500
    assert read_played(write_played(by_hand(7000))) == by_hand(7000)
    assert write_played(by_hand(20_000)) is None


def test_a_damaged_game_is_never_read_as_another():
    played = by_hand(40)
    text = write_played(played)
    for at in range(len(text) - 1):
        for damaged in text[:at], text[:at] + "AB"[text[at] == "A"] + text[at + 1 :]:
            try:
                read = read_played(damaged)
            except ValueError:
                continue
            assert read == played
    with pytest.raises(ValueError, match="has version 2"):
        read_played("2" + text[1:])
    with pytest.raises(ValueError, match="damaged"):
        read_played(write_played(replace(played, rounds=1)))


@pytest.mark.parametrize("name", ["play", "watch"])
def test_impossible_choices_get_a_message(name):
    text = write_played(PlayedLink(complete({"hands": ["2 3", "9 K"]}), 0, 1, orders={1: (1, 0)}))
    assert "wins no pot to order" in open_page(name, f"played={text}").error[0].value


def test_a_game_keeps_its_own_settings_and_says_when_it_loops():
    app = open_page("play", f"seed=2&played={write_played(PlayedLink(LOOPING, 0, 9))}")
    assert "began under the old ones" in app.warning[0].value
    assert any("This game is in a loop" in text.value for text in app.markdown)


def test_a_review_link_without_its_game_still_opens():
    assert "does not hold the game" in open_page("watch", "seed=1&review=true").info[0].value
