"""What every page is made of: its question, its answer, charts, and links to other pages."""

from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import replace
from pathlib import Path
from typing import Any

import streamlit as st

from war_engine.answers import settings_words, sources
from war_engine.answers.answer import Answer, Cards, Chart, Note, Steps, Table
from war_engine.answers.as_html import cards_html
from war_engine.answers.names import LONGEST_IN_SENTENCE
from war_engine.dashboard.display import saved
from war_engine.dashboard.display.text import past_limit, plain, problem, verbatim
from war_engine.dashboard.serving import limits, live
from war_engine.dashboard.shell import (
    address_sync,
    browser,
    deal_edits,
    examples,
    navigation,
    preview,
    scope,
    session,
)
from war_engine.dashboard.shell.chart import Point, chart
from war_engine.dashboard.shell.share import SAVING, share
from war_engine.dashboard.shell.state import PageKey, visitor_state
from war_engine.game.options import Option
from war_engine.game.presets import PRESETS, fitting_preset
from war_engine.links.flat_settings import (
    NO_DEAL,
    FlatSettings,
    from_settings,
    is_counted_by_seat,
    is_playable,
    loses_table,
    to_settings,
)
from war_engine.links.query import write_link
from war_engine.questions.house_rules import one_rule
from war_engine.questions.house_rules.one_rule import OneRuleChanges
from war_engine.settings import Settings, rule_values

__all__ = ["PageKey", "past_limit", "problem"]  # for pages, beside what is defined here

_STYLE = Path(__file__).with_name("style.css")
# The sidebar repeats the page's error only where it covers the page.
_HIDE_SIDEBAR_ERROR = (
    "<style>@media (min-width: 48rem) { .st-key-sidebar-problem { display: none; } }</style>"
)
_EXACT_WHERE = "“Who wins” is exact for one small deck and two players who count no cards."
_MOST_ROWS_IN_VIEW = 20
_settings_line: ContextVar[Any] = ContextVar("settings_line")


def begin(
    *keys: Option | PageKey,
    two_players: bool = False,
    swaps_seats: bool = False,
    fallback: FlatSettings | None = None,
    describes: bool = True,
) -> Settings:
    """Open a page with these link keys. If the settings cannot be played, say why and stop.

    A page that can do without some of them carries on, with `fallback` in their place, and
    calls `show_settings_error` where it wants the reason said.
    A page that plays other settings than the sidebar's, or several, says so with
    `describes=False` and calls `describe`.
    """
    navigation.ensure_app_ran()
    address_sync.read_page_keys(keys)
    st.html(_STYLE)
    navigation.show_tabs()
    st.title(navigation.question(name := session.current_page()), anchor=False)
    saved.opening(navigation.question(name))
    title = preview.title(name, session.flat_settings(), visitor_state().written or {})
    st.set_page_config(page_title=preview.IN_A_TAB.format(title))
    with st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
        _settings_line.set(st.container(key="settings-line"))
        share(name)
    browser.run_page_scripts()
    with st.container():
        _show_link_problems()
        if before := examples.replaced_settings():
            is_table = loses_table(before.flat, session.flat_settings())
            said = (
                "Your table has been replaced."
                if is_table
                else "An example has replaced your settings."
            )
            with st.container(horizontal=True, vertical_alignment="center"):
                st.caption(said, width="content")
                st.button(
                    "Put mine back", icon=":material/undo:", on_click=examples.put_settings_back
                )
        try:
            for limit in limits.LIMITS:
                limits.read(limit)
            settings = _playable(fallback or {})
        except ValueError as error:
            _show_error(error)
            st.stop()
        if two_players and settings.rules.players != 2:
            st.info(f"This page needs two players, and the sidebar has {settings.rules.players}.")
            saved.warning(f"This question needs two players, not {settings.rules.players}.")
            st.button("Switch to two players", on_click=deal_edits.switch_to_two_players)
            st.stop()
    if describes and scope.page_uses("preset"):
        describe([settings], swaps_seats)
    return settings


