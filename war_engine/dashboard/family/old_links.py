"""Links to the Deal and Game length pages that ask this page's questions are passed on to it."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from war_engine.dashboard.family.keys import CHANCE, KEYS, STARTS
from war_engine.dashboard.shell import navigation, page, session
from war_engine.dashboard.shell.address import Query
from war_engine.game.deals import ACES, CARDS
from war_engine.links.flat_settings import NO_DEAL, to_settings
from war_engine.links.query import read_page_values

_HAND = {
    "my_cards": replace(CARDS, most_seats=0).parse,
    "my_aces": replace(ACES, most_seats=0).parse,
}


def _shows(keys: Query, chart: str) -> bool:
    return keys.get(session.SHOW) == [chart]


def _pass_on(keys: Query, **more: Any) -> None:
    """Values go as they were written, so that the page can name a bad one."""
    page.go(navigation.FAMILY, None, **more | {key: texts[-1] for key, texts in keys.items()})


def _start(my_cards: int | None = None, my_aces: int | None = None) -> dict[str, Any]:
    """The nearest that can be dealt. What is not given is the deal's, or a losing player's."""
    flat = session.flat_settings()
    deck, players = to_settings(flat | NO_DEAL).deck, flat["players"]
    size, all_aces = len(deck.cards), deck.copies[deck.ace]
    cards, aces = size // (2 * players) + 1, all_aces // players
    if isinstance(flat["cards"], int) or isinstance(flat["aces"], int):
        cards = to_settings(flat).deck.hand_sizes[0]
        aces = flat["aces"] if isinstance(flat["aces"], int) else aces
    cards = min(my_cards or cards, size - players + 1)
    aces = max(aces if my_aces is None else my_aces, cards + all_aces - size)
    return NO_DEAL | {"players": players, "cards": cards, "aces": min(aces, all_aces, cards)}


def from_deal_page() -> None:
    keys = session.take_link_keys(
        lambda keys: _shows(keys, "starts") or bool(keys.keys() & {*_HAND, *KEYS})
    )
    if not keys:
        return
    hand, _ = read_page_values({key: keys[key] for key in _HAND if key in keys}, _HAND)
    more: dict[str, Any] = {}
    with suppress(ValueError):
        more = _start(**hand) if hand else {}
    if CHANCE.name in keys and not hand and not _shows(keys, "starts"):
        more["view"] = "fair"
    elif "measure" in keys:
        more[STARTS.name] = True
    _pass_on({key: texts for key, texts in keys.items() if key not in hand}, **more)


def from_length_page() -> None:
    if keys := session.take_link_keys(lambda keys: _shows(keys, "changes")):
        wanted = "minutes", "seconds", session.SHOW
        _pass_on({key: keys[key] for key in wanted if key in keys}, view="bedtime")
