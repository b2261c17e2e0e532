"""A player's wars by the rank that tied, and the cards that they took and lost."""

from functools import partial

import pandas as pd

from war_engine.answers.answer import Answer, Chart
from war_engine.answers.numbers import number, table_percent
from war_engine.game.cards import rank_text
from war_engine.game.words import counted
from war_engine.questions.why import charts, words
from war_engine.results.estimates import estimates
from war_engine.results.pots import CAPTURES, Pots
from war_engine.results.remembering import remembered


@remembered
def wars(pots: Pots) -> Answer:
    chart = Chart("why", partial(charts.wars_won, pots), partial(_wars_table, pots))
    parts = words.wars_sentence(pots), chart if pots.wars(*pots.deck.powers).any() else None
    return Answer(parts, played=tuple(seat.settings for seat in pots.seats))


def _wars_table(pots: Pots) -> pd.DataFrame:
    table = pots.wars_by_rank()
    return pd.DataFrame(
        {
            "Rank": [rank_text(rank, pots.deck.numbered) for rank in table["rank"]],
            "Wars": table["wars"].map("{:,}".format),
            "Won": [*map(table_percent, estimates(table))],
        }
    )


@remembered
def captures(pots: Pots) -> Answer:
    chart = Chart("captures", partial(charts.captures, pots), partial(_captures_table, pots))
    parts = words.captures_sentence(pots), chart
    return Answer(parts, played=tuple(seat.settings for seat in pots.seats))


def _captures_table(pots: Pots) -> pd.DataFrame:
    ranks = pots.captures()["rank"]
    columns = {"Cards a game": [rank_text(rank, pots.deck.numbered) for rank in ranks]}
    for name in CAPTURES:
        means = (pots.a_game(pots.count(name, rank)).estimate for rank in ranks)
        columns[name.replace("_", " face ").capitalize()] = [number(it, places=2) for it in means]
    return pd.DataFrame(columns)


def method(pots: Pots, deals: int) -> Answer:
    """`deals` is the size of the result that is being explained."""
    games = counted(pots.games * len(pots.seats), "game")
    return Answer(
        method=f"Counted in {'the same' if pots.games >= deals else 'the first'} {games}. A blue "
        "or orange rank is won more or less often than all the others together, by more than "
        "noise; a grey one is not. Only cards that changed hands count as taken or lost. These "
        "counts tell what happened, and do not prove what caused it."
    )
