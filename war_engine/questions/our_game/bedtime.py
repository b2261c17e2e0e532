"""The changes of one rule that end 19 games in 20 in time, each as mild as it can be."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from war_engine.game.deals import WAR_RANKS
from war_engine.game.options import Option
from war_engine.game.rules import DECK_RULES, RULE_OPTIONS, AtLimit
from war_engine.questions.lengths import in_time
from war_engine.questions.our_game.trials import Trials
from war_engine.results.estimates import Estimate
from war_engine.results.result import Result
from war_engine.running.runner import Resources
from war_engine.settings import Settings

ENOUGH = 0.95
CHECK_GAMES = 10_000
_SEARCH_GAMES = 3000
_MOST_CHECKS = 3  # of one rule
_MOST_OFFERED = 3
TIMER = "round_limit"  # The rules count rounds, so a timer is the rounds that fill its time.


class RuleTrial(NamedTuple):
    """The games played with one rule changed, and whether enough of them ended in time."""

    rule: str
    value: Any
    result: Result
    is_enough: bool


class BedtimeAdvice(NamedTuple):
    now: RuleTrial | None  # with no rule; None if it is past the work limit
    changes: list[RuleTrial]  # the longest games first
    timer: RuleTrial | None
    refused: int  # tries that were past the work limit

    @property
    def offered(self) -> list[RuleTrial]:
        return [it for it in (self.timer, *self.changes) if it and it.is_enough][:_MOST_OFFERED]


Ladder = list[tuple[Any, Settings]]  # one rule's values to try, the mildest first


def _changed(base: Settings, rule: str, value: Any) -> Settings | None:
    """None if that is impossible, or no change."""
    if rule in DECK_RULES and (base.deal.counts or base.deal.hands):
        return None  # The cards are already dealt.
    if rule == "war_card" and WAR_RANKS[value] not in base.deck.copies:
        return None
    with suppress(ValueError):
        if (rules := replace(base.rules, **{rule: value})).in_effect() != base.rules.in_effect():
            return replace(base, rules=rules)
    return None


def _ladders(base: Settings, option: Option) -> list[Ladder]:
    """One ladder of a number's values that shorten the game further, or one for each choice."""
    values, now = option.shortens, getattr(base.rules, option.name)
    if option.span and now is not None and values:
        way = -1 if values[0] > values[-1] else 1
        values = tuple(value for value in values if way * value >= way * now)
    steps = [(at, found) for at in values if (found := _changed(base, option.name, at))]
    return [steps] * bool(steps) if option.span else [[step] for step in steps]


@dataclass(frozen=True)
class Bedtime:
    """The job. If the settings already end in time, it tries no change unless `tries_all`."""

    base: Settings
    minutes: int
    seconds: int
    games: int = CHECK_GAMES
    tries_all: bool = False

    def snapshots(self, resources: Resources) -> Iterator[BedtimeAdvice]:
        trials = Trials(resources, self.games)
        changes, timer = list[RuleTrial](), None
        now = self._checked(trials, "", None, self.base)
        if self.tries_all or not (now and now.is_enough):
            timer = self._timer(trials)
            for name, option in RULE_OPTIONS.items():
                for ladder in _ladders(self.base, option):
                    changes += filter(None, [self._mildest(trials, name, ladder)])
        changes.sort(key=lambda each: -each.result.tally.plays.total / each.result.games)
        yield BedtimeAdvice(now, changes, timer, trials.refused)

    def _timer(self, trials: Trials) -> RuleTrial | None:
        def stopped_after(rounds: int) -> Settings:
            rules = replace(
                self.base.rules, round_limit=max(1, rounds), at_limit=AtLimit.MOST_CARDS
            )
            return replace(self.base, rules=rules)

        plays = 60 * self.minutes // self.seconds
        if not (sample := trials.search(stopped_after(plays), _SEARCH_GAMES)):
            return None
        rounds = round(plays * sample.tally.rounds.total / sample.tally.plays.total)
        result = trials.check(stopped_after(rounds), CHECK_GAMES)
        return RuleTrial(TIMER, max(1, rounds), result, True) if result else None

    def _mildest(self, trials: Trials, rule: str, ladder: Ladder) -> RuleTrial | None:
        """The first step of the ladder that ends games in time, or else its last."""
        first = len(ladder) - 1
        if first and self._seems_enough(trials, ladder[-1][1]):
            first = bisect_left(
                ladder, True, hi=first, key=lambda step: self._seems_enough(trials, step[1])
            )
        change = None
        for value, settings in ladder[first:][:_MOST_CHECKS]:
            change = self._checked(trials, rule, value, settings)
            if not change or change.is_enough:
                break
        return change

    def _seems_enough(self, trials: Trials, settings: Settings) -> bool:
        plays = 60 * self.minutes // self.seconds
        if settings.rules.round_limit > plays:  # A game that is already late need not be finished.
            late = replace(settings.rules, round_limit=plays + 1, at_limit=AtLimit.UNFINISHED)
            settings = replace(settings, rules=late)
        result = trials.search(settings, _SEARCH_GAMES)
        return result is not None and self._in_time(result).value >= ENOUGH

    def _checked(
        self, trials: Trials, rule: str, value: Any, settings: Settings
    ) -> RuleTrial | None:
        if (result := trials.check(settings, CHECK_GAMES)) is None:
            return None
        return RuleTrial(rule, value, result, bool(self._in_time(result).low >= ENOUGH))

    def _in_time(self, result: Result) -> Estimate:
        return in_time(result, self.minutes, self.seconds)
