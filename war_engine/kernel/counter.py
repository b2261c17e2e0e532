from typing import Any

from war_engine.kernel.jit import compiled
from war_engine.kernel.state import Game, Setup


@compiled
def look_ahead(game: Game, setup: Setup, winner: int) -> None:
    pass


@compiled
def counter_order(pot: Any, size: int, facing: Any, order: Any, plan: int, setup: Setup) -> int:
    return plan
