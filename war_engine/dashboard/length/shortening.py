"""Which single change of rule makes the game shortest?"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from math import isfinite
from typing import NamedTuple

import numpy as np

from war_engine.game.deals import WAR_RANKS
from war_engine.game.outcomes import Outcome, games_with
from war_engine.game.rules import DECK_RULES, RULE_OPTIONS
from war_engine.game.settings import Settings
from war_engine.results.estimates import Estimate, Histogram
from war_engine.results.simulation import Simulation
from war_engine.results.tally import Tally
from war_engine.running.runner import Resources, TooManyDealsError, last, run

GAMES_EACH = 10_000
_NEVER = 2**53

CHANGES = {
    option.phrase(value).capitalize(): (name, value)
    for name, option in RULE_OPTIONS.items()
    for value in option.shortens
}
UNCHANGED = "Your rules now"


class Variant(NamedTuple):
    label: str
    settings: Settings
    games: int
    median_plays: Estimate  # NaN if half of the games had no end
    endless: int  # proved so; others may only have reached the round limit


def variants(settings: Settings) -> dict[str, Settings]:
    """The settings, and each change that is possible and is a change."""
    found = {UNCHANGED: settings}
    for label, (rule, value) in CHANGES.items():
        with suppress(ValueError):
            changed = replace(settings, rules=replace(settings.rules, **{rule: value}))
            same_deck = rule in DECK_RULES and changed.deck == settings.deck
            is_idle = changed.rules.in_effect() == settings.rules.in_effect() or (
                rule == "war_card" and WAR_RANKS[value] not in changed.deck.copies
            )
            if not (same_deck or is_idle):
                found[label] = changed
    return found


def _median_of_all(tally: Tally, is_exact: bool) -> Estimate:
    """Games with no end count as the longest, or a rule that makes games loop would look quick."""
    no_end = Histogram(np.array([_NEVER]), np.array([tally.games - tally.plays.size]))
    median = replace(tally.plays + no_end, is_exact=is_exact).quantile(0.5)
    return Estimate(*(np.nan if plays == _NEVER else plays for plays in median))


@dataclass(frozen=True)
class RuleChanges:
    """The job of playing every variant of these settings. They share the work budget equally."""

    settings: Settings

    def snapshots(self, resources: Resources) -> Iterator[list[Variant]]:
        """The variants played so far, quickest first. One with too many deals is left out."""
        waiting, played = variants(self.settings), []
        share = resources.one_of(len(waiting))
        for label, changed in waiting.items():
            with suppress(TooManyDealsError):
                tally = last(run(Simulation(changed), GAMES_EACH, share)).total
                endless = games_with(Outcome.ENDLESS, tally.endings)
                median = _median_of_all(tally, tally.games == changed.exact_at)
                played.append(Variant(label, changed, tally.games, median, endless))
            yield sorted(played, key=_slowness)


def _slowness(variant: Variant) -> float:
    return variant.median_plays.value if isfinite(variant.median_plays.value) else _NEVER
