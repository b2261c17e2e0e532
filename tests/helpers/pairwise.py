"""A seeded set of links in which every two values that can meet do meet.

The values come from the declarations, so a new rule, preset, deal, page, key or chart joins in.
"""

import random
import re
from contextlib import suppress
from functools import cache
from itertools import combinations, product
from urllib.parse import parse_qsl, urlencode

from tests.helpers.pages import open_page, page_keys
from war_engine.contests.axes import SETTING, Axis
from war_engine.dashboard.shell.navigation import PAGE_NAMES
from war_engine.game.deals import DEAL, DEAL_OPTIONS
from war_engine.game.options import Option, written
from war_engine.game.presets import PRESETS
from war_engine.game.rules import DECK_RULES, RULE_OPTIONS
from war_engine.links.flat_settings import NO_DEAL, to_settings
from war_engine.links.pins import PIN_KEYS
from war_engine.links.query import read_settings, write_list
from war_engine.strategies.built_in import BUILT_IN
from war_engine.strategies.functions import function_strategy
from war_engine.strategies.reading import read_strategy

# These keys only set how much is played.
QUICK = {"games": "32", "deals": "16", "each": "16", "budget": "20000", "length": "1"}
# Small, so that games are short and every deal can be played.
_NUMBERS = {"players": (3, 8), "ranks": (2, 5), "suits": (1, 2), "round_limit": (2, 60)}
_LONGEST_GAME = {"round_limit": "300"}
_MOST_DEALS = 200
_FOR_TWO = "compare", "build", "search", "play"
FUNCTION = function_strategy(lambda pot, view: pot, "kept")  # A test must offer it.
_TYPED = "counter:A", "HHL", "war: HL; behind: H; random", "Ana *A* = L", FUNCTION.text


def _kinds_of_strategy():
    """One for each mixture of traits."""

    def traits(text):
        each = read_strategy(text)
        flags = each.remembers_from, each.is_template, each.clauses, each.name, each.shuffles_hand
        return each.order.kind, *map(bool, flags)

    return list({traits(text): text for text in (*BUILT_IN, *_TYPED)}.values())


def _texts(option):
    if option.span:
        values = _NUMBERS.get(option.name) or (option.span[0], min(option.span[1], 4))
    else:
        values = option.labels or (True, False)
    return [written(value) for value in values]


def _deals():
    counts = [f"{name}=2" for name, option in DEAL_OPTIONS.items() if option.span]
    named = [f"deal={name}" for name in DEAL.labels if name != DEAL.default]
    hands = "hands=A 2 5|5 K 3", "hands=A A|rest&shuffle_hands=true"
    by_seat = "cards=,3&aces=,1"
    return [*named, *counts, "cards=2&aces=2", by_seat, *hands]


def _keyed(key, texts):
    return [urlencode({key: text}) for text in texts]


def _shared_factors():
    """Each factor's values are pieces of a link. An empty one leaves its key out."""
    rules = {name: ["", *_keyed(name, _texts(each))] for name, each in RULE_OPTIONS.items()}
    seats = {key: ["", *_keyed(key, _kinds_of_strategy())] for key in ("p1", "p2")}
    return {"preset": _keyed("preset", PRESETS), "deal": ["", *_deals()]} | rules | seats


def _chart_names(page):
    """A page lists its charts when it is asked for one that it lacks."""
    view = getattr(getattr(page_keys(page).get("view"), "parse", None), "__self__", None)
    names = set()
    for more in _keyed("view", view.labels) if view else [""]:
        query = "preset=no_shuffle&ranks=5&suits=1&cards=2&p1=HL&show=?&" + more
        app = open_page(page, dict(parse_qsl(query)) | quick(page))
        names.update(*(re.findall(r"[\w-]+", e.value.partition("It has:")[2]) for e in app.error))
    return sorted(names)


def quick(page):
    return {key: text for key, text in QUICK.items() if key == "games" or key in page_keys(page)}


