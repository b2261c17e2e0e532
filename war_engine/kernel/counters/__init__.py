"""Both card counters, with their tables."""
