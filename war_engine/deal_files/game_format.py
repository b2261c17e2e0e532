"""The name and the version that mark an exported game."""

FORMAT = "war-lab-game"
VERSION = 2  # Files of every earlier version must still open.
