"""Successive halving over any strategies."""

import pytest

from war_engine.questions.best_strategy.race import Races
from war_engine.running.runner import Resources, last
from war_engine.settings import Settings, read_strategies

FIELD = ["random", "shuffler", "counter", "HL", "as_laid"]


def test_any_strategies_can_race():
    races = Races(Settings(), 20_000, FIELD, Resources())
    moments = list(races.race(read_strategies(FIELD), 20_000))
    assert list(dict.fromkeys(len(now.racing) for now in moments)) == [5, 3, 2, 1]
    assert moments[-1].racing == ("counter",)
    assert set(moments[-1].ranked) == races.tried == set(FIELD)
    assert races.games == sum(2 * score.deals for score in moments[-1].scores.values()) <= 20_000


def test_a_race_needs_a_deal_for_everyone_at_every_stage():
    with pytest.raises(ValueError, match="29 games are too few to race 5 strategies"):
        last(Races(Settings(), 20_000, FIELD, Resources()).race(FIELD, 29))
