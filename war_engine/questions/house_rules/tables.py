"""Two to four tables side by side: what each is called, and what their differences do."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import comb, isfinite, log

import pandas as pd

from war_engine.answers.answer import Answer, Table
from war_engine.answers.names import shortened, told_apart
from war_engine.answers.numbers import pace, spoken_minutes, spoken_percent, times_as_long
from war_engine.answers.overlays import LONGEST_LABEL
from war_engine.answers.sources import differences, what_differs
from war_engine.game.deals import Deal
from war_engine.game.presets import PRESETS, fitting_preset
from war_engine.game.rules import RULE_OPTIONS
from war_engine.game.words import listed
from war_engine.links.flat_settings import FlatSettings, to_settings
from war_engine.questions.winners.answers import played
from war_engine.questions.winners.words import ace_points, spoken_win_rate
from war_engine.results.estimates import Estimate
from war_engine.results.gaps import Gaps
from war_engine.results.remembering import remembered
from war_engine.results.result import Result
from war_engine.results.scenarios import Scenario
from war_engine.results.sums import ACE_ADVANTAGE, POOLED_WINS
from war_engine.settings import Settings, read_strategies

_FIGURES = {"plays": "length", POOLED_WINS: "who wins", ACE_ADVANTAGE: "what an ace is worth"}
_MOST_CHANGES_NAMED = 2
_NOTABLE_SHARE = 0.02


def _usual_name(flat: FlatSettings, tables: Sequence[Settings]) -> str:
    """Its preset and its departures from that. A deal or strategies that all share go unsaid."""
    settings, own = to_settings(flat), PRESETS[flat["preset"]]
    preset = next((each for each in (own, *PRESETS.values()) if each.rules == settings.rules), own)
    preset = fitting_preset(preset, settings.has_chance_in_play)
    changes = [
        option.phrase(flat[name])
        for name, option in RULE_OPTIONS.items()
        if flat[name] != getattr(preset.rules, name)
    ]
    if changes[_MOST_CHANGES_NAMED:]:
        return f"{preset.label}, changed"
    usual = replace(settings, deal=Deal()) if len({it.deal for it in tables}) > 1 else settings
    if len({it.strategies[:2] for it in tables}) > 1 or len({*settings.strategies[1:]}) > 1:
        seats = *preset.strategies, *preset.strategies[1:] * (settings.rules.players - 2)
        usual = replace(usual, strategies=read_strategies(seats))
    return ", ".join(filter(None, [preset.label, *changes, differences(settings, [usual])]))


def names(flats: Sequence[FlatSettings], given: Sequence[str]) -> list[str]:
    """Each by its preset unless it was renamed, and by what differs where two would be alike."""
    settings, said = [*map(to_settings, flats)], []
    usual = [_usual_name(flat, settings) for flat in flats]
    for name, label, own in zip(given, usual, settings, strict=True):
        alike = [other for other, its in zip(settings, usual, strict=True) if its == label]
        said.append(name or ", ".join(filter(None, [label, differences(own, alike)])))
    return told_apart(said, LONGEST_LABEL)


def minutes(result: Result, seconds: int) -> Estimate:
    return result.tally.sums.mean("plays").scaled(seconds / 60)


def real_gaps(tables: Sequence[Scenario]) -> Iterator[tuple[str, Scenario, Scenario]]:
    """Each figure in which two tables clearly differ, with the higher and the lower."""
    for figure in _FIGURES:
        measurements = {each: each.result.tally.sums.measurement(figure) for each in tables}
        known = {
            each: measured for each, measured in measurements.items() if isfinite(measured.value)
        }
        if known and (widest := Gaps(known, comb(len(tables), 2) * len(_FIGURES)).widest):
            yield figure, *widest


def _effect(figure: str, high: Scenario, low: Scenario, seconds: int) -> tuple[float, str]:
    """Its size, as a change in a logarithm or in log odds, and its sentence."""
    more, less = (each.result.tally.sums.measurement(figure).value for each in (high, low))
    one, other = (f"“{shortened(each.label)}”" for each in (high, low))
    if figure == "plays":
        longer, shorter = (spoken_minutes(minutes(each.result, seconds)) for each in (high, low))
        ratio = times_as_long(more / less)
        joint = "than" if ratio.endswith("longer") else "as"
        said = f"Games last {ratio} at {one} {joint} at {other}: {longer} against {shorter}."
        return log(more / less), said
    if figure == POOLED_WINS:
        rates = [spoken_win_rate(each.result, 1) for each in (high, low)]
        said = f"Player 1 wins more often at {one} than at {other}: {' against '.join(rates)}."
        return 4 * (more - less), said
    worths = " against ".join(ace_points(each.result.tally.sums) for each in (high, low))
    return 4 * (more - less), f"An ace is worth more at {one} than at {other}: {worths}."


@remembered
def finding(tables: Sequence[Scenario], seconds: int) -> Answer:
    """The largest difference leads."""
    found = [*real_gaps(tables)]
    effects = [said for _, said in sorted((_effect(*it, seconds) for it in found), reverse=True)]
    if alike := [
        words for figure, words in _FIGURES.items() if figure not in [it[0] for it in found]
    ]:
        effects.append(f"These games show no clear difference in {listed(alike, 'or')}.")
    if len({*played(tables)}) == 1:
        effects = ["These tables play the same game. Change a rule in the sidebar to compare."]
    if any(
        each.result.tally.rounds.size < (1 - _NOTABLE_SHARE) * each.result.games for each in tables
    ):
        effects.append("A length leaves out the games that did not end.")
    return Answer((" ".join(effects[1:]),), effects[0], played=played(tables))


def rules_that_differ(tables: Sequence[Scenario]) -> Answer:
    rows = what_differs(tables)
    return Answer((Table(rows),), title="What differs") if len(rows) else Answer()


def what_it_does(tables: Sequence[Scenario], seconds: int) -> Answer:
    def figures(result: Result) -> dict[str, str]:
        length, unwon = minutes(result, seconds), result.games - sum(result.wins)
        return {
            "The average game": spoken_minutes(length) if isfinite(length.value) else "–",
            "Player 1 wins": spoken_win_rate(result, 1),
            "An ace adds": ace_points(result.tally.sums),
            "Nobody wins": spoken_percent(result.share(unwon)) if unwon else "none",
        }

    rows = pd.DataFrame({each.label: figures(each.result) for each in tables})
    return Answer(
        (Table(rows[(rows != "none").any(axis=1)].reset_index(names=" ")),),
        title="What that does",
        method=f"Minutes are {pace(seconds)}. An ace adds points to player 1's chance out of 100. "
        "Tables with the same deck meet the same deals. All the differences that are named hold "
        "together with 99% confidence.",
    )
