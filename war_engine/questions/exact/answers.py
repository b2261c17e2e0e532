"""The Overview's three questions, answered from a solution."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from war_engine.answers import figures
from war_engine.answers.answer import Answer, Chart, Note
from war_engine.answers.numbers import spoken_count, spoken_percent
from war_engine.answers.palette import NEUTRAL, NO_WINNER_COLOURS, seat_colours
from war_engine.answers.settings_words import player_names
from war_engine.answers.sources import terms
from war_engine.game.counts import in_words
from war_engine.game.words import capitalised, counted
from war_engine.questions.lengths import SHOWN_SHARE
from war_engine.questions.winners.charts import outcome_bars
from war_engine.questions.winners.words import unwon_games
from war_engine.results.estimates import estimates, exactly
from war_engine.results.solution import Solution


def source(solution: Solution) -> str:
    said = terms([solution.settings], has_seed=False)
    return f"Exact, from {counted(solution.positions, 'position')}. {said}"


def _percent(solution: Solution, chance: float) -> str:
    """With the digits that tell it from an equal share of the wins."""
    return spoken_percent(exactly(chance), sum(solution.wins) / 2)


def _edge_sentence(solution: Solution) -> str:
    (most, leader), (least, other) = sorted(zip(solution.wins, (1, 2), strict=True), reverse=True)
    name, rate = solution.settings.player, _percent(solution, most)
    if not most:
        return "Nobody ever wins."
    if np.isclose(most, least, 0, 1e-11):
        return f"It is a fair game: each player wins {rate}."
    rest = _percent(solution, least)
    return f"{capitalised(name(leader))} wins {rate} of games, and {name(other)} wins {rest}."


def _aces_sentence(solution: Solution) -> str:
    table, who = solution.by_aces(), capitalised(solution.settings.player())
    (most, high), (fewest, low) = table[["aces", "rate"]].to_numpy()[[-1, 0]]
    if len(table) == 1:
        return f"{who} holds {counted(int(most), 'ace')} in every deal."
    return (
        f"{who} wins {_percent(solution, high)} of games with {in_words(int(most), 'ace')}, "
        f"and {_percent(solution, low)} with {in_words(int(fewest), 'ace')}."
    )


def _length_sentence(solution: Solution) -> str:
    if not solution.odds.rounds.any():
        return "No game ends, so there is no length to show."
    rounds = spoken_count(solution.mean(), "round")
    which = "game that ends" if solution.endless or solution.unfinished else "game"
    return f"The average {which} takes {'exactly ' * rounds[0].isdigit()}{rounds}."


@figures.titled(_edge_sentence, source)
def _win_rates(solution: Solution) -> figures.Figure:
    rates, equal_share = estimates(solution.outcomes()), sum(solution.wins) / 2
    bars = outcome_bars(solution.settings, rates, equal_share, lambda rate: f"{rate.value:.6%}")
    return figures.labelled_bars(bars, {"title": "Share of all games", **figures.RATE_AXIS}, row=60)


def _outcomes(solution: Solution) -> pd.DataFrame:
    labels = [*player_names(solution.settings), *map(str.capitalize, NO_WINNER_COLOURS)]
    table = solution.outcomes().assign(label=labels)
    return table[(table["rate"] > 0) | (table.index < 2)]


@figures.titled(_aces_sentence, source)
def _ace_advantage(solution: Solution) -> figures.Figure:
    table, who = solution.by_aces(), figures.plain(solution.settings.player())
    rows = [*zip(table["aces"], table["rate"], strict=True)]
    details = [f"{counted(aces, 'ace')}: wins {rate:.6%}" for aces, rate in rows]
    labels = [_percent(solution, rate) for _, rate in rows]
    return figures.figure(
        figures.ace_bars(table, seat_colours(solution.settings.strategies)[0], details, labels),
        {"title": f"Aces dealt to {who}", "dtick": 1},
        {"title": f"{capitalised(who)} wins", **figures.RATE_AXIS},
    )


@figures.titled(_length_sentence, source)
def _lengths(solution: Solution) -> figures.Figure:
    table = solution.distribution()
    shown = table[table["rate"].cumsum() - table["rate"] < SHOWN_SHARE]
    rounds, rates = shown["rounds"], shown["rate"]
    details = (f"{counted(n, 'round')}: {rate:.6%}" for n, rate in zip(rounds, rates, strict=True))
    bars = figures.trace("bar", rounds, rates, details, marker={"color": NEUTRAL})
    y = {"title": "Share of games that end", "tickformat": figures.PERCENT_TICKS}
    x = {"title": "Length in rounds"} | ({"dtick": 1} if rounds.max() < 12 else {})
    return figures.figure([bars], x, y, data=table, bargap=0.08)


def _in_full(columns: dict[str, Any]) -> Callable[[], pd.DataFrame]:
    """A table of names and figures, with the figures to nine digits."""
    figure = [*columns][-1]
    return partial(pd.DataFrame, columns | {figure: [f"{it:.9f}" for it in columns[figure]]})


def finding(solution: Solution) -> Answer:
    """The larger effect leads."""
    table, (first, second) = solution.by_aces(), solution.wins
    by_aces = (abs(table["rate"] - first) * table["share"]).sum()
    said = [_edge_sentence(solution), _aces_sentence(solution)]
    leads = int(by_aces > abs(first - second) / 2 + 1e-9)
    return Answer(tuple(said[:leads]), said[leads], played=(solution.settings,))


def three_questions(solution: Solution) -> list[Answer]:
    ends, aces, units = _outcomes(solution), solution.by_aces(), ["rounds", "plays", "wars"]
    chances = _in_full({"Outcome": ends["label"], "Chance": ends["rate"]})
    by_aces = _in_full({"Aces": aces["aces"], "Wins": aces["rate"]})
    means = _in_full({"In a game": units, "Mean": [solution.mean(it).value for it in units]})
    lengths = Chart("lengths", partial(_lengths, solution), means)
    sections = {
        "Who wins?": (
            Chart("wins", partial(_win_rates, solution), chances),
            unwon_games(solution, lambda rate: spoken_percent(exactly(rate))),
            Note("Exact, chance included."),
        ),
        "Do aces matter?": (
            Chart("aces", partial(_ace_advantage, solution), by_aces),
            None if finding(solution).parts else _aces_sentence(solution),
        ),
        "How long is a game?": (
            lengths if solution.odds.rounds.any() else None,
            _length_sentence(solution),
        ),
    }
    played = (solution.settings,)
    return [Answer(parts, title=title, played=played) for title, parts in sections.items()]


def method(solution: Solution) -> Answer:
    return Answer(
        method="No games are sampled. The chance of every deal and every shuffle is followed "
        f"through {counted(solution.positions, 'position')}, and is right to nine digits.",
        played=(solution.settings,),
    )
