"""Seeded sets of links: a short one with every value, and a long one in which the values meet.

The values come from the declarations, so a new rule, preset, deal, page or key joins in.
"""

import random
from contextlib import suppress
from functools import cache
from itertools import combinations, product
from urllib.parse import parse_qsl, urlencode

from tests.helpers.pages import page_keys
from war_engine.dashboard.shell.navigation import PAGE_NAMES, WITH_PINS
from war_engine.game.deals import DEAL, DEAL_OPTIONS
from war_engine.game.options import Option, written
from war_engine.game.presets import PRESETS
from war_engine.game.rules import DECK_RULES, RULE_OPTIONS
from war_engine.links.flat_settings import NO_DEAL, to_settings
from war_engine.links.pins import PIN_KEYS
from war_engine.links.query import read_settings, write_list
from war_engine.questions.house_rules.axes import SETTING, Axis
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
# It has dozens of values, each of which tests/contests plays and draws.
_TRIED_WITHOUT_A_PAGE = {"axes"}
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


def quick(page):
    return {key: text for key, text in QUICK.items() if key == "games" or key in page_keys(page)}


def _strategy_texts(name):
    """Compare needs two or more. Those that are unticked differ from all that can be ticked."""
    kinds = _kinds_of_strategy()
    if name == "strategies":
        return [write_list(kinds[at : at + 3]) for at in range(0, len(kinds) - 1, 2)]
    return [write_list(("LLH", "Ben *B* = war: L; H"))] if name == "unticked" else kinds


@cache
def _own_factors(page):
    """`show` is left out, because it ends the page at one chart."""
    factors = {}
    for name, key in page_keys(page).items():
        option = getattr(key.parse, "__self__", None)
        if isinstance(option, Option) and name not in QUICK:
            factors[name] = _keyed(name, _texts(option))
        elif name not in (*QUICK, "show") and not name.endswith("values"):
            factors[name] = [""]
            for text in _strategy_texts(name):
                with suppress(ValueError):
                    factors[name] += _keyed(name, [text]) * bool(key.parse(text))
    if page == "vary":  # Its two settings can change places, so they are one factor.
        factors["axes"] = [text.partition("=")[2] for text in factors.pop("x")]
        del factors["y"]
    if page in WITH_PINS:
        deals = ["jokers=2&" * ("jokers" in each) + each for each in _deals()[2:]]
        factors["pins"] = [*_keyed("preset", PRESETS), *deals, "players=3&name=*Gran*"]
    return factors


_SLOTS = {"axes": ("x", "y"), "pins": PIN_KEYS}


def _link(page, chosen):
    link = quick(page) | _LONGEST_GAME
    for factor, slots in _SLOTS.items():
        link |= dict(zip(slots, (value for name, value in chosen if name == factor), strict=False))
    link |= parse_qsl("&".join(value for factor, value in chosen if factor not in _SLOTS))
    for key, values in (("x", "x_values"), ("y", "y_values")):
        if link.get(key) in SETTING.labels:
            link[values] = write_list(Axis.of(link[key]).texts[:2])
    if "deals" in link and any(FUNCTION.text in text for text in link.values()):
        link["deals"] = "4"  # Its games may loop, and more would pass the work limit.
    if link.get("opponent") == FUNCTION.text:  # A race against it would be past the work limit.
        link |= {"opponent": "random"} if page == "search" else {}
    return link


@cache
def _can_meet(page, pieces):
    query = {key: [text] for key, text in parse_qsl("&".join(pieces))}
    flat, problems = read_settings(query)
    deals = to_settings(flat).deck.deals or 0
    return not problems and deals <= _MOST_DEALS and (page not in _FOR_TWO or flat["players"] == 2)


def _is_possible(page, chosen):
    """Whether the page would play it as it stands, and make use of every key."""
    if ("view", "view=league") in chosen and dict(chosen).get("opponent"):
        return False
    limiting = "preset", "players", "winnings", "wars_to_win", "ties", *DECK_RULES, *NO_DEAL
    pieces = frozenset(value for factor, value in chosen if factor in limiting and value)
    return _can_meet(page if page in _FOR_TWO else "", pieces)


def _cover(page, factors, wanted, waiting, rng):
    """A link for each goal in `wanted` that is still `waiting`: one value, or two to meet.

    Each link begins from its goal, and adds the values that reach the most others.
    """
    items = _items(factors)
    slots = [factor for factor in factors for _ in _SLOTS.get(factor, "1")]

    def reached(new):
        return sum(frozenset((new, old)) in waiting for old in (new, *chosen))

    for goal in rng.sample(sorted(map(sorted, wanted)), len(wanted)):
        if frozenset(goal) not in waiting:
            continue
        helped = ([*goal, *more] for more in [[], *([i] for i in items if i[0] not in dict(goal))])
        if not (chosen := next((each for each in helped if _is_possible(page, each)), None)):
            continue
        left = sorted(rng.sample(slots, len(slots)), key=lambda factor: factor != "view")
        for factor, _ in chosen:
            left.remove(factor)
        for factor in left:
            offered = [
                (factor, value) for value in factors[factor] if (factor, value) not in chosen
            ]
            rng.shuffle(offered)
            offered.sort(key=reached, reverse=True)
            chosen += [*next(([new] for new in offered if _is_possible(page, [*chosen, new])), [])]
        waiting -= {frozenset(each) for size in (1, 2) for each in combinations(chosen, size)}
        yield _link(page, chosen)


def _items(factors):
    return [(name, value) for name, values in factors.items() for value in values]


def _alone(factors):
    return {frozenset([item]) for item in _items(factors)}


def _pairs(one, other):
    both = product(_items(one), _items(other))
    return {frozenset((a, b)) for a, b in both if a[0] != b[0]}


def _links(goals, anywhere):
    """Each page reaches its own goals, and as it does so, those that any page may reach."""
    found, shared = {}, _shared_factors()
    for page in reversed(PAGE_NAMES):  # The Overview comes last, and takes what is left.
        own = _own_factors(page)
        settings = {} if page == "published" else shared  # It plays its sources' settings.
        wanted = goals(own, settings) | (anywhere if page == "overview" else set())
        waiting = wanted | anywhere
        found[page] = list(_cover(page, settings | own, wanted, waiting, random.Random(page)))
        anywhere = anywhere & waiting
    return found


@cache
def each_value():
    """Every value of a page's key on that page, and every setting's value on some page."""

    def goals(own, settings):
        return _alone({name: own[name] for name in own.keys() - _TRIED_WITHOUT_A_PAGE})

    return _links(goals, _alone(_shared_factors()))


@cache
def meeting_values():
    """Every setting's value on every view of every page, and every two of them on some page."""

    def goals(own, settings):
        views = {"view": own["view"]} if "view" in own else {}
        return _alone(own | settings) | _pairs(views, own | settings)

    return _links(goals, _pairs(_shared_factors(), _shared_factors()))
