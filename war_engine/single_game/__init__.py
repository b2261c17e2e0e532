"""One game at a time: replays, their files, win chances and play."""
