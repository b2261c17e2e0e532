"""Pinned scenarios as the keys a, b and c of a link. A stored format: docs/links-and-files.md."""

from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import parse_qs, urlencode

from war_engine.links.flat_settings import (
    NO_DEAL,
    TABLE_KEYS,
    FlatSettings,
    has_table,
    is_playable,
    loses_table,
)
from war_engine.links.query import (
    LONGEST_VALUE,
    Query,
    read_page_values,
    read_settings,
    write_link,
)

PIN_KEYS = ("a", "b", "c")
LONGEST_NAME = 60
_RUN_KEYS = ("games", "seed")
_MOST_KEYS = 100


@dataclass(frozen=True)
class Pin:
    """It follows the sidebar's games and seed, to meet the same deals, unless they are `own`."""

    flat: FlatSettings
    name: str = ""
    own: tuple[str, ...] = ()

    def beside(self, current: FlatSettings) -> FlatSettings:
        return self.flat | {key: current[key] for key in _RUN_KEYS if key not in self.own}


def read_table_name(text: str) -> str:
    name = " ".join("".join(sign if sign.isprintable() else " " for sign in text).split())
    if len(name) > LONGEST_NAME:
        raise ValueError(f"name is {len(name):,} characters long; the most is {LONGEST_NAME}")
    return name


def read_pin(text: str) -> Pin:
    """A pin with any fault is refused whole: part of it would be another scenario."""
    if text.count("&") >= _MOST_KEYS:
        raise ValueError(f"it has more than {_MOST_KEYS} keys")
    query = parse_qs(text.removeprefix("?"), keep_blank_values=True)
    if not query:
        raise ValueError("it is empty (the standard game is preset=standard)")
    named, problems = read_page_values({"name": query.pop("name", [""])}, {"name": read_table_name})
    flat, faults = read_settings(query)
    if problems or faults:
        raise ValueError([*faults, *problems][0])
    return Pin(flat, named["name"], tuple(key for key in _RUN_KEYS if key in query))


def write_pin(pin: Pin) -> str:
    query = {key: text for key, text in write_link(pin.flat).items() if key not in _RUN_KEYS}
    query = (query or {"preset": pin.flat["preset"]}) | {key: pin.flat[key] for key in pin.own}
    return urlencode(query | ({"name": pin.name} if pin.name else {}))


def fits_a_link(pin: Pin) -> bool:
    """With room for any name, a letter of which takes up to 12 characters."""
    return len(write_pin(pin)) + len("&name=") + 12 * LONGEST_NAME <= LONGEST_VALUE


def way_back(offered: Pin | None, was: FlatSettings, now: FlatSettings) -> Pin | None:
    """The table that can be put back once the settings have gone from `was` to `now`.

    One that is already on offer stays so, and follows later changes to the rules if it can.
    """
    if not (offered and has_table(offered.flat)):
        pin = Pin(was)
        return pin if loses_table(was, now) and is_playable(was) and fits_a_link(pin) else None
    changed = {
        key: now[key]
        for key in now.keys() - {*TABLE_KEYS, *NO_DEAL}
        if now[key] != was[key] or now["preset"] != was["preset"]
    }
    return Pin(offered.flat | changed) if is_playable(offered.flat | changed) else offered


def read_pins(query: Query) -> tuple[dict[str, Pin], list[str]]:
    """The good pins of a link, and a sentence that names each bad one."""
    given = {f"pin {key}": query[key] for key in PIN_KEYS if key in query}
    pins, problems = read_page_values(given, dict.fromkeys(given, read_pin))
    return {key.removeprefix("pin "): pin for key, pin in pins.items()}, problems


def write_pins(pins: Mapping[str, Pin]) -> dict[str, str]:
    return {key: write_pin(pins[key]) for key in PIN_KEYS if key in pins}
