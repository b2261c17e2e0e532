"""A game's win chances, in plain words."""

from war_engine.answers.numbers import percent
from war_engine.results.estimates import Estimate, share_of
from war_engine.results.gaps import Measurement, gap
from war_engine.single_game.win_chance import WinChance, turning_point


def _estimate(chance: WinChance, player: int) -> Estimate:
    return share_of(chance.wins[player - 1], chance.playouts, chance.is_certain)


def chance_text(chance: WinChance, player: int) -> str:
    return f"{chance.of(player):.0%}" if chance.is_certain else percent(_estimate(chance, player))


def turn_marker(
    chances: list[WinChance], winner: int | None, names: list[str]
) -> dict[str, object] | None:
    """The graph's turning point, unless the biggest of its many jumps may be only noise."""
    if not (swing := turning_point(chances, winner)):
        return None
    player, before, after = swing
    jumps = (len(chances) - 1) * (1 if winner else len(after.wins))
    low, high = (Measurement.unpaired(_estimate(chance, player)) for chance in (before, after))
    if gap(high, low, jumps).low <= 0:
        return None
    first = before.round + 1
    when = f"rounds {first:,} to {after.round:,}" if after.round > first else f"round {first:,}"
    return {
        "round": after.round,
        "label": f"Turning point: {when}.",
        "text": f"{names[player - 1]}'s chance made its biggest jump on this graph, from "
        f"{chance_text(before, player)} to {chance_text(after, player)}.",
    }


def chances_note(chances: list[WinChance], first: int, last: int) -> str:
    """How to read a graph that is meant to run from round `first` to round `last`."""
    if not chances:
        return "Playing on from here takes too long to estimate within this server's limit."
    note = (
        f"Each estimate plays on {chances[-1].playouts:,} times with every pile reshuffled: it "
        "is what you would expect if you knew who holds which cards, but not their order. "
        "Each ± is a 95% interval."
    )
    if len(chances) <= chances[-1].round - first:
        note += f" There are estimates at {len(chances):,} evenly spaced rounds."
    if any(sum(chance.wins) < chance.playouts for chance in chances):
        note += " Space above the colours is the chance that nobody wins."
    if chances[-1].round < last:
        note += f" The graph stops at round {chances[-1].round:,}, at this server's limit."
    return note
