"""Long work, on threads or a cluster, within a budget."""
