"""Links to views that have moved. Their keys are spelt out here, because they can never change."""

from collections.abc import Iterable
from dataclasses import replace

from war_engine.game.deals import ACES, CARDS
from war_engine.links.flat_settings import (
    NO_DEAL,
    SEAT_KEYS,
    FlatSettings,
    to_settings,
    with_player_names,
)
from war_engine.links.query import (
    SETTING_PARSERS,
    read_page_values,
    read_settings,
    settings_in,
    write_list,
)

_Query = dict[str, list[str]]

_MY_HAND = {
    "my_cards": replace(CARDS, most_seats=0).parse,
    "my_aces": replace(ACES, most_seats=0).parse,
}
_FAMILY_KEYS = {*_MY_HAND, "view", "helped", "chance", "minutes", "seconds", "starts", "measure"}
_SWEEP_DEFAULTS = {
    "sweep": ["face_down"],
    "strategy": ["high_first"],
    "opponent": ["random"],
    "deals": ["10000"],
}
# Without values, Vary tries the same usual ones as the sweep did.
_SWEEP_AS_VARY = {
    "sweep": "x",
    "values": "x_values",
    "strategy": "p1",
    "opponent": "p2",
    "deals": "each",
}


def translate(page: str, query: _Query) -> tuple[str, _Query]:
    """The page and query that show today what this link showed. A current link is unchanged.

    Values go as they were written, so that the page can name a bad one.
    """
    chart = query.get("show")
    if page == "deal" and (chart == ["starts"] or query.keys() & _FAMILY_KEYS):
        return "family", _deal_as_family(query)
    if page == "family":
        return page, _with_names_of_players(query)
    if page == "length" and (
        chart == ["changes"] or ("minutes" in query and chart in (None, ["still"]))
    ):
        return "family", _without(query, ("measure", "after")) | {"view": ["bedtime"]}
    if page == "length":
        return page, _without(query, ("minutes",))
    if page == "build" and not chart and query.get("improve") in (["true"], ["1"], ["yes"]):
        return "search", _improvement_as_search(query)
    if page == "build":
        return page, _without(query, ("improve",))
    if page == "compare" and set(query.get("view", ())) == {"rules"}:
        return "vary", _sweep_as_vary(query)
    if page == "compare":
        return page, _without(query, ("strategy", "sweep", "values"))
    return page, query


def _without(query: _Query, keys: Iterable[str]) -> _Query:
    return {key: texts for key, texts in query.items() if key not in keys}


def _with_names_of_players(query: _Query) -> _Query:
    """On this page, even the name of a template or a recipe was its player's."""
    given, _ = read_page_values(settings_in(query), SETTING_PARSERS)
    named = with_player_names(given, bool)
    texts = {key: [named[key]] for key in SEAT_KEYS if named.get(key) != given.get(key)}
    return query | texts | ({"names": [write_list(named["names"])]} if texts else {})


def _improvement_as_search(query: _Query) -> _Query:
    """With the budget that it had, so that the same edits race on the same deals."""
    games = min(read_settings(settings_in(query))[0]["games"], 50_000)
    race = {
        "recipe": ["war: HHL; behind: high_first; random"],
        "budget": [str(max(20_000, 8 * games))],
    }
    return race | _without(query, ("improve", "held", "rank", "memory", "typed"))


def _sweep_as_vary(query: _Query) -> _Query:
    given = _SWEEP_DEFAULTS | query
    rest = _without(query, (*_SWEEP_AS_VARY, "view", "strategies", "unticked", "why"))
    renamed = {new: given[old] for old, new in _SWEEP_AS_VARY.items() if old in given}
    only_chart = {"show": ["vary"]} if "show" in query else {}
    return rest | renamed | {"swap_seats": ["true"], "measure": ["win_rate"]} | only_chart


def _deal_as_family(query: _Query) -> _Query:
    hand, _ = read_page_values({key: query[key] for key in _MY_HAND if key in query}, _MY_HAND)
    if hand:
        start = _nearest_start(read_settings(settings_in(query))[0], **hand)
        query = _without(query, (*hand, *NO_DEAL)) | {key: [str(n)] for key, n in start.items()}
    if "chance" in query and not hand and query.get("show") != ["starts"]:
        return {"view": ["fair"]} | query
    return {"starts": ["true"]} | query if "measure" in query else query


def _nearest_start(
    flat: FlatSettings, my_cards: int | None = None, my_aces: int | None = None
) -> dict[str, int]:
    """The nearest that can be dealt. What is not given is the deal's, or a losing player's."""
    deck, players = to_settings(flat | NO_DEAL).deck, flat["players"]
    size, all_aces = len(deck.cards), deck.copies[deck.ace]
    cards, aces = size // (2 * players) + 1, all_aces // players
    if isinstance(flat["cards"], int) or isinstance(flat["aces"], int):
        cards = to_settings(flat).deck.hand_sizes[0]
        aces = flat["aces"] if isinstance(flat["aces"], int) else aces
    cards = min(my_cards or cards, size - players + 1)
    aces = max(aces if my_aces is None else my_aces, cards + all_aces - size)
    return {"players": players, "cards": cards, "aces": min(aces, all_aces, cards)}
