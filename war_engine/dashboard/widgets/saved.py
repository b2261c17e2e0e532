"""What a saved page needs besides what is drawn. It is sent hidden: see shell/save_page.js."""

from collections.abc import Sequence
from html import escape
from typing import Literal

import pandas as pd
import streamlit as st

from war_engine.game.settings import Settings
from war_engine.results.scenarios import Scenario
from war_engine.wording import sources
from war_engine.wording.numbers import counted


def _send(part: str, html: str) -> None:
    st.html(f'<div hidden class="saved saved-{part}">{html}</div>')


def settings(played: Sequence[Settings], swaps_seats: bool, has_seats: bool) -> None:
    lines = [sources.terms(played, swaps_seats, None if has_seats else "")]
    decks = {(each.rules.suits, each.rules.ranks) for each in played}
    if len(decks) == 1 and not played[0].deal.hands:
        ((suits, ranks),) = decks
        lines.append(f"The deck has {counted(suits, 'suit')} of {counted(ranks, 'rank')}.")
    hands = enumerate(played[0].deal.hand_texts() or (), start=1)
    lines += [f"Hand {seat}: {hand}" for seat, hand in hands]
    _send("settings", "".join(f"<p>{escape(line)}</p>" for line in lines))


def differences(scenarios: Sequence[Scenario]) -> None:
    if scenarios[1:]:
        table = sources.what_differs(scenarios).to_html(index=False)
        _send("settings", f"<h3>What differs between the scenarios</h3>{table}")


def command(line: str) -> None:
    """One that reproduces some of the page."""
    _send("command", f"<pre>{escape(line)}</pre>")


def table(rows: pd.DataFrame, height: Literal["content", "auto"] = "content") -> None:
    """Draw a table that can be sorted. It is painted on a canvas, so it is also sent as text."""
    st.dataframe(rows, hide_index=True, height=height)
    _send("here", rows.to_html(index=False, na_rep=""))
