"""What a search for a template found, and how a visitor's own recipe does."""

from functools import partial

import pandas as pd

from war_engine.answers.answer import Answer, Chart, Table
from war_engine.answers.numbers import rate_texts
from war_engine.answers.settings_words import counter_condition
from war_engine.game.cards import rank_plural
from war_engine.game.rules import Ties
from war_engine.game.words import counted
from war_engine.questions.best_strategy import charts, words
from war_engine.questions.best_strategy.template_search import (
    AS_THE_MARK,
    MARK,
    SearchResult,
    Standings,
)
from war_engine.questions.strategies.words import wins_text
from war_engine.results.lineup import Scores
from war_engine.strategies.built_in import BUILT_IN
from war_engine.strategies.reading import read_strategy
from war_engine.strategies.recipes import clauses_of
from war_engine.strategies.strategy import Strategy


def winner(result: SearchResult) -> Answer:
    start, sums = result.standings.start, result.fresh.sums
    best = result.winner if words.is_better(result) else str(start)
    change = (
        words.change_sentence(start, read_strategy(best)) if start and best != start.text else None
    )
    mark = None if best in AS_THE_MARK else result.mark
    return Answer(
        (change, words.mark_sentence(sums[best], mark) if mark else None),
        headline=words.search_sentence(result),
        method=words.fresh_sentence(result),
        played=(*result.fresh.job.pairings, result.standings.pairing(MARK)),
    )


def leaderboard(standings: Standings) -> Answer:
    board = standings.leaderboard()

    def rows() -> pd.DataFrame:
        texts = {"Strategy": board["template"], "Wins in the race": rate_texts(board)}
        return pd.DataFrame(texts | {"Games": board["games"].map("{:,}".format)})

    chart = Chart("leaderboard", partial(charts.leaderboard, standings), rows)
    return Answer(
        (words.effort_sentence(standings), chart),
        title="The leaderboard",
        method="At each stage all play the same deals from both seats, and the worse half drops "
        "out. Rates in the race flatter the leaders, who lead partly by luck. That is why the "
        "winner is measured again on fresh deals.",
        played=tuple(map(standings.pairing, board["template"])),
    )


def recipe_rows(recipe: Strategy, trial: Scores) -> Answer:
    """The recipe as it is typed, and how often the trial used each row."""
    rows = pd.DataFrame(
        {"Row": str(number), "Rule": words.row_words(clause), "Use": use}
        for number, (clause, (_, use)) in enumerate(
            zip(clauses_of(recipe), words.row_uses(trial), strict=True), start=1
        )
    )
    told = f"As text: {recipe.text}", "The first row that fits says how to put a won pot away."
    return Answer((*told, Table(rows)), title="Your recipe")


def recipe_rate(trial: Scores, mark: Scores) -> Answer:
    """The recipe itself is left for `recipe_rows` to explain."""
    return Answer(headline=words.rate_sentence(trial, mark), played=(*mark.job.pairings,))


def recipe_rank(trial: Scores, built_ins: Scores) -> Answer:
    fewer = f" (the built-ins {built_ins.games:,}, at this server's limit)"
    condition = counter_condition(trial.job.pairings[0].rules, BUILT_IN.values())
    chart = Chart("ladder", partial(charts.ladder, trial, built_ins))
    return Answer(
        (words.rank_sentence(trial, built_ins), chart),
        method=f"Each played {counted(trial.games, 'deal')}"
        f"{fewer * (built_ins.games < trial.games)} against this opponent, once from each seat. "
        f"{condition or ''}",
        played=(*built_ins.job.pairings,),
    )


def _strongest_cards(ladder: Scores) -> str:
    deck = ladder.job.pairings[0].deck
    return rank_plural([*deck.powers][-1], deck.numbered)


def memory(ladder: Scores) -> Answer:
    sentence = (
        f"{words.memory_sentence(ladder)} Watching only the {_strongest_cards(ladder)} wins "
        f"{wins_text(ladder, ladder.names[1])}. All of these are against a random player."
    )
    played = ladder.job.pairings
    condition = counter_condition(played[-1].rules, played[-1].strategies)
    return Answer(
        (sentence, Chart("memory", partial(charts.win_rate_by_memory, ladder))),
        method=f"From {counted(ladder.games, 'deal')}, played from both seats. {condition or ''}",
        played=(*played,),
    )


def memory_advice(ladder: Scores) -> Answer:
    """How to watch the strongest cards, if these games show that it pays."""
    cards, rules = _strongest_cards(ladder), ladder.job.pairings[0].rules
    if not ladder.gaps[1, 0].low > 0:
        return Answer((f"Under these rules, these games show no gain from watching the {cards}.",))
    steps = [
        "Both players turn up cards in step. So your tenth card from the top meets their tenth.",
        f"Whenever one of the {cards} goes under a pile, theirs or yours, count how many cards lie "
        "on top of it.",
        "When you win, count your own pile to see where your new cards will lie. If one will meet "
        f"one of their {cards}, make it your worst card.",
        f"Put your best cards in the few places just after one of the {cards}. If that card is "
        "laid in a war, one of yours decides who gets it." * (rules.ties == Ties.WAR),
        "If you know nothing, put your stronger card under first.",
    ]
    return Answer((f"To watch the {cards} at a real table:", [*filter(None, steps)]))
