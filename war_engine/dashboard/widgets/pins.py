"""Pinned scenarios: their row of buttons, and their runs."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import streamlit as st

from war_engine.answers import settings_words
from war_engine.answers.names import shortened
from war_engine.answers.palette import SCENARIO_COLOURS
from war_engine.answers.sources import differences
from war_engine.dashboard.display import saved
from war_engine.dashboard.display.text import plain
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page, session
from war_engine.game.presets import PRESETS
from war_engine.game.words import counted
from war_engine.links.flat_settings import FlatSettings, command, is_playable, to_settings
from war_engine.links.pins import LONGEST_NAME, PIN_KEYS, Pin, fits_a_link, read_name
from war_engine.results.remembering import remembered
from war_engine.results.result import Result
from war_engine.results.scenarios import Scenario
from war_engine.settings import Settings

_LONGEST_ON_BUTTON = 30
_PRESETS = {each.rules: f"{each.label} rules" for each in PRESETS.values()}
_COLOURED_PINS = "".join(
    f".st-key-pin-{key} [data-testid=stPopoverButton] {{ border-left: 6px solid {colour}; }}"
    for key, colour in SCENARIO_COLOURS.items()
    if key
)


class _Plan(NamedTuple):
    """A scenario that is yet to be played."""

    flat: FlatSettings
    settings: Settings
    label: str
    pin: str
    name: str


def _run_of(flat: FlatSettings) -> tuple[Settings, int]:
    settings = to_settings(flat)
    return settings, settings.games_to_play(flat["games"])


def _key_of(flat: FlatSettings) -> str:
    """The pin that has these very settings, if any."""
    pins = session.pins().items()
    return next((key for key, pin in pins if _run_of(pin.beside(flat)) == _run_of(flat)), "")


def _plans() -> list[_Plan]:
    """The current scenario, then the pins. One that is both comes once."""
    current, pins = session.flat_settings(), session.pins()
    flats = {_key_of(current): current}
    flats |= {key: pin.beside(current) for key, pin in pins.items() if key not in flats}
    settings = [to_settings(flat) for flat in flats.values()]
    plans = []
    for (key, flat), own in zip(flats.items(), settings, strict=True):
        is_now = flat is current
        words = pins[key].name if key else ""
        words = words or differences(own, settings[1:] if is_now else settings[:1], _PRESETS)
        if not words and not is_now:
            words = counted(flat["games"], "game")
        mark = f"{key.upper()} (now)" if key and is_now else key.upper() or "Now"
        label = f"{mark}: {words}" if words else mark * bool(pins)
        plans.append(_Plan(flat, own, label, key, label if key and pins[key].name else mark))
    return plans


def _free_key() -> str | None:
    return next((key for key in PIN_KEYS if key not in session.pins()), None)


def _why_not_pinnable() -> str | None:
    flat = session.flat_settings()
    if not is_playable(flat):
        return "These settings cannot be played."
    if _key_of(flat):
        return "This is pinned. Change anything in the sidebar to compare."
    if _free_key() is None:
        return "Three pins is the most. Remove one first."
    return None if fits_a_link(Pin(flat)) else "These settings are too long for a pin's link."


def _pin() -> None:
    if not _why_not_pinnable() and (key := _free_key()):  # A quick second click finds it pinned.
        session.put_pin(key, Pin(session.flat_settings()))


def _rename(key: str, name: str) -> None:
    if pin := session.pins().get(key):
        session.put_pin(key, replace(pin, name=read_name(name[:LONGEST_NAME])))


def _load(pin: Pin) -> None:
    session.put(**pin.beside(session.flat_settings()))  # The preset comes first, then its changes.


def bar() -> None:
    """One row: the button that pins, then a menu for each pin."""
    plans, obstacle = _plans(), _why_not_pinnable()
    with st.container(horizontal=True, vertical_alignment="center", key="pins"):
        st.button(
            "Pin this",
            icon=":material/keep:",
            on_click=_pin,
            disabled=bool(obstacle),
            help=obstacle if plans[1:] else None,
        )
        for plan in sorted(plans, key=lambda plan: plan.pin):
            if plan.pin:
                with st.container(key=f"pin-{plan.pin}", width="content"):
                    _menu(plan, is_now=plan is plans[0])
        if len(plans) == 1:
            st.caption(obstacle or "Keep this answer, then change the sidebar to compare.")
    if session.pins():
        st.html(f"<style>{_COLOURED_PINS}</style>")


def _menu(plan: _Plan, is_now: bool) -> None:
    key, pin = plan.pin, session.pins()[plan.pin]
    with st.popover(plain(shortened(plan.label, _LONGEST_ON_BUTTON)), key=f"menu-{key}"):
        st.text_input(
            f"Name of pin {key.upper()}",
            max_chars=LONGEST_NAME,
            **session.bind_to(f"pin_{key}", pin.name, lambda name: _rename(key, name)),
        )
        st.caption(plain(settings_words.settings_text(plan.settings)), width=320)
        with st.container(horizontal=True):
            st.button(
                "Load into the sidebar", f"load-{key}", on_click=_load, args=(pin,), disabled=is_now
            )
            st.button("Remove", f"remove-{key}", on_click=session.put_pin, args=(key, None))


def follow(draw: Callable[[Sequence[Scenario]], None]) -> Sequence[Scenario]:
    """Play the pins, then the current scenario. `draw` gets them all, the current one first."""
    now, *pins = plans = _plans()
    share = 1 / len(plans)
    with st.container():  # However many pins there are, what follows keeps its place.
        pinned = [
            Scenario(live.simulation(settings, flat["games"], share=share), *words)
            for flat, settings, *words in pins
        ]

    def beside_pins(result: Result) -> Sequence[Scenario]:
        return _shared(result, (Scenario(result, now.label, now.pin, now.name), *pinned))

    result = live.simulation(
        now.settings, now.flat["games"], lambda it: draw(beside_pins(it)), share
    )
    saved.differences(scenarios := beside_pins(result))
    return scenarios


@remembered
def _shared(_: Result, scenarios: tuple[Scenario, ...]) -> tuple[Scenario, ...]:
    """One object for all who see equal scenarios, so that they share what is drawn from it."""
    return scenarios


def limit_notices(scenarios: Sequence[Scenario]) -> None:
    """Label each scenario that its part of the work limit cut short."""
    for plan, scenario in zip(_plans(), scenarios, strict=True):
        unit = f"games of {plan.pin.upper() or 'the sidebar'}" if scenarios[1:] else "games"
        run = command("simulate", plan.flat)
        wanted = plan.settings.games_to_play(plan.flat["games"])
        page.limit_notice(scenario.result.games, wanted, run, unit)
