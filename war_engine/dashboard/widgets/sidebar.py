"""The one sidebar: those of the rules, strategies, deal, games and seed that act on this page."""

from collections.abc import Callable, Iterable
from types import SimpleNamespace

import streamlit as st

from war_engine.answers.settings_words import hands_in_words
from war_engine.dashboard.display import text
from war_engine.dashboard.shell import deal_edits, navigation, scope, session
from war_engine.dashboard.widgets.controls import option_control, strategy_control
from war_engine.game.options import Option
from war_engine.game.presets import PRESET, PRESETS
from war_engine.game.rules import RULE_OPTIONS
from war_engine.links.flat_settings import NO_DEAL, SEAT_KEYS, is_customised, to_settings
from war_engine.settings import GAMES, SEED

_COMMON_RULES = ("face_down", "players", "ace_high")
# Folded sections, by the question that each answers. A rule not listed goes in the last.
_QUESTIONS = {
    "What happens on a tie?": ("ties", "war_size", "short_war", "war_card", "war_between"),
    "Which card wins?": ("low_wins", "lowest_beats_highest"),
    "What happens to won cards?": ("winnings", "casualties", "hide_pots"),
    "What is in the deck?": ("ranks", "suits", "jokers"),
}
_LISTED = {*_COMMON_RULES, *(name for names in _QUESTIONS.values() for name in names)}
_RARER_RULES = _QUESTIONS | {
    "When does it end?": tuple(name for name in RULE_OPTIONS if name not in _LISTED)
}
_GAME_COUNTS = (100, 1000, 10**4, 30_000, 10**5, 300_000, 10**6, 3 * 10**6, 10**7)
_LONGEST_HAND_SHOWN = 120
_SEATS_ON_PLAY = {"p1": "Your strategy", "p2": "The computer's strategy"}


def show() -> None:
    """A control keeps its place on every page, and what is left out leaves an empty one.

    A busy browser can forget the value of a control that moves, and then sends its least value.
    """
    with st.sidebar:
        _in_place(_preset, scope.page_uses("preset"))
        notes = st.container()
        _rules(_COMMON_RULES)
        with st.container() if scope.page_uses("p1") or scope.page_uses("p2") else st.empty():
            are_strategies_read = _strategies()
        if scope.page_uses("hands") and session.current_page() != "deal":
            st.page_link(
                navigation.script("deal"),
                label="Set hands, or play every deal",
                icon=":material/style:",
            )
        else:
            st.empty()
        for title, names in _RARER_RULES.items():
            if any(map(scope.page_uses, names)):
                with st.expander(title):
                    _rules(names)
            else:
                st.empty()
        has_games = scope.page_uses("games")
        with st.expander("Games and seed" if has_games else "Seed", not scope.page_uses("preset")):
            _in_place(_games, has_games)
            option_control(SEED)
        st.button("Reset everything", icon=":material/restart_alt:", on_click=session.reset)
        with notes:
            if are_strategies_read:
                _problem()
            if scope.page_uses("hands"):
                _deal()


def _in_place(draw: Callable[[], None], is_shown: bool) -> None:
    with st.container() if is_shown else st.empty():
        if is_shown:
            draw()


def _strategies() -> bool:
    """Whether all could be read. A strategy that several seats share is described once."""
    labels = _SEATS_ON_PLAY if session.current_page() == "play" else {}
    seats = [key for key in SEAT_KEYS[: session.get("players")] if scope.page_uses(key)]
    chosen = [*map(session.get, seats)]
    read = [
        strategy_control(
            labels.get(key, f"{text.plain(_name(seat))}'s strategy"),
            key,
            is_described=strategy not in chosen[seat:],
        )
        for seat, (key, strategy) in enumerate(zip(seats, chosen, strict=True), start=1)
    ]
    return all(read)


def _rules(names: Iterable[str]) -> None:
    for name in names:
        if _is_shown(option := RULE_OPTIONS[name]):
            option_control(option, deal_edits.put_players if name == "players" else None)
        else:
            st.empty()


def _is_shown(rule: Option) -> bool:
    flat = session.flat_settings()
    # A page for two has no use for more seats, but the way back to two must stay in sight.
    is_in_the_way = rule.name == "players" and flat["players"] != 2 and scope.page_uses("preset")
    # Not Rules, which refuses the impossible mixtures that an edit may pass through.
    return is_in_the_way or (scope.page_uses(rule.name) and rule.applies(SimpleNamespace(**flat)))


def _games() -> None:
    # Published results plays each source's own deal.
    is_every_deal = scope.page_uses("hands") and session.get("deal") == "every"
    st.select_slider(
        GAMES.label,
        sorted({*_GAME_COUNTS, session.get("games")}),
        format_func="{:,}".format,
        help=GAMES.help,
        disabled=is_every_deal,
        **session.bind("games"),
    )
    if is_every_deal:
        st.caption("This has no effect: every deal is played once.")


def _name(player: int) -> str:
    return "".join(session.get("names")[player - 1 : player]) or f"Player {player}"


def _preset() -> None:
    option_control(PRESET, deal_edits.put_preset)
    name = session.get("preset")
    with st.container(horizontal=True, vertical_alignment="center"):
        if is_customised(session.flat_settings(), but=deal_edits.kept_by_presets()):
            st.badge("Customised", color="orange", icon=":material/edit:")
            st.button("Undo changes", type="tertiary", on_click=deal_edits.put_preset, args=(name,))
        else:
            st.caption(f"Known from {PRESETS[name].known_from}.")


def _problem() -> None:
    try:
        to_settings(session.flat_settings() | scope.defaults_for_unused())
    except ValueError as error:
        with st.container(key="sidebar-problem"):
            text.problem(error)


def _deal() -> None:
    """The line under the page's title describes the deal. Here are its cards, and the way out."""
    flat = session.flat_settings()
    if all(flat[key] == usual for key, usual in NO_DEAL.items()):
        return
    counts = hands_in_words(flat)
    with st.container(border=bool(flat["hands"] or counts)):
        for seat, hand in counts.items():
            st.text(f"{_name(seat + 1)}: {hand.replace(' cards and ', ' cards, with ')}")
        for seat, cards in enumerate(flat["hands"] or (), start=1):
            more = "…" if len(cards) > _LONGEST_HAND_SHOWN else ""
            st.text(f"{_name(seat)}: {cards[:_LONGEST_HAND_SHOWN]}{more}")
        st.button("Remove the deal", icon=":material/close:", on_click=deal_edits.put_deal)
