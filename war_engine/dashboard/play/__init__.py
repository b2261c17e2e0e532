"""What only the Play page uses."""
