"""The sentences that the command, notebooks or several pages share."""
