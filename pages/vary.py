"""Any one or two settings, against any measure."""

import streamlit as st

from war_engine.answers.spreadsheets import table_csv
from war_engine.dashboard.display import saved
from war_engine.dashboard.house_rules import vary as controls
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.widgets.controls import download_button, option_buttons
from war_engine.questions.house_rules import answers, words
from war_engine.questions.house_rules.grids import GridResult

base = page.begin(*controls.KEYS, describes=False)
headline = page.headline_place()
controls.questions()
option_buttons(controls.SHOWN, wrap=True)
picture = st.container()
try:
    with st.container(border=True):
        grid = controls.choose_grid(base)
except ValueError as error:
    with headline.area.container():
        page.cannot_answer(error)
    st.stop()
page.describe(grid.playable, any(map(grid.plays_both_seats, grid.playable)))
measure, log, seconds = map(session.get, ("measure", "log", "seconds"))
command = controls.local_command(grid)


def draw(result: GridResult) -> None:
    if not live.is_settling():
        headline.show(answers.finding(result, measure, seconds))
    point = page.show(answers.picture(result, measure, log, seconds), clickable=True)
    if point and (clicked := result.cells[point.number].settings):
        page.go("overview", clicked)


with picture:
    result = live.follow(grid, draw, lambda result: (result.fraction_done, "Playing each cell…"))
    blanks = " The table below says why some are blank." * (len(result.played) < len(result.cells))
    st.caption(f"**Click the chart** to open those settings on the Overview.{blanks}")
    if result.exponent(measure) is not None:
        controls.other_way_to_grow()
    if result.is_cut_short and base.deck.deals:
        page.past_limit(
            "**Some cells have too many deals for this server.** To play them all on your own "
            "computer:",
            command,
        )
    elif result.is_cut_short:
        page.limit_notice(result.fewest_games, grid.games, command, "games in the slowest cell")

page.show(answers.numbers(result, measure, seconds))
saved.command(command)
with st.container(horizontal=True, vertical_alignment="bottom"):
    download_button(
        "Download every measure as CSV", table_csv(result.table(seconds)), "war-vary.csv"
    )
    # The keyboard's way to do what a click on the chart does.
    cells = zip(words.cell_phrases(grid), result.cells, strict=True)
    if playable := {phrase: cell for phrase, cell in cells if cell.settings}:
        cell = playable[st.selectbox("One cell", list(playable), width=300)]
        page.link("Open it on the Overview", "overview", cell.settings)
page.save_rule_changes(base)
