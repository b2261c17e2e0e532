"""A very fast engine for the card game War. Only the names below are public."""

from war_engine.presets import PRESETS
from war_engine.rules import Rules
from war_engine.simulation import simulate

__all__ = ["PRESETS", "Rules", "simulate"]
