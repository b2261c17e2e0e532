"""The controls of Our game: the family's rules, whom to help, and a rule added for bedtime."""

from types import SimpleNamespace
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from war_engine.answers.answer import Answer
from war_engine.answers.settings_words import player_names
from war_engine.dashboard.display.text import plain
from war_engine.dashboard.family.keys import ADDED, CHANCE, HELPED, TIMER_MINUTES, read_added
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import browser, deal_edits, page, scope, session
from war_engine.game.options import Option, written
from war_engine.game.rules import RULE_OPTIONS, AtLimit
from war_engine.links.flat_settings import NO_DEAL
from war_engine.questions.house_rules.measures import SECONDS
from war_engine.questions.our_game.bedtime import TIMER, RuleTrial
from war_engine.questions.our_game.fair_starts import useful_chance
from war_engine.questions.our_game.words import rule_sentence
from war_engine.settings import Settings

_USUAL_RULES = {
    "players": "Players",
    "jokers": "Jokers in all",
    "face_down": "Cards face down",
    "winnings": "Won cards go",
}
_USUAL_GAMES = 3000


def rules() -> None:
    flat = SimpleNamespace(**session.flat_settings())
    scope.hide_in_sidebar(*_USUAL_RULES)
    with st.container(key="house-rules"):
        for name, label in _USUAL_RULES.items():
            _menu(RULE_OPTIONS[name], label, disabled=not RULE_OPTIONS[name].applies(flat))
        _menu(SECONDS, SECONDS.label)


def _menu(option: Option, label: str, disabled: bool = False) -> None:
    def store(value: int) -> None:
        if option.name == "players":
            deal_edits.put_players(value)
        elif option.name == "jokers":
            session.edit_table(
                jokers=value, jokers_held=session.get("jokers_held") if value else None
            )
        elif option is SECONDS and TIMER in added_rules():  # Its rounds must still fill its time.
            rounds = round(session.get(TIMER) * session.get(SECONDS.name) / value)
            session.put(seconds=value, round_limit=max(1, rounds))
        else:
            session.put(**{option.name: value})

    values = range(option.span[0], option.span[1] + 1) if option.span else list(option.labels)
    bound = session.bind_to(f"family_{option.name}", session.get(option.name), store)
    st.selectbox(
        label, values, format_func=option.label_of, filter_mode=None, disabled=disabled, **bound
    )


def whom_to_help(settings: Settings) -> tuple[int, float]:
    """The seat, and the chance wanted for it."""
    names = player_names(settings)
    helped, wanted = min(session.get(HELPED.name), len(names)), session.get(CHANCE.name)
    st.pills(
        HELPED.label,
        range(1, len(names) + 1),
        format_func=lambda seat: plain(names[seat - 1]),
        required=True,
        **session.bind_to(HELPED.name, helped, lambda seat: session.put(helped=seat), names),
    )
    if not wanted:
        usual = live.simulation(settings, min(session.get("games"), _USUAL_GAMES), share=1 / 10)
        wanted = useful_chance(usual, helped - 1)
    bound = session.bind_to(CHANCE.name, wanted, lambda chance: session.put(chance=chance))
    st.slider(CHANCE.label, 1, 99, format="%d%%", help=CHANCE.help, **bound)
    return helped - 1, wanted / 100


def use_start(start: Settings) -> None:
    nothing_won = {"cards_won": (0,) * start.rules.players} if start.rules.is_one_pass else {}
    session.put(**NO_DEAL | start.deal.counts | nothing_won, view="odds")
    browser.scroll_to("headline")


def added_rules() -> dict[str, Any]:
    """Each rule that was taken on for bedtime and still holds, with the value that it replaced."""

    def holds(rule: str) -> bool:
        if rule in (TIMER, "at_limit"):
            return (
                bool(session.get(TIMER_MINUTES.name))
                and session.get("at_limit") == AtLimit.MOST_CARDS
            )
        return session.get(rule) in RULE_OPTIONS[rule].shortens

    before = read_added(session.get(ADDED) or "")
    return {
        rule: old
        for rule, old in before.items()
        if holds(rule) and (rule == "at_limit" or old != session.get(rule))
    }


def _put_added(before: dict[str, Any], **values: Any) -> None:
    session.put(
        **values, added=urlencode({rule: written(old) for rule, old in before.items()}) or None
    )
    browser.scroll_to("headline")


def use_rule(change: RuleTrial, minutes: int) -> None:
    values: dict[str, Any] = {change.rule: change.value}
    if change.rule == TIMER:
        values["at_limit"] = AtLimit.MOST_CARDS
    before = {rule: session.get(rule) for rule in values} | added_rules()
    # What the new rule counts begins now.
    started = {"wars_to_win": "wars_won", "winnings": "cards_won"}.get(change.rule)
    if started and session.get(started) is None and change.result.settings.deal.counts:
        values[started] = (0,) * session.get("players")
    _put_added(before, **values | ({TIMER_MINUTES.name: minutes} if change.rule == TIMER else {}))


def _take_off(rule: str) -> None:
    before = added_rules()
    values = {
        key: before.pop(key) for key in (rule, *["at_limit"] * (rule == TIMER)) if key in before
    }
    _put_added(before, **values | ({TIMER_MINUTES.name: None} if rule == TIMER else {}))


def show_added_rules(fresh: Settings) -> None:
    for rule in added_rules():
        if rule != "at_limit":
            with st.container(border=True):
                told = rule_sentence(rule, fresh, session.get(TIMER_MINUTES.name) or 0)
                page.show(Answer((f"Your extra rule: {told}",)))
                st.button("Take it off", f"off-{rule}", on_click=_take_off, args=(rule,))
