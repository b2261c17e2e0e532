"""What only the Vary page uses."""
