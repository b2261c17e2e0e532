"""What only the Build page uses."""
