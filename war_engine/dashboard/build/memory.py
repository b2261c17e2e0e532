"""How much must you remember? One chart, and how to do it at a real table."""

import streamlit as st

from war_engine.charts.memory import win_rate_by_memory
from war_engine.contests.memory import memory_ladder
from war_engine.dashboard.play.hints import HOW_TO_WATCH_ACES, memory_sentence
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page
from war_engine.game.settings import Settings
from war_engine.running.runner import FirstGames
from war_engine.wording.numbers import counted
from war_engine.wording.sentences import counter_condition

_DEALS = 5000


def show(base: Settings) -> None:
    st.header("How much must you remember?", anchor="memory")
    chart, advice = st.columns(2, gap="large")
    with advice:
        st.markdown("**Watching the aces at a real table**")
        st.markdown("".join(f"1. {step}\n" for step in HOW_TO_WATCH_ACES))
        page.link("Try it in Play, with hints", "play")
    with chart:
        ladder = memory_ladder(base)
        result = live.follow(FirstGames(ladder, _DEALS), is_extra=True).total
        st.markdown(memory_sentence(result))
        page.chart(win_rate_by_memory(result), "memory", "Win rate by the cards remembered")
        condition = counter_condition(base.rules, ladder.entries[-1][1].strategies)
        page.method(
            f"From {counted(result.games, 'deal')}, played from both seats. {condition or ''}"
        )
