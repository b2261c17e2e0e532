"""Strategies and rules set against each other."""
