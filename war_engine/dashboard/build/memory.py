"""How much must you remember? One chart, and how to do it at a real table."""

import streamlit as st

from war_engine.answers.settings_words import counter_condition
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page
from war_engine.dashboard.widgets.controls import fold
from war_engine.game.cards import rank_plural, rank_text
from war_engine.game.options import Option
from war_engine.game.rules import Ties
from war_engine.game.words import counted
from war_engine.questions.best_strategy.charts import win_rate_by_memory
from war_engine.questions.strategies.words import wins_text
from war_engine.results.lineup import Entry, Lineup, Scores
from war_engine.results.pairings import pair
from war_engine.running.runner import FirstGames
from war_engine.settings import Settings

MEMORY = Option("memory", "How much must you remember?", "", False)
_MOST_DEALS = 5000
_RANKS_REMEMBERED = (1, 2, 3, 4, 6, 9)


def _watched(result: Scores) -> str:
    deck = result.job.pairings[0].deck
    return rank_plural([*deck.powers][-1], deck.numbered)


def memory_sentence(result: Scores) -> str:
    none, least, every = (wins_text(result, result.names[at]) for at in (0, 1, -1))
    return (
        f"Against a random player, sorting your cards with no memory wins {none}. Watching only "
        f"the {_watched(result)} wins {least}. Remembering every card wins {every}."
    )


def advice(result: Scores) -> str:
    """How to watch the strongest cards, if these games show that it pays."""
    cards, rules = _watched(result), result.job.pairings[0].rules
    if not result.gaps[1, 0].low > 0:
        return f"Under these rules, these games show no gain from watching the {cards}."
    steps = [
        "Both players turn up cards in step. So your tenth card from the top meets their tenth.",
        f"Whenever one of the {cards} goes under a pile, theirs or yours, count how many cards lie "
        "on top of it.",
        "When you win, count your own pile to see where your new cards will lie. If one will meet "
        f"one of their {cards}, make it your worst card.",
        f"Put your best cards in the few places just after one of the {cards}. If that card is "
        "laid in a war, one of yours decides who gets it." * (rules.ties == Ties.WAR),
        "If you know nothing, put your stronger card under first.",
    ]
    listed = "".join(f"1. {step}\n" for step in steps if step)
    return f"**Watching the {cards} at a real table**\n\n{listed}"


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
    chart, beside = area.columns(2, gap="large")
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
    with beside:
        st.markdown(advice(result))
        page.link("Try it in Play, with hints", "play")
