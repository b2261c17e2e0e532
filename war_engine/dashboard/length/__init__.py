"""What only the Game length page uses."""
