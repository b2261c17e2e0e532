"""How long a game lasts, in rounds, plays and minutes."""

from collections.abc import Sequence

import streamlit as st

from war_engine.dashboard.family import old_links
from war_engine.dashboard.length import sections
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.widgets import pins
from war_engine.dashboard.widgets.controls import option_buttons, option_control
from war_engine.game.options import Option
from war_engine.questions import lengths
from war_engine.questions.house_rules.measures import MINUTES, SECONDS
from war_engine.questions.lengths import charts
from war_engine.questions.lengths.words import bedtime_sentence, histogram_caption, in_time_sentence
from war_engine.questions.winners import words
from war_engine.results.result import Result
from war_engine.results.scenarios import Scenario

MEASURE = Option(
    "measure",
    "Count in",
    "",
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
settings = page.begin(keys, passes_on=old_links.from_length_page)
measure, view, seconds = map(session.get, ("measure", "view", "seconds"))
minutes_a_play = seconds / 60
headline = st.empty()
if session.pins():
    pins.bar()
with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
    for option in (MINUTES, SECONDS):
        with st.container(width=190):
            option_control(option)
    st.caption("A **play** is one card laid by each player. It sets the pace.", width="content")
bedtime_area = st.empty()
pace = {option.name: session.get(option.name) for option in (MINUTES, SECONDS)}
page.link("Find a rule that ends it in time", "family", view="bedtime", **pace)
st.header("How long are the games?", anchor=False)
st.markdown("A **round** lasts until someone takes the cards: one play, or more if there is a war.")
with st.container(horizontal=True, gap="medium"):
    for option in (MEASURE, VIEW):
        option_buttons(option)


def open_example(result: Result, first: int, last: int) -> None:
    game = live.follow(lengths.ExampleGame(result.settings, result.games, measure, first, last))
    if game is not None:
        page.go("watch", None if result.settings == settings else result.settings, game=game)


def draw(scenarios: Sequence[Scenario]) -> None:
    result = scenarios[0].result
    with headline.container():
        page.answer(bedtime_sentence(result, minutes_a_play))
        in_time = in_time_sentence(result, session.get("minutes"), seconds)
        st.markdown(f"{in_time} {words.no_winner_sentence(result) or ''}")
        pins.limit_notices(scenarios)
    drawn = charts.with_lengths(scenarios)
    if not drawn:
        bedtime_area.empty()
        return
    with bedtime_area.container():
        page.chart(charts.still_playing(scenarios, seconds, session.get("minutes")), "still")
    figure = HISTOGRAMS[view](scenarios, measure)
    clicked = page.chart(figure, f"lengths-{view}", clickable=True)
    if scenarios[1:]:
        st.caption("Each point is a range of lengths. Click one to watch such a game.")
        pins.changes(scenarios)
    else:
        st.caption(histogram_caption(getattr(result.tally, measure), measure, view == "parity"))
    if clicked:
        chosen = drawn[clicked.trace if scenarios[1:] else 0].result
        open_example(chosen, *figure.data[clicked.trace].customdata[clicked.number])


result = pins.follow(draw)[0].result
if result.tally.rounds.size:
    sections.in_numbers(result, measure, minutes_a_play)
    sections.wars(result)
sections.endless(result)
if result.tally.records:
    sections.records(result)
sections.download(result)
