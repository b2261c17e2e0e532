"""The one sidebar: rules, strategies, the deal, games and seed."""

import streamlit as st

from war_engine import sentences
from war_engine.choices import NO_DEAL, SEAT_KEYS, is_customised, to_settings
from war_engine.dashboard import text, visit
from war_engine.dashboard.controls import option_control, strategy_control
from war_engine.presets import PRESET, PRESETS
from war_engine.rules import RULE_OPTIONS
from war_engine.settings import GAMES, SEED

_COMMON_RULES = ("face_down", "players", "short_war", "ace_high")
_GAME_COUNTS = (100, 1000, 10**4, 30_000, 10**5, 300_000, 10**6, 3 * 10**6, 10**7)
_LONGEST_HAND_SHOWN = 120


def show() -> None:
    with st.sidebar:
        _preset()
        summary = st.container()
        for name in _COMMON_RULES:
            option_control(RULE_OPTIONS[name])
        with st.expander("More rules"):
            for name, option in RULE_OPTIONS.items():
                if name not in _COMMON_RULES:
                    option_control(option)
        strategies = [
            strategy_control(f"Player {seat}'s strategy", key)
            for seat, key in enumerate(SEAT_KEYS[: visit.get("players")], start=1)
        ]
        st.select_slider(
            GAMES.label,
            sorted({*_GAME_COUNTS, visit.get("games")}),
            format_func="{:,}".format,
            help=GAMES.help,
            **visit.bind("games"),
        )
        option_control(SEED)
        st.button("Reset everything", icon=":material/restart_alt:", on_click=visit.reset)
        with summary:
            _summary(report_problem=all(strategies))


def _preset() -> None:
    option_control(PRESET)
    name = visit.get("preset")
    with st.container(horizontal=True, vertical_alignment="center"):
        if is_customised(visit.choices()):
            st.badge("Customised", color="orange", icon=":material/edit:")
            st.button("Undo changes", type="tertiary", on_click=lambda: visit.put(preset=name))
        else:
            st.caption(f"Known from {PRESETS[name].known_from}.")


def _summary(report_problem: bool) -> None:
    choices, deal = visit.choices(), None
    try:
        settings = to_settings(choices)
    except ValueError as error:
        if report_problem:
            text.problem(error)
    else:
        st.caption(sentences.rules_sentence(settings))
        deal = sentences.deal_sentence(settings)
    if any(choices[key] != usual for key, usual in NO_DEAL.items()):
        with st.container(border=True):
            st.markdown(f"**Your deal.** {deal or ''}")
            for seat, hand in enumerate(choices["hands"] or (), start=1):
                more = "…" if len(hand) > _LONGEST_HAND_SHOWN else ""
                st.text(f"Player {seat}: {hand[:_LONGEST_HAND_SHOWN]}{more}")
            st.button("Remove the deal", icon=":material/close:", on_click=visit.put_deal)
