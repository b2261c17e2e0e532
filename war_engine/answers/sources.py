"""What was played, for a page's settings line and for a chart that is seen away from its page.

All of it comes from the settings of the results. Of several, it says only what is true of all.
"""

import sys
from collections.abc import Sequence

import pandas as pd

from war_engine.answers import settings_words
from war_engine.answers.names import shortened
from war_engine.answers.settings_words import (
    idle_rule_notes,
    player_names,
    swapped_deal_sentence,
    varied_rules,
)
from war_engine.game.deals import DEAL, DEAL_OPTIONS
from war_engine.game.rules import RULE_OPTIONS
from war_engine.game.words import counted, listed
from war_engine.results.lineup import Scores
from war_engine.results.pots import Pots
from war_engine.results.result import Result
from war_engine.results.scenarios import Scenario, Scenarios, as_list
from war_engine.settings import Settings

_LONGEST_HANDS = 30


def shared_strategies(played: Sequence[Settings], longest: int = sys.maxsize) -> str:
    said, *others = {settings_words.strategies_sentence(each, longest) for each in played}
    if not others:
        return said
    seats = zip(*(each.strategies for each in played), strict=False)
    return " ".join(
        f"{name}'s strategy is {shortened(strategies[0].label, longest)}."
        for name, strategies in zip(player_names(played[0]), seats, strict=False)
        if len(set(strategies)) == 1
    )


def shared_deal(played: Sequence[Settings], swaps_seats: bool) -> str | None:
    say = swapped_deal_sentence if swaps_seats else settings_words.deal_sentence
    said, *others = {*map(say, played)}
    if not others:
        return said
    words = ["set hands"] * all(each.deal.hands for each in played)
    for name, option in DEAL_OPTIONS.items():
        value, *unlike = {getattr(each.deal, name) for each in played}
        words += [option.phrase(value)] * (not unlike and value != option.default)
    return f"Dealt: {', '.join(words)}." if words else None


def shared_notes(played: Sequence[Settings], is_about_strategies: bool = False) -> list[str]:
    first, *others = map(idle_rule_notes, played)
    shared = [note for note in first if all(note in notes for notes in others)]
    return [*filter(None, [*shared, settings_words.strategy_note(played, is_about_strategies)])]


def terms(
    played: Sequence[Settings],
    swaps_seats: bool = False,
    seats: str | None = None,
    has_seed: bool = True,
) -> str:
    """The rules, the strategies (or else `seats`), the deal and the seed."""
    parts = (
        settings_words.rules_sentence(*played),
        shared_strategies(played) if seats is None else seats,
        shared_deal(played, swaps_seats),
        *shared_notes(played, swaps_seats),
        f"Seed {played[0].seed}." * (has_seed and len({each.seed for each in played}) == 1),
    )
    return " ".join(filter(None, parts))


def _of_scenarios(scenarios: Sequence[Scenario]) -> str:
    played = [each.result.settings for each in scenarios]
    if len(played) == 1:
        return f"{counted(scenarios[0].result.games, 'game')}. {terms(played)}"
    own = (
        f"{each.label}: {counted(each.result.games, 'game')}, {differences(settings, played)}"
        for each, settings in zip(scenarios, played, strict=True)
    )
    return f"{'. '.join(text.rstrip(', ') for text in own)}. In all of them: {terms(played)}"


def what_differs(scenarios: Sequence[Scenario]) -> pd.DataFrame:
    """A column for each scenario, and a row for each setting in which they are not all alike."""

    def facts(result: Result) -> dict[str, str]:
        settings = result.settings
        seats = enumerate(settings.strategies, start=1)
        deal = settings_words.deal_sentence(settings) or "An ordinary shuffle."
        return {
            **{
                it.label: it.label_of(getattr(settings.rules, key))
                for key, it in RULE_OPTIONS.items()
                if any(it.applies(each.result.settings.rules) for each in scenarios)
            },
            **{f"Player {seat}'s strategy": strategy.label for seat, strategy in seats},
            "Deal": f"{deal} {' v '.join(settings.deal.hand_texts() or ())}".strip(),
            "Games": f"{result.games:,}",
            "Seed": str(settings.seed),
        }

    table = pd.DataFrame({each.label: facts(each.result) for each in scenarios}).fillna("–")
    return table[table.nunique(axis=1) > 1].reset_index(names="Setting")


def _of_pots(pots: Pots) -> str:
    played = [settings for settings, _ in pots.seats]
    count = counted(pots.games * len(played), "game")
    if len(played) == 1:
        return f"{count}. {terms(played)}"
    rivals = dict.fromkeys(each.strategies[2 - player].label for each, player in pots.seats)
    return f"{count}, from both seats. {terms(played, True, 'Against ' + ', '.join(rivals) + '.')}"


def of_both_seats(count: str, played: Sequence[Settings], seats: str) -> str:
    return f"{count}, from both seats. {terms(played, True, seats)}"


def source(result: Scenarios | Scores | Pots) -> str:
    if isinstance(result, Pots):
        return _of_pots(result)
    if not isinstance(result, Scores):
        return _of_scenarios(as_list(result))
    played = result.job.pairings
    first, *others = {each.strategies[0].label for each in played}
    seats = f"{'Against' if others else first + ' against'} {played[0].strategies[1].label}."
    return of_both_seats(f"{counted(2 * result.games, 'game')} each", played, seats)


def _deal_words(settings: Settings) -> str:
    deal = settings.deal
    if hands := deal.hand_texts():
        return shortened(" v ".join(hands), _LONGEST_HANDS) + ", shuffled" * deal.shuffle_hands
    counts = [DEAL_OPTIONS[name].phrase(held) for name, held in deal.counts.items()]
    return f"dealt {listed(counts)}" if counts else DEAL.phrase(deal.deal)


def differences(settings: Settings, others: Sequence[Settings]) -> str:
    """These settings, wherever any of the others differs."""
    words = []
    for seat, strategy in enumerate(settings.strategies):
        # A seat that the other table lacks is worth a word only if it plays unlike the last there.
        rivals = (other.strategies[: seat + 1][-1] for other in others)
        if any(rival.text != strategy.text for rival in rivals):
            words.append(f"player {seat + 1} " * (seat > 0) + strategy.label)
    varied = varied_rules(each.rules for each in (settings, *others))
    words += [RULE_OPTIONS[name].phrase(getattr(settings.rules, name)) for name in varied]
    if any(other.deal != settings.deal for other in others):
        words.append(_deal_words(settings))
    if any(other.seed != settings.seed for other in others):
        words.append(f"seed {settings.seed}")
    return ", ".join(words)
