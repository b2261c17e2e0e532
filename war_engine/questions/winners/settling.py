"""A rate as its games come in, and how much separate samples of them differ."""

from math import log10
from statistics import median

from war_engine.answers import overlays
from war_engine.answers.chart_data import bounds
from war_engine.answers.figures import (
    PERCENT_TICKS,
    Figure,
    band,
    figure,
    guide,
    level_in_legend,
    plain,
    rate_trace,
    titled,
    trace,
)
from war_engine.answers.numbers import rate_texts, rounded_percent, spoken_percent
from war_engine.answers.palette import PLAYER_COLOURS, SCENARIO_COLOURS
from war_engine.answers.settings_words import player_names
from war_engine.game.words import counted
from war_engine.questions.winners.words import spoken_win_rate
from war_engine.results import settling
from war_engine.results.pooled import Pooled
from war_engine.results.result import Result
from war_engine.results.scenarios import Scenarios, as_list

_RATE_AXIS = {"tickformat": ".0%", "range": [-0.03, 1.06]}


def _followed(result: Result, followed: str = "wins") -> str:
    wins = f"{player_names(result.settings)[0]} wins"
    return wins if followed == "wins" else "Games that never end"


def _running_title(scenarios: Scenarios, followed: str = "wins", **_: object) -> str:
    result = as_list(scenarios)[0].result
    count = result.wins[0] if followed == "wins" else result.endless
    rate = spoken_percent(result.share(count))
    return f"{_followed(result, followed)}: {rate} after {counted(result.games, 'game')}"


@titled(_running_title)
def running_rate(
    scenarios: Scenarios, followed: str = "wins", *, guess: int | None = None, height: int = 320
) -> Figure:
    """A line inside its 95% interval for each scenario. `guess` is a percentage."""
    shown, bands, lines = as_list(scenarios), [], []
    for scenario in shown:
        result = scenario.result
        table = settling.running_rates(result.tally.before_marks, result.games, followed)
        games = table["games"].tolist()
        details = [
            f"After {counted(count, 'game')}: {rate}"
            for count, rate in zip(games, rate_texts(table), strict=True)
        ]
        line = overlays.line(scenario, games, table["rate"], details) | bounds(table)
        # A power of ten just short of the end would print its figure over the last one.
        is_marked = [
            at == result.games or (1 < at < result.games / 3 and log10(at) % 1 == 0) for at in games
        ]
        line["marker"] |= {"size": [8 * each for each in is_marked], "line": {"width": 0}}
        if len(shown) == 1:
            rates = zip(table["rate"], is_marked, strict=True)
            line |= {"mode": "lines+markers+text", "textposition": "top center"}
            line["text"] = [f"<b>{rate:.0%}</b>" * marked for rate, marked in rates]
        bands.append(band(games, table, SCENARIO_COLOURS[scenario.pin]))
        lines.append(line)
    most = max(each.result.games for each in shown)
    x = {"title": "Games played (log scale)", "type": "log", "dtick": 1, "tickformat": "~s"}
    x["range"] = [0, 1.06 * log10(most) + 0.1]
    guides = [] if guess is None else [guide(f"Your guess: {guess}%", y=guess / 100)]
    for line in guides:  # At the right, where the band is thin, and on the side away from it.
        side = "top" if 0.1 < line["y0"] < table["rate"].iloc[-1] or line["y0"] > 0.9 else "bottom"
        line["label"] |= {"textposition": "end", "xanchor": "right", "yanchor": side}
    y = {"title": plain(_followed(shown[0].result, followed)), **_RATE_AXIS}
    return figure([*bands, *lines], x, y, guides=guides, **overlays.with_legend(shown, height))


def _guesses_title(result: Result, guesses: tuple[int, ...]) -> str:
    rate = spoken_win_rate(result, 1)
    return f"The class's middle guess was {median(guesses):g}%, and player 1 wins {rate}"


@titled(_guesses_title)
def class_guesses(result: Result, guesses: tuple[int, ...]) -> Figure:
    """A dot for each guess. Those that would overlap stand on each other."""
    columns = [round(guess / 2) for guess in guesses]
    heights = [columns[:count].count(column) for count, column in enumerate(columns, start=1)]
    places, details = (each / 100 for each in guesses), (f"A guess of {it}%" for it in guesses)
    dots = trace(
        "markers", places, heights, details, marker={"color": PLAYER_COLOURS[1], "size": 11}
    )
    share = Pooled.of(result).win_rate(1)
    answer = guide(f"<b>The answer: {rounded_percent(share)}</b>", x=share.value)
    answer["label"]["xanchor"] = "right" if share.value > 0.5 else "left"
    x = {"title": "Guess at how often player 1 wins", "tickformat": ".0%", "range": [-0.03, 1.03]}
    y = {"visible": False, "range": [0.3, max(6, *heights) + 1]}
    return figure([dots], x, y, guides=[answer], height=260)


def samples_sentence(result: Result, size: int) -> str:
    table = settling.samples(result.tally.before_marks, result.games, size)
    return (
        f"Of {counted(len(table), 'separate sample')} of {size:,} games, the intervals of "
        f"{table['covers'].sum()} cover the rate of all the games."
    )


@titled(samples_sentence)
def samples(result: Result, size: int) -> Figure:
    """Needs games for one sample."""
    table, traces = settling.samples(result.tally.before_marks, result.games, size), []
    kinds = (True, "Covers it", "circle"), (False, "Misses it", "x")
    for (covers, name, symbol), colour in zip(kinds, PLAYER_COLOURS, strict=False):
        rows = table[table["covers"] == covers]
        details = [
            f"Games {first:,} to {first + size - 1:,}: {rate}"
            for first, rate in zip(rows["first"], rate_texts(rows), strict=True)
        ]
        dots = rate_trace("markers", rows.index + 1, rows, details, colour)
        dots["marker"] |= {"size": 7, "symbol": symbol}
        dots["error_y"] |= {"color": colour, "width": 0}
        traces += [dots | {"name": name}] * (len(rows) > 0)
    rate = result.win_rate(1).value
    line = level_in_legend(f"All games: {rate:.1%}", rate)
    x = {"title": "Sample", "zeroline": False}
    y = {"title": plain(_followed(result)), "tickformat": PERCENT_TICKS}
    return figure(traces, x, y, guides=[line], showlegend=True)
