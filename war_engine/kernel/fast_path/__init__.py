"""A short cut through two-player games. It plays exactly the games of round.py."""
