"""A pairing: two strategies play each deal twice, once from each seat."""

from dataclasses import replace

from war_engine.settings import Settings, read_strategies
from war_engine.strategies.strategy import AnyStrategy

SEATS = 2


def check_two_players(settings: Settings, what: str) -> Settings:
    if settings.rules.players != SEATS:
        raise ValueError(f"{what} needs two players, not {settings.rules.players}")
    return settings


def pair(settings: Settings, strategy: AnyStrategy, opponent: AnyStrategy) -> Settings:
    return replace(settings, strategies=read_strategies([strategy, opponent]))
