"""What "Why?" says of wars and captures, against the games replayed round by round."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from tests.helpers.spoken_claims import FIGURE, SETTINGS, THREE_PLAYERS, fits
from war_engine.game.cards import JOKER, rank_plural
from war_engine.questions.why import words
from war_engine.results.pots import PotCounting, Seat
from war_engine.single_game.replays import replay_game
from war_engine.strategies.built_in import BUILT_IN

CASES = [pytest.param(each, 1500, id=name) for name, each in SETTINGS.items()]
CASES += [pytest.param(THREE_PLAYERS, 500, id="three"), (SETTINGS["standard"], 8)]


@pytest.mark.parametrize(("base", "games"), CASES)
def test_wars_captures_and_the_round_that_shows_them(base, games):
    settings = replace(base, strategies=(BUILT_IN["high_first"], *base.strategies[1:]))
    pots, values = PotCounting((Seat(settings, 1),)).play(0, games, None), settings.deck.values
    ranks = {rank_plural(rank): rank for rank in values}
    wars = pots.wars_by_rank().set_index("rank")
    said = words.wars_sentence(pots)
    assert ("fought no war" in said) == (wars["wars"].sum() == 0)
    if wars["wars"].any():
        overall = wars["won"].sum() / wars["wars"].sum()
        assert fits(re.search(f"wins ({FIGURE}) of its wars", said)[1], overall)
    for rate, name in re.findall(rf"({FIGURE}) when (\w+)", said):
        won, fought = wars.loc[ranks[name], ["won", "wars"]]
        assert fits(rate, won / fought)
        assert abs(won / fought - overall) > 2.58 * (overall * (1 - overall) / fought) ** 0.5

    best = max(values.keys() - {JOKER}, key=values.get)
    said, captures = words.captures_sentence(pots), pots.captures().set_index("rank").loc[best]
    assert set(re.findall(r"\b(?:ace|king|2)s\b", said)) == {rank_plural(best)}
    assert ("never took" in said) == (not captures.any())
    assert "the strongest rank," not in said or JOKER not in values
    for verb, size, face in re.findall(rf"(gains|loses) ({FIGURE}) a game face (\w+)", said):
        net = captures[f"taken_{face}"] - captures[f"lost_{face}"]
        assert fits(size, net if verb == "gains" else -net)

    if moment := words.moment(pots):
        game, number, _ = moment.example
        round = next(replay_game(settings, game).stream(number - 1))
        assert (round.took.player == 1) == bool(re.search("won|taken", moment.words))
        rank = ranks[re.search(r"of (?:the )?(\w+)", moment.words)[1]]
        if face := re.search("face (up|down)", moment.words):
            assert (face[1] == "up") in {laid.face_up for laid in round.captured(rank)}
        else:
            tied = Counter(laid.card.rank for laid in round.plays[0].cards)[rank]
            assert round.depth and tied >= (1 if round.forced_by else 2)
