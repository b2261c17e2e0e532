"""One game, step by step."""

import streamlit as st

from war_engine.answers import sources
from war_engine.dashboard.card_table import one_game
from war_engine.dashboard.display import saved
from war_engine.dashboard.display.text import plain
from war_engine.dashboard.shell import page
from war_engine.dashboard.watch import answers, sections
from war_engine.dashboard.watch.table_data import Window
from war_engine.game.rules import Ties

settings = page.begin(*sections.KEYS, describes=False)
heading = st.container(key="heading")
# The table must keep its place on the page, or the browser starts it afresh.
with st.container(key="game", gap="xxsmall"):
    replay = sections.choose_game(settings)
    game = replay.game
    page.describe([replay.settings])
    saved.command(replay.command())
    one_game.cut_notice(replay)
    round = sections.opening_round(game)
with heading:
    if sections.is_revealed(game):
        page.show(answers.result(game))
    else:  # The table swaps these when it reaches the end.
        saved.answer(untold := answers.folded_result(game))
        st.container(key="answer").markdown(plain(f"{untold.headline} Press play to find out."))
        st.container(key="answer-told").markdown(plain(answers.result(game).headline))

window = Window.around(game, round)
sections.table(window, round)
clash = "war" if game.settings.rules.ties == Ties.WAR else "tie"
deck = game.settings.deck
st.caption(
    f"Keys: ← and → step, Space plays, W finds the next {clash}, A the next ace captured."
    + " Aces are weak in this game." * (deck.ace in deck.copies and deck.ace != deck.strongest)
)
# Out of sight: the line that a saved graph carries.
st.container(key="graph_source").text(
    f"{answers.game_name(game)}. {sources.terms([replay.settings])}"
)
sections.files(replay)
sections.chances(window, replay.is_cut)
