"""Processes that run the functions from files, within limits, and can be killed."""
