"""The game's vocabulary: frozen values that are checked when they are made."""
