"""What was played, for a page's settings line and for a chart that is seen away from its page.

All of it comes from the settings of the results. Of several, it says only what is true of all.
"""

import sys
from collections.abc import Sequence

import pandas as pd

from war_engine.contests.grids import GridResult
from war_engine.contests.league import LeagueResult
from war_engine.contests.lineup import Scores
from war_engine.contests.template_search import Standings
from war_engine.game.deals import DEAL_OPTIONS
from war_engine.game.rules import RULE_OPTIONS
from war_engine.game.settings import Settings
from war_engine.results.pots import Pots
from war_engine.results.result import Result
from war_engine.results.scenarios import Scenario, Scenarios, listed
from war_engine.wording import sentences, verdicts
from war_engine.wording.idle_rules import idle_rule_notes
from war_engine.wording.names import shortened
from war_engine.wording.numbers import counted
from war_engine.wording.pin_sentences import differences


def shared_strategies(played: Sequence[Settings], longest: int = sys.maxsize) -> str:
    said, *others = {sentences.strategies_sentence(each, longest) for each in played}
    if not others:
        return said
    seats = zip(*(each.strategies for each in played), strict=False)
    return " ".join(
        f"Player {seat}'s strategy is {shortened(strategies[0].label, longest)}."
        for seat, strategies in enumerate(seats, start=1)
        if len(set(strategies)) == 1
    )


def shared_deal(played: Sequence[Settings], swaps_seats: bool) -> str | None:
    say = verdicts.swapped_deal_sentence if swaps_seats else sentences.deal_sentence
    said, *others = {*map(say, played)}
    if not others:
        return said
    words = ["set hands"] * all(each.deal.hands for each in played)
    for name, option in DEAL_OPTIONS.items():
        value, *unlike = {getattr(each.deal, name) for each in played}
        words += [option.phrase(value)] * (not unlike and value != option.default)
    return f"Dealt: {', '.join(words)}." if words else None


def shared_notes(played: Sequence[Settings]) -> list[str]:
    first, *others = map(idle_rule_notes, played)
    return [note for note in first if all(note in notes for notes in others)]


def terms(played: Sequence[Settings], swaps_seats: bool = False, seats: str | None = None) -> str:
    """The rules, the strategies (or else `seats`), the deal and the seed."""
    parts = (
        sentences.rules_sentence(*played),
        shared_strategies(played) if seats is None else seats,
        shared_deal(played, swaps_seats),
        *shared_notes(played),
        f"Seed {played[0].seed}." * (len({each.seed for each in played}) == 1),
    )
    return " ".join(filter(None, parts))


def _of_scenarios(scenarios: Sequence[Scenario]) -> str:
    played = [each.result.settings for each in scenarios]
    if len(played) == 1:
        return f"{counted(scenarios[0].result.games, 'game')}. {terms(played)}"
    own = (
        f"{each.name}: {counted(each.result.games, 'game')}, {differences(settings, played)}"
        for each, settings in zip(scenarios, played, strict=True)
    )
    return f"{'. '.join(text.rstrip(', ') for text in own)}. In all of them: {terms(played)}"


def what_differs(scenarios: Sequence[Scenario]) -> pd.DataFrame:
    """A column for each scenario, and a row for each setting in which they are not all alike."""

    def facts(result: Result) -> dict[str, str]:
        settings = result.settings
        seats = enumerate(settings.strategies, start=1)
        deal = sentences.deal_sentence(settings) or "An ordinary shuffle."
        return {
            **{
                it.label: it.label_of(getattr(settings.rules, key))
                for key, it in RULE_OPTIONS.items()
            },
            **{f"Player {seat}'s strategy": strategy.label for seat, strategy in seats},
            "Deal": f"{deal} {' v '.join(settings.deal.hand_texts() or ())}".strip(),
            "Games": f"{result.games:,}",
            "Seed": str(settings.seed),
        }

    table = pd.DataFrame({each.label: facts(each.result) for each in scenarios}).fillna("–")
    return table[table.nunique(axis=1) > 1].reset_index(names="Setting")


def _of_grid(result: GridResult) -> str:
    grid, fewest = result.job, min((cell.games for cell in result.played), default=0)
    played = [cell.settings for cell in result.played if cell.settings] or [grid.base]
    swaps_seats = any(map(grid.swaps_seats, played))
    is_uneven = any(cell.games > fewest for cell in result.played)
    count = f"{counted(fewest, 'game')}{' or more' * is_uneven}{' from each seat' * swaps_seats}"
    return f"{count} in each cell. Apart from {grid.varied}: {terms(played, swaps_seats)}"


def _of_pots(pots: Pots) -> str:
    played = [settings for settings, _ in pots.seats]
    count = counted(pots.games * len(played), "game")
    if len(played) == 1:
        return f"{count}. {terms(played)}"
    rivals = dict.fromkeys(each.strategies[2 - player].label for each, player in pots.seats)
    return f"{count}, from both seats. {terms(played, True, 'Against ' + ', '.join(rivals) + '.')}"


def source(result: Scenarios | Scores | GridResult | Standings | Pots) -> str:
    match result:
        case Pots():
            return _of_pots(result)
        case GridResult():
            return _of_grid(result)
        case Standings():
            count, played = f"{counted(result.games, 'game')} in all", [result.settings]
            seats = f"Against {result.settings.strategies[1].label}."
        case LeagueResult():
            count, played = f"{counted(2 * result.games, 'game')} a pairing", result.job.pairings
            seats = ""
        case Scores():
            count, played = f"{counted(2 * result.games, 'game')} each", result.job.pairings
            first, *others = {each.strategies[0].label for each in played}
            seats = (
                f"{'Against' if others else first + ' against'} {played[0].strategies[1].label}."
            )
        case _:
            return _of_scenarios(listed(result))
    return f"{count}, from both seats. {terms(played, True, seats)}"
