"""Links: settings as a query string, and back. A stored format: see docs/links-and-files.md."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from war_engine.game.deals import ALL_COUNTS, Deal, read_hands
from war_engine.game.options import quoted, written
from war_engine.game.rules import DECK_RULES
from war_engine.links.flat_settings import (
    NO_DEAL,
    OPTIONS,
    SEAT_KEYS,
    FlatSettings,
    changes,
    complete,
    is_counted_by_seat,
    to_rules,
    to_settings,
    with_player_names,
)
from war_engine.settings import read_names
from war_engine.strategies.reading import strategy_text

Parser = Callable[[str], Any]
Query = Mapping[str, Sequence[str]]

_HAND_SEPARATOR = "|"
LONGEST_VALUE = 8000  # 512 cards fit, however they are written
LONGEST_ADDRESS = 8000  # nginx, for one, refuses a request whose first line passes 8 kB.
_MOST_PROBLEMS = 10
# What sites, adverts and mailers add to the links that pass through them.
_TRACKING = re.compile(
    r"(utm|mtm|pk|mc|hsa|gad|vero|oly)_\w+|_(ga|gl|hsenc|hsmi|kx)|__hs(tc|sc|fp)"
    r"|(fb|g|d|ms|tw|tt|y|ys)clid|[gw]braid|gclsrc|srsltid|igsh(id)?|mibextid|mkt_tok"
    r"|li_fat_id|trk|rdt_cid|share_id|epik|si|ref(_src|_url)?",
    re.IGNORECASE,
)


def _parse_hands(text: str) -> list[str] | None:
    try:
        return Deal(hands=read_hands(text.split(_HAND_SEPARATOR))).hand_texts()
    except ValueError as error:
        raise ValueError(f"hands (separated by {_HAND_SEPARATOR}): {error}") from None


SETTING_PARSERS: dict[str, Parser] = (
    {name: option.parse for name, option in OPTIONS.items()}
    | dict.fromkeys(SEAT_KEYS, strategy_text)
    | {"hands": _parse_hands, "names": lambda text: read_names(read_list(text))}
)


def without_tracking(query: Query) -> dict[str, list[str]]:
    return {key: list(texts) for key, texts in query.items() if not _TRACKING.fullmatch(key)}


def settings_in(query: Query) -> dict[str, list[str]]:
    return {key: list(texts) for key, texts in query.items() if key in SETTING_PARSERS}


def _parse(key: str, texts: Sequence[str], parser: Parser | None) -> Any:
    if parser is None:
        raise ValueError(f"{quoted(key)} is not a setting of this page")
    if len(set(texts)) > 1:
        raise ValueError(f"{key} is given {len(texts):,} times with different values")
    if len(texts[0]) > LONGEST_VALUE:
        raise ValueError(
            f"{key} is {len(texts[0]):,} characters long; the most is {LONGEST_VALUE:,}"
        )
    try:
        return parser(texts[0])
    except ValueError as error:
        raise ValueError(error if str(error).startswith(key) else f"{key}: {error}") from None


def read_page_values(
    query: Query, parsers: Mapping[str, Parser]
) -> tuple[dict[str, Any], list[str]]:
    """The good values, and a sentence that names each bad one."""
    values, problems = {}, []
    for key, texts in query.items():
        try:
            values[key] = _parse(key, texts, parsers.get(key))
        except ValueError as error:
            problems.append(str(error))
    if len(problems) > _MOST_PROBLEMS:
        problems[_MOST_PROBLEMS:] = [f"and {len(problems) - _MOST_PROBLEMS:,} more"]
    return values, problems


def read_settings(query: Query, keeps_counts: bool = False) -> tuple[FlatSettings, list[str]]:
    """Flat settings, and a sentence for each value left out of them.

    They can always be played, unless it `keeps_counts` by seat for a page that can correct them.
    """
    given, problems = read_page_values(query, SETTING_PARSERS)
    given = with_player_names(given, lambda it: not (it.is_template or it.clauses or it.function))
    is_kept = keeps_counts and is_counted_by_seat(given) and not given.keys() & {"hands", "deal"}
    counts = {name: given.pop(name) for name in ALL_COUNTS if is_kept and name in given}
    flat = _without_impossible(given, problems) | counts
    players = flat["players"]
    problems += [
        f"{key} has no seat, because there are {players} players"
        for key in SEAT_KEYS[players:]
        if key in given
    ]
    return flat, problems


def _without_impossible(given: FlatSettings, problems: list[str]) -> FlatSettings:
    """Values can be good alone and impossible together. Then the deck or the deal is left out."""
    for check, keys in ((to_rules, DECK_RULES), (to_settings, tuple(NO_DEAL))):
        try:
            check(complete(given))
        except ValueError as error:
            problems.append(str(error))
            given = {key: value for key, value in given.items() if key not in keys}
    return complete(given)


def write_link(flat: FlatSettings, page_values: Mapping[str, Any] | None = None) -> dict[str, str]:
    """The seed is always written, so that even the plainest link is a link to these settings."""
    query = {}
    for key, value in {**changes(flat), "seed": flat["seed"], **(page_values or {})}.items():
        join = _HAND_SEPARATOR.join if key == "hands" else write_list
        is_list = isinstance(value, list | tuple) and key not in OPTIONS
        query[key] = join(map(written, value)) if is_list else written(value)
    return query


def write_list(items: Iterable[str]) -> str:
    """Commas part the items, so a comma or a backslash within one gets a backslash before it."""
    return ",".join(re.sub(r"[,\\]", r"\\\g<0>", item) for item in items)


def read_list(text: str) -> tuple[str, ...]:
    items = re.findall(r",((?:\\[,\\]|[^,])*)", "," + text) if text else []
    return tuple(re.sub(r"\\([,\\])", r"\1", item) for item in items)
