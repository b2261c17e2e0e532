"""The usual ways in which a program's game differs from ours: a rule, or a pick-up order."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from war_engine.game.options import Option, written
from war_engine.game.rules import DECK_RULES, RULE_OPTIONS
from war_engine.links.flat_settings import flag
from war_engine.settings import Settings
from war_engine.strategies.built_in import BUILT_IN

_MOST_VALUES = 16  # of a rule that is a number
_ORDERS = [name for name, strategy in BUILT_IN.items() if strategy.is_predictable]


class GameChange(NamedTuple):
    """A rule's new value, or a pick-up order for some players."""

    rule: str | None
    value: Any
    players: tuple[int, ...] = ()

    @property
    def flat(self) -> dict[str, Any]:
        """Keyed as in links and flags."""
        keys = [self.rule] if self.rule else [f"p{player}" for player in self.players]
        return dict.fromkeys(keys, self.value)

    @property
    def kind(self) -> str:
        return RULE_OPTIONS[self.rule].label.lower() if self.rule else "strategy"

    @property
    def flags(self) -> str:
        return " ".join(
            flag(key if value else f"no_{key}")
            if isinstance(value, bool)
            else f"{flag(key)} {written(value)}"
            for key, value in self.flat.items()
        )

    @property
    def sentence(self) -> str:
        if self.rule:
            option = RULE_OPTIONS[self.rule]
            return f"{option.label}: {option.label_of(self.value)}."
        who = "Every player" if len(self.players) > 1 else f"Player {self.players[0]}"
        return (
            f"{who} picks up by “{BUILT_IN[self.value].label}”. {BUILT_IN[self.value].description}"
        )

    def made_to(self, settings: Settings) -> Settings:
        if self.rule:
            return replace(settings, rules=replace(settings.rules, **self.flat))
        strategies = tuple(
            BUILT_IN[self.value] if player in self.players else strategy
            for player, strategy in enumerate(settings.strategies, start=1)
        )
        return replace(settings, strategies=strategies)


def _values(option: Option, limits: tuple[int, ...]) -> list[Any]:
    if option.name == "round_limit":
        return list(limits)
    if option.span:
        return [option.default, *range(option.span[0], option.span[1] + 1)[:_MOST_VALUES]]
    return [False, True] if option.is_switch else list(option.labels)


def _candidates(settings: Settings, limits: tuple[int, ...]) -> Iterator[GameChange]:
    everyone = tuple(range(1, settings.rules.players + 1))
    idle = {"players", *DECK_RULES}  # These would give other hands.
    if not any(each.has_memory or each.function for each in settings.strategies):
        idle.add("hide_pots")
    yield from (GameChange(None, order, everyone) for order in _ORDERS)
    for name, option in RULE_OPTIONS.items():
        if name not in idle and option.applies(settings.rules):
            yield from (GameChange(name, value) for value in _values(option, limits))
    yield from (GameChange(None, order, (player,)) for player in everyone for order in _ORDERS)


def mistakes(settings: Settings, limits: tuple[int, ...] = ()) -> dict[GameChange, Settings]:
    """Each single change that is possible. `limits` are the round limits to try."""
    distinct: dict[Settings, GameChange | None] = {settings: None}
    for change in _candidates(settings, limits):
        with suppress(ValueError):
            distinct.setdefault(change.made_to(settings), change)
    return {change: changed for changed, change in distinct.items() if change}
