"""A family's answers: who is winning, how to make it fair, and how to end by bedtime."""

from functools import partial

import pandas as pd

from war_engine.answers.answer import Answer, Chart, Note, Steps, Table
from war_engine.answers.numbers import spoken_percent, table_percent
from war_engine.answers.settings_words import player_names
from war_engine.game.deals import COUNTS
from war_engine.game.words import counted
from war_engine.questions.house_rules.charts import grid_chart
from war_engine.questions.house_rules.grids import GridResult
from war_engine.questions.lengths import in_time
from war_engine.questions.our_game import words
from war_engine.questions.our_game.bedtime import Bedtime, BedtimeAdvice, RuleTrial
from war_engine.questions.our_game.charts import changes_chart
from war_engine.questions.our_game.fair_starts import FairStarts, Start
from war_engine.questions.our_game.under_way import conditions
from war_engine.questions.winners.charts import win_rates
from war_engine.questions.winners.words import like_seats_sentence, no_winner_sentence
from war_engine.results.remembering import remembered
from war_engine.results.result import Result
from war_engine.settings import Settings


@remembered
def odds(
    result: Result, seconds: int, counted_as: Settings | None = None, timer: int = 0
) -> Answer:
    """`counted_as` is the table as it was entered, if `as_counted` has filled some of it in."""
    settings = result.settings
    ringing = f"Your timer ends it within {counted(timer, 'minute')}."
    time_left = ringing if timer else words.time_left_sentence(result, seconds)
    time_left += f" {no_winner_sentence(result) or ''}"
    return Answer(
        (time_left.strip(), Chart("wins", partial(win_rates, result)), _who_holds_what(settings)),
        headline=words.odds_sentence(result, conditions(counted_as or settings)),
        method=f"From {counted(result.games, 'game')}, each dealt afresh to fit the table. "
        + like_seats_sentence(settings),
        played=(settings,),
    )


def _who_holds_what(settings: Settings) -> Table | None:
    if not (counts := settings.deal.counts):
        return None
    deck = settings.deck
    columns = {"Player": player_names(settings), "Cards": [*map(str, deck.hand_sizes)]}
    for held in (deck.held(name, counts[name]) for name in [*COUNTS][1:] if name in counts):
        texts = ["not counted" if count is None else str(count) for count in held.counts]
        columns[f"{held.noun}s".capitalize()] = texts
    won = {"Wars won": deck.wars_won, "Cards won": deck.cards_won}
    columns |= {heading: [*map(str, each)] for heading, each in won.items() if each}
    return Table(pd.DataFrame(columns), "Who holds what")


def every_start(result: GridResult, measure: str, seconds: int) -> Answer:
    grid = result.job
    games = counted(grid.games, "game")
    if result.is_cut_short:
        games = f"as few as {result.fewest_games:,} of {games}, which is this server's limit,"
    note = f"Each cell plays {games} with seed {grid.base.seed}, whatever seed is set."
    chart = Chart("starts", partial(grid_chart, result, measure, "none", seconds))
    return Answer((chart, Note(note)), played=grid.playable)


def fair_starts(starts: list[Start], job: FairStarts) -> Answer:
    """The headline. A `fair_start` for each follows it, and then `how_starts_are_found`."""
    if not starts:
        return Answer(headline="Nobody won any of these games, from any start.", played=(job.base,))
    return Answer(headline=words.starts_sentence(starts, job.seat, job.chance), played=(job.base,))


def fair_start(start: Start, seat: int) -> Answer:
    result = start.result
    chances = words.chances_sentence(result)
    if sum(result.wins) < 0.999 * result.games:
        name = player_names(result.settings)[seat]
        chances += f" Of the games with a winner, {name} wins {spoken_percent(start.share)}."
    return Answer((Steps(words.start_steps(start, seat)), Note(chances)), played=(result.settings,))


def how_starts_are_found(starts: list[Start]) -> Answer:
    checks = (f"{table_percent(it.share)} of {counted(it.result.games, 'game')}" for it in starts)
    return Answer(
        method="We try gifts of jokers and strong cards, and keep the piles as even as we can. "
        "Each start is then checked on games that had no part in choosing it. It passes if its "
        f"whole 95% interval is within 2 points. The checks gave {'; '.join(checks)}.",
    )


@remembered
def bedtime(advice: BedtimeAdvice, job: Bedtime, has_added: bool = False) -> Answer:
    """How the game goes now. A `bedtime_rule` for each of `advice.offered` follows it."""
    now = advice.now and words.timing_sentence(advice.now.result, job.minutes, job.seconds)
    left_out = Note("Some changes were left out: they are past this server's work limit.")
    return Answer(
        (
            f"As you play now: {now[0].lower()}{now[1:]}" if now else None,
            _who_holds_what(job.base),
            left_out if advice.refused else None,
        ),
        headline=words.bedtime_sentence(advice, job.minutes, job.seconds, has_added),
        played=(job.base,),
    )


def bedtime_rule(change: RuleTrial, advice: BedtimeAdvice, job: Bedtime) -> Answer:
    result, before = change.result, advice.now.result if advice.now else None
    timing = words.timing_sentence(result, job.minutes, job.seconds)
    if change is advice.timer:
        early = before and spoken_percent(in_time(before, job.minutes, job.seconds))
        timing = f"Set a timer. Of all games, {early} end before it rings." if early else ""
    effects = (
        timing,
        words.chances_sentence(result, before, len(advice.offered)),
        no_winner_sentence(result),
    )
    return Answer(
        (words.rule_sentence(change.rule, result.settings, job.minutes), [*filter(None, effects)]),
        played=(result.settings,),
    )


def timer_is_set(settings: Settings, minutes: int) -> Answer:
    said = f"Your timer ends every game within {counted(minutes, 'minute')}."
    return Answer((_who_holds_what(settings),), said, played=(settings,))


def rules_tried(advice: BedtimeAdvice, job: Bedtime) -> Answer:
    draw = partial(changes_chart, advice, job.base, job.minutes, job.seconds)
    return Answer((Chart("changes", draw),), played=(job.base,))


def how_rules_are_found(job: Bedtime) -> Answer:
    return Answer(
        method="Each rule is made as mild as it can be, and then checked on games that had no part "
        f"in choosing it: up to {job.games:,}. It passes if its whole 95% interval reaches 19 in "
        "20. Those that keep the most play come first. A game with no end counts as late. The "
        "timer's chances are for the number of rounds that fill its time on average."
    )
