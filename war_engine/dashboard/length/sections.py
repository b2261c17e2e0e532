"""The parts of the Game length page that follow its histogram."""

import streamlit as st

from war_engine.answers.numbers import spoken_percent
from war_engine.dashboard.serving import limits, live
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.widgets.controls import download_button
from war_engine.game.words import counted
from war_engine.links.flat_settings import command
from war_engine.questions.lengths import charts, in_time, tables
from war_engine.questions.lengths.words import (
    RECORD_TITLES,
    ending_clause,
    record_text,
    still_going,
    still_going_sentence,
)
from war_engine.questions.winners.words import certainty_sentence, spoken_share
from war_engine.results.per_game import GamesCsv
from war_engine.results.result import Result
from war_engine.settings import make_settings


def in_numbers(result: Result, measure: str, minutes_a_play: float) -> None:
    over, average = st.columns(2, gap="large")
    with over:
        st.header("How many are over by when?", anchor=False)
        st.table(tables.quantiles(result, minutes_a_play))
    with average:
        st.header(f"What is an average game{ending_clause(result)}?", anchor=False)
        st.table(tables.averages(result))
        after = st.number_input(
            f"Chance of still playing after this many {measure}", 0, 10**9, **session.bind("after")
        )
        st.markdown(still_going_sentence(result, measure, after))
    asked = {
        "Games over by bedtime": in_time(result, session.get("minutes"), session.get("seconds")),
        f"Games not ended after {after:,} {measure}": still_going(result, measure, after),
    }
    with st.expander("The shares, with their intervals", type="compact"):
        st.table(tables.shares(result, asked))
    certainty = certainty_sentence(result, "Every interval, whisker and band is 95%.")
    page.method(
        f"From {counted(result.games, 'game')}. Averages and histograms count only the games that "
        "ended. A typical game is the median of all games, rounded to the digits that are certain. "
        "The spread is the standard deviation. "
        f"{certainty} Outside the odd and even view, each bar spans as many odd lengths as even "
        "ones, so no false pattern shows."
    )


def wars(result: Result) -> None:
    st.header("How many wars?", anchor=False)
    depths = result.tally.depths
    if not depths.size:
        st.markdown("There was no war in any game that ended.")
        return
    st.markdown(
        "A war breaks out when the best cards tie, and "
        f"{spoken_percent(tables.tie_again(result))} of wars tie again."
    )
    counts, deep = st.columns(2, gap="large")
    with counts:
        page.chart(charts.wars_a_game(result), "wars")
    with deep:
        page.chart(charts.war_depths(result), "depths")


def endless(result: Result) -> None:
    st.header("Can it go on for ever?", anchor=False)
    why = (
        "When everyone puts cards back in a fixed order, each position decides the next. So once "
        "a position comes back, the game goes round the same loop for ever. Any shuffling breaks "
        "the loop."
    )
    if result.endless:
        share = spoken_share(result, result.endless)
        games = "deals" if result.is_exact else "of games"
        st.markdown(f"Yes: **{share}** {games} were proved never to end. {why}")
        page.chart(charts.periods(result), "periods")
    else:
        st.markdown(f"Not one of these {result.games:,} games was proved endless. {why}")
        page.link("See rules that do loop", "length", make_settings(None, ["reverse_laid"] * 2))
    if result.unfinished:
        unfinished = spoken_share(result, result.unfinished)
        st.markdown(f"Of all games, {unfinished} reached the round limit with no loop proved.")


def records(result: Result) -> None:
    st.header("Record games", anchor=False)
    with st.container(horizontal=True):
        for name, (game, value) in result.tally.records.items():
            with st.container(border=True, width=200):
                st.caption(RECORD_TITLES[name])
                st.markdown(f"**{record_text(name, value).capitalize()}**")
                page.link(f"Watch game {game:,}", "watch", game=game)


def download(result: Result) -> None:
    st.header("Every game, as a table", anchor=False)
    most = limits.read(limits.DOWNLOAD_GAMES)
    games = min(most, result.games)
    rows = live.download(GamesCsv(result.settings, games))
    label = f"Download {counted(games, 'game')} as CSV"
    if games < (result.settings.deck.deals or 0):
        st.markdown(f"All {result.games:,} deals are too many for a download.")
    else:
        download_button(label, rows, "war-games.csv")
    st.caption(
        "A row for each game: its number, outcome, winner, rounds, plays and wars, and player 1's "
        f"aces and hand strength. A download holds at most {most:,} games. For any number:"
    )
    st.code(
        command("simulate", session.flat_settings(), "--out", "games.csv"), "sh", wrap_lines=True
    )
