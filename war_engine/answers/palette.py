"""One colour for each strategy, everywhere, and greys for the games that nobody won.

The hues follow Okabe and Ito's colour-blind-safe set, at a lightness that shows on both themes.
"""

from collections.abc import Sequence
from zlib import crc32

from war_engine.strategies.strategy import Strategy

PLAYER_COLOURS = (
    "#2B83C9",
    "#E08A00",
    "#009E73",
    "#CC79A7",
    "#56B4E9",
    "#D55E00",
    "#B5A800",
    "#8A6FDF",
)
NO_WINNER_COLOURS = {"draw": "#A6ABB3", "endless": "#7B828E", "unfinished": "#5F6672"}
# By a pin's key. The current scenario, if it is not pinned, has player 1's colour.
SCENARIO_COLOURS = {"": PLAYER_COLOURS[0], "a": "#D55E00", "b": "#009E73", "c": "#CC79A7"}
NEUTRAL = "#5E8F94"  # for figures that belong to no player, such as lengths
GUIDE = "#858C96"  # for reference lines and error bars
INK = "#1F2724"  # for figures on a heat map, whose shades are light in both themes


_STRATEGY_COLOURS = {
    "random": "#B08968",
    "high_first": "#CC79A7",
    "low_first": "#56B4E9",
    "mine_first": "#009E73",
    "counter": "#8A6FDF",
    "HHL": "#D55E00",
}
_OTHER_STRATEGIES = "#B5A800", "#4F7BE0", "#D1495B", "#2FA7A0", "#7FA83B", "#B55FB8", "#E0A458"


def strategy_colour(strategy: Strategy) -> str:
    body = {"H": "high_first", "L": "low_first"}.get(strategy.body, strategy.body)
    other = _OTHER_STRATEGIES[crc32(body.encode()) % len(_OTHER_STRATEGIES)]
    return _STRATEGY_COLOURS.get(body, other)


def seat_colours(strategies: Sequence[Strategy]) -> list[str]:
    """Each strategy's own, but for players who would then look alike."""
    own = [*map(strategy_colour, strategies)]
    spare = (colour for colour in PLAYER_COLOURS if colour not in own or own.count(colour) > 1)
    return [colour if own.count(colour) == 1 else next(spare) for colour in own]


def faded(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"
