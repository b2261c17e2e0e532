"""The controls of the House rules pages."""
