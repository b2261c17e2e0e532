"""The Classroom page."""
