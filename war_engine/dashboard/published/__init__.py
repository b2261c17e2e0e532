"""What only the Published results page uses."""
