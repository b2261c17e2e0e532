"""What each common change of one rule does to the minutes, the aces and a simple strategy."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from math import inf, log
from typing import Any, NamedTuple

import pandas as pd

from war_engine.answers.answer import Answer, Chart, Note, Table
from war_engine.answers.figures import Bar, Figure, labelled_bars, titled
from war_engine.answers.numbers import number, pace, spoken_minutes, spoken_percent
from war_engine.answers.palette import NEUTRAL, PLAYER_COLOURS
from war_engine.answers.settings_words import CHANCE_REMAINS, swapped_deal_sentence
from war_engine.answers.sources import terms
from war_engine.game.counts import in_words
from war_engine.game.rules import RULE_OPTIONS
from war_engine.game.words import capitalised, counted
from war_engine.questions.house_rules.axes import changed
from war_engine.questions.house_rules.measures import SECONDS
from war_engine.questions.strategies.words import unwon_share
from war_engine.questions.winners.words import ace_points
from war_engine.results.estimates import Estimate
from war_engine.results.gaps import gap, is_real
from war_engine.results.lineup import Entry, Lineup
from war_engine.results.remembering import remembered
from war_engine.results.sums import ACE_ADVANTAGE, ALL_COLUMNS, Sums
from war_engine.running.runner import Resources
from war_engine.settings import Settings, read_strategies

_MOST_GAMES = 10_000
_NOTABLE_SHARE = 0.02  # of games with no end


class Change(NamedTuple):
    rule: str  # empty for the rules as they are
    value: Any
    own: Sums  # with the table's own strategies
    sorting: Sums  # of High first, among random players
    rivals: int

    @property
    def label(self) -> str:
        clause = RULE_OPTIONS[self.rule].clause(self.value) if self.rule else "your rules now"
        return capitalised(clause)

    def minutes(self, seconds: int) -> Estimate:
        return self.own.mean("plays").scaled(seconds / 60)


class Changes(NamedTuple):
    base: Settings
    ranked: list[Change]  # the shortest games first
    left_out: int  # at the work limit
    done: float

    @property
    def now(self) -> Change | None:
        return next((each for each in self.ranked if not each.rule), None)


class _Measured(Lineup):
    columns = ALL_COLUMNS


@dataclass(frozen=True)
class OneRuleChanges:
    """The job."""

    base: Settings
    games: int

    @classmethod
    def of(cls, base: Settings, games: int) -> "OneRuleChanges":
        return cls(base, min(games, _MOST_GAMES))

    def _changed(self) -> Iterator[tuple[tuple[str, Any], Settings]]:
        yield ("", None), self.base
        for name, option in RULE_OPTIONS.items():
            for value in (*option.common, option.default) if option.common else ():
                with suppress(ValueError):  # The deal cannot be made under that rule.
                    settings = changed(self.base, {name: value})
                    if settings.rules.in_effect() != self.base.rules.in_effect():
                        yield (name, value), settings

    def snapshots(self, resources: Resources) -> Iterator[Changes]:
        entries, tried, sums = [], dict(self._changed()), {}
        for change, settings in tried.items():
            players = settings.rules.players
            seats = read_strategies(["high_first", *["random"] * (players - 1)])
            entries.append(Entry((change, "own"), settings, swaps_seats=False))
            entries.append(
                Entry((change, "sorting"), replace(settings, strategies=seats), "", players == 2)
            )
        for entry, found in _Measured(tuple(entries)).in_turn(self.games, resources):
            sums[entry.key] = None if isinstance(found, str) else found.sums[entry.key]
            yield Changes(self.base, [], 0, len(sums) / len(entries))
        measured = [
            Change(*change, own, sorting, settings.deck.players_in - 1)
            for change, settings in tried.items()
            if (own := sums[change, "own"]) and (sorting := sums[change, "sorting"])
        ]
        measured.sort(key=lambda each: each.minutes(1).value if each.own["ended"] else inf)
        yield Changes(self.base, measured, len(tried) - len(measured), 1)


def _way(found: Changes, change: Change, games: str, figure: str) -> int:
    """1 or -1 if the change clearly raises or lowers this figure, and otherwise 0."""
    one, other = (getattr(each, games).measurement(figure) for each in (change, found.now))
    size = gap(one, other, 3 * len(found.ranked))
    return (1 if size.value > 0 else -1) * is_real(size)


def headline(found: Changes, seconds: int) -> str:
    assert found.now
    now = found.now.minutes(seconds)
    real = [each for each in found.ranked if _way(found, each, "own", "plays")]
    if not real:
        return "These games show no change that clearly shortens or lengthens the game."
    most = max(real, key=lambda each: abs(log(each.minutes(seconds).value / now.value)))
    verb = "falls" if most.minutes(seconds).value < now.value else "rises"
    return (
        f"With {RULE_OPTIONS[most.rule].phrase(most.value)}, the average game {verb} from "
        f"{spoken_minutes(now)} to {spoken_minutes(most.minutes(seconds))}."
    )


def finding(found: Changes, seconds: int) -> Answer:
    """Needs the games of the rules as they are."""
    missing = f"{counted(found.left_out, 'change')} would take too long, and cannot be shown."
    parts = (Note(missing) if found.left_out else None,)
    return Answer(parts, headline(found, seconds), played=(found.base,))


def _length(change: Change, seconds: int, arrow: str = "") -> str:
    if not change.own["ended"]:
        return "no game ended"
    unended = 1 - change.own["ended"] / change.own["games"]
    remark = f", but {'nearly all' if unended > 0.99 else f'{unended:.0%}'} do not end" * (
        unended >= _NOTABLE_SHARE
    )
    return spoken_minutes(change.minutes(seconds)).removeprefix("about ") + arrow + remark


def _sorting_rate(change: Change, arrow: str, usual_rivals: int) -> str:
    """Alone, it would pass a draw or a third player off as a weak strategy."""
    rivals = f"against {counted(change.rivals, 'player')}"
    remarks = unwon_share(change.sorting), rivals * (change.rivals != usual_rivals)
    return ", ".join(filter(None, [spoken_percent(change.sorting.win_rate) + arrow, *remarks]))


@remembered
def effects(found: Changes, seconds: int) -> tuple[Table, Note]:
    """A row for each of `ranked`."""
    arrows, rivals = {1: " ↑", 0: "", -1: " ↓"}, found.base.deck.players_in - 1
    rows = pd.DataFrame(
        {
            "If": each.label,
            "The average game takes": _length(
                each, seconds, arrows[_way(found, each, "own", "plays")]
            ),
            "An ace adds": ace_points(each.own) + arrows[_way(found, each, "own", ACE_ADVANTAGE)],
            "High first wins": _sorting_rate(
                each, arrows[_way(found, each, "sorting", "wins")], rivals
            ),
        }
        for each in found.ranked
    )
    deal = swapped_deal_sentence(found.base) if found.base.rules.players == 2 else None
    return Table(rows.loc[:, (rows != "–").any()]), Note(
        f"An arrow marks a clear change. Minutes are {pace(seconds)}. An ace adds points to your "
        "chance out of 100. High first puts its best won card under first, against "
        f"{in_words(rivals, 'random player')}{', from both seats' * bool(deal)}."
    )


def in_brief(found: Changes) -> Answer:
    """All in one section, to stand below another answer."""
    is_estimate = found.base.deck.deals and found.base.has_chance_in_play
    shown, caveat = finding(found, SECONDS.default), Note(CHANCE_REMAINS) if is_estimate else None
    return Answer((shown.headline, *shown.parts, *effects(found, SECONDS.default), caveat))


def _source(found: Changes) -> str:
    games = counted(min(each.own.deals for each in found.ranked), "game")
    return f"At least {games} for each change. Before any change: {terms([found.base])}"


@titled(headline, _source)
def _minutes_chart(found: Changes, seconds: int) -> Figure:
    def bar(change: Change) -> Bar:
        minutes, colour = change.minutes(seconds), NEUTRAL if change.rule else PLAYER_COLOURS[0]
        details = f"{number(minutes)} minutes"
        return Bar(change.label, minutes, _length(change, seconds), colour, details)

    x = {"title": f"Average minutes, {pace(seconds)}"}
    return labelled_bars([*map(bar, found.ranked)], x, row=36)


def picture(found: Changes, seconds: int) -> Answer:
    return Answer(
        (Chart("changes", partial(_minutes_chart, found, seconds)),), method=_source(found)
    )
