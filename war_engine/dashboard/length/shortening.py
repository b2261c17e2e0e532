"""Which single change of rule makes the game shortest?"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf, isfinite
from typing import NamedTuple

import numpy as np

from war_engine.contests.grids import Tallied
from war_engine.contests.lineup import Entry
from war_engine.game.deals import WAR_RANKS
from war_engine.game.rules import DECK_RULES, RULE_OPTIONS
from war_engine.game.settings import Settings
from war_engine.questions.lengths import quantile_of_all
from war_engine.results.estimates import Estimate
from war_engine.results.gaps import Gaps, Reading
from war_engine.results.result import Result
from war_engine.running.runner import Resources

GAMES_EACH = 10_000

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


@dataclass(frozen=True)
class RuleChanges:
    """The job of playing every variant of these settings."""

    settings: Settings
    games: int = GAMES_EACH

    def snapshots(self, resources: Resources) -> Iterator[list[Variant]]:
        """The variants played so far, quickest first. One past the work limit is left out."""
        named, played = variants(self.settings).items(), []
        lineup = Tallied(tuple(Entry(label, each, swaps_seats=False) for label, each in named))
        for (label, changed, *_), found in lineup.in_turn(self.games, resources):
            if not isinstance(found, str):
                result = Result(changed, found.counts[label])
                median = quantile_of_all(result, 0.5, "plays")
                played.append(Variant(label, changed, result.games, median, result.endless))
            yield sorted(played, key=lambda each: np.nan_to_num(each.median_plays.value, nan=inf))


def close_to_quickest(played: Sequence[Variant]) -> list[str]:
    known = [each for each in played if isfinite(each.median_plays.value)]
    gaps = Gaps({each.label: Reading.unpaired(each.median_plays) for each in known})
    return gaps.close_to(known[0].label)
