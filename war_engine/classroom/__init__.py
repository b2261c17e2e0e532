"""Checking a student's program, and making test cases for it."""
