"""What only the Deal page uses."""
