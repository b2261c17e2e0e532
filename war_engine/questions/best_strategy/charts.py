"""A search's leaderboard, a recipe among the built-in strategies, and what memory is worth."""

from war_engine.answers.chart_data import SAVED
from war_engine.answers.figures import (
    PERCENT_TICKS,
    RATE_AXIS,
    Bar,
    Figure,
    captioned,
    error_bars,
    figure,
    guide,
    labelled_bars,
    titled,
    trace,
    wrapped,
)
from war_engine.answers.names import shortened
from war_engine.answers.numbers import percent, rate_details, rounded_percent
from war_engine.answers.palette import GUIDE, PLAYER_COLOURS, strategy_colour
from war_engine.answers.sources import terms
from war_engine.game.cards import rank_text
from war_engine.questions.best_strategy.template_search import Standings
from war_engine.questions.best_strategy.words import (
    leader_sentence,
    memory_sentence,
    race_source,
    rank_sentence,
)
from war_engine.results.estimates import estimates
from war_engine.results.lineup import Scores

_LETTERS = 32  # in a line of a label


@titled(leader_sentence, race_source)
def leaderboard(standings: Standings) -> Figure:
    table = standings.leaderboard()
    leaders = "Left in at the stop" if standings.is_cut_short else "Still racing"
    kinds = {
        True: ("Winner" if standings.is_finished else leaders, PLAYER_COLOURS[0]),
        False: ("Dropped out", GUIDE),
    }
    traces = []
    for racing, (name, colour) in kinds.items():
        rows = table[table["racing"] == racing]
        marker = {"color": colour, "size": 11, "symbol": "circle" if racing else "diamond"}
        dots = trace("markers", rows["rate"], rows.index, rate_details(rows, "game"), name=name)
        dots |= {"marker": marker, "error_x": error_bars(estimates(rows))}
        traces.append(dots | {SAVED: {"y": rows["template"].tolist()}})
    labels = [wrapped(shortened(text, 3 * _LETTERS), _LETTERS) for text in table["template"]]
    font = {"size": 14 if table["template"].str.len().max() <= 16 else 11}
    ticks = {"tickvals": table.index.tolist(), "ticktext": labels}
    return figure(
        traces,
        {"title": "Win rate in the race", "tickformat": PERCENT_TICKS},
        ticks | {"tickfont": font, "range": [len(table) - 0.5, -0.5], "zeroline": False},
        height=110 + (30 + 8 * max(label.count("<br>") for label in labels)) * len(table),
        showlegend=True,
    )


def ladder(recipe: Scores, rivals: Scores) -> Figure:
    rates = [recipe.win_rate(0), *map(rivals.win_rate, rivals.names)]
    labels = ["Your recipe", *rivals.job.labels.values()]
    played = *recipe.job.pairings, *rivals.job.pairings
    bars = [
        Bar(label, rate, rounded_percent(rate), strategy_colour(each.strategies[0]), percent(rate))
        for label, rate, each in zip(labels, rates, played, strict=True)
    ]
    bars.sort(key=lambda bar: -bar.size.value)
    drawn = labelled_bars(bars, {"title": "Games won", **RATE_AXIS}, row=34)
    count = f"{2 * recipe.games:,} games for the recipe and {2 * rivals.games:,} for each other"
    source = f"{count}, from both seats. {terms(recipe.job.pairings, swaps_seats=True)}"
    return captioned(drawn, rank_sentence(recipe, rivals), source)


@titled(memory_sentence)
def win_rate_by_memory(result: Scores) -> Figure:
    rates = [result.win_rate(name) for name in result.names]
    deck = result.job.pairings[0].deck
    weakest = [rank_text(rank, deck.numbered) for rank in reversed(deck.powers)]
    ticks = ["none", *(weakest[count - 1] for count in result.names[1:-1]), "all"]
    labels = result.job.labels.values()
    details = (f"{label}: {percent(rate)}" for label, rate in zip(labels, rates, strict=True))
    line = trace("lines+markers+text", ticks, (rate.value for rate in rates), details)
    line |= {"text": [f"{rate.value:.0%}" for rate in rates], "textposition": "top center"}
    line |= {"line": {"color": PLAYER_COLOURS[0]}, "error_y": error_bars(rates)}
    return figure(
        [line],
        {"title": "Cards remembered: this rank and stronger", "type": "category"},
        {"title": "Wins against a random player", **RATE_AXIS},
        guides=[guide("half", y=0.5)],
    )
