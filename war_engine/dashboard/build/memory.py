"""How much must you remember? One chart, and how to do it at a real table."""

import streamlit as st

from war_engine.contests.lineup import Entry, Lineup, Scores
from war_engine.contests.pairings import pair
from war_engine.dashboard.build.charts import win_rate_by_memory
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page
from war_engine.dashboard.widgets.controls import fold
from war_engine.game.cards import rank_text
from war_engine.game.options import Option
from war_engine.game.settings import Settings
from war_engine.running.runner import FirstGames
from war_engine.wording.numbers import counted, spoken_percent
from war_engine.wording.sentences import counter_condition

MEMORY = Option("memory", "How much must you remember?", "", False)
_MOST_DEALS = 5000
_RANKS_REMEMBERED = (1, 2, 3, 4, 6, 9)
HOW_TO_WATCH_ACES = (
    "Both players turn up cards in step. So your tenth card from the top will meet their tenth.",
    "Whenever an ace goes under a pile, theirs or yours, count how many cards lie on top of it.",
    "When you win, count your own pile to see where your new cards will lie. If one will meet "
    "their ace, make it your worst card.",
    "Put your best cards in the few places just after an ace. If a war lays that ace face down, "
    "one of those cards decides who gets it.",
    "If you know nothing, put your higher card under first.",
)


def memory_sentence(result: Scores) -> str:
    none, least, *_ = (spoken_percent(result.win_rate(name)) for name in result.names)
    return (
        f"With no memory, sorting your cards wins {none}. Watching only the strongest rank wins "
        f"{least}, and remembering every card {spoken_percent(result.win_rate(result.names[-1]))}."
    )


def memory_ladder(base: Settings) -> Lineup:
    """Each entry's key is the number of ranks that it remembers, from the strongest down."""
    ranks = list(base.deck.powers)[::-1]
    ladder = {0: "high_first"} | {
        count: f"counter:{rank_text(ranks[count - 1])}"
        for count in _RANKS_REMEMBERED
        if count < len(ranks)
    }
    ladder[len(ranks)] = "counter"
    pairings = {count: pair(base, each, "random") for count, each in ladder.items()}
    return Lineup(tuple(Entry(at, each, each.strategies[0].label) for at, each in pairings.items()))


def show(base: Settings, games: int) -> None:
    if not (area := fold(MEMORY)):
        return
    chart, advice = area.columns(2, gap="large")
    with advice:
        st.markdown("**Watching the aces at a real table**")
        st.markdown("".join(f"1. {step}\n" for step in HOW_TO_WATCH_ACES))
        page.link("Try it in Play, with hints", "play")
    with chart:
        ladder = memory_ladder(base)
        result = live.follow(
            FirstGames(ladder, min(games, _MOST_DEALS)), is_extra=True, share=1 / 4
        ).total
        st.markdown(memory_sentence(result))
        page.chart(win_rate_by_memory(result), "memory")
        condition = counter_condition(base.rules, ladder.pairings[-1].strategies)
        page.method(
            f"From {counted(result.games, 'deal')}, played from both seats. {condition or ''}"
        )
