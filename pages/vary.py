"""Any one or two settings, against any measure."""

import streamlit as st

from war_engine.answers.spreadsheets import table_csv
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.vary import controls
from war_engine.dashboard.widgets import saved
from war_engine.dashboard.widgets.controls import download_button, option_buttons
from war_engine.questions.house_rules import words
from war_engine.questions.house_rules.charts import grid_chart
from war_engine.questions.house_rules.grids import Cell, GridResult

base = page.begin(controls.KEYS, describes=False)
controls.questions()
answer = st.empty()
option_buttons(controls.SHOWN, wrap=True)
picture = st.container()
try:
    with st.container(border=True):
        grid = controls.show(base)
except ValueError as error:
    with picture:
        page.problem(error)
    st.stop()
played = [cell.settings for cell in grid.cells if cell.settings] or [base]
page.describe(played, any(map(grid.swaps_seats, played)))
measure, log, seconds = map(session.get, ("measure", "log", "seconds"))


def open_cell(cell: Cell) -> None:
    if cell.settings:
        page.go("overview", cell.settings)


def draw(result: GridResult) -> None:
    if not live.is_settling():
        with answer:
            page.answer(words.headline(result, measure, seconds))
    if point := page.chart(grid_chart(result, measure, log, seconds), "vary", clickable=True):
        open_cell(result.cells[point.number])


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
            controls.local_command(grid),
        )
    elif result.is_cut_short:
        fewest = min(cell.games for cell in result.cells if cell.settings)
        page.limit_notice(
            fewest, grid.games, controls.local_command(grid), "games in the slowest cell"
        )

st.header("The numbers", anchor=False)
saved.table(words.readable(result, measure, seconds), height="auto")  # It may have 400 rows.
saved.command(controls.local_command(grid))
with st.container(horizontal=True, vertical_alignment="bottom"):
    download_button(
        "Download every measure as CSV", table_csv(result.table(seconds)), "war-vary.csv"
    )
    # The keyboard's way to do what a click on the chart does.
    cells = zip(words.cell_phrases(grid), result.cells, strict=True)
    if playable := {phrase: cell for phrase, cell in cells if cell.settings}:
        cell = playable[st.selectbox("One cell", list(playable), width=300)]
        page.link("Open it on the Overview", "overview", cell.settings)
page.method(words.method(result))
