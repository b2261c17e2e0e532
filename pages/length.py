"""How long a game lasts, in rounds, plays and minutes."""

from collections.abc import Sequence
from contextlib import suppress

import streamlit as st

from war_engine.dashboard.serving import limits, live
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.widgets import pins
from war_engine.dashboard.widgets.controls import download_button, option_buttons, option_control
from war_engine.game.options import Option
from war_engine.game.words import counted
from war_engine.links.flat_settings import command
from war_engine.questions.exact.sweep import sweep
from war_engine.questions.house_rules.measures import SECONDS
from war_engine.questions.lengths import ExampleGame, answers
from war_engine.questions.lengths.charts import with_lengths
from war_engine.results.per_game import GamesCsv
from war_engine.results.scenarios import Scenario
from war_engine.settings import make_settings

MEASURE = Option("measure", "Count in", "", "rounds", labels={"rounds": "Rounds", "plays": "Plays"})
_VIEWS = {"linear": "Linear", "log": "Log scale", "parity": "Odd and even"}
VIEW = Option("view", "View", "", "linear", labels=_VIEWS)
AFTER = Option("after", "", "", 500, (0, 10**9))

settings = page.begin(SECONDS, MEASURE, VIEW, AFTER)
measure, view, seconds = map(session.get, ("measure", "view", "seconds"))
headline = page.headline_place()
pins.notice()
with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
    with st.container(width=190):
        option_control(SECONDS)
    st.caption("A **play** is one card laid by each player. It sets the pace.", width="content")
still_area = st.empty()
page.link("Will it end by bedtime?", "family", view="bedtime", seconds=seconds)
page.show(answers.ROUNDS_AND_PLAYS)
with st.container(horizontal=True, gap="medium"):
    for option in (MEASURE, VIEW):
        option_buttons(option)


def draw(scenarios: Sequence[Scenario]) -> None:
    with headline.area.container():
        page.show(answers.in_minutes(scenarios, seconds))
        pins.limit_notices(scenarios)
    with still_area.container():
        page.show(answers.still_playing(scenarios, seconds))
    if not (drawn := with_lengths(scenarios)):
        return
    histogram = answers.histogram(scenarios, measure, view)
    clicked = page.show(histogram, clickable=True)
    st.caption(f"Click a {'point' if scenarios[1:] else 'bar'} to watch a game of that length.")
    if clicked:
        chosen = drawn[clicked.trace if scenarios[1:] else 0].result
        span = histogram.charts[f"lengths-{view}"]().data[clicked.trace].customdata[clicked.number]
        game = live.follow(ExampleGame(chosen.settings, chosen.games, measure, *span))
        if game is not None:
            page.go("watch", None if chosen.settings == settings else chosen.settings, game=game)


result = pins.follow(draw)[0].result
if result.tally.rounds.size:
    over, average = st.columns(2, gap="large")
    with over:
        page.show(answers.over_by_when(result, seconds))
    with average:
        page.show(answers.average_game(result))
        label = f"Chance of still playing after this many {measure}"
        after = st.number_input(label, 0, 10**9, **session.bind("after"))
        page.show(answers.still_going(result, measure, after))
    page.show(answers.shares(result, measure, after))
    wars, *war_charts = answers.wars(result)
    page.show(wars)
    page.side_by_side(*war_charts)

page.show(answers.endless(result))
if not result.endless:
    page.link("See rules that do loop", "length", make_settings(None, ["reverse_laid"] * 2))

with suppress(ValueError):  # It is counted for two players and a new deal.
    if not any(each.shuffles_hand for each in settings.strategies):
        page.show(sweep(settings))
page.show(answers.records(result))
with st.container(horizontal=True):
    for game in dict.fromkeys(record.game for record in result.tally.records.values()):
        page.link(f"Watch game {game}", "watch", game=game)

st.header("Every game, as a table", anchor=False)
most = limits.read(limits.DOWNLOAD_GAMES)
games = min(most, result.games)
if games < (settings.deck.deals or 0):
    st.markdown(f"All {result.games:,} deals are too many for a download.")
else:
    rows = live.download(GamesCsv(result.settings, games))
    download_button(f"Download {counted(games, 'game')} as CSV", rows, "war-games.csv")
st.caption(
    "A row for each game: its number, outcome, winner, rounds, plays and wars, and player 1's "
    f"aces and hand strength. A download holds at most {most:,} games. For any number:"
)
st.code(command("simulate", session.flat_settings(), "--out", "games.csv"), "sh", wrap_lines=True)
page.save_rule_changes(settings)
