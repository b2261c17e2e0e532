"""The usual ways in which a program's game differs from ours: a rule, or a pick-up order."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from war_engine.game.options import Option
from war_engine.game.rules import DECK_RULES, RULE_OPTIONS
from war_engine.settings import Settings
from war_engine.strategies.built_in import BUILT_IN

_MOST_VALUES = 16  # of a rule that is a number
_ORDERS = [name for name, strategy in BUILT_IN.items() if strategy.is_predictable]


class Change(NamedTuple):
    """A rule's new value, or a pick-up order for some players."""

    rule: str | None
    value: Any
    players: tuple[int, ...] = ()

    @property
    def flat(self) -> dict[str, Any]:
        """Keyed as in links and flags."""
        keys = [self.rule] if self.rule else [f"p{player}" for player in self.players]
        return dict.fromkeys(keys, self.value)

    def made_to(self, settings: Settings) -> Settings:
        if self.rule:
            return replace(settings, rules=replace(settings.rules, **self.flat))
        strategies = tuple(
            BUILT_IN[self.value] if player in self.players else strategy
            for player, strategy in enumerate(settings.strategies, start=1)
        )
        return replace(settings, strategies=strategies)


Explanation = tuple[Change, ...]


def _values(option: Option, limits: tuple[int, ...]) -> list[Any]:
    if option.name == "round_limit":
        return list(limits)
    if option.span:
        return [option.default, *range(option.span[0], option.span[1] + 1)[:_MOST_VALUES]]
    return [False, True] if option.is_switch else list(option.labels)


def _candidates(settings: Settings, limits: tuple[int, ...]) -> Iterator[Change]:
    everyone = tuple(range(1, settings.rules.players + 1))
    idle = {"players", *DECK_RULES}  # These would give other hands.
    if not any(each.has_memory or each.function for each in settings.strategies):
        idle.add("hide_pots")
    yield from (Change(None, order, everyone) for order in _ORDERS)
    for name, option in RULE_OPTIONS.items():
        if name not in idle and option.applies(settings.rules):
            yield from (Change(name, value) for value in _values(option, limits))
    yield from (Change(None, order, (player,)) for player in everyone for order in _ORDERS)


def mistakes(settings: Settings, limits: tuple[int, ...] = ()) -> dict[Change, Settings]:
    """Each single change that is possible. `limits` are the round limits to try."""
    distinct: dict[Settings, Change | None] = {settings: None}
    for change in _candidates(settings, limits):
        with suppress(ValueError):
            distinct.setdefault(change.made_to(settings), change)
    return {change: changed for changed, change in distinct.items() if change}
