"""Counts that add up, and the estimates and tables made from them."""
