"""Pictures of cards: the game in three steps, and how each strategy orders a sample pot."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from war_engine.answers.palette import PLAYER_COLOURS
from war_engine.dashboard.widgets.sample_pot import (
    AS_LAID,
    PLAIN_POT,
    WINNERS_SUIT,
    put_away,
    sample_round,
)
from war_engine.game.cards import Hand, card_face
from war_engine.strategies.orders import OrderKind
from war_engine.strategies.reading import read_strategy
from war_engine.strategies.strategy import Strategy

_GRID = "display:grid;gap:1rem 2rem;grid-template-columns:repeat(auto-fill,minmax(16rem,1fr))"
_STEPS = "display:grid;gap:.75rem 2rem;grid-template-columns:repeat(auto-fit,minmax(13rem,1fr))"
_CARD = (
    "display:inline-block;width:2.3rem;margin:.25rem .25rem 0 0;padding:.55rem 0;"
    "border:1px solid #B9B6A9;border-radius:.3rem;background:#FFF;text-align:center;font-weight:600"
)


def _cards(cards: Hand) -> str:
    faces = []
    for card in cards:
        mine = card.suit == WINNERS_SUIT
        ink, edge = ("#1F2724", PLAYER_COLOURS[0]) if mine else ("#B3261E", PLAYER_COLOURS[1])
        style = f"{_CARD};color:{ink};border-bottom:4px solid {edge}"
        faces.append(f'<span style="{style}">{card_face(card)}</span>')
    return "".join(faces)


def _entry(title: str, cards: Hand, words: str) -> str:
    return (
        f'<div><b style="overflow-wrap:anywhere">{escape(title)}</b><div>{_cards(cards)}</div>'
        f"<small>{escape(words)}</small></div>"
    )


def show(strategies: Sequence[Strategy]) -> None:
    story = (
        "The pot is the cards that a round's winner takes. Here sevens tie, each player lays one "
        "card face down, and the king of spades wins. In this sample the higher card wins."
    )
    st.html(_entry("A sample pot, as it was laid", AS_LAID, story))
    st.caption("Each strategy puts it under the pile like this. The left card comes up first.")
    entries = (
        _entry(each.label, put_away(each), f"{each.description} {each.example_note}")
        for each in strategies
    )
    st.html(f'<div style="{_GRID}">{"".join(entries)}</div>')


def show_the_game() -> None:
    """War in three pictures, the last of which is its one choice."""
    # No game is played for this, so it shows even while a new server compiles its kernel.
    mine, theirs = _cards(PLAIN_POT[:1]), _cards(PLAIN_POT[1:])
    sevens = [card for card in AS_LAID if card.rank == AS_LAID[0].rank]
    backs = '<span class="card-back"></span>' * 3
    steps = (
        (
            f"{mine}<small>beats</small>{theirs}",
            "Flip a card each.",
            "The higher takes both. Take them all to win.",
        ),
        (
            f"{_cards(tuple(sevens))}<small>then</small>{backs}",
            "A tie is a war.",
            "Lay cards face down and flip again, for the lot.",
        ),
        (
            f"{mine}{theirs}<small>or</small>{theirs}{mine}",
            "Your one choice:",
            "the order in which won cards go under your pile.",
        ),
    )
    drawn = (
        f'<div><div class="cards">{cards}</div><p><b>{title}</b> {words}</p></div>'
        for cards, title, words in steps
    )
    st.html(f'<div class="the-game">{"".join(drawn)}</div>')


def show_what_a_strategy_is() -> None:
    st.markdown(
        "In War you cannot choose which card to play. You can choose **the order in which the "
        "cards you win go under your pile**. A strategy is your rule for that."
    )
    high, low = (sample_round(read_strategy(name), False, 1).took for name in "HL")
    assert high and low
    steps = (
        ("You win a round", high.cards, "Your queen beats their 5. You take both: the pot."),
        ("Put them under high first…", high.cards, "Your queen comes back up, and then the 5."),
        ("…or low first?", low.cards, "Now each will meet a different card next time."),
    )
    st.html(f'<div style="{_STEPS}">{"".join(_entry(*step) for step in steps)}</div>')


def show_recipe(recipe: Strategy, held: int) -> None:
    """A plain pot and a war pot as they go under, with the row that chose each order."""
    entries = []
    for title, is_war in (("A plain round", False), ("A war", True)):
        round = sample_round(recipe, is_war, held)
        assert round.took
        laid = " ".join(card_face(each.card) for each in round.pot)
        words = (
            f"Laid as {laid}. I hold {held} to their {len(round.after.hands[1])}, "
            f"and row {round.took.clause + 1} decides."
        )
        if recipe.orders[round.took.clause].kind == OrderKind.SHUFFLED:
            words += " This is one of its shuffles."
        entries.append(_entry(title, round.took.cards, words))
    st.html(f'<div style="display:grid;gap:.75rem">{"".join(entries)}</div>')
    st.caption(
        "I laid the spades. The left card goes under first, so it comes back up first. "
        "In these samples the higher card wins, aces are high, and a war lays one card face down."
    )
