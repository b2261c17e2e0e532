"""A result away from the dashboard: its figures by name, and its summary as HTML."""

from collections.abc import Callable
from functools import partial
from html import escape
from textwrap import wrap
from typing import Any, NamedTuple

import pandas as pd
import plotly.graph_objects as go

from war_engine.charts import compare, deal, length, overview, search
from war_engine.charts.base import plain
from war_engine.charts.vary import grid_chart
from war_engine.contests.duels import DuelResult
from war_engine.contests.grids import GridResult
from war_engine.contests.league import LeagueResult
from war_engine.contests.measures import MEASURE, SECONDS
from war_engine.contests.template_search import SearchResult
from war_engine.contests.tournament import Comparison
from war_engine.results.result import Result
from war_engine.wording import sentences, sources, vary_sentences, verdicts
from war_engine.wording.numbers import rate_texts

_LINE_LETTERS, _LINE_PIXELS, _TITLE_PIXELS = 100, 17, 80
_Drawing = Callable[..., Any]


class _Chart(NamedTuple):
    title: str
    draw: Callable[[], go.Figure]
    source: str | None


def _charts(result: object) -> dict[str, _Chart]:
    """Under the names that `show` takes in a link. The first is the main one."""
    drawings: dict[str, tuple[str, _Drawing]] = {}
    match result:
        case Comparison():
            return _charts(result.against) | _charts(result.league)
        case SearchResult():
            result = result.standings
            drawings |= {"leaderboard": ("The leading templates' win rates", search.leaderboard)}
        case LeagueResult():
            drawings |= {
                "scores": ("Each strategy's score", compare.league_scores),
                "heat": ("How often each row beats each column", compare.heat_map),
            }
        case DuelResult() if result.job.varies == "strategy":
            drawings |= {
                "rates": ("Win rates", partial(compare.win_rates, table=result.ranking())),
                "aces": ("Each strategy's win rate by aces dealt", compare.ace_curves),
            }
            if any(result.rounds(name).size for name in result.names):
                drawings["lengths"] = "Each strategy's game lengths", compare.length_curves
        case DuelResult():
            drawings |= {
                "rates": ("Win rates", partial(compare.win_rates, table=result.table())),
                "aces": ("What an ace adds under each set of rules", compare.ace_worth),
                "lengths": ("Median rounds under each set of rules", compare.median_lengths),
            }
        case Result():
            drawings |= {
                "wins": ("Each player's win rate", overview.win_rates),
                "aces": ("Player 1's win rate by aces dealt", overview.ace_advantage),
                "frequency": ("Share of deals by aces dealt", deal.ace_frequency),
                "strength": ("Player 1's win rate by hand strength", deal.strength_curve),
                "both": ("Win rate by aces and hand strength", deal.aces_and_strength),
                "worth": ("The win chance that a card of each rank adds", deal.rank_worth),
            }
            if result.tally.rounds.size:
                drawings |= {"lengths": ("Game lengths in rounds", length.length_histogram)}
                drawings |= {"still": ("Share of games still going", length.still_playing)}
                drawings |= {"wars": ("Wars in a game", length.wars_a_game)}
            if result.tally.depths.size:
                drawings |= {"depths": ("Wars by their number of ties", length.war_depths)}
            if result.endless:
                drawings |= {
                    "periods": ("Endless games by the length of their loop", length.periods)
                }
    source = sources.source(result)
    return {
        name: _Chart(title, partial(draw, result), source)
        for name, (title, draw) in drawings.items()
    }


def plot(result: object, name: str | None) -> go.Figure:
    charts = _charts(result)
    if name is not None and name not in list(charts):
        raise ValueError(f"this result has no chart called {name!r}; it has {', '.join(charts)}")
    title, draw, source = charts[name or next(iter(charts))]
    return _headed(draw(), title, source)


def _headed(figure: go.Figure, title: str, source: str | None) -> go.Figure:
    lines = wrap(source or "", _LINE_LETTERS)
    room = _TITLE_PIXELS + _LINE_PIXELS * len(lines)
    subtitle = {"text": "<br>".join(map(plain, lines)), "font": {"size": 12}}
    place = {"x": 0.01, "y": 1, "yanchor": "top", "pad": {"t": 24}}
    return figure.update_layout(
        title={"text": title, "subtitle": subtitle, **place},
        template="plotly_white",
        height=figure.layout.height + room,
        margin={"t": room + figure.layout.margin.t},
    )


def grid_plot(result: GridResult, measure: str, log: str, seconds: int) -> go.Figure:
    figure, title = (
        grid_chart(result, measure, log, seconds),
        vary_sentences.title(result.job, measure),
    )
    return _headed(figure, title, sources.source(result))


def summary(result: object) -> str:
    match result:
        case Comparison():
            return summary(result.against) + summary(result.league)
        case GridResult():
            shown = result, MEASURE.default, SECONDS.default
            return _html([vary_sentences.headline(*shown)], vary_sentences.readable(*shown), result)
        case SearchResult():
            board = result.leaderboard()
            table = board[["template", "games"]].assign(wins=rate_texts(board))
            lines = [verdicts.search_sentence(result), verdicts.fresh_sentence(result)]
            return _html([*lines, verdicts.WINNERS_CURSE], table, result.standings)
        case LeagueResult():
            table = verdicts.readable_league(result)
            return _html([verdicts.league_sentence(result)], table, result)
        case DuelResult() if result.job.varies == "strategy":
            table = verdicts.readable(result, result.ranking())
            return _html([verdicts.against_sentence(result)], table, result)
        case DuelResult():
            table = verdicts.readable(result, result.table())
            return _html([verdicts.sweep_sentence(result)], table, result)
        case Result():
            outcomes = result.outcomes()
            table = outcomes[["outcome", "games"]].assign(share=rate_texts(outcomes))
            told = sentences.edge_sentence, sentences.aces_sentence, sentences.length_sentence
            return _html([sentence(result) for sentence in told], table, result)
    raise TypeError(f"{type(result).__name__} has no summary")


def _html(lines: list[str], table: pd.DataFrame, result: object) -> str:
    answer, *rest = map(escape, lines)
    # The classes keep Jupyter from reading a name between dollar signs as mathematics.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{answer}</b> {" ".join(rest)}</p>'
        f"{table.to_html(index=False, border=0)}"
        f"<p><small>{escape(sources.source(result) or '')}</small></p></div>"
    )
