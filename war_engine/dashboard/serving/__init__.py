"""Many visitors on one server: their jobs, the cache, turns and limits."""