def save_rule_changes(settings: Settings) -> None:
    """Call this last. A friend with the file has no sidebar, so it says what each change would do.

    These games are played only when the page is saved.
    """
    if session.take_press(SAVING):
        found = live.extra(OneRuleChanges.of(settings, session.get("games")), share=1 / 4)
        if found and found.now:
            saved.appendix(replace(one_rule.in_brief(found), title=navigation.question("rules")))


def describe(played: Sequence[Settings], swaps_seats: bool = False, has_deal: bool = True) -> None:
    """Fill the line under the title with what is true of all the games on the page."""
    rules, name = [each.rules for each in played], session.current_page()
    deal = sources.shared_deal(played, swaps_seats) if has_deal else None
    if name == "play" and played[0].deck.deals:
        deal = f"You get one of the {played[0].deck.deals:,} possible deals."
    if name == navigation.FAMILY and played[0].deal.counts:
        deal = None  # Its table says it, and must not move as it is filled in.
    has_one_size = scope.page_uses("players") and "players" not in settings_words.varied_rules(
        rules
    )
    is_beside_pins = bool(session.pins()) and name in navigation.WITH_PINS
    has_chance = not scope.page_uses("p1") or any(each.has_chance_in_play for each in played)
    preset = fitting_preset(PRESETS[session.get("preset")], has_chance)
    opening = "In the sidebar" if is_beside_pins else "Rules"
    parts = [
        settings_words.preset_sentence(preset, *rules, opening=opening),
        f"{rules[0].players} players." if has_one_size else None,
        sources.shared_strategies(played, LONGEST_IN_SENTENCE) if scope.page_uses("p1") else None,
        deal,
    ]
    with _settings_line.get():
        saved.departures(played, "The first table" if is_beside_pins else "Rules")
        saved.settings(played, swaps_seats, scope.page_uses("p1"), has_deal)
        st.caption(
            plain(" ".join(filter(None, parts))), help=settings_words.rules_sentence(*played)
        )
        for note in sources.shared_notes(played, swaps_seats):
            st.caption(f":orange[:material/info:] {note}")
    if name not in ("overview", "play", "watch"):
        say_if_chance_remains(played)


def say_if_chance_remains(played: Sequence[Settings]) -> None:
    """Under the title, where every deal is played but the figures are still estimates."""
    is_estimate = any(each.deck.deals and each.has_chance_in_play for each in played)
    if is_estimate and session.get("deal") == "every":
        with _settings_line.get():
            st.caption(f":orange[:material/info:] {settings_words.CHANCE_REMAINS} {_EXACT_WHERE}")
            st.button("Use shuffled deals", on_click=deal_edits.put_deal)


def _playable(fallback: FlatSettings) -> Settings:
    flat = session.flat_settings()
    if not is_playable(flat):
        flat |= scope.defaults_for_unused()
    return to_settings(flat if is_playable(flat) else flat | fallback)


def show_settings_error() -> bool:
    """If the sidebar's settings cannot be played, say why here and return True."""
    try:
        to_settings(session.flat_settings())
    except ValueError as error:
        _show_error(error)
        return True
    return False


def cannot_answer(error: ValueError) -> None:
    """Say why the page has no answer, here and in the saved file."""
    problem(error)
    saved.warning(str(error))


def _show_error(error: ValueError) -> None:
    cannot_answer(error)
    st.html(_HIDE_SIDEBAR_ERROR)
    flat = session.flat_settings()
    if is_playable(flat) or not is_playable(flat | NO_DEAL):
        return
    if not is_counted_by_seat(flat):
        st.button("Use a shuffled deal", on_click=deal_edits.put_deal)
    elif session.current_page() != navigation.FAMILY or session.get("view") != "odds":
        link("Correct the counts", navigation.FAMILY, view="odds")


def _show_link_problems() -> None:
    if problems := visitor_state().problems:
        lines = "".join(f"\n- {verbatim(line)}" for line in problems)
        st.warning(f"Part of this link was left out. The rest applies.\n{lines}")


