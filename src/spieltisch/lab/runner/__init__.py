"""Plays a plan's games: in this process, in worker processes, or on a cluster."""
