"""Moves that the server makes itself: those of bots, and automatic passes."""
