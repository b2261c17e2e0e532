"""What "Why?" says of wars and captures, against the games replayed round by round."""

import re
from dataclasses import replace

import numpy as np
import pytest

from tests.helpers.spoken_claims import FIGURE, SETTINGS, THREE_PLAYERS, fits
from war_engine import Rules
from war_engine.game.cards import JOKER, rank_plural, rank_text
from war_engine.questions.why import words
from war_engine.questions.why.answers import as_cards
from war_engine.questions.why.reason import reason
from war_engine.results.pots import PotCounting, Seat
from war_engine.settings import make_settings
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
    assert ("in no war" in said) == (wars["wars"].sum() == 0)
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
    net = captures.filter(like="taken").sum() - captures.filter(like="lost").sum()
    for verb, size in re.findall(rf"(takes|loses) ({FIGURE}) more", said):
        assert fits(size, net if verb == "takes" else -net)

    links, example = reason(pots)
    if example:
        round = next(replay_game(settings, example.game).stream(example.round - 1))
        cards, _ = as_cards(pots, example, round)
        mine = [laid for laid in round.pot if laid.player == 1]
        shown = [face[:-1] for face in next(iter(cards.rows.values()))]
        assert shown == [
            rank_text(laid.card.rank)[: len(face)] for laid, face in zip(mine, shown, strict=False)
        ]
        assert [at for at in range(len(shown)) if mine[at].face_up] == [*cards.marks]
        assert (round.depth, round.took.player == 1) == (1, "only" not in " ".join(links))


@pytest.mark.parametrize(
    "rules", [Rules(ranks=7, face_down=1), Rules(ranks=6, face_down=1, low_wins=True)]
)
def test_each_link_of_the_reason_is_what_the_replayed_games_show(rules):
    settings, games = make_settings(rules, ["high_first", "random"]), 500
    values, best = settings.deck.values, settings.deck.strongest
    wars = [
        round
        for number in range(games)
        for round in replay_game(settings, number)
        if round.depth and round.took and round.pot[0].card.rank == best
    ]
    decider, won, prize = reason(PotCounting((Seat(settings, 1),)).play(0, games, None)).links[-3:]
    decided = [
        each.plays[rules.face_down + 1].cards for each in wars if each.plays[rules.face_down + 1 :]
    ]
    means = np.mean([[values[laid.card.rank] for laid in cards] for cards in decided], axis=0)
    said = re.search(r"([\d.]+) against ([\d.]+)", decider).groups()
    assert [*map(float, said)] == pytest.approx(means, abs=0.06)
    assert fits(re.search(FIGURE, won)[0], np.mean([each.took.player == 1 for each in wars]))
    gained = sum(len(each.captured(best)) * (3 - 2 * each.took.player) for each in wars) / games
    assert fits(re.search(f"gains ({FIGURE})", prize)[1], gained)