@cache
def _own_factors(page):
    factors = {}
    for name, key in page_keys(page).items():
        option = getattr(key.parse, "__self__", None)
        if isinstance(option, Option) and name not in QUICK:
            factors[name] = _keyed(name, _texts(option))
        elif name not in (*QUICK, "show") and not name.endswith("values"):
            factors[name] = [""]
            for text in (*_kinds_of_strategy(), write_list(_kinds_of_strategy()[2::2])):
                with suppress(ValueError):
                    factors[name] += _keyed(name, [text]) * bool(key.parse(text))
    if page == "vary":  # Its two settings can change places, so they are one factor.
        factors["axes"] = [text.partition("=")[2] for text in factors.pop("x")]
        del factors["y"]
    if page in ("overview", "length"):
        deals = ["jokers=2&" * ("jokers" in each) + each for each in _deals()[2:]]
        factors["pins"] = [*_keyed("preset", PRESETS), *deals, "players=3&name=*Gran*"]
    return factors | {"show": ["", *_keyed("show", _chart_names(page))]}


_SLOTS = {"axes": ("x", "y"), "pins": PIN_KEYS}


def _link(page, chosen):
    link = quick(page) | _LONGEST_GAME
    for factor, slots in _SLOTS.items():
        link |= dict(zip(slots, (value for name, value in chosen if name == factor), strict=False))
    link |= parse_qsl("&".join(value for factor, value in chosen if factor not in _SLOTS))
    for key, values in (("x", "x_values"), ("y", "y_values"), ("sweep", "values")):
        if link.get(key) in SETTING.labels:
            link[values] = write_list(Axis.of(link[key]).texts[:2])
    return link


@cache
def _can_meet(page, pieces):
    query = {key: [text] for key, text in parse_qsl("&".join(pieces))}
    flat, problems = read_settings(query)
    deals = to_settings(flat).deck.deals or 0
    return not problems and deals <= _MOST_DEALS and (page not in _FOR_TWO or flat["players"] == 2)


def _is_possible(page, chosen):
    """Whether the page would play it as it stands."""
    limiting = "preset", "players", *DECK_RULES, *NO_DEAL
    pieces = frozenset(value for factor, value in chosen if factor in limiting and value)
    return _can_meet(page if page in _FOR_TWO else "", pieces)


def _cover(page, factors, waiting, rng):
    """Each link begins from a pair that has not met, and adds the values that meet the most."""
    items = [(factor, value) for factor, values in factors.items() for value in values]
    slots = [factor for factor in factors for _ in _SLOTS.get(factor, "1")]
    for pair in rng.sample(sorted(map(sorted, waiting)), len(waiting)):
        if frozenset(pair) not in waiting:
            continue
        helped = ([*pair, *more] for more in [[], *([i] for i in items if i[0] not in dict(pair))])
        if not (chosen := next((each for each in helped if _is_possible(page, each)), None)):
            continue
        left = rng.sample(slots, len(slots))
        for factor, _ in chosen:
            left.remove(factor)
        for factor in left:
            offered = [
                (factor, value) for value in factors[factor] if (factor, value) not in chosen
            ]
            rng.shuffle(offered)
            offered.sort(key=lambda new: -sum(frozenset((new, old)) in waiting for old in chosen))
            chosen += [*next(([new] for new in offered if _is_possible(page, [*chosen, new])), [])]
        waiting -= {*map(frozenset, combinations(chosen, 2))}
        yield _link(page, chosen)


def _pairs(one, other):
    items = (
        [(name, value) for name, values in each.items() for value in values]
        for each in (one, other)
    )
    return {
        frozenset((a, b)) for a, b in product(*items) if a != b and (a[0] != b[0] or a[0] in _SLOTS)
    }


@cache
def links(page):
    """Its keys meet each other and every setting. The settings meet each other on the Overview."""
    assert page in PAGE_NAMES
    shared = _shared_factors()
    own = {"page": [""]} | _own_factors(page)
    if page == "published":  # It plays its sources' settings.
        shared = {}
    waiting = _pairs(own, own | shared) | (_pairs(shared, shared) if page == "overview" else set())
    for earlier in PAGE_NAMES[: PAGE_NAMES.index(page)]:  # A key that pages share is one key.
        same = {
            key: values for key, values in own.items() if _own_factors(earlier).get(key) == values
        }
        waiting -= _pairs(same, shared)
    return list(_cover(page, shared | own, waiting, random.Random(page)))
