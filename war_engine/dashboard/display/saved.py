"""The parts of the saved file. Each is sent hidden, and shell/save_page.js puts them in a row."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape

import streamlit as st

from war_engine.answers import sources
from war_engine.answers.answer import Answer
from war_engine.answers.as_html import THE_GAME, as_html, element, strategies_html
from war_engine.answers.settings_words import preset_sentence, rules_sentence, strategies_sentence
from war_engine.game.presets import PRESETS
from war_engine.game.words import counted
from war_engine.results.scenarios import Scenario
from war_engine.settings import Settings


def _send(part: str, html: str) -> None:
    """In an attribute, so that nothing on the page is there twice."""
    st.html(f'<div hidden class="saved saved-{part}" data-html="{escape(html)}"></div>')


def opening(question: str) -> None:
    _send("main", element("h1", question) + element("p", THE_GAME, "note"))


def answer(shown: Answer) -> None:
    _send("main", as_html(shown, has_pictures=True))
    if shown.played:
        _send("strategies", strategies_html(shown.played))


def appendix(shown: Answer) -> None:
    _send("appendix", as_html(shown, has_pictures=False))


def warning(sentence: str) -> None:
    _send("main", element("p", sentence, "alert"))


def card_table() -> None:
    _send("main", '<figure data-table=""></figure>')


def departures(played: Sequence[Settings], opening: str) -> None:
    """From the standard game, which is the one that the file has just explained."""
    standard, rules = PRESETS["standard"], [each.rules for each in played]
    if {replace(each, players=2) for each in rules} != {standard.rules}:
        _send("main", element("p", preset_sentence(standard, *rules, opening=opening), "note"))


def _cards(played: Sequence[Settings]) -> list[str]:
    """The set hands, or else the deck if all share one."""
    if hands := played[0].deal.hand_texts():
        return [f"Hand {seat}: {hand}" for seat, hand in enumerate(hands, start=1)]
    (suits, ranks), *others = {(each.rules.suits, each.rules.ranks) for each in played}
    return [] if others else [f"The deck has {counted(suits, 'suit')} of {counted(ranks, 'rank')}."]


def settings(
    played: Sequence[Settings], swaps_seats: bool, has_seats: bool, has_deal: bool
) -> None:
    if has_deal:
        lines = [sources.terms(played, swaps_seats, None if has_seats else ""), *_cards(played)]
    else:
        lines = [rules_sentence(played[0]), strategies_sentence(played[0])]
    _send("settings", "".join(element("p", line) for line in lines))
    if has_seats:
        _send("strategies", strategies_html(played))


def differences(scenarios: Sequence[Scenario]) -> None:
    if scenarios[1:]:
        table = sources.what_differs(scenarios).to_html(index=False)
        _send("settings", f"<h3>What differs between the tables</h3>{table}")


def command(line: str) -> None:
    """One that reproduces some of the page."""
    _send("command", f"<pre>{escape(line)}</pre>")
