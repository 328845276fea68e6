"""Hints and reviews at a table."""
