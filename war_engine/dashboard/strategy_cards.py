"""Each strategy's description, with a picture of how it orders a sample pot."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from war_engine.charts.palette import PLAYER_COLOURS
from war_engine.contests.sample_pot import AS_LAID, WINNERS_SUIT, put_away
from war_engine.game.cards import SUIT_SIGNS, Hand, rank_text
from war_engine.strategies.reading import read_strategy

_GRID = "display:grid;gap:1rem 2rem;grid-template-columns:repeat(auto-fill,minmax(16rem,1fr))"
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
        faces.append(f'<span style="{style}">{rank_text(card.rank)}{SUIT_SIGNS[card.suit]}</span>')
    return "".join(faces)


def _entry(title: str, cards: Hand, words: str) -> str:
    return (
        f'<div><b style="overflow-wrap:anywhere">{escape(title)}</b><div>{_cards(cards)}</div>'
        f"<small>{escape(words)}</small></div>"
    )


def show(strategies: Sequence[str]) -> None:
    story = "In this short example sevens tie, each lays one card face down, and spades' king wins."
    st.html(_entry("A sample pot, as it was laid", AS_LAID, story))
    st.caption("Each strategy puts it under the pile like this. The left card comes up first.")
    entries = (
        _entry(each.label, put_away(each), f"{each.description} {each.example_note}")
        for each in map(read_strategy, strategies)
    )
    st.html(f'<div style="{_GRID}">{"".join(entries)}</div>')
