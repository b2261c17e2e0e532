"""Deals as people save and type them."""

from war_engine.deal_files.reader import read_deal

__all__ = ["read_deal"]
