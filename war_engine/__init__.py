"""A very fast engine for the card game War. Only the names below are public."""

from war_engine.presets import PRESETS
from war_engine.replays import replay
from war_engine.rules import Rules
from war_engine.simulation import simulate
from war_engine.template_search import search
from war_engine.tournament import compare

__all__ = ["PRESETS", "Rules", "compare", "replay", "search", "simulate"]
