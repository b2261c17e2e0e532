"""What is worked out from a run about hand strength and game lengths."""
