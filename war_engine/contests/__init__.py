"""Strategies and rules set against each other: Compare and Search."""
