"""Our game: everyone's odds, a fair start, and an end by bedtime."""
