"""What the Deal, Game length and Published results pages work out from their runs."""
