"""The kernel's Python side: settings go in, and batches or traced rounds come out."""
