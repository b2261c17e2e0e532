"""A very fast engine for the card game War. Only the names below are public."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from war_engine.game.presets import PRESETS
    from war_engine.game.rules import Rules
    from war_engine.questions.best_strategy.template_search import search
    from war_engine.questions.house_rules.grids import vary
    from war_engine.questions.strategies.tournament import compare
    from war_engine.results.simulation import simulate
    from war_engine.results.solution import solve
    from war_engine.single_game.replays import replay

__all__ = ["PRESETS", "Rules", "compare", "replay", "search", "simulate", "solve", "vary"]

_HOMES = {
    "PRESETS": "game.presets",
    "Rules": "game.rules",
    "compare": "questions.strategies.tournament",
    "replay": "single_game.replays",
    "search": "questions.best_strategy.template_search",
    "simulate": "results.simulation",
    "solve": "results.solution",
    "vary": "questions.house_rules.grids",
}


def __getattr__(name: str) -> Any:
    """Numba and pandas take a second to import, and `war` must handle Ctrl-C before that."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if name.islower():
        import_module(f"{__name__}.notebook")  # It gives a function's results their charts.
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
