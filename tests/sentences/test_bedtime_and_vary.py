from tests.helpers.spoken_claims import headline_of
from war_engine import Rules, vary
from war_engine.questions.house_rules import answers
from war_engine.questions.lengths import in_time
from war_engine.questions.our_game.bedtime import Bedtime
from war_engine.questions.our_game.words import bedtime_sentence
from war_engine.running.runner import Resources, last
from war_engine.settings import make_settings


def test_bedtime_passes_no_rule_on_too_few_games():
    """All of 20 games may end in time while fewer than 19 in 20 do."""
    advice = last(Bedtime(make_settings(Rules(ranks=4)), 60, 3, games=20).snapshots(Resources()))
    assert in_time(advice.now.result, 60, 3).value == 1
    assert not any(change.is_enough for change in (advice.now, *advice.changes))
    assert bedtime_sentence(advice, 60, 3).startswith("These games are too few")


def test_vary_shows_a_fair_game_as_fair_and_keeps_the_raw_rate_in_its_table():
    grid = vary({"jokers": [0, 2]}, games=101)
    assert [each.value for each in grid.estimates("win_rate")] == [0.5, 0.5]
    assert 0.5 not in grid.table()["win_rate"].tolist()
    assert headline_of(grid, "win_rate").endswith("player 1 wins about 50%.")
    (table,) = answers.numbers(grid, "win_rate", 3)
    assert table.rows["Player 1 wins"][0].startswith("50% (")
