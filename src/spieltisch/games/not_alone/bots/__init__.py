"""Bots that know Not Alone."""
