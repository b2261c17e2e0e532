"""Watch it settle: the running win rate, and separate samples of the same games."""

from collections.abc import Sequence

import streamlit as st

from war_engine.dashboard.shell import page, session
from war_engine.dashboard.widgets.controls import fold, option_buttons
from war_engine.game.options import Option
from war_engine.game.words import counted
from war_engine.questions.winners.settling import running_rate, samples
from war_engine.results import settling
from war_engine.results.result import Result
from war_engine.results.scenarios import Scenario

SETTLE = Option("settle", "Watch it settle: how many games are enough?", "", False)
SAMPLE = Option(
    "sample",
    "Games in each sample",
    "",
    "100",
    labels={str(size): f"{size:,}" for size in settling.SAMPLE_SIZES},
)
NOT_A_SAMPLE = (
    "Every deal is played in a fixed order, so the first games are no fair sample of the rest. "
    "Use shuffled deals to watch a rate settle."
)


def samples_sentence(result: Result, size: int) -> str:
    table = settling.samples(result.tally.before_marks, result.games, size)
    said = (
        f"Of {counted(len(table), 'separate sample')} of {size:,} games, the intervals of "
        f"{table['covers'].sum()} cover the rate of all the games. Expect about 19 in 20."
    )
    wanted = settling.SAMPLES * size
    return said + f" A full {settling.SAMPLES} take {wanted:,} games." * (result.games < wanted)


def show(scenarios: Sequence[Scenario]) -> None:
    if not (area := fold(SETTLE)):
        return
    result, size = scenarios[0].result, int(session.get(SAMPLE.name))
    if result.settings.deck.deals:
        area.markdown(NOT_A_SAMPLE)
        return
    running, separate = area.columns(2, gap="large")
    with running:
        st.markdown(
            "A few games, counted from player 1's seat alone, can say almost anything. The band is "
            "the 95% interval: it narrows about threefold with each ten times the games."
        )
        sampled = tuple(each for each in scenarios if not each.result.settings.deck.deals)
        page.chart(running_rate(scenarios if sampled == scenarios else sampled), "settle")
    with separate:
        if size <= result.games:
            st.markdown("**Now:** " * bool(scenarios[1:]) + samples_sentence(result, size))
            page.chart(samples(result, size), "samples")
        else:
            st.markdown(f"One sample takes {size:,} games, and this run has {result.games:,}.")
        option_buttons(SAMPLE)
