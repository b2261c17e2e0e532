"""A result away from the dashboard: its figures by name, and its summary as HTML."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from war_engine.charts import compare, deal, length, overview, search, settling, why
from war_engine.charts.base import plain, wrapped
from war_engine.charts.vary import grid_chart
from war_engine.contests.duels import DuelResult
from war_engine.contests.grids import GridResult
from war_engine.contests.league import LeagueResult
from war_engine.contests.measures import MEASURE, SECONDS
from war_engine.contests.template_search import SearchResult
from war_engine.contests.tournament import Comparison
from war_engine.results.pots import player_of_interest
from war_engine.results.result import Result
from war_engine.results.settling import fitting_size
from war_engine.wording import result_tables, sentences, sources, vary_sentences, verdicts
from war_engine.wording.numbers import rate_texts

_LINE_LETTERS, _LINE_PIXELS, _TITLE_PIXELS = 100, 17, 80


def _charts(result: Any) -> dict[str, Callable[[], go.Figure]]:
    """Under the names that `show` takes in a link. The first is the main one."""
    drawings: dict[str, Any]
    match result:
        case Comparison():
            return _charts(result.against) | _charts(result.league)
        case SearchResult():
            result, drawings = result.standings, {"leaderboard": search.leaderboard}
        case LeagueResult():
            drawings = {"scores": compare.league_scores, "heat": compare.heat_map}
        case DuelResult():
            drawings = compare.of_duels(result)
        case _:
            has_lengths = result.tally.rounds.size
            is_sample = not result.settings.deck.deals
            player, size = player_of_interest(result.settings), fitting_size(result.games)
            drawings = {
                "wins": overview.win_rates,
                "aces": overview.ace_advantage,
                "frequency": deal.ace_frequency,
                "strength": deal.strength_curve,
                "both": deal.aces_and_strength,
                "worth": deal.rank_worth,
                "lengths": has_lengths and length.length_histogram,
                "still": has_lengths and length.still_playing,
                "wars": has_lengths and length.wars_a_game,
                "depths": result.tally.depths.size and length.war_depths,
                "periods": result.endless and length.periods,
                "why": lambda result: why.wars_won(result.pots(player)),
                "captures": lambda result: why.captures(result.pots(player)),
                "settle": is_sample and settling.running_rate,
                "samples": is_sample
                and size <= result.games
                and partial(settling.samples, size=size),
            }
    return {name: partial(draw, result) for name, draw in drawings.items() if draw}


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
            return _html([vary_sentences.headline(*shown)], vary_sentences.readable(*shown), result)
        case SearchResult():
            board = result.leaderboard()
            table = board[["template", "games"]].assign(wins=rate_texts(board))
            lines = [verdicts.search_sentence(result), verdicts.fresh_sentence(result)]
            return _html([*lines, verdicts.WINNERS_CURSE], table, result.standings)
        case LeagueResult():
            table = verdicts.readable_league(result)
            return _html([verdicts.league_sentence(result)], table, result)
        case DuelResult():
            return _html([verdicts.duel_sentence(result)], verdicts.readable(result), result)
        case Result():
            table = result_tables.outcomes(result)
            told = sentences.edge_sentence, sentences.aces_sentence, sentences.length_sentence
            return _html([sentence(result) for sentence in told], table, result)
    raise TypeError(f"{type(result).__name__} has no summary")


def _html(lines: list[str], table: pd.DataFrame, result: Any) -> str:
    answer, *rest = map(escape, lines)
    # The classes keep Jupyter from reading a name between dollar signs as mathematics.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{answer}</b> {" ".join(rest)}</p>'
        f"{table.to_html(index=False, border=0)}"
        f"<p><small>{escape(sources.source(result))}</small></p></div>"
    )
