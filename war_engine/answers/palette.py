"""One colour for each player, everywhere, and greys for the games that nobody won.

The hues follow Okabe and Ito's colour-blind-safe set, at a lightness that shows on both themes.
"""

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


def faded(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"
