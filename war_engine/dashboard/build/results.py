"""The Build page's jobs, and where their answers go."""

from collections.abc import Sequence

from streamlit.delta_generator import DeltaGenerator

from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.widgets.controls import fold
from war_engine.game.options import Option
from war_engine.links.flat_settings import SEAT_KEYS, command
from war_engine.questions.best_strategy import answers, words
from war_engine.questions.best_strategy.memory import memory_ladder
from war_engine.questions.best_strategy.template_search import MARK
from war_engine.questions.best_strategy.trial import Trial
from war_engine.results.lineup import Lineup, Scores
from war_engine.results.pairings import pair
from war_engine.running.runner import FirstGames
from war_engine.settings import Settings
from war_engine.strategies.built_in import BUILT_IN

RANK = Option("rank", "Where does it come among the built-in strategies?", "", False)
MEMORY = Option("memory", "How much must you remember?", "", False)
_MOST_DEALS = 10_000  # Every edit plays them again, and should be answered within a second.
_MOST_MEMORY_DEALS = 5000


def win_rate(pairing: Settings, rows: Sequence[DeltaGenerator], headline: page.Headline) -> Scores:
    """Also fills each row's place with how often it was used."""
    (recipe, opponent), deals = pairing.strategies, min(session.get("games"), _MOST_DEALS)
    beside = "random" if recipe.text == "high_first" else "high_first"  # The command needs two.
    duel = recipe.text, beside, "--no-league", "--opponent", opponent.text, "--games", str(deals)
    local = command("compare", session.flat_settings(), *duel, without=("games", *SEAT_KEYS))
    mark = FirstGames(Trial.of(pair(pairing, MARK, opponent)), deals)
    to_beat = live.follow(mark, share=1 / 4, local_command=local).total
    job = FirstGames(Trial.of(pairing), deals)
    result = live.follow(job, share=1 / 4, local_command=local).total
    headline.show(answers.recipe_rate(result, to_beat))
    for row, use in zip(rows, words.row_uses(result), strict=False):
        row.progress(*use)
    page.limit_notice(result.games, job.games, local, "deals")
    return result


def _play_extra(lineup: Lineup, most_deals: int) -> Scores:
    job = FirstGames(lineup, min(session.get("games"), most_deals))
    return live.follow(job, is_extra=True, share=1 / 4).total


def rank(pairing: Settings, result: Scores) -> None:
    """The built-ins are a job of their own, so that an edit does not play them again."""
    if area := fold(RANK):
        trial = Trial.of(*(pair(pairing, name, pairing.strategies[1]) for name in BUILT_IN))
        with area:
            page.show(answers.recipe_rank(result, _play_extra(trial, _MOST_DEALS)))


def memory(base: Settings) -> None:
    if area := fold(MEMORY):
        chart, beside = area.columns(2, gap="large")
        with chart:
            ladder = _play_extra(memory_ladder(base), _MOST_MEMORY_DEALS)
            page.show(answers.memory(ladder))
        with beside:
            page.show(answers.memory_advice(ladder))
            page.link("Try it in Play, with hints", "play")
