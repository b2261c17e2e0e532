"""Who wins, whether aces matter, and how many games it takes to know."""

from functools import partial

import pandas as pd

from war_engine.answers.answer import Answer, Chart, Note
from war_engine.answers.names import shortened
from war_engine.answers.numbers import table_percent
from war_engine.answers.settings_words import counter_condition, uneven_deal_sentence
from war_engine.game.words import counted
from war_engine.questions.winners import charts, settling, words
from war_engine.results.estimates import estimates
from war_engine.results.pooled import Pooled
from war_engine.results.result import Result
from war_engine.results.scenarios import Scenarios, as_list
from war_engine.results.settling import SAMPLES
from war_engine.settings import Settings


def current(scenarios: Scenarios) -> Result:
    return as_list(scenarios)[0].result


def played(scenarios: Scenarios) -> tuple[Settings, ...]:
    return tuple(each.result.settings for each in as_list(scenarios))


def about_first(scenarios: Scenarios, sentence: str | None) -> str:
    """Beside other tables, a sentence must say that it is about the first."""
    first, *others = as_list(scenarios)
    return f"{shortened(first.label)}: " * bool(others) + sentence if sentence else ""


def _beside_headline(scenarios: Scenarios, sentence: str | None) -> str:
    """Nothing, if the headline has said it."""
    is_said = not as_list(scenarios)[1:] and str(sentence) in words.headline(current(scenarios))
    return "" if is_said else about_first(scenarios, sentence)


def finding(result: Result) -> Answer:
    said, edge = words.headline(result), words.edge_sentence(result)
    return Answer((None if edge in said else edge,), said, played=(result.settings,))


def who_wins(scenarios: Scenarios) -> Answer:
    result = current(scenarios)
    parts = (
        Chart("wins", partial(charts.win_rates, scenarios), partial(outcomes, result)),
        _beside_headline(scenarios, words.no_winner_sentence(result)),
        about_first(scenarios, uneven_deal_sentence(result.settings)),
        counter_condition(result.settings.rules, result.settings.strategies),
        Note(f"From {counted(result.games, 'game')}."),
    )
    return Answer(parts, title="Who wins?", played=played(scenarios))


def outcomes(result: Result) -> pd.DataFrame:
    """Each player, and each way of having no winner that came up."""
    table, players = (pooled := Pooled.of(result)).outcomes(), len(result.wins)
    rows = [
        (
            result.settings.player(place + 1) if place < players else name,
            f"{games:,}",
            table_percent(rate, pooled.equal_share if place < players else 0.5),
        )
        for place, (name, games, rate) in enumerate(
            zip(table["outcome"], table["games"], estimates(table), strict=True)
        )
        if games or place < players
    ]
    return pd.DataFrame(rows, columns=["Outcome", "Games", "Share"])


def aces(scenarios: Scenarios) -> Answer:
    result = current(scenarios)
    chart = Chart("aces", partial(charts.ace_advantage, scenarios), partial(by_aces, result))
    parts = chart, _beside_headline(scenarios, words.aces_sentence(result))
    return Answer(parts, title="Do aces matter?", played=played(scenarios))


def by_aces(result: Result) -> pd.DataFrame:
    table = Pooled.of(result).by_aces()
    return pd.DataFrame(
        {
            "Dealt": [counted(held, "ace") for held in table["aces"]],
            "Hands": table["games"].map("{:,}".format),
            "Wins": [*map(table_percent, estimates(table), table["equal"])],
        }
    )


def method(scenarios: Scenarios) -> Answer:
    result = current(scenarios)
    sentences = (
        words.certainty_sentence(
            next((each.result for each in as_list(scenarios) if not each.result.is_exact), result),
            "Each whisker or ± is a 95% interval: the true figure very likely lies inside it.",
        ),
        about_first(scenarios, words.decided_sentence(result)),
        words.like_seats_sentence(result.settings),
    )
    return Answer(method=" ".join(filter(None, sentences)), played=played(scenarios))


def running_rate(scenarios: Scenarios) -> Answer:
    if current(scenarios).settings.deck.deals:
        said = (
            "Every deal is played in a fixed order, so the first games are no fair sample of the "
            "rest. Only with shuffled deals does a rate settle."
        )
        return Answer((said,), played=played(scenarios))
    if any(each.deck.deals for each in played(scenarios)):
        scenarios = [each for each in as_list(scenarios) if not each.result.settings.deck.deals]
    parts = (
        "A few games, counted from player 1's seat alone, can say almost anything. The band is "
        "the 95% interval: it narrows about threefold with each ten times the games.",
        Chart("settle", partial(settling.running_rate, scenarios)),
    )
    return Answer(parts, title="As the games come in", played=played(scenarios))


def separate_samples(scenarios: Scenarios, size: int) -> Answer:
    """For shuffled deals, in samples of `size` games."""
    result, chart = current(scenarios), None
    said = f"One sample takes {size:,} games, and this run has {result.games:,}."
    if size <= result.games:
        said = f"{settling.samples_sentence(result, size)} Expect about 19 in 20."
        if result.games < SAMPLES * size:
            said += f" A full {SAMPLES} take {SAMPLES * size:,} games."
        chart = Chart("samples", partial(settling.samples, result, size))
    parts = about_first(scenarios, said), chart
    return Answer(parts, title="In separate samples", played=(result.settings,))
