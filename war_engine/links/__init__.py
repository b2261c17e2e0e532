"""Settings as a link or a command line."""