def show(answer: Answer, clickable: bool = False) -> Point | None:
    """Draw an answer here, and in the saved file. Returns the point of a chart just clicked."""
    clicked = None
    if answer.title:
        st.header(plain(answer.title), anchor=False)
    if answer.headline:
        st.container(key=live.unique("answer")).markdown(plain(answer.headline))
    for part in answer:
        match part:
            case Chart(name, draw):
                clicked = chart(draw(), name, clickable=clickable) or clicked
            case Table(rows, title):
                place = st.expander(plain(title), type="compact") if title else st
                is_long = len(rows) > _MOST_ROWS_IN_VIEW
                place.dataframe(rows, hide_index=True, height="auto" if is_long else "content")
            case Steps(lines):
                st.markdown("".join(f"1. {plain(line)}\n" for line in lines))
            case Cards():
                st.html(cards_html(part))
            case Note(words):
                st.caption(plain(words))
            case str():
                st.markdown(plain(part))
            case _:
                st.markdown("".join(f"- {plain(line)}\n" for line in part))
    if answer.method:
        method(plain(answer.method))
    if not live.is_settling():
        saved.answer(answer)
    return clicked


def side_by_side(*answers: Answer) -> None:
    """In two columns, which a phone stacks."""
    for row in range(0, len(answers), 2):
        for column, answer in zip(st.columns(2, gap="large"), answers[row:], strict=False):
            with column:
                show(answer)


class Headline(live.Place):
    def show(self, answer: Answer) -> None:
        """In place of what stands here."""
        with self.area.container():
            show(answer)


def headline_place() -> Headline:
    """For a headline that stands above the controls that it depends on."""
    holder = st.container(key="headline")
    holder.html('<div hidden class="saved"></div>')  # An empty one would not keep its room.
    return Headline(holder)


def button(label: str, key: str, **looks: Any) -> bool:
    """For a press that is acted on as the page is drawn, after any typing that came with it."""
    st.button(label, key, on_click=session.note_press, args=(key,), **looks)
    return bool(session.take_press(key)) and not looks.get("disabled")


def method(text: str, label: str = "How this is measured") -> None:
    """A note on method, in Markdown, folded away until it is asked for."""
    st.expander(label, type="compact").caption(text)


def _query(settings: Settings | None, keys: dict[str, Any]) -> dict[str, str]:
    flat = session.flat_settings()
    if settings is not None:
        same_rules = rule_values(settings.rules).items() <= flat.items()
        flat = from_settings(settings, flat["preset"] if same_rules else None)
        flat["games"] = session.get("games")
    page_values = {key: value for key, value in keys.items() if key not in flat}
    return write_link(flat | keys, page_values) | address_sync.carried_keys(
        flat if settings else None
    )


def link(label: str, page: str, settings: Settings | None = None, **keys: Any) -> None:
    """A link to a page, with other settings if given. `keys` are settings or that page's keys.

    A link to this page, or a plain one to another, keeps the keys that the visitor had there.
    """
    keeps = (settings is None and not keys) or page == session.current_page()
    query = address_sync.register_link(
        page, lambda: _query(settings, (address_sync.last_keys(page) if keeps else {}) | keys)
    )
    st.page_link(
        navigation.script(page),
        label=plain(label),
        icon=":material/arrow_forward:",
        icon_position="right",
        query_params=dict(query),
    )


def go(page: str, settings: Settings | None = None, **keys: Any) -> None:
    """Follow such a link now."""
    address_sync.set_destination(page, _query(settings, keys))
    # Streamlit would put a query on the path being left, so the new page writes its own.
    st.switch_page(navigation.script(page))


def limit_notice(done: int, wanted: int, command: str, unit: str = "games") -> None:
    """Label a result that the work limit cut short."""
    if done < wanted and not live.is_settling():
        past_limit(
            f"**Partial result: the first {done:,} of {wanted:,} {unit}.** That is this server's "
            "limit for these settings. Each was played in full, so long games count as they "
            "should. To run the whole job on your own computer:",
            command,
        )
