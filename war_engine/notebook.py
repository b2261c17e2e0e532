"""A result away from the dashboard: its figures by name, and its summary as HTML."""

from collections.abc import Callable
from functools import partial
from typing import Any

from war_engine.answers import sources
from war_engine.answers.answer import Answer
from war_engine.answers.as_html import as_html, element
from war_engine.answers.figures import Figure, plain, wrapped
from war_engine.questions.best_strategy import answers as searched
from war_engine.questions.best_strategy.template_search import SearchResult
from war_engine.questions.deal_strength import answers as deal_strength
from war_engine.questions.exact import answers as exact
from war_engine.questions.house_rules import answers as varied
from war_engine.questions.house_rules.charts import grid_chart
from war_engine.questions.house_rules.grids import GridResult
from war_engine.questions.house_rules.measures import MEASURE, SECONDS
from war_engine.questions.house_rules.words import source as grid_source
from war_engine.questions.lengths import answers as lengths
from war_engine.questions.strategies import answers as compared
from war_engine.questions.strategies.league import LeagueResult
from war_engine.questions.strategies.tournament import Comparison
from war_engine.questions.strategies.words import league_source
from war_engine.questions.why.charts import captures, wars_won
from war_engine.questions.winners import answers as winners
from war_engine.results.pots import player_of_interest
from war_engine.results.presented import Presented
from war_engine.results.result import Result
from war_engine.results.settling import fitting_size
from war_engine.results.solution import Solution

_LINE_LETTERS, _LINE_PIXELS, _TITLE_PIXELS = 100, 17, 80


def _charts(result: Any) -> dict[str, Callable[[], Figure]]:
    """Under the names that `show` takes in a link. The first is the main one."""
    match result:
        case Comparison():
            return _charts(result.against) | _charts(result.league)
        case SearchResult():
            return searched.leaderboard(result.standings).charts
        case Result():
            return _simulation_charts(result)
        case Solution():
            return {
                name: draw
                for it in exact.three_questions(result)
                for name, draw in it.charts.items()
            }
    return compared.all_charts(result)


def _simulation_charts(result: Result) -> dict[str, Callable[[], Figure]]:
    answers = [
        winners.who_wins(result),
        winners.aces(result),
        deal_strength.ace_frequency(result),
        deal_strength.by_strength(result),
        deal_strength.by_aces_and_strength(result),
        deal_strength.rank_worth(result),
        lengths.in_brief(result),
        lengths.still_playing(result),
        *lengths.wars(result),
        lengths.endless(result),
    ]
    if not result.settings.deck.deals:
        size = fitting_size(result.games)
        answers += winners.running_rate(result), winners.separate_samples(result, size)
    # The answers to "Why?" play the games again, so they are not made just to learn their names.
    pots = partial(result.pots, player_of_interest(result.settings))
    why = {"why": lambda: wars_won(pots()), "captures": lambda: captures(pots())}
    return {name: draw for answer in answers for name, draw in answer.charts.items()} | why


def plot(result: object, name: str | None, **view: Any) -> Figure:
    if isinstance(result, GridResult):
        return _headed(grid_chart(result, str(name), view["log"], view["seconds"]))
    charts = _charts(result)
    if name is not None and name not in list(charts):
        raise ValueError(f"this result has no chart called {name!r}; it has {', '.join(charts)}")
    return _headed(charts[name or next(iter(charts))]())


def _headed(figure: Figure) -> Figure:
    source = wrapped(figure.layout.meta["source"], _LINE_LETTERS)
    room = _TITLE_PIXELS + _LINE_PIXELS * (1 + source.count("<br>"))
    subtitle = {"text": source, "font": {"size": 12}}
    place = {"x": 0.01, "y": 1, "yanchor": "top", "pad": {"t": 24}}
    return figure.update_layout(
        title={"text": plain(figure.layout.meta["title"]), "subtitle": subtitle, **place},
        template="plotly_white",
        height=figure.layout.height + room,
        margin={"t": room + figure.layout.margin.t},
    )


def _in_brief(result: Any) -> tuple[list[Answer], str]:
    """Its answers, and what was played."""
    match result:
        case GridResult():
            shown = result, MEASURE.default, SECONDS.default
            return [varied.finding(*shown), varied.numbers(*shown)], grid_source(result)
        case SearchResult():
            found = [searched.winner(result), searched.leaderboard(result.standings)]
            return found, sources.source(result.fresh)
        case Solution():
            return [exact.finding(result), *exact.three_questions(result)], exact.source(result)
        case Result():
            told = winners.finding, winners.who_wins, winners.aces, lengths.in_brief
            return [ask(result) for ask in told], sources.source(result)
    source = league_source(result) if isinstance(result, LeagueResult) else sources.source(result)
    return [compared.in_brief(result)], source


def summary(result: object) -> str:
    if isinstance(result, Comparison):
        return summary(result.against) + summary(result.league)
    answers, source = _in_brief(result)
    html = "".join(as_html(answer, has_pictures=False) for answer in answers)
    # The classes keep Jupyter from reading a name between dollar signs as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}{element("small", source)}</div>'


Presented.figure_of, Presented.html_of = plot, summary
