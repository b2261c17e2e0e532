"""The name and the version that mark an exported game."""

FORMAT = "war-lab-game"
VERSION = 1  # Files of every earlier version must still open.
