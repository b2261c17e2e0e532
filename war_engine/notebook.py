"""A result away from the dashboard: its figures by name, and its summary as HTML."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from war_engine.answers import sources
from war_engine.answers.as_html import as_html
from war_engine.answers.figures import plain, wrapped
from war_engine.answers.numbers import rate_texts
from war_engine.questions.best_strategy.charts import leaderboard
from war_engine.questions.best_strategy.template_search import SearchResult
from war_engine.questions.best_strategy.words import WINNERS_CURSE, fresh_sentence, search_sentence
from war_engine.questions.deal_strength import answers as deal_strength
from war_engine.questions.house_rules import words
from war_engine.questions.house_rules.charts import grid_chart
from war_engine.questions.house_rules.grids import GridResult
from war_engine.questions.house_rules.measures import MEASURE, SECONDS
from war_engine.questions.lengths import answers as lengths
from war_engine.questions.strategies.charts import heat_map, league_scores, of_duels
from war_engine.questions.strategies.duels import DuelResult
from war_engine.questions.strategies.league import LeagueResult
from war_engine.questions.strategies.tournament import Comparison
from war_engine.questions.strategies.words import (
    duel_sentence,
    league_sentence,
    readable,
    readable_league,
)
from war_engine.questions.why.charts import captures, wars_won
from war_engine.questions.winners import answers as winners
from war_engine.results.pots import player_of_interest
from war_engine.results.presented import Presented
from war_engine.results.result import Result
from war_engine.results.settling import fitting_size

_LINE_LETTERS, _LINE_PIXELS, _TITLE_PIXELS = 100, 17, 80


def _charts(result: Any) -> dict[str, Callable[[], go.Figure]]:
    """Under the names that `show` takes in a link. The first is the main one."""
    drawings: dict[str, Any]
    match result:
        case Comparison():
            return _charts(result.against) | _charts(result.league)
        case SearchResult():
            result, drawings = result.standings, {"leaderboard": leaderboard}
        case LeagueResult():
            drawings = {"scores": league_scores, "heat": heat_map}
        case DuelResult():
            drawings = of_duels(result)
        case _:
            return _simulation_charts(result)
    return {name: partial(draw, result) for name, draw in drawings.items() if draw}


def _simulation_charts(result: Result) -> dict[str, Callable[[], go.Figure]]:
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


def plot(result: object, name: str | None, **view: Any) -> go.Figure:
    if isinstance(result, GridResult):
        return _headed(grid_chart(result, str(name), view["log"], view["seconds"]))
    charts = _charts(result)
    if name is not None and name not in list(charts):
        raise ValueError(f"this result has no chart called {name!r}; it has {', '.join(charts)}")
    return _headed(charts[name or next(iter(charts))]())


def _headed(figure: go.Figure) -> go.Figure:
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


def summary(result: object) -> str:
    match result:
        case Comparison():
            return summary(result.against) + summary(result.league)
        case GridResult():
            shown = result, MEASURE.default, SECONDS.default
            return _html([words.headline(*shown)], words.readable(*shown), result)
        case SearchResult():
            board = result.leaderboard()
            table = board[["template", "games"]].assign(wins=rate_texts(board))
            lines = [search_sentence(result), fresh_sentence(result)]
            return _html([*lines, WINNERS_CURSE], table, result.standings)
        case LeagueResult():
            table = readable_league(result)
            return _html([league_sentence(result)], table, result)
        case DuelResult():
            return _html([duel_sentence(result)], readable(result), result)
        case Result():
            told = winners.edge, winners.who_wins, winners.aces, lengths.in_brief
            html = "".join(as_html(ask(result), has_pictures=False) for ask in told)
            source = f"<p><small>{escape(sources.source(result))}</small></p>"
            return f'<div class="tex2jax_ignore mathjax_ignore">{html}{source}</div>'
    raise TypeError(f"{type(result).__name__} has no summary")


def _html(lines: list[str], table: pd.DataFrame, result: Any) -> str:
    answer, *rest = map(escape, lines)
    # The classes keep Jupyter from reading a name between dollar signs as mathematics.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{answer}</b> {" ".join(rest)}</p>'
        f"{table.to_html(index=False, border=0)}"
        f"<p><small>{escape(sources.source(result))}</small></p></div>"
    )


Presented.figure_of, Presented.html_of = plot, summary
