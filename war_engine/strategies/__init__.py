"""What a strategy is, and the ones that War Lab knows."""
