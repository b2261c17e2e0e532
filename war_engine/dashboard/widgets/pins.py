"""Playing the sidebar's table beside those that are pinned in the link."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import streamlit as st

from war_engine.answers.names import shortened
from war_engine.dashboard.display import saved
from war_engine.dashboard.display.text import plain
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page, session
from war_engine.links.flat_settings import FlatSettings, command, to_settings
from war_engine.links.pins import Pin
from war_engine.questions.house_rules import tables
from war_engine.results.remembering import remembered
from war_engine.results.result import Result
from war_engine.results.scenarios import Scenario


class Plan(NamedTuple):
    """A table that is yet to be played."""

    flat: FlatSettings
    label: str
    pin: str


def plan(pins: Mapping[str, Pin], name: str = "") -> list[Plan]:
    """The sidebar's table under this name, and then the pins."""
    current = session.flat_settings()
    flats = [current, *(pin.beside(current) for pin in pins.values())]
    labels = tables.names(flats, [name, *(pin.name for pin in pins.values())]) if pins else [""]
    return [*map(Plan, flats, labels, ["", *pins])]


def _distinct() -> list[Plan]:
    """A pin that equals the sidebar only lends it a name, or their lines would coincide."""
    current, pins = session.flat_settings(), session.pins()
    runs = {
        key: (to_settings(pin.beside(current)), pin.beside(current)["games"])
        for key, pin in pins.items()
    }
    twins = [key for key, run in runs.items() if run == (to_settings(current), current["games"])]
    return plan(
        {key: pins[key] for key in pins if key not in twins}, pins[twins[0]].name if twins else ""
    )


def notice() -> None:
    with st.container():
        if _distinct()[1:]:
            page.link("Your other tables are drawn too. Change them", "tables")


def follow(
    draw: Callable[[Sequence[Scenario]], None], plans: Sequence[Plan] = ()
) -> Sequence[Scenario]:
    """Play the pins, then the sidebar's table. `draw` gets them all, the sidebar's first."""
    now, *pins = plans or _distinct()
    share = 1 / (1 + len(pins))
    with st.container():  # However many pins there are, what follows keeps its place.
        pinned = [
            Scenario(live.simulation(to_settings(flat), flat["games"], share=share), *words)
            for flat, *words in pins
        ]

    def beside_pins(result: Result) -> Sequence[Scenario]:
        return _shared(result, (Scenario(result, now.label), *pinned))

    result = live.simulation(
        to_settings(now.flat), now.flat["games"], lambda it: draw(beside_pins(it)), share
    )
    scenarios = beside_pins(result)
    if not plans:  # The page that makes its own shows what differs.
        saved.differences(scenarios)
    return scenarios


@remembered
def _shared(_: Result, scenarios: tuple[Scenario, ...]) -> tuple[Scenario, ...]:
    """One object for all who see equal tables, so that they share what is drawn from it."""
    return scenarios


def limit_notices(scenarios: Sequence[Scenario], plans: Sequence[Plan] = ()) -> None:
    """Label each table that its part of the work limit cut short."""
    for (flat, label, _), scenario in zip(plans or _distinct(), scenarios, strict=True):
        unit = f"games of “{plain(shortened(label))}”" if label else "games"
        wanted = scenario.result.settings.games_to_play(flat["games"])
        page.limit_notice(scenario.result.games, wanted, command("simulate", flat), unit)
