"""Which strategy wins most: against one opponent, or all against all."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from war_engine.answers.answer import Answer, Chart, Note, Table
from war_engine.answers.figures import Figure
from war_engine.questions.strategies import charts, words
from war_engine.questions.strategies.duels import DuelResult
from war_engine.questions.strategies.league import LeagueResult
from war_engine.questions.strategies.tournament import MOST
from war_engine.results.lineup import NO_WINNER
from war_engine.results.remembering import remembered

Compared = DuelResult | LeagueResult

_SCORING = "A win scores 1. A draw, an endless game or an unfinished one scores a half."


@remembered
def leader(result: Compared) -> Answer:
    if isinstance(result, LeagueResult):
        return Answer(headline=words.league_sentence(result), played=(*result.job.pairings,))
    return Answer(headline=words.against_sentence(result), played=(*result.job.pairings,))


def rates(result: DuelResult) -> Answer:
    is_clear = all(result.edge_columns(name)["edge_is_real"] for name in result.names)
    caveat = Note("“Too close to call” means that it may be no better or worse than its opponent.")
    chart = Chart("rates", partial(charts.win_rates, result))
    return Answer((chart, None if is_clear else caveat), title="Who wins most?")


def aces(result: DuelResult) -> Answer:
    chart = Chart("aces", partial(charts.ace_ranges, result))
    return Answer((chart, words.aces_sentence(result)), title="How much do the aces matter?")


def lengths(result: DuelResult) -> Answer:
    title = "How long are their games?"
    if any(result.rounds(name).size for name in result.names):
        chart = Chart("lengths", partial(charts.typical_lengths, result))
        return Answer((chart, words.lengths_sentence(result)), title=title)
    return Answer(("None of these games ended, so there is no length to show.",), title=title)


def who_beats_whom(result: LeagueResult) -> Answer:
    chart = Chart("heat", partial(charts.heat_map, result), partial(words.readable_matrix, result))
    return Answer(
        (f"{words.beaten_sentence(result)} Each row's wins against each column:", chart),
        title="Who beats whom?",
    )


def ranking(result: LeagueResult) -> Answer:
    chart = Chart("scores", partial(charts.league_scores, result))
    return Answer((chart,), title="The ranking", method=_SCORING)


@remembered
def gaps(result: Compared, has_table: bool = True) -> Answer:
    steps = Table(words.readable_gaps(result), "Each step down the ranking") if has_table else None
    parts = words.gap_lines(result), steps
    return Answer(parts, title="How big are the gaps?", method=words.method_sentence(result))


@remembered
def numbers(result: Compared) -> Answer:
    if isinstance(result, LeagueResult):
        has_halves = result.ranking()[list(NO_WINNER)].any(axis=None)
        return Answer(
            (Table(words.readable_league(result)), Note(_SCORING) if has_halves else None),
            title="The numbers",
        )
    return Answer((Table(words.readable(result)),), title="The numbers")


def in_brief(result: Compared) -> Answer:
    """One answer, for an outlet with no pictures. A large field's longest tables are left out."""
    is_small = len(result.names) <= MOST
    matrix = who_beats_whom(result) if isinstance(result, LeagueResult) and is_small else ()
    steps = gaps(result, is_small)
    return replace(leader(result), parts=(*numbers(result), *matrix, *steps), method=steps.method)


def all_charts(result: Compared) -> dict[str, Callable[[], Figure]]:
    """By name, the main one first."""
    if isinstance(result, LeagueResult):
        return ranking(result).charts | who_beats_whom(result).charts
    return rates(result).charts | aces(result).charts | lengths(result).charts
