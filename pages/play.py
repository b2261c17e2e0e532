"""A game against the computer."""

import streamlit as st

from war_engine.dashboard.card_table import one_game
from war_engine.dashboard.play import answers, play_session
from war_engine.dashboard.shell import page

settings = page.begin(one_game.PLAYED, two_players=True, describes=False)


def ask_about_new_settings(seated: play_session.PlaySession) -> None:
    if seated.game.settings == settings or seated.game.result:
        return
    st.warning("The settings have changed, but this game began under the old ones. Discard it?")
    with st.container(horizontal=True):
        if page.button("Keep this game and its settings", "keep", type="primary"):
            one_game.restore_settings(seated.sidebar)
            st.rerun()
        st.button("Discard it and deal again", on_click=play_session.deal, args=(settings,))


def offer_next(seated: play_session.PlaySession) -> None:
    if result := seated.game.result:
        replay = one_game.Replay(seated.game.settings, result)
        one_game.cut_notice(replay)
        with st.container(horizontal=True):
            if page.button(
                "Review this game", "review", type="primary", icon=":material/visibility:"
            ):
                one_game.watch(replay)
            st.button("New game", on_click=play_session.deal, args=(settings,))
    elif seated.has_begun:
        with st.popover("New game"):
            st.button(
                "Give up this game and deal again", on_click=play_session.deal, args=(settings,)
            )


heading = st.container()
# The table must keep its place on the page, or the browser starts it afresh.
with st.container():
    seated = play_session.current(settings)
    seated.finish_if_asked()
    ask_about_new_settings(seated)
    seated.keep_in_address()
page.describe([seated.game.settings])
with heading:
    page.show(answers.standing(seated.game, loop := seated.game.loop()))
    if loop:
        st.markdown(
            "Shuffle or order a pot yourself to try to break out, or press “Finish for me” to "
            "end it."
        )
seated.show_table()
offer_next(seated)
page.show(answers.strategies(seated.game.settings))
