"""The one sidebar: rules, strategies, the deal, games and seed."""

import streamlit as st

from war_engine.dashboard import session, text
from war_engine.dashboard.controls import option_control, strategy_control
from war_engine.game.presets import PRESET, PRESETS
from war_engine.game.rules import RULE_OPTIONS
from war_engine.game.settings import GAMES, SEED
from war_engine.links.flat_settings import NO_DEAL, SEAT_KEYS, is_customised, reseated, to_settings
from war_engine.wording import sentences

_COMMON_RULES = ("face_down", "players", "short_war", "ace_high")
_GAME_COUNTS = (100, 1000, 10**4, 30_000, 10**5, 300_000, 10**6, 3 * 10**6, 10**7)
_LONGEST_HAND_SHOWN = 120


def show() -> None:
    with st.sidebar:
        _preset()
        summary = st.container()
        for name in _COMMON_RULES:
            option_control(RULE_OPTIONS[name], _seat if name == "players" else None)
        with st.expander("More rules"):
            for name, option in RULE_OPTIONS.items():
                if name not in _COMMON_RULES:
                    option_control(option)
        strategies = [
            strategy_control(f"Player {seat}'s strategy", key)
            for seat, key in enumerate(SEAT_KEYS[: session.get("players")], start=1)
        ]
        st.select_slider(
            GAMES.label,
            sorted({*_GAME_COUNTS, session.get("games")}),
            format_func="{:,}".format,
            help=GAMES.help,
            **session.bind("games"),
        )
        option_control(SEED)
        st.button("Reset everything", icon=":material/restart_alt:", on_click=session.reset)
        with summary:
            _summary(report_problem=all(strategies))


def _seat(players: int) -> None:
    session.put(players=players)
    if hands := reseated(session.get("hands") or [], players):
        session.put_deal(hands=hands, shuffle_hands=session.get("shuffle_hands"))


def _preset() -> None:
    option_control(PRESET)
    name = session.get("preset")
    with st.container(horizontal=True, vertical_alignment="center"):
        if is_customised(session.flat_settings()):
            st.badge("Customised", color="orange", icon=":material/edit:")
            st.button("Undo changes", type="tertiary", on_click=lambda: session.put(preset=name))
        else:
            st.caption(f"Known from {PRESETS[name].known_from}.")


def _summary(report_problem: bool) -> None:
    flat, deal = session.flat_settings(), None
    try:
        settings = to_settings(flat)
    except ValueError as error:
        if report_problem:
            text.problem(error)
    else:
        st.caption(sentences.rules_sentence(settings))
        deal = sentences.deal_sentence(settings)
    if any(flat[key] != usual for key, usual in NO_DEAL.items()):
        with st.container(border=True):
            st.markdown(f"**Your deal.** {deal or ''}")
            for seat, hand in enumerate(flat["hands"] or (), start=1):
                more = "…" if len(hand) > _LONGEST_HAND_SHOWN else ""
                st.text(f"Player {seat}: {hand[:_LONGEST_HAND_SHOWN]}{more}")
            if flat["hands"]:
                st.caption(f"These hands are for {len(flat['hands'])} players, under any preset.")
            if flat["hands"] or flat["aces"] is not None:
                st.caption("Compare and Search play each deal from both seats.")
            st.button("Remove the deal", icon=":material/close:", on_click=session.put_deal)
