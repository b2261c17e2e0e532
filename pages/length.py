"""How long a game lasts, in rounds, plays and minutes."""

import numpy as np
import streamlit as st

from war_engine.charts import length as charts
from war_engine.dashboard import length_sections as sections
from war_engine.dashboard import live, page, session
from war_engine.dashboard.controls import option_buttons, option_control
from war_engine.game.options import Option
from war_engine.links.flat_settings import command
from war_engine.questions import lengths
from war_engine.results.estimates import percent, quantile_text, wilson
from war_engine.results.result import Result
from war_engine.wording import sentences

SECONDS = Option(
    "seconds",
    "Seconds a play",
    "A play is one card laid by each player. A round is 1 play, and a war adds more.",
    3,
    (1, 15),
)
MINUTES = Option("minutes", "Minutes until bedtime", "How long you have to play.", 20, (1, 90))
MEASURE = Option(
    "measure",
    "Count in",
    "A round ends when a pot is taken. A play is one card each.",
    "rounds",
    labels={"rounds": "Rounds", "plays": "Plays"},
)
VIEW = Option(
    "view",
    "View",
    "",
    "linear",
    labels={"linear": "Linear", "log": "Log scale", "parity": "Odd and even"},
)
AFTER = Option("after", "", "", 500, (0, 10**9))
HISTOGRAMS = {
    "linear": charts.length_histogram,
    "log": charts.log_length_histogram,
    "parity": charts.odd_and_even,
}

keys = {option.name: page.PageKey.of(option) for option in (SECONDS, MINUTES, MEASURE, VIEW, AFTER)}
settings = page.begin("Will this be over by bedtime?", keys)
measure, view, minutes_a_play = (
    session.get("measure"),
    session.get("view"),
    session.get("seconds") / 60,
)

headline = st.empty()
with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
    for option in (MINUTES, SECONDS):
        with st.container(width=190):
            option_control(option)
    for option in (MEASURE, VIEW):
        option_buttons(option)


def bedtime_sentence(result: Result) -> str:
    if not result.tally.plays.size:
        return sentences.length_sentence(result)
    if len(plays := result.tally.plays.values) == 1:
        return f"Every game that ends takes {plays[0] * minutes_a_play:,.1f} minutes."
    half, tail = (
        quantile_text(result.quantile(q, "plays").scaled(minutes_a_play), 1) for q in (0.5, 0.95)
    )
    games = "games" if result.tally.plays.size == result.games else "the games that end at all"
    return f"Half of {games} are over within {half} minutes, and 19 in 20 within {tail}."


def in_time_sentence(result: Result) -> str:
    minutes = session.get("minutes")
    over = result.tally.plays.at_most(np.array([60 * minutes // session.get("seconds")]))[0]
    chance = percent(wilson(over, result.games))
    return f"With {sentences.counted(minutes, 'minute')} to go, **{chance}** of games end in time."


def open_example(result: Result, first: int, last: int) -> None:
    (game,) = live.follow(
        ("example", settings, result.games, measure, first, last),
        lambda resources: [[lengths.example_game(result, measure, first, last, resources.stop)]],
    )
    if game is not None:
        page.go("watch", game=game)


def draw(result: Result) -> None:
    with headline.container():
        page.answer(bedtime_sentence(result))
        st.markdown(f"{in_time_sentence(result)} {sentences.no_winner_sentence(result) or ''}")
        page.limit_notice(
            result.games, session.get("games"), command("simulate", session.flat_settings())
        )
    histogram = getattr(result.tally, measure)
    if not histogram.size:
        return
    figure = HISTOGRAMS[view](result, measure)
    clicked = page.chart(figure, f"lengths-{view}", f"Game lengths in {measure}", clickable=True)
    even = percent(wilson(lengths.even_games(histogram), histogram.size))
    st.caption(
        f"Click a bar to watch a game of that length. Of the {histogram.size:,} games that ended, "
        f"{even} took an even number of {measure}. "
        + (
            "Each bar is one exact length."
            if view == "parity"
            else "Each bar spans as many odd lengths as even ones, so no false pattern shows."
        )
    )
    if clicked:
        span = clicked["customdata"]
        open_example(result, *(span.values() if isinstance(span, dict) else span))


result = live.simulation(settings, session.get("games"), draw)
if result.tally.rounds.size:
    sections.still_playing(result, measure, minutes_a_play)
slow_section = st.container()
if result.tally.rounds.size:
    sections.wars(result)
sections.endless(result)
if result.tally.records:
    sections.records(result)
sections.download(result)
with slow_section:
    sections.quickest_change(settings, minutes_a_play)
