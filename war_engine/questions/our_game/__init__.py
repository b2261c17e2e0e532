"""A family's own game: the odds, a fair start and bedtime."""
